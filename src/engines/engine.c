#include "engines/engine.h"

#include "engines/color.h"
#include "engines/medium.h"

#include <math.h>

engine_settings engine_defaults(const engine_model *engine) {
    engine_settings settings = {.color = engine_color_from_typed(engine, engine->initial_color),
                                .far_plane = 1000 * engine->units_per_metre};
    for (size_t i = 0; i < engine->parameter_count; i++) {
        settings.values[i] = engine->parameters[i].initial;
    }
    return settings;
}

engine_medium engine_reference(const engine_model *engine, const engine_settings *settings,
                               const engine_ray *ray) {
    engine_settings with_camera = *settings;
    with_camera.far_plane = ray->far_plane;
    return engine_medium_at(engine->medium(&with_camera), ray->ray_length);
}

fog_segment engine_segment(const engine_model *engine, const engine_settings *settings,
                           const engine_ray *ray, float transmittance) {
    if (engine->segment != NULL) {
        return engine->segment(settings, ray, transmittance);
    }
    return engine_plain_segment(engine_color(engine, settings), transmittance);
}

double engine_height_along(fog_vec3 up, fog_vec3 vector) {
    const double x = up.x, y = up.y, z = up.z;
    return (x * vector.x + y * vector.y + z * vector.z) / sqrt(x * x + y * y + z * z);
}
