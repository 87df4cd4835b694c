/* The calls of planet.h. */
#include "accuracy/calls.h"
#include "accuracy/planets.h"

#define PLANET_BACKEND(lanes, name)                                                                \
    { name, fog_impl_##lanes##_batch_planet_transmittance }

const planet_backend *planet_backend_of(const fog_backend *backend) {
    static const planet_backend table[] = {FOG_IMPL_VECTOR_BACKENDS(PLANET_BACKEND)
                                               PLANET_BACKEND(wide, "portable")};
    const planet_backend *found = table;
    while (strcmp(found->name, backend->name) != 0) {
        found++;
    }
    return found;
}

static double planet_optical_depth(call_form form, const double *in) {
    (void)form;
    const fog_layer layer = input_layer(in);
    return fog_planet_layers_optical_depth(&layer, 1, (float)in[PLANET_RADIUS],
                                           (float)in[RAY_HEIGHT], (float)in[RAY_SLOPE],
                                           (float)in[PLANET_START], (float)in[RAY_LENGTH]);
}

static double planet_transmittance(call_form form, const double *in) {
    const float radius = (float)in[PLANET_RADIUS], height = (float)in[RAY_HEIGHT];
    const float slope = (float)in[RAY_SLOPE], ray_length = (float)in[RAY_LENGTH];
    if (form.backend == NULL) {
        return fog_planet_transmittance(input_layer(in), radius, height, slope, ray_length);
    }
    float result;
    planet_backend_of(form.backend)
        ->transmittance(&result, input_layer(in), radius, &height, &slope, &ray_length, 1);
    return result;
}

static double planet_ground_distance(call_form form, const double *in) {
    (void)form;
    return fog_planet_ground_distance((float)in[PLANET_RADIUS], (float)in[RAY_HEIGHT],
                                      (float)in[RAY_SLOPE]);
}

static double planet_sunlight(call_form form, const double *in) {
    (void)form;
    const fog_layer layer = input_layer(in);
    return fog_planet_sunlight(&layer, 1, (float)in[PLANET_RADIUS], (float)in[RAY_HEIGHT],
                               (float)in[RAY_SLOPE]);
}

static double planet_distance(call_form form, const double *in) {
    (void)form;
    return fog_planet_distance_at_optical_depth(input_layer(in), (float)in[PLANET_RADIUS],
                                                (float)in[RAY_HEIGHT], (float)in[RAY_SLOPE],
                                                (float)in[RAY_LENGTH]);
}

static fog_vec3 toward(double slope, double bearing) {
    const double rise = fmin(fmax(slope, -1), 1), run = sqrt((1 - rise) * (1 + rise));
    return (fog_vec3){(float)(run * sin(bearing)), (float)rise, (float)(-run * cos(bearing))};
}

void sky_case_of(sky_case *sky, const double *in) {
    const float sun = (float)in[SKY_IRRADIANCE], ambient = (float)in[SKY_AMBIENT];
    *sky = (sky_case){
        .layers = {input_layer(in), input_layer(in + SKY_SECOND)},
        .materials = {{{0.4F, 1, 2.4F}, {1, 1, 1}, {0, 0, 0}, FOG_PHASE_RAYLEIGH, 0},
                      {{1, 1, 0.8F},
                       {0.9F, 0.5F, 0},
                       {0, 0.1F * ambient, ambient},
                       FOG_PHASE_HENYEY_GREENSTEIN,
                       (float)in[SKY_ANISOTROPY]}},
        .ray = {{0, (float)in[RAY_HEIGHT], 0}, toward(in[RAY_SLOPE], 0), (float)in[RAY_LENGTH], 0}};
    fog_scene *const scene = &sky->scene;
    fog_scene_defaults(scene);
    scene->layers = sky->layers;
    scene->layer_materials = sky->materials;
    scene->layer_count = 2;
    scene->planet_radius = (float)in[PLANET_RADIUS];
    scene->start = (float)in[PLANET_START];
    scene->ambient = (fog_rgb){ambient, ambient, ambient};
    scene->sun = (fog_sun){toward(in[SKY_SUN_SLOPE], in[SKY_SUN_BEARING]), {sun, sun, 0.5F * sun}};
    scene->shadows = in[SKY_SHADOWS] > 0;
    scene->tolerance = (float)in[SKY_TOLERANCE];
}

static fog_segment trace_sky(call_form form, const sky_case *sky) {
    fog_segment segment = {{1, 1, 1}, {0, 0, 0}};
    if (fog_scene_validate(&sky->scene) != NULL) {
        return segment;
    }
    (form.backend != NULL ? fog_backend_scenes(form.backend).segments
                          : fog_scene_segments)(&segment, &sky->scene, &sky->ray, 1);
    return segment;
}

static double planet_sky(call_form form, const double *in) {
    sky_case sky;
    sky_case_of(&sky, in);
    const fog_segment segment = trace_sky(form, &sky);
    return fog_impl_rgb_channel(&segment.in_scatter, (size_t)in[SKY_CHANNEL]);
}

/* The greatest departure from the scalar tracer at its tightest, as a share of the tolerance. */
static double planet_sky_departure(call_form form, const double *in) {
    sky_case sky;
    sky_case_of(&sky, in);
    const fog_segment got = trace_sky(form, &sky);
    sky.scene.tolerance = 1e-6F;
    const fog_segment right = trace_sky((call_form){0}, &sky);
    double worst = 0;
    for (size_t i = 0; i < 6; i++) {
        const double a = fog_impl_rgb_channel(i < 3 ? &got.transmittance : &got.in_scatter, i % 3);
        const double b =
            fog_impl_rgb_channel(i < 3 ? &right.transmittance : &right.in_scatter, i % 3);
        const double error = fabs(a - b) / fmax(b, 1);
        worst = error <= worst || isnan(worst) ? worst : error;
    }
    return worst / in[SKY_TOLERANCE];
}

const call_entry calls_for_planet[] = {CALL(planet_sky),
                                       CALL(planet_sky_departure),
                                       CALL(planet_optical_depth),
                                       CALL(planet_transmittance),
                                       CALL(planet_ground_distance),
                                       CALL(planet_sunlight),
                                       CALL(planet_distance),
                                       {NULL, NULL}};
