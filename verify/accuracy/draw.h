/* Drawing numbers where floating point goes wrong. */
#ifndef FOGMATH_VERIFY_ACCURACY_DRAW_H
#define FOGMATH_VERIFY_ACCURACY_DRAW_H

#include "accuracy/row.h"

/* The nearest number of the draw's type. Build cancellations from rounded numbers. */
double draw_round(const accuracy_draw *draw, double value);

/* Uniform over the bit patterns from `low` to `high`, which are not negative. */
double draw_bits(accuracy_draw *draw, double low, double high);

/* The same, with either sign. */
double draw_signed(accuracy_draw *draw, double low, double high);

/* `value`, a few steps of its last bit away, or further by any fraction up to a half. */
double draw_near(accuracy_draw *draw, double value);

double draw_uniform(accuracy_draw *draw, double low, double high);
bool draw_chance(accuracy_draw *draw, double probability);

/* One of 0 to count - 1. */
int32_t draw_choice(accuracy_draw *draw, int32_t count);

/* How many numbers one input of the domain has. */
size_t draw_width(const accuracy_domain *domain);

/* One input that the domain contains, rounded to the draw's type. */
void draw_input(accuracy_draw *draw, const accuracy_domain *domain, double *input);

#endif
