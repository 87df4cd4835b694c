/* Expecting one number to be near another. */
#ifndef FOGMATH_VERIFY_NEAR_H
#define FOGMATH_VERIFY_NEAR_H

#include <criterion/criterion.h>
#include <math.h>

static inline void near_check(double got, double wanted, double relative, double absolute,
                              const char *text, const char *file, int line) {
    const bool is_near =
        got == wanted ||
        (isfinite(wanted) && fabs(got - wanted) <= relative * fabs(wanted) + absolute);
    if (!is_near) {
        cr_assert_fail("%s:%d: %s is %.17g, not %.17g", file, line, text, got, wanted);
    }
}

/* Both end the test at the first failure, and a NaN always fails. */
#define ASSERT_RELATIVE(got, wanted, tolerance)                                                    \
    near_check(got, wanted, tolerance, 0, #got, __FILE__, __LINE__)
#define ASSERT_ABSOLUTE(got, wanted, tolerance)                                                    \
    near_check(got, wanted, 0, tolerance, #got, __FILE__, __LINE__)

#endif
