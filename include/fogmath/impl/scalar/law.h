/* Visibility, and what a fade must satisfy. */
#ifndef FOGMATH_SCALAR_LAW_H
#define FOGMATH_SCALAR_LAW_H

#include "wide.h"

/* density * visibility at a contrast. It is symmetric, so one division gives either from the other.
 */
static inline double fog_impl_visibility_quotient(const fog_law law, const double divisor,
                                                  const double contrast) {
    if (contrast >= 1.0) {
        return 0.0;
    }
    if (divisor <= 0.0 || contrast <= 0.0) {
        return fog_impl_infinity();
    }
    return (law == FOG_LAW_EXP2 ? sqrt(-log(contrast)) : -log(contrast)) / divisor;
}

static inline const char *fog_impl_fade_validate_d(const fog_fade_d fade) {
    const bool is_ramp = fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP;
    if (!is_ramp && fade.law != FOG_LAW_EXP && fade.law != FOG_LAW_EXP2) {
        return "the law is unknown";
    }
    if (!fog_impl_is_finite(fade.start) || (!is_ramp && fade.start < 0.0)) {
        return "start must be finite, and not negative for an exponential law";
    }
    if (is_ramp && (!fog_impl_is_finite(fade.end) || fade.end < fade.start)) {
        return "end must be finite and not less than start";
    }
    if (!is_ramp && (!fog_impl_is_finite(fade.density) || fade.density < 0.0)) {
        return "density must be finite and not negative";
    }
    if (!fog_impl_is_finite(fade.max_opacity) || fade.max_opacity < 0.0 || fade.max_opacity > 1.0) {
        return "the maximum opacity must be between 0 and 1";
    }
    return NULL;
}

#endif
