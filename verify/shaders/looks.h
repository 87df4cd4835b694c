/* What `fogmath shader` writes, run in one language and held to the C header. */
#ifndef FOGMATH_VERIFY_SHADERS_LOOKS_H
#define FOGMATH_VERIFY_SHADERS_LOOKS_H

#include "shaders/probe.h"

/* Bakes each scene file that matches `pattern`, with any further flags. Its transmittance and light
 * must be within 1/255 of fog_scene_segment's, and light above 1 within that share of itself. */
void looks_expect_scenes(probe_language language, const char *pattern, const char *flags);

/* One scene's code, on its own uniforms and then on another scene's. */
void looks_expect_moving_fog(probe_language language);

/* The functions that the shipped files leave out. */
void looks_expect_planets(probe_language language);
void looks_expect_froxels(probe_language language);

#endif
