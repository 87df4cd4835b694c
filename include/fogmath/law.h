/* Transmittance, and fog that depends on distance alone. */
#ifndef FOGMATH_LAW_H
#define FOGMATH_LAW_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/scalar/double.h"
#include "impl/scalar/law.h"

/* The share of light that passes an optical depth.
 *
 *     transmittance = exp(-optical_depth)
 *
 * A negative optical depth counts as 0. Within 1 ULP. */
static inline float fog_transmittance(const float optical_depth) {
    return (float)fog_impl_wide_transmittance((double)optical_depth);
}

static inline double fog_transmittance_d(const double optical_depth) {
    return fog_impl_double_transmittance(optical_depth);
}

/* 1 - transmittance, still within 1 ULP in the thinnest fog. */
static inline float fog_opacity(const float optical_depth) {
    return (float)fog_impl_wide_opacity((double)optical_depth);
}

static inline double fog_opacity_d(const double optical_depth) {
    return fog_impl_double_opacity(optical_depth);
}

/* A fade for each law, with full opacity. The exponential ones start at the camera, and their
 * `density` is in 1/length. */
static inline fog_fade fog_fade_exp(const float density) {
    const fog_fade fade = {density, 0.0f, 0.0f, 1.0f, FOG_LAW_EXP};
    return fade;
}

static inline fog_fade fog_fade_exp2(const float density) {
    const fog_fade fade = {density, 0.0f, 0.0f, 1.0f, FOG_LAW_EXP2};
    return fade;
}

static inline fog_fade fog_fade_linear(const float start, const float end) {
    const fog_fade fade = {0.0f, start, end, 1.0f, FOG_LAW_LINEAR};
    return fade;
}

static inline fog_fade fog_fade_smoothstep(const float start, const float end) {
    const fog_fade fade = {0.0f, start, end, 1.0f, FOG_LAW_SMOOTHSTEP};
    return fade;
}

static inline fog_fade_d fog_fade_exp_d(const double density) {
    const fog_fade_d fade = {density, 0.0, 0.0, 1.0, FOG_LAW_EXP};
    return fade;
}

static inline fog_fade_d fog_fade_exp2_d(const double density) {
    const fog_fade_d fade = {density, 0.0, 0.0, 1.0, FOG_LAW_EXP2};
    return fade;
}

static inline fog_fade_d fog_fade_linear_d(const double start, const double end) {
    const fog_fade_d fade = {0.0, start, end, 1.0, FOG_LAW_LINEAR};
    return fade;
}

static inline fog_fade_d fog_fade_smoothstep_d(const double start, const double end) {
    const fog_fade_d fade = {0.0, start, end, 1.0, FOG_LAW_SMOOTHSTEP};
    return fade;
}

/* Transmittance of a fade over `ray_length`, which may be infinite: the law's value (see fog_law),
 * but at least 1 - max_opacity.
 *
 * A negative length or density counts as 0, and so does a negative start in the exponential laws.
 * The other two accept one, and step at `start` if `end` is not beyond it. Within 1 ULP. */
static inline float fog_fade_transmittance(const fog_fade fade, const float ray_length) {
    return (float)fog_impl_wide_fade_transmittance(fog_impl_widen_fade(fade), (double)ray_length);
}

static inline double fog_fade_transmittance_d(const fog_fade_d fade, const double ray_length) {
    return fog_impl_double_fade_transmittance(fade, ray_length);
}

/* 1 - that transmittance, within 1 ULP. */
static inline float fog_fade_opacity(const fog_fade fade, const float ray_length) {
    return (float)fog_impl_wide_fade_opacity(fog_impl_widen_fade(fade), (double)ray_length);
}

static inline double fog_fade_opacity_d(const fog_fade_d fade, const double ray_length) {
    return fog_impl_double_fade_opacity(fade, ray_length);
}

/* Distance at which an object fades to `contrast` against uniform fog of this density.
 *
 *     exp:   visibility = -ln(contrast) / density
 *     exp2:  visibility = sqrt(-ln(contrast)) / density
 *
 * `density` is in 1/length and `contrast` in (0, 1); meteorology uses 0.05, and Koschmieder 0.02.
 * Infinite when density is 0, and for a law that has no density. Within 1 ULP. */
static inline double fog_visibility_from_density_d(const fog_law law, const double density,
                                                   const double contrast) {
    const bool has_density = law == FOG_LAW_EXP || law == FOG_LAW_EXP2;
    return fog_impl_visibility_quotient(law, has_density ? density : 0.0, contrast);
}

static inline float fog_visibility_from_density(const fog_law law, const float density,
                                                const float contrast) {
    return (float)fog_visibility_from_density_d(law, (double)density, (double)contrast);
}

/* The inverse. It is 0 for infinite visibility and for a law that has no density. A density cannot
 * be infinite, so a visibility of 0 gives the largest finite one. Within 1 ULP. */
static inline double fog_density_from_visibility_d(const fog_law law, const double visibility,
                                                   const double contrast) {
    if ((law != FOG_LAW_EXP && law != FOG_LAW_EXP2) || visibility > DBL_MAX) {
        return 0.0;
    }
    return fog_impl_clamp(fog_impl_visibility_quotient(law, visibility, contrast), 0.0, DBL_MAX);
}

static inline float fog_density_from_visibility(const fog_law law, const float visibility,
                                                const float contrast) {
    const double density = fog_density_from_visibility_d(law, (double)visibility, (double)contrast);
    return (float)fog_impl_clamp(density, 0.0, (double)FLT_MAX);
}

/* NULL if the fade makes sense, or else a constant string that says what is wrong with it. */
static inline const char *fog_fade_validate_d(const fog_fade_d fade) {
    return fog_impl_fade_validate_d(fade);
}

static inline const char *fog_fade_validate(const fog_fade fade) {
    return fog_fade_validate_d(fog_impl_widen_fade(fade));
}

FOG_IMPL_END

#endif
