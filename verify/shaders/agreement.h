/* The promises that the shader file of every language is held to. Each is a Criterion assertion. */
#ifndef FOGMATH_VERIFY_SHADERS_AGREEMENT_H
#define FOGMATH_VERIFY_SHADERS_AGREEMENT_H

#include "shaders/probe.h"

/* Every public function gives what the C function of its name gives. */
void agreement_assert_functions(probe_language language);

/* Rays that break fog code: level ones, the sky, a high camera, and absurd settings. */
void agreement_assert_hard_rays(probe_language language);

#endif
