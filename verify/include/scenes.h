/* Short ways to write the small scenes that these tests use. */
#ifndef FOGMATH_VERIFY_INCLUDE_SCENES_H
#define FOGMATH_VERIFY_INCLUDE_SCENES_H

#include "accuracy/scenes.h"
#include "support/near.h"

static inline fog_rgb grey(float value) {
    return (fog_rgb){value, value, value};
}

/* A volume of one size each way, centred on (0, 0, z). */
static inline fog_volume volume_at(fog_shape shape, float z, float size, float density) {
    fog_volume volume;
    fog_volume_defaults(&volume);
    volume.shape = shape;
    volume.transform[14] = z;
    volume.size = (fog_vec3){size, size, size};
    volume.material.density = density;
    return volume;
}

static inline fog_scene scene_of(const fog_volume *volumes, size_t count) {
    fog_scene scene;
    fog_scene_defaults(&scene);
    scene.volumes = volumes;
    scene.volume_count = count;
    return scene;
}

/* From the origin along -z. */
static inline fog_ray ray_ahead(float ray_length) {
    return (fog_ray){{0, 0, 0}, {0, 0, -1}, ray_length, ray_length};
}

static inline double segment_difference(fog_segment a, fog_segment b) {
    return scenes_worst_error(scenes_result_of(a), scenes_result_of(b), 1);
}

#endif
