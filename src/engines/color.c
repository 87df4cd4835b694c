#include "engines/color.h"

#include "engines/setup.h"

#include <fogmath/fogmath.h>
#include <math.h>
#include <string.h>

static fog_rgb to_linear(const double value[3], bool is_encoded) {
    float linear[3];
    for (size_t i = 0; i < 3; i++) {
        linear[i] = (float)(is_encoded ? fog_srgb_decode_d(value[i]) : value[i]);
    }
    return (fog_rgb){linear[0], linear[1], linear[2]};
}

fog_rgb engine_color_from_typed(const engine_model *engine, const double typed[3]) {
    return to_linear(typed, engine->color_is_srgb);
}

void engine_color_to_typed(const engine_model *engine, fog_rgb color, double typed[3]) {
    const double linear[3] = {color.r, color.g, color.b};
    for (size_t i = 0; i < 3; i++) {
        typed[i] = engine->color_is_srgb ? fog_srgb_encode_d(linear[i]) : linear[i];
    }
}

static fog_rgb scaled(fog_rgb color, float factor) {
    return (fog_rgb){color.r * factor, color.g * factor, color.b * factor};
}

fog_rgb engine_color(const engine_model *engine, const engine_settings *settings) {
    if (engine->color_gain == NULL) {
        return settings->color;
    }
    const int gain = engine_parameter_index(engine, engine->color_gain);
    return scaled(settings->color, (float)settings->values[gain]);
}

bool engine_set_color(const engine_model *engine, engine_settings *settings, fog_rgb color) {
    const float peak = fmaxf(fmaxf(color.r, color.g), fmaxf(color.b, 1));
    if (engine->color_gain != NULL) {
        settings->values[engine_parameter_index(engine, engine->color_gain)] = peak;
        settings->color = scaled(color, 1 / peak);
        return true;
    }
    if (!engine->color_is_srgb) {
        settings->color = color;
        return true;
    }
    settings->color = (fog_rgb){fminf(color.r, 1), fminf(color.g, 1), fminf(color.b, 1)};
    return peak == 1;
}

fog_segment engine_plain_segment(fog_rgb color, float transmittance) {
    return (fog_segment){{transmittance, transmittance, transmittance},
                         scaled(color, 1 - transmittance)};
}

bool engine_color_parse(const char *text, bool numbers_are_srgb, fog_rgb *color, io_error *error) {
    const bool is_list = strchr(text, ',') != NULL;
    io_scene scene;
    scene_init(&scene);
    const bool parsed = scene_set(&scene, is_list ? SCENE_COLOR_LINEAR : SCENE_COLOR, text, error);
    scene_free(&scene);
    const double *value = scene.color;
    const bool is_encoded = is_list && numbers_are_srgb;
    if (parsed && is_encoded && fmax(fmax(value[0], value[1]), value[2]) > 1) {
        return io_fail(error, "'%s' is an sRGB colour, so its parts run from 0 to 1", text);
    }
    *color = to_linear(value, is_encoded);
    return parsed;
}
