#include "engines/engine.h"

#include "engines/names.h"

#include <fogmath/srgb.h>
#include <math.h>

const char *const engine_booleans[] = {"false 0", "true 1", NULL};

int engine_parameter_index(const engine_model *engine, const char *name) {
    for (size_t i = 0; i < engine->parameter_count; i++) {
        if (engine_setting_among(name, engine->parameters[i].name)) {
            return (int)i;
        }
    }
    return -1;
}

engine_settings engine_defaults(const engine_model *engine) {
    engine_settings settings = {
        .color = engine_linear_color(engine->initial_color, engine->color_is_srgb),
        .far_plane = 1000 * engine->units_per_metre};
    for (size_t i = 0; i < engine->parameter_count; i++) {
        settings.values[i] = engine->parameters[i].initial;
    }
    return settings;
}

uint32_t engine_traits(const engine_model *engine, const engine_settings *settings) {
    return engine->traits | (engine->mode_traits != NULL ? engine->mode_traits(settings) : 0);
}

fog_rgb engine_linear_color(const double typed[3], bool is_srgb) {
    float linear[3];
    for (size_t i = 0; i < 3; i++) {
        linear[i] = (float)(is_srgb ? fog_srgb_decode_d(typed[i]) : typed[i]);
    }
    return (fog_rgb){linear[0], linear[1], linear[2]};
}

static fog_rgb scaled(fog_rgb color, float factor) {
    return (fog_rgb){color.r * factor, color.g * factor, color.b * factor};
}

fog_rgb engine_color(const engine_model *engine, const engine_settings *settings) {
    if (engine_traits(engine, settings) & ENGINE_TRAIT_SKY_COLOR) {
        return engine_defaults(engine).color;
    }
    if (engine->color_gain == NULL) {
        return settings->color;
    }
    const int gain = engine_parameter_index(engine, engine->color_gain);
    return scaled(settings->color, (float)settings->values[gain]);
}

engine_medium engine_reference(const engine_model *engine, const engine_settings *settings,
                               const engine_ray *ray) {
    engine_settings with_camera = *settings;
    with_camera.far_plane = ray->far_plane;
    return engine_medium_at(engine->medium(&with_camera), ray->ray_length);
}

fog_segment engine_segment(const engine_model *engine, const engine_settings *settings,
                           const engine_ray *ray, float transmittance) {
    fog_segment fog = {{transmittance, transmittance, transmittance},
                       scaled(engine_color(engine, settings), 1 - transmittance)};
    if (engine->segment != NULL) {
        engine->segment(settings, ray, &fog);
    }
    return fog;
}

double engine_height_along(fog_vec3 up, fog_vec3 vector) {
    const double x = up.x, y = up.y, z = up.z;
    return (x * vector.x + y * vector.y + z * vector.z) / sqrt(x * x + y * y + z * z);
}
