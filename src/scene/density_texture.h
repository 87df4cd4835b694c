/* A volume's 3D texture, from its entry in a scene file. */
#ifndef FOGMATH_SCENE_DENSITY_TEXTURE_H
#define FOGMATH_SCENE_DENSITY_TEXTURE_H

#include "base/error.h"

#include <fogmath/volume_types.h>

#include <jansson.h>

/* A file's name is relative to the scene file. Free `values` whether or not it succeeds. */
bool density_texture_read(json_t *entry, const char *scene_path, fog_texture *texture,
                          io_error *error);

#endif
