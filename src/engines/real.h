/* The shader built-ins that formulas share. instantiate.h includes this once for each precision. */

typedef struct {
    real height, slope, ray_length, view_depth, near_plane, far_plane;
} real_ray;

/* As on a GPU, NaN saturates to 0. */
static inline real REAL(saturate)(real x) {
    return fmin(fmax(x, R(0.0)), R(1.0));
}

static inline real REAL(smoothstep)(real low, real high, real x) {
    const real t = REAL(saturate)((x - low) / (high - low));
    return t * t * (3 - 2 * t);
}

/* 1 - e^-x. Engines subtract, and that cancellation is rounding error, not part of the model. */
static inline real REAL(one_minus_exp)(real x) {
    return REAL_IS_PRECISE ? -expm1(-x) : 1 - exp(-x);
}

/* The three laws of fixed-function fog, from the settings that medium.h puts first. */
static inline real REAL(classic_law)(const real *setting, real distance) {
    const real depth = setting[ENGINE_DENSITY] * distance;
    if (setting[ENGINE_LAW] == FOG_LAW_LINEAR) {
        return REAL(saturate)((setting[ENGINE_END] - distance) /
                              (setting[ENGINE_END] - setting[ENGINE_START]));
    }
    return exp(setting[ENGINE_LAW] == FOG_LAW_EXP ? -depth : -depth * depth);
}

/* (1 - 2^-x) / x as base-2 height fog has it, with its clamp and its series near level. */
static inline real REAL(base2_mean)(real exponent) {
    const real x = fmax(exponent, R(-127.0));
    const real ln2 = log(R(2.0));
    return fabs(x) > R(0.01) ? (1 - exp2(-x)) / x : ln2 - R(0.5) * ln2 * ln2 * x;
}

static inline real REAL(run)(real (*formula)(const real *, real_ray),
                             const engine_settings *settings, const engine_ray *ray) {
    real setting[ENGINE_MAX_PARAMETERS];
    for (size_t i = 0; i < ENGINE_MAX_PARAMETERS; i++) {
        setting[i] = (real)settings->values[i];
    }
    return formula(setting,
                   (real_ray){(real)ray->height, (real)ray->slope, (real)ray->ray_length,
                              (real)ray->view_depth, (real)ray->near_plane, (real)ray->far_plane});
}
