/* Rows for light, and for rays through whole scenes. */
#include "accuracy/domains.h"
#include "accuracy/scenes.h"
#include "support/compiled.h"

/* Results this small are near the end of a float's range. */
static const double FAINTEST = 1e-30;

enum { DENSITY, FALLOFF, HEIGHT, PROFILE, SLOPE, SUN_SLOPE, LENGTH, ANISOTROPY, CLOSEST, MISS };

static bool contains_light(const double *in) {
    return domain_within(in[DENSITY], 1e-6, 100) && domain_within(fabs(in[FALLOFF]), 1e-3, 10) &&
           fabs(in[FALLOFF] * in[HEIGHT]) <= 30 && fabs(in[SLOPE]) <= 1 &&
           domain_within(fabs(in[SUN_SLOPE]), 1e-4, 1) && in[LENGTH] >= 1e-4 &&
           fabs(in[ANISOTROPY]) <= 0.99 && fabs(in[CLOSEST]) <= 1e5 &&
           domain_within(in[MISS], 1e-7 * fabs(in[CLOSEST]) + 1e-9, 1e5);
}

static void draw_light(accuracy_draw *d, double *in) {
    in[DENSITY] = draw_bits(d, 1e-6, 100);
    in[FALLOFF] = draw_bits(d, 1e-3, 10) * (draw_chance(d, 0.1) ? -1 : 1);
    in[HEIGHT] = draw_uniform(d, -3, 10) / in[FALLOFF];
    in[PROFILE] = draw_choice(d, 3);
    in[SUN_SLOPE] =
        copysign(draw_bits(d, 1e-3, 1), draw_chance(d, 0.9) ? in[FALLOFF] : -in[FALLOFF]);
    in[SLOPE] = draw_chance(d, 0.2) ? draw_near(d, in[SUN_SLOPE]) : draw_signed(d, 1e-4, 1);
    in[LENGTH] = draw_chance(d, 0.2) ? INFINITY : draw_bits(d, 1e-3, 30) / in[DENSITY];
    in[ANISOTROPY] = draw_chance(d, 0.3) ? 0.99 - draw_bits(d, 1e-3, 0.1) : draw_uniform(d, -1, 1);
    in[CLOSEST] = draw_signed(d, 1e-3, 20) / in[DENSITY];
    in[MISS] = draw_bits(d, 1e-7, 20) / in[DENSITY];
}

static const accuracy_domain lit_rays = {
    "density 1e-6 to 100; every profile; a sun from 1e-4 above or below the horizon; anisotropy to "
    "0.99; a light that the ray misses by as little as 1e-7 of its distance; rays to infinity",
    "density falloff height #profile slope sun_slope length anisotropy closest miss", draw_light,
    contains_light};

static double phase(real_pool *p, const double *in) {
    const double cosine = copysign(1, in[ANISOTROPY]) * (float)(1 - 2 * fabs(in[SLOPE]));
    const real g = real_of(p, in[ANISOTROPY]), exact_cosine = real_of(p, cosine);
    return fmax(scenes_error(fog_henyey_greenstein((float)in[ANISOTROPY], (float)cosine),
                             scenes_double(exact_henyey_greenstein(p, g, exact_cosine)), FAINTEST),
                scenes_error(fog_rayleigh((float)cosine),
                             scenes_double(exact_phase(p, FOG_PHASE_RAYLEIGH, g, exact_cosine)),
                             FAINTEST));
}

static exact_triple heading(real_pool *p, double slope) {
    const real rise = real_of(p, slope);
    const real level =
        real_unary(p, mpfr_sqrt, real_sub(p, real_of(p, 1), real_mul(p, rise, rise)));
    return (exact_triple){{level, rise, real_of(p, 0)}};
}

static double exact_red_light(real_pool *p, const exact_scene *scene, exact_ray ray) {
    exact_segment segment;
    return exact_scene_segment(p, &segment, scene, ray, 26)
               ? scenes_double(segment.in_scatter.at[0])
               : NAN;
}

/* With a ramp, a second layer is added. */
static double sun(real_pool *p, const double *in) {
    const fog_layer layers[] = {
        {(float)in[DENSITY], (float)in[FALLOFF], 0, (fog_profile)in[PROFILE]},
        {(float)in[DENSITY], (float)in[FALLOFF] / 2, (float)in[HEIGHT], FOG_PROFILE_RAMP}};
    const float height = (float)in[HEIGHT], slope = (float)in[SLOPE], length = (float)in[LENGTH];
    fog_scene scene;
    fog_scene_defaults(&scene);
    scene.layers = layers;
    scene.layer_count = in[PROFILE] == FOG_PROFILE_RAMP ? 2 : 1;
    scene.ambient = (fog_rgb){0, 0, 0};
    scene.layer_extinction = scene.sun.irradiance = (fog_rgb){1, 0, 0};
    exact_scene exact = exact_scene_of(p, &scene);
    exact.sun_direction = heading(p, in[SUN_SLOPE]);
    const exact_ray ray = {exact_triple_of(p, 0, height, 0), heading(p, slope), real_of(p, 0),
                           real_of(p, length)};
    const float got =
        scene.layer_count == 1
            ? fog_sun_in_scatter(layers[0], height, slope, length, (float)in[SUN_SLOPE])
            : fog_layers_sun_in_scatter(layers, 2, height, slope, 0, length, (float)in[SUN_SLOPE]);
    return scenes_error(got, 4 * acos(-1) * exact_red_light(p, &exact, ray), FAINTEST);
}

static double point_light(real_pool *p, const double *in) {
    const fog_layer fog = {(float)in[DENSITY], 0, 0, FOG_PROFILE_EXPONENTIAL};
    const fog_point_light light = {{(float)in[CLOSEST], (float)in[MISS], 0}, {1, 0, 0}, 0};
    const fog_ray ray = {{0, 0, 0}, {1, 0, 0}, (float)in[LENGTH], 0};
    fog_scene scene;
    fog_scene_defaults(&scene);
    scene.layers = &fog;
    scene.lights = &light;
    scene.layer_count = scene.light_count = 1;
    scene.ambient = (fog_rgb){0, 0, 0};
    scene.layer_extinction = light.intensity;
    scene.anisotropy = (float)in[ANISOTROPY];
    const exact_scene exact = exact_scene_of(p, &scene);
    return scenes_error(
        fog_point_light_in_scatter(light, (fog_rgb){fog.density, 0, 0}, scene.anisotropy, ray).r,
        exact_red_light(p, &exact, exact_ray_of(p, ray, 0)), FAINTEST);
}

static double march(real_pool *p, const double *in) {
    const float before = (float)fabs(in[SLOPE]), light = (float)fabs(in[SUN_SLOPE]);
    const float density = (float)in[DENSITY], source = (float)in[MISS];
    const fog_segment got =
        fog_march_step((fog_segment){{before, 1, 1}, {light, 0, 0}}, (fog_rgb){density, 0, 0},
                       (fog_rgb){source, 0, 0}, (float)in[LENGTH]);
    const real exponent = real_mul(p, real_of(p, -density), real_of(p, in[LENGTH]));
    const double added = -scenes_double(real_expm1(p, exponent)) * source / density;
    return fmax(
        scenes_error(got.transmittance.r, before * scenes_double(real_exp(p, exponent)), FAINTEST),
        scenes_error(got.in_scatter.r, light + before * added, FAINTEST));
}

enum { SEED, FEATURES, ORIGIN, DIRECTION = 5, REACH = 8 };

static bool contains_ray(const double *in) {
    return in[REACH] > 0 && hypot(in[DIRECTION], in[DIRECTION + 2]) > 0 &&
           hypot(in[ORIGIN], hypot(in[ORIGIN + 1], in[ORIGIN + 2])) <= 11;
}

static void draw_ray(accuracy_draw *d, double *in) {
    const fog_ray ray = scenes_ray(&d->random);
    in[SEED] = draw_choice(d, 1 << 24);
    in[FEATURES] = d->variant == SCENES_ALL ? draw_choice(d, SCENES_SHADOWS) | SCENES_COLORS
                   : draw_chance(d, 0.5)    ? SCENES_COLORS
                                            : SCENES_PROFILES;
    scenes_put_vec3(in + ORIGIN, ray.origin);
    scenes_put_vec3(in + DIRECTION, ray.direction);
    in[REACH] = ray.ray_length;
}

static const accuracy_domain scene_rays = {
    "seeded scenes of up to four volumes, two layers, a sun and two point lights, with densities "
    "to "
    "300 of either sign; rays from inside and outside, to infinity",
    "#seed #features x y z direction_x direction_y direction_z length", draw_ray, contains_ray};

static double scene_error(const double *in, float tolerance, double floor) {
    const fog_ray ray = {scenes_input_vec3(in + ORIGIN), scenes_input_vec3(in + DIRECTION),
                         (float)in[REACH], 0};
    scenes_store store;
    scenes_make(&store, (uint64_t)in[SEED], (int32_t)in[FEATURES]);
    store.scene.tolerance = tolerance;
    return scenes_worst_error(scenes_result_of(fog_scene_segment(&store.scene, ray)),
                              scenes_exact(&store.scene, ray), floor);
}

/* The loosest tolerance, so that a ray which fell to quadrature would show. */
static double closed_form(real_pool *p, const double *in) {
    (void)p;
    return scene_error(in, 0.1f, FAINTEST);
}

static double quadrature(real_pool *p, const double *in) {
    (void)p;
    return scene_error(in, 1e-4f, 1);
}

/* A frame of one pixel, behind a linear law that is limited in opacity. */
static double pixel(real_pool *p, const double *in) {
    const fog_vec3 eye = scenes_input_vec3(in + ORIGIN), way = scenes_input_vec3(in + DIRECTION);
    const float depth = (float)in[REACH];
    float color[] = {0.25f, 0.5f, 2};
    scenes_store store;
    scenes_make(&store, (uint64_t)in[SEED], (int32_t)in[FEATURES]);
    fog_pass pass;
    fog_pass_defaults(&pass);
    fog_camera_look_at(&pass.camera, eye, (fog_vec3){eye.x + way.x, eye.y + way.y, eye.z + way.z},
                       pass.up, 1, 1, pass.camera.depth, FOG_ORIGIN_TOP_LEFT);
    pass.width = pass.height = 1;
    pass.input = pass.output = fog_image_interleaved(color, FOG_FORMAT_FLOAT, 3, 1);
    pass.depth = fog_image_interleaved(&depth, FOG_FORMAT_FLOAT, 1, 1);
    pass.fade = fog_fade_linear(0, 64);
    pass.fade.max_opacity = 0.875f;
    const exact_scene scene = exact_scene_of(p, &store.scene);
    const exact_ray ray = exact_ray_of(p, fog_pass_ray(&pass, 0, 0, depth), store.scene.start);
    exact_segment fog;
    exact_scene_segment(p, &fog, &scene, ray, 24);
    fog = exact_segment_fade(p, fog, real_of(p, -log1p(-fmin(scenes_double(ray.to) / 64, 1))),
                             real_of(p, 0.875), exact_rgb(p, pass.color));
    exact_triple seen = fog.in_scatter;
    for (size_t c = 0; c < 3; c++) {
        const real through = real_exp(p, real_neg(p, fog.optical_depth.at[c]));
        seen.at[c] = real_add(p, seen.at[c], real_mul(p, through, real_of(p, color[c])));
    }
    fog_scene_pass(&pass, &store.scene, 0, 1);
    return scenes_triple_error((fog_vec3){color[0], color[1], color[2]}, seen, FAINTEST);
}

SCENES_MEASURE(phase, lit_rays)
SCENES_MEASURE(sun, lit_rays)
SCENES_MEASURE(point_light, lit_rays)
SCENES_MEASURE(march, lit_rays)
SCENES_MEASURE(closed_form, scene_rays)
SCENES_MEASURE(quadrature, scene_rays)
SCENES_MEASURE(pixel, scene_rays)

static const accuracy_row rows[] = {
    SCENES_ROW("light-phase", "`fog_henyey_greenstein`, `fog_rayleigh`", phase, lit_rays, 0, 1e-7,
               5),
    SCENES_ROW("light-sun", "`fog_sun_in_scatter`, `fog_layers_sun_in_scatter`", sun, lit_rays, 0,
               3e-7, 400),
    SCENES_ROW("light-point", "`fog_point_light_in_scatter`", point_light, lit_rays, 0, 3e-7, 1000),
    SCENES_ROW("light-march", "`fog_march_step`", march, lit_rays, 0, 1e-7, 5),
    SCENES_ROW("scene-closed-form", "`fog_scene_segment`, `fog_scene_segments`, in closed form",
               closed_form, scene_rays, 0, 5e-7, 200),
    SCENES_ROW("scene-quadrature", "the same by quadrature, at the default tolerance", quadrature,
               scene_rays, SCENES_ALL, 1e-4, 400),
    SCENES_ROW("scene-pass", "`fog_scene_pass`, in closed form", pixel, scene_rays, 0, 1e-6, 1000),
};

const accuracy_group light_rows = {
    .title = "Light and scenes",
    .note = "The reference integrates each ray numerically, in MPFR. A row is the worst of a "
            "function's outputs. Error is relative to at least 1e-30, and for quadrature to at "
            "least 1.",
    .subject = "Scalar float",
    ACCURACY_ROWS(rows)};
