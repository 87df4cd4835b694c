#include "accuracy/aimed.h"
#include "support/compiled.h"

#include "accuracy/domains.h"

/* The ray passes through TARGET, which is where the volume fills [-1, 1]^3, and the light is placed
 * from there. The carver takes all but POCKET of the density at the target. GAIN is about how much
 * light there is to see. A spot's cone is turned TILT of its angle out of the ray's plane, so that
 * 1 only touches the ray. */
enum {
    SEED,
    SWITCHES,
    TOLERANCE,
    SHAPE,
    SIZE,
    DENSITY = SIZE + 3,
    SOFT_EDGE,
    EDGE_FADE,
    TEXTURE,
    PROFILE,
    FALLOFF,
    BASE,
    CARVER,
    POCKET,
    SHIFT,
    LAYER_DENSITY,
    LAYER_PROFILE,
    LAYER_FALLOFF,
    LAYER_BASE,
    LIGHT,
    ALONG,
    MISS,
    ROLL,
    GAIN,
    RADIUS,
    ANISOTROPY,
    ANGLE,
    INNER,
    TILT,
    SWING,
    TARGET,
    HEADING = TARGET + 3,
    BEFORE = HEADING + 3,
    AFTER
};
enum { NO_CARVER, WORLD_CARVER, HARD_CARVER, SOFT_CARVER };
enum { NO_LIGHT, SUN, LAMP, SPOT };
enum { SHADOWS = 1, OWN_MATERIALS = 2, REPEATS = 4, TINTS = 8, GLOWS = 16, VOLUME_SHADOWS = 32 };

static bool has(const double *in, int32_t which) {
    return ((int32_t)in[SWITCHES] & which) != 0;
}

static fog_impl_vector vector_at(const double *in) {
    return fog_impl_make_vector(in[0], in[1], in[2]);
}

static fog_layer_material material(check_random *random, const double *in) {
    fog_layer_material m = {.phase = (fog_phase)check_random_below(random, 2)};
    m.extinction = has(in, TINTS) ? scenes_color(random, 0.3, 2) : (fog_rgb){1, 1, 1};
    m.albedo = scenes_color(random, 0, 1);
    m.emission = scenes_color(random, 0, has(in, GLOWS) ? check_random_log(random, 0.1, 1000) : 0);
    m.anisotropy = (float)check_random_uniform(random, -0.9, 0.9);
    return m;
}

static void make_volume(fog_volume *v, check_random *random, const float *texels,
                        const double *in) {
    const fog_layer_material m = material(random, in);
    fog_volume_defaults(v);
    fog_volume_place(v, (fog_vec3){0, 0, 0},
                     scenes_vec3(random, 0, (int64_t)in[SEED] % 2 == 0 ? 0 : 6));
    v->shape = (fog_shape)in[SHAPE];
    v->size = scenes_input_vec3(in + SIZE);
    v->material = (fog_material){(float)in[DENSITY], m.extinction, m.albedo, m.emission};
    v->soft_edge = (float)in[SOFT_EDGE];
    v->edge_fade = (float)in[EDGE_FADE];
    v->profile = (fog_profile)in[PROFILE];
    v->falloff = (float)in[FALLOFF];
    v->base = (float)in[BASE];
    if (in[TEXTURE] > 0) {
        v->texture =
            (fog_texture){texels, SCENES_TEXTURE_SIDE, SCENES_TEXTURE_SIDE, SCENES_TEXTURE_SIDE};
        v->texture_repeats = has(in, REPEATS);
        v->texture_scale = scenes_vec3(random, -in[TEXTURE], in[TEXTURE]);
        v->texture_offset = scenes_vec3(random, 0, 1);
    }
}

static void make_carver(fog_volume *carver, const fog_volume *v, fog_vec3 target,
                        const double *in) {
    const fog_vec3 up = {0, 1, 0};
    *carver = *v;
    carver->texture.values = NULL;
    carver->material.density = 1;
    carver->transform[12] = (float)(in[SHIFT] * in[SIZE]);
    if (in[CARVER] != SOFT_CARVER) {
        carver->shape = in[CARVER] == WORLD_CARVER ? FOG_SHAPE_WORLD : (v->shape + 1) % 4;
        carver->profile = FOG_PROFILE_EXPONENTIAL;
        carver->soft_edge = carver->edge_fade = carver->falloff = 0;
    }
    const double own = fmax(fog_volume_material(carver, up, 0, target).density, 0.1);
    const double taken = fabsf(fog_volume_material(v, up, 0, target).density) * (1 - in[POCKET]);
    carver->material.density = (float)-fmin(taken / own, 1000);
}

static void make_light(scenes_store *store, fog_ray ray, const double *in) {
    fog_scene *const scene = &store->scene;
    const fog_impl_vector ahead = fog_impl_widen_vector(ray.direction);
    const fog_impl_vector level =
        fog_impl_unit(fog_impl_cross(ahead, fog_impl_make_vector(1e-3, 1, 2e-3)));
    const fog_impl_vector side = fog_impl_advance(fog_impl_scale(level, cos(in[ROLL])),
                                                  sin(in[ROLL]), fog_impl_cross(level, ahead));
    const fog_impl_vector offset =
        fog_impl_advance(fog_impl_scale(ahead, in[ALONG]), in[MISS], side);
    const fog_impl_vector target =
        fog_impl_advance(fog_impl_widen_vector(ray.origin), in[BEFORE], ahead);
    const fog_impl_vector at_ray =
        fog_impl_advance(fog_impl_scale(ahead, sin(in[SWING])), -cos(in[SWING]), side);
    const double tilt = in[TILT] * in[ANGLE];
    store->spots[0] = (fog_spot_light){
        {fog_impl_narrow_vector(fog_impl_advance(target, 1, offset)), {0, 0, 0}, (float)in[RADIUS]},
        fog_impl_narrow_vector(fog_impl_advance(fog_impl_scale(at_ray, cos(tilt)), sin(tilt),
                                                fog_impl_cross(side, ahead))),
        (float)in[ANGLE],
        (float)(in[ANGLE] * in[INNER])};
    scene->lights = &store->spots[0].light;
    scene->light_count = in[LIGHT] == LAMP;
    scene->spot_count = in[LIGHT] == SPOT;
    scene->sun.direction = fog_impl_narrow_vector(offset);

    /* However little of it arrives, the light is turned up until it shows, or to 1e9. */
    fog_rgb *const strength =
        in[LIGHT] == SUN ? &scene->sun.irradiance : &store->spots[0].light.intensity;
    *strength = (fog_rgb){1e9f, 1e9f, 1e9f};
    scene->tolerance = 0.1f;
    const float peak =
        (float)(1e9 * fmin(in[GAIN] / fog_scene_segment(scene, ray).in_scatter.g, 1));
    *strength = (fog_rgb){0.5f * peak, peak, 0.25f * peak};
}

fog_ray aimed_make(scenes_store *store, const double *in, float least) {
    check_random random = {(uint64_t)in[SEED]};
    fog_scene *const scene = &store->scene;
    const fog_volume *const v = store->volumes;
    scenes_open(store, &random);
    make_volume(store->volumes, &random, store->texels, in);
    const fog_impl_basis axes = {fog_impl_scale(fog_impl_transform_column(v, 0), in[SIZE] / 2),
                                 fog_impl_scale(fog_impl_transform_column(v, 1), in[SIZE + 1] / 2),
                                 fog_impl_scale(fog_impl_transform_column(v, 2), in[SIZE + 2] / 2)};
    const fog_impl_vector target = fog_impl_transform(&axes, vector_at(in + TARGET));
    const fog_impl_vector ahead = fog_impl_unit(fog_impl_transform(&axes, vector_at(in + HEADING)));
    const float length = (float)(in[BEFORE] + in[AFTER]);
    const fog_ray ray = {fog_impl_narrow_vector(fog_impl_advance(target, -in[BEFORE], ahead)),
                         fog_impl_narrow_vector(ahead), length, length};
    make_carver(&store->volumes[1], v, fog_impl_narrow_vector(target), in);
    scene->volume_count = in[DENSITY] == 0 ? 0 : in[CARVER] == NO_CARVER ? 1 : 2;

    store->layers[0] =
        (fog_layer){(float)in[LAYER_DENSITY], (float)in[LAYER_FALLOFF],
                    (float)(target.y + in[LAYER_BASE]), (fog_profile)in[LAYER_PROFILE]};
    store->layers[1] = (fog_layer){0.01f, 0.05f, 0, FOG_PROFILE_EXPONENTIAL};
    store->materials[0] = material(&random, in);
    store->materials[1] = material(&random, in);
    if (in[CARVER] == WORLD_CARVER && isinf(length)) { /* or they would shine for ever */
        store->materials[0].emission = store->materials[1].emission = (fog_rgb){0, 0, 0};
    }
    scene->layer_count = in[LAYER_DENSITY] == 0 ? 0 : has(in, OWN_MATERIALS) ? 2 : 1;
    scene->layer_materials = has(in, OWN_MATERIALS) ? store->materials : NULL;
    scene->layer_extinction = store->materials[0].extinction;
    scene->layer_albedo = store->materials[0].albedo;
    scene->ambient = scenes_color(&random, 0, check_random_chance(&random, 0.5) ? 1 : 0);
    scene->anisotropy = (float)in[ANISOTROPY];
    scene->shadows = has(in, SHADOWS);
    scene->volume_shadows = has(in, VOLUME_SHADOWS);
    if (in[LIGHT] != NO_LIGHT) {
        make_light(store, ray, in);
    }
    scene->tolerance = least * (float)in[TOLERANCE];
    return ray;
}

/* The parts are even up to twice as far as the volume, and then each is twice the last. */
static scenes_result judge(const fog_scene *scene, fog_ray ray, const double *in) {
    enum { EVEN = 23, PARTS = EVEN + 6 };
    const double step =
        fmin(ray.ray_length, 2 * in[BEFORE] + fog_impl_norm(vector_at(in + SIZE))) / EVEN;
    scenes_result sum = {{1, 1, 1, 0, 0, 0}};
    fog_scene fine = *scene;
    fine.tolerance = 1e-6f;
    for (int32_t i = 1; i <= PARTS && fine.start < ray.ray_length; i++) {
        fog_ray front = ray;
        front.ray_length = i == PARTS ? ray.ray_length
                                      : fminf((float)(step * (i <= EVEN ? i : EVEN << (i - EVEN))),
                                              ray.ray_length);
        const scenes_result part = scenes_result_of(fog_scene_segment(&fine, front));
        for (size_t c = 0; c < 3; c++) {
            sum.at[3 + c] += sum.at[c] * part.at[3 + c];
            sum.at[c] *= part.at[c];
        }
        fine.start = front.ray_length;
    }
    return sum;
}

double aimed_error(aimed_tracer trace, const double *input, float least) {
    scenes_store store;
    const fog_ray ray = aimed_make(&store, input, least);
    fog_segment got;
    trace(&got, &store.scene, &ray, 1);
    return scenes_worst_error(scenes_result_of(got), judge(&store.scene, ray, input), 1) /
           store.scene.tolerance;
}

static bool contains(const double *in) {
    bool holds =
        domain_within(in[TOLERANCE], 1, 100) && domain_zero_or_within(in[DENSITY], 1e-3, 300) &&
        in[DENSITY] + in[LAYER_DENSITY] > 0 && domain_zero_or_within(in[SOFT_EDGE], 1e-3, 20) &&
        domain_zero_or_within(in[EDGE_FADE], 0.05, 300) && in[TEXTURE] <= 4 &&
        fabs(in[FALLOFF]) <= 30 && fabs(in[BASE]) <= 10 && in[FALLOFF] * in[BASE] <= 10 &&
        in[POCKET] <= 1 && fabs(in[SHIFT]) <= 1 && in[LAYER_DENSITY] <= 30 &&
        domain_within(fabs(in[LAYER_FALLOFF]), 1e-3, 10) && fabs(in[LAYER_BASE]) <= 30 &&
        fabs(in[ALONG]) <= 1000 && domain_within(in[MISS], 1e-3, 1000) && fabs(in[ROLL]) <= 7 &&
        domain_within(in[GAIN], 1e-3, 100) && in[RADIUS] <= 3 && fabs(in[ANISOTROPY]) <= 0.99 &&
        domain_within(in[ANGLE], 0.01, 3.14) && in[INNER] <= 1 && in[TILT] <= 1.5 &&
        fabs(in[SWING]) <= 4 && fog_impl_norm(vector_at(in + HEADING)) > 0.01 &&
        domain_within(in[BEFORE], 0.01, 300) && in[AFTER] >= 0.01;
    for (size_t i = 0; i < 3; i++) {
        holds = holds && domain_within(in[SIZE + i], 0.1, 30) && fabs(in[TARGET + i]) <= 10 &&
                fabs(in[HEADING + i]) <= 2;
    }
    return holds;
}

static double maybe(accuracy_draw *d, double chance, double low, double high) {
    return draw_chance(d, chance) ? draw_bits(d, low, high) : 0;
}

/* At the centre or an axis, at a ridge between two faces, along the surface, or anywhere. With
 * shadows, also beside the volume. */
static void draw_aim(accuracy_draw *d, double *in) {
    const int32_t aim = draw_choice(d, d->variant == AIMED_SHADOWED ? 7 : 4);
    const double least = fmin(in[SIZE], fmin(in[SIZE + 1], in[SIZE + 2]));
    const double inset = draw_uniform(d, 0, least), turn = draw_uniform(d, 0, 6.28);
    for (size_t i = 0; i < 3; i++) {
        in[HEADING + i] = draw_chance(d, 0.2) ? 0 : draw_uniform(d, -1, 1);
        in[TARGET + i] = draw_chance(d, 0.3) ? draw_uniform(d, -0.7, 0.7)
                         : aim == 0          ? draw_signed(d, 1e-4, 0.1)
                         : aim == 1 ? copysign(1 - inset / in[SIZE + i], draw_uniform(d, -1, 1))
                                    : draw_uniform(d, -1, 1) * (aim > 3 ? 3 : 1);
    }
    if (aim == 2) {
        const double radius =
            (in[SHAPE] == FOG_SHAPE_CONE ? 0.5 : 1) * (1 - draw_bits(d, 1e-4, 0.5));
        scenes_put_vec3(in + TARGET,
                        (fog_vec3){(float)(radius * cos(turn)), 0, (float)(radius * sin(turn))});
        in[HEADING] = -sin(turn);
        in[HEADING + 2] = cos(turn);
    }
    in[BEFORE] = draw_bits(d, 0.1, draw_chance(d, 0.8) ? 30 : 300);
    in[AFTER] = draw_chance(d, 0.3) ? INFINITY : draw_bits(d, 0.1, 100);
}

static void draw_light(accuracy_draw *d, double *in) {
    in[LIGHT] = d->variant == AIMED_SHADOWED ? 1 + draw_choice(d, 3) : draw_choice(d, 4);
    in[ALONG] = draw_signed(d, 0.01, draw_chance(d, 0.8) ? 20 : 1000);
    in[MISS] = d->variant == AIMED_SHADOWED ? draw_bits(d, 0.3, 30) : draw_bits(d, 1e-3, 100);
    in[ROLL] = draw_uniform(d, -3.14, 3.14);
    in[GAIN] = draw_bits(d, 0.01, 30);
    in[RADIUS] = maybe(d, 0.5, 1e-3, 1);
    in[ANISOTROPY] =
        draw_chance(d, 0.3) ? 1 - draw_bits(d, 0.011, 0.2) : draw_uniform(d, -0.9, 0.9);
    in[ANGLE] = draw_bits(d, 0.02, 3.1);
    in[INNER] = draw_chance(d, 0.3) ? 1 : draw_uniform(d, 0, 1);
    in[TILT] = draw_chance(d, 0.5) ? 1 - draw_bits(d, 1e-3, 1) : draw_uniform(d, 0, 1);
    in[SWING] = draw_chance(d, 0.5) ? atan2(-in[ALONG], in[MISS]) : draw_uniform(d, -2, 2);
}

static void draw(accuracy_draw *d, double *in) {
    const bool is_shadowed = d->variant == AIMED_SHADOWED;
    in[SEED] = draw_choice(d, 1 << 24);
    in[SWITCHES] =
        (draw_choice(d, VOLUME_SHADOWS) | draw_choice(d, 2)) + (is_shadowed ? VOLUME_SHADOWS : 0);
    in[TOLERANCE] = draw_chance(d, 0.4) ? 1 : draw_bits(d, 1, 100);
    in[SHAPE] = draw_choice(d, 4);
    for (size_t i = 0; i < 3; i++) {
        in[SIZE + i] = i > 0 && draw_chance(d, 0.4) ? in[SIZE] : draw_bits(d, 0.2, 20);
    }
    in[DENSITY] = maybe(d, is_shadowed ? 1 : 0.8, 0.01, 300);
    in[SOFT_EDGE] = maybe(d, is_shadowed ? 0.3 : 0.6, 0.01, 10);
    in[EDGE_FADE] = maybe(d, is_shadowed ? 0.1 : 0.4, 0.1, 200);
    in[TEXTURE] = maybe(d, is_shadowed ? 0.1 : 0.2, 0.5, 4);
    in[FALLOFF] = draw_chance(d, 0.3) ? draw_signed(d, 0.03, 30) : 0;
    in[PROFILE] = in[FALLOFF] == 0 ? FOG_PROFILE_EXPONENTIAL : draw_choice(d, 3);
    in[BASE] = draw_uniform(d, -1, 1);
    in[CARVER] = draw_chance(d, 0.5) ? NO_CARVER : 1 + draw_choice(d, 3);
    in[POCKET] = draw_bits(d, 1e-3, 1);
    in[SHIFT] = draw_signed(d, 1e-3, 0.5);
    in[LAYER_DENSITY] = maybe(d, 0.6, 1e-3, 20);
    in[LAYER_PROFILE] = draw_choice(d, 3);
    in[LAYER_FALLOFF] = draw_bits(d, 0.01, 5) * (draw_chance(d, 0.1) ? -1 : 1);
    in[LAYER_BASE] = draw_signed(d, 0.1, 10);
    draw_light(d, in);
    draw_aim(d, in);
}

const accuracy_domain aimed_scenes = {
    "a volume with any edge, profile and texture, density to 300 and edge fade to 300, carved to "
    "within a pocket; two layers; a sun, lamp or spot, as bright as it takes to show; rays aimed "
    "at "
    "ridges, tangents, lamps and cones' edges, to infinity",
    "#seed #switches tolerance #shape size_x size_y size_z density soft_edge edge_fade texture "
    "#profile falloff base #carver pocket shift layer_density #layer_profile layer_falloff "
    "layer_base "
    "#light along miss roll gain radius anisotropy angle inner tilt swing "
    "x y z heading_x heading_y heading_z before after",
    draw, contains};
