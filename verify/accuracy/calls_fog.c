/* Calls for the laws, the layers and their inverses. */
#include "accuracy/calls.h"

DEFINE_UNARY_CALL(transmittance)
DEFINE_UNARY_CALL(opacity)
DEFINE_SETTINGS_CALL(fade_transmittance, fade, FADE_WIDTH)
DEFINE_SETTINGS_CALL(fade_opacity, fade, FADE_WIDTH)

static double density_from_visibility(call_form form, const double *in) {
    return form.is_double ? fog_density_from_visibility_d((fog_law)in[0], in[1], in[2])
                          : fog_density_from_visibility((fog_law)in[0], (float)in[1], (float)in[2]);
}

static double visibility_from_density(call_form form, const double *in) {
    return form.is_double ? fog_visibility_from_density_d((fog_law)in[0], in[1], in[2])
                          : fog_visibility_from_density((fog_law)in[0], (float)in[1], (float)in[2]);
}

/* The arguments that recur, in either type. */
#define LAYERS (const fog_layer[]){input_layer(in), input_layer(in + PAIR_SECOND)}, 2
#define LAYERS_D (const fog_layer_d[]){input_layer_d(in), input_layer_d(in + PAIR_SECOND)}, 2
#define AIM (float)in[RAY_HEIGHT], (float)in[RAY_SLOPE]
#define AIM_D in[RAY_HEIGHT], in[RAY_SLOPE]
#define SPAN (float)in[PAIR_START], (float)in[RAY_LENGTH]
#define SPAN_D in[PAIR_START], in[RAY_LENGTH]

#define DEFINE_RAY_CALL(name)                                                                      \
    static double name(call_form form, const double *in) {                                         \
        const float height = (float)in[RAY_HEIGHT], slope = (float)in[RAY_SLOPE];                  \
        float value = (float)in[RAY_LENGTH];                                                       \
        if (form.backend != NULL) {                                                                \
            form.backend->name(&value, input_layer(in), &height, &slope, &value, 1);               \
            return value;                                                                          \
        }                                                                                          \
        return form.is_double ? fog_##name##_d(input_layer_d(in), AIM_D, in[RAY_LENGTH])           \
                              : fog_##name(input_layer(in), height, slope, value);                 \
    }

#define DEFINE_LAYERS_CALL(name)                                                                   \
    static double name(call_form form, const double *in) {                                         \
        return form.is_double ? fog_##name##_d(LAYERS_D, AIM_D, SPAN_D)                            \
                              : fog_##name(LAYERS, AIM, SPAN);                                     \
    }

#define DEFINE_SAMPLE_CALLS(field)                                                                 \
    static double sample_##field(call_form form, const double *in) {                               \
        return form.is_double ? fog_sample_distance_d(input_layer_d(in), AIM_D, in[RAY_LENGTH],    \
                                                      in[RAY_WIDTH])                               \
                                    .field                                                         \
                              : fog_sample_distance(input_layer(in), AIM, (float)in[RAY_LENGTH],   \
                                                    (float)in[RAY_WIDTH])                          \
                                    .field;                                                        \
    }                                                                                              \
    static double layers_sample_##field(call_form form, const double *in) {                        \
        return form.is_double                                                                      \
                   ? fog_layers_sample_distance_d(LAYERS_D, AIM_D, SPAN_D, in[PAIR_UNIFORM]).field \
                   : fog_layers_sample_distance(LAYERS, AIM, SPAN, (float)in[PAIR_UNIFORM]).field; \
    }

DEFINE_RAY_CALL(optical_depth)
DEFINE_RAY_CALL(ray_transmittance)
DEFINE_LAYERS_CALL(layers_optical_depth)
DEFINE_LAYERS_CALL(layers_transmittance)
DEFINE_LAYERS_CALL(layers_distance_at_optical_depth)
DEFINE_SAMPLE_CALLS(distance)
DEFINE_SAMPLE_CALLS(transmittance)
DEFINE_SAMPLE_CALLS(pdf)

static double lite_transmittance(call_form form, const double *in) {
    (void)form;
    const fog_layer layer = input_layer(in);
    return fog_lite_transmittance(layer.density, layer.falloff, layer.base, AIM,
                                  (float)in[RAY_LENGTH]);
}

static double extinction(call_form form, const double *in) {
    return form.is_double ? fog_extinction_d(input_layer_d(in), in[RAY_HEIGHT])
                          : fog_extinction(input_layer(in), (float)in[RAY_HEIGHT]);
}

static double layers_extinction(call_form form, const double *in) {
    return form.is_double ? fog_layers_extinction_d(LAYERS_D, in[RAY_HEIGHT])
                          : fog_layers_extinction(LAYERS, (float)in[RAY_HEIGHT]);
}

static double combined_transmittance(call_form form, const double *in) {
    return form.is_double ? fog_combined_transmittance_d(input_fade_d(in + PAIR_FADE), LAYERS_D,
                                                         AIM_D, in[RAY_LENGTH])
                          : fog_combined_transmittance(input_fade(in + PAIR_FADE), LAYERS, AIM,
                                                       (float)in[RAY_LENGTH]);
}

static double distance_at_optical_depth(call_form form, const double *in) {
    return form.is_double
               ? fog_distance_at_optical_depth_d(input_layer_d(in), AIM_D, in[RAY_LENGTH])
               : fog_distance_at_optical_depth(input_layer(in), AIM, (float)in[RAY_LENGTH]);
}

const call_entry calls_for_fog[] = {
    CALL(transmittance),
    CALL(opacity),
    CALL(fade_transmittance),
    CALL(fade_opacity),
    CALL(density_from_visibility),
    CALL(visibility_from_density),
    CALL(extinction),
    CALL(optical_depth),
    CALL(ray_transmittance),
    CALL(lite_transmittance),
    CALL(layers_extinction),
    CALL(layers_optical_depth),
    CALL(layers_transmittance),
    CALL(combined_transmittance),
    CALL(distance_at_optical_depth),
    CALL(layers_distance_at_optical_depth),
    CALL(sample_distance),
    CALL(sample_transmittance),
    CALL(sample_pdf),
    CALL(layers_sample_distance),
    CALL(layers_sample_transmittance),
    CALL(layers_sample_pdf),
    {NULL, NULL},
};
