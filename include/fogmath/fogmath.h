/* fogmath: analytic fog for renderers. This is the scalar API; batch.h adds arrays and frames.
 *
 * Float has the plain name, and double ends in _d. Nothing allocates, and threads share nothing.
 * Functions are total: only a length or a far plane may be infinite, and without a NaN going in,
 * none comes out. Bounds in these comments are for float; docs/accuracy.md has them all. */
#ifndef FOGMATH_FOGMATH_H
#define FOGMATH_FOGMATH_H

#include "blend.h"
#include "camera.h"
#include "depth.h"
#include "froxel.h"
#include "inverse.h"
#include "law.h"
#include "layer.h"
#include "light.h"
#include "pass.h"
#include "pass_types.h"
#include "planet.h"
#include "scene.h"
#include "scene_pass.h"
#include "shape.h"
#include "slices.h"
#include "srgb.h"
#include "texture.h"
#include "types.h"
#include "volume.h"
#include "volume_types.h"

#endif
