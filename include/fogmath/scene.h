/* The fog of a whole scene: volumes and layers together, and the light that they scatter.
 *
 * Extinction is the sum over all of them, clamped at 0 at each point. Its albedo is the mean of
 * those with positive density, by weight. Emission is their sum, which carving leaves alone. */
#ifndef FOGMATH_SCENE_H
#define FOGMATH_SCENE_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/trace/scene.h"
#include "layer.h"
#include "light.h"
#include "volume.h"

/* No fog, y up, and white ambient light alone. Layers are white and grey in extinction, and shadow
 * the lights. The tolerance is 1e-4. */
static inline void fog_scene_defaults(fog_scene *scene) {
    const fog_scene defaults = {NULL,      0,         NULL,
                                0,         {1, 1, 1}, {1, 1, 1},
                                {0, 1, 0}, {1, 1, 1}, {{0, 1, 0}, {0, 0, 0}},
                                NULL,      0,         0,
                                true,      0,         0,
                                1e-4f,     NULL,      NULL,
                                0,         false,     (float)fog_impl_infinity()};
    *scene = defaults;
}

/* White fog that is grey in extinction, scatters evenly and does not glow. */
static inline void fog_layer_material_defaults(fog_layer_material *material) {
    const fog_layer_material defaults = {
        {1, 1, 1}, {1, 1, 1}, {0, 0, 0}, FOG_PHASE_HENYEY_GREENSTEIN, 0};
    *material = defaults;
}

/* NULL if a light's settings make sense, or else what is wrong with them. */
static inline const char *fog_point_light_validate(const fog_point_light light) {
    return fog_impl_point_light_validate(light);
}

/* The same for a spot, whose angles must be in order: 0 <= inner_angle <= angle <= pi. */
static inline const char *fog_spot_light_validate(const fog_spot_light spot) {
    return fog_impl_spot_light_validate(spot);
}

/* The same for a layer's own material. */
static inline const char *fog_layer_material_validate(const fog_layer_material material) {
    return fog_impl_layer_material_validate(material);
}

/* NULL if a scene and everything in it make sense, or else the first thing that is wrong. */
static inline const char *fog_scene_validate(const fog_scene *scene) {
    return fog_impl_scene_validate(scene);
}

/* The fog at a world position. */
static inline fog_medium fog_scene_medium(const fog_scene *scene, const fog_vec3 position) {
    return fog_impl_scene_medium(scene, position);
}

/* fog_scene_segment for `count` rays. Each run of 32 shares the work on volumes, so pass neighbours
 * in order, such as a row of pixels. The results are the same, or where a run meets more than 192
 * volumes and layers, the same to the tolerance. */
static inline void fog_scene_segments(fog_segment *out, const fog_scene *scene, const fog_ray *rays,
                                      const size_t count) {
    fog_impl_scene_segments(out, scene, fog_impl_make_vector(0.0, 0.0, 0.0), rays, count);
}

/* The transmittance and in-scattered light of a ray, from scene->start to its length.
 *
 * The ray is cut wherever the fog or a light has a jump or a kink. Each piece is integrated in
 * closed form if it has one, and otherwise by quadrature, which holds
 *
 *     |error of transmittance| <= tolerance      |error of in_scatter| <= tolerance * max(1, it)
 *
 * unless a callback has detail finer than about 1/32 of its volume's diagonal or, in a world
 * volume, 1/16 of its distance. Above a tolerance of 1e-4 those grow with its fourth root.
 * docs/api-scenes.md has the limits of shadows and of textures that repeat.
 *
 * The ray may be infinite, and the scene may have any number of volumes and lights. Light too
 * bright for a float is FLT_MAX. Uses about 80 KiB of stack. */
static inline fog_segment fog_scene_segment(const fog_scene *scene, const fog_ray ray) {
    fog_segment segment;
    fog_scene_segments(&segment, scene, &ray, 1);
    return segment;
}

FOG_IMPL_END

#endif
