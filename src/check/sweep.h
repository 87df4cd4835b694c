/* Putting seeded rays to the fog under test, and then searching for the worst one. */
#ifndef FOGMATH_CHECK_SWEEP_H
#define FOGMATH_CHECK_SWEEP_H

#include "check/target.h"
#include "fit/diagnose.h"

/* Adds `ray_count` answers to the tally, and then what the search finds. `split` is measured if the
 * subject can be evaluated precisely, and is left alone otherwise. */
check_status check_sweep(const check_target *target, uint64_t ray_count, uint64_t seed,
                         check_tally *tally, check_error_split *split, io_error *error);

#endif
