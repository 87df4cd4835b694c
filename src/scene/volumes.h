/* The volumes and lights of a scene file. docs/volumes.md lists the keys. */
#ifndef FOGMATH_SCENE_VOLUMES_H
#define FOGMATH_SCENE_VOLUMES_H

#include "scene/scene.h"

#include <fogmath/pass.h>
#include <fogmath/volume_types.h>

/* The file's numbers are kept as doubles too, for the exact reference. Colours are linear. */
typedef struct {
    double position[3], rotation[3]; /* degrees */
    double transform[16];            /* the identity, if position and rotation are used instead */
    double size[3];
    double density, extinction[3], albedo[3], emission[3];
    double falloff; /* in base 2, for a FogMaterial */
    double base, soft_edge, edge_fade;
} volumes_numbers;

/* A point light or, with `place` as its direction, the sun. */
typedef struct {
    double place[3], color[3], strength, radius;
} volumes_light;

typedef struct {
    /* The visible volumes and the lights, with --color as ambient light, --up and --start. */
    fog_scene scene;
    bool *has_fog_material; /* for each of those volumes */

    fog_volume *volumes;
    fog_point_light *lights;
    volumes_numbers *volume_numbers;
    volumes_light *light_numbers, sun;
    double layer_extinction[3], layer_albedo[3], anisotropy, tolerance;
    fog_layer layers[SCENE_MOST_LAYERS + 2];
} io_volumes;

/* Gives a valid scene with no layers. Call volumes_free whether or not it succeeds. */
bool volumes_read(const io_scene *scene, io_volumes *volumes, io_error *error);
void volumes_free(io_volumes *volumes);

/* Adds the fog flags' layers to the scene. The exp law is a uniform layer, so it moves out of the
 * pass's fade and becomes the last of them. */
void volumes_take_layers(io_volumes *volumes, fog_pass *pass);

/* Whether there is a sun, and uniform fog whose endless shadow puts it out. */
bool volumes_hide_sun(const io_scene *scene, const io_volumes *volumes);

#endif
