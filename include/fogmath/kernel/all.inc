/* The batch loops. Each back end gets its own copy. */
#include "arrays.inc"

#include "pass_rays.inc"

#include "pass_blend.inc"

#include "pass.inc"

#include "froxel.inc"
