/* Setting up an engine from words, and evaluating it. */
#ifndef FOGMATH_VERIFY_ENGINES_HELPERS_H
#define FOGMATH_VERIFY_ENGINES_HELPERS_H

#include "engines/setup.h"

/* `assignments` are NAME=VALUE, apart by spaces. */
engine_setup engine_with(const char *name, const char *assignments);

/* On the view axis, with the near plane at 0 and no far plane. */
engine_ray ray_on_axis(double height, double slope, double ray_length);

double model_transmittance(const engine_setup *setup, engine_ray ray);
double float_transmittance(const engine_setup *setup, engine_ray ray);

/* Of what the settings stand for. */
double reference_transmittance(const engine_setup *setup, engine_ray ray);

#endif
