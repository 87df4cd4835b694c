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

const call_entry calls_for_planet[] = {CALL(planet_optical_depth),   CALL(planet_transmittance),
                                       CALL(planet_ground_distance), CALL(planet_sunlight),
                                       CALL(planet_distance),        {NULL, NULL}};
