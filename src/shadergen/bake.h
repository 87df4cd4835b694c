/* Turns a scene into the declarations that fog_baked_segment reads: the table fog_numbers, which
 * source/rows.glsl takes apart again, and constants that say which code the scene needs. */
#ifndef FOGMATH_SHADERGEN_BAKE_H
#define FOGMATH_SHADERGEN_BAKE_H

#include "base/error.h"

#include <fogmath/volume_types.h>

#include <jansson.h>

enum { BAKE_MOST_LIGHTS = 32, BAKE_MOST_VOLUMES = 32, BAKE_MOST_TEXELS = 4096 };

typedef struct {
    const fog_scene *scene;
    fog_fade fade;    /* goes behind the scene, and has its start */
    double tolerance; /* of each step of a march */
    bool as_uniforms;
} bake_request;

typedef struct {
    char *source, known[512]; /* for a shadergen_request */
    json_t *numbers;          /* the table, as one flat list */
    json_t *fields;           /* under names such as "layers[0].density", each offset and size */
} bake_result;

/* Fails with the name of what a shader cannot hold. Call bake_free whether or not it succeeds. */
bool bake_scene(const bake_request *request, bake_result *result, io_error *error);
void bake_free(bake_result *result);

#endif
