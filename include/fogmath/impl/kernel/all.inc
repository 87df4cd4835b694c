/* The batch loops. Each back end gets its own copy. */
#include "arrays.inc"

#include "planet.inc"
#include "planet_pass.inc"

#include "pass_rays.inc"

#if FOG_LANES > 1
#include "pass_base2.inc"
#endif

#include "pass_blend.inc"

#include "pass.inc"

#include "froxel.inc"

#include "scene.inc"
