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
