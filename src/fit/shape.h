/* What can be said of fog that no hypothesis fits. The law is inverted, to get the distance that
 * each answer really used, and its ratio to the true one is looked at as a shape. */
#ifndef FOGMATH_FIT_SHAPE_H
#define FOGMATH_FIT_SHAPE_H

#include "fit/explain.h"
#include "fit/findings.h"

/* Its id is `unexplained` unless the shape is that of one kind of fault, and then its fix is
 * `advice`. `partial` is what has been explained. */
check_finding check_describe_shape(const check_evidence *evidence, const check_hypothesis *partial,
                                   const char *advice);

#endif
