/* Vectors and rays in arbitrary precision. */
#include "volume.h"

exact_triple exact_triple_of(real_pool *p, double a, double b, double c) {
    return (exact_triple){{real_of(p, a), real_of(p, b), real_of(p, c)}};
}

exact_triple exact_vec3(real_pool *p, fog_vec3 v) {
    return exact_triple_of(p, v.x, v.y, v.z);
}

exact_triple exact_rgb(real_pool *p, fog_rgb color) {
    return exact_triple_of(p, color.r, color.g, color.b);
}

real exact_dot(real_pool *p, exact_triple a, exact_triple b) {
    mpfr_ptr sum = real_new(p);
    for (size_t i = 0; i < 3; i++) {
        mpfr_fma(sum, a.at[i], b.at[i], sum, MPFR_RNDN);
    }
    return sum;
}

exact_triple exact_cross(real_pool *p, exact_triple a, exact_triple b) {
    exact_triple result;
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        result.at[i] =
            real_sub(p, real_product(p, a.at[j], b.at[k]), real_product(p, a.at[k], b.at[j]));
    }
    return result;
}

exact_triple exact_along(real_pool *p, exact_triple origin, exact_triple direction, real t) {
    exact_triple result;
    for (size_t i = 0; i < 3; i++) {
        mpfr_ptr sum = real_new(p);
        mpfr_fma(sum, t, direction.at[i], origin.at[i], MPFR_RNDN);
        result.at[i] = sum;
    }
    return result;
}

exact_triple exact_scale(real_pool *p, exact_triple v, real factor) {
    return exact_along(p, exact_triple_of(p, 0, 0, 0), v, factor);
}

exact_triple exact_minus(real_pool *p, exact_triple a, exact_triple b) {
    return exact_along(p, a, b, real_of(p, -1));
}

exact_triple exact_unit(real_pool *p, exact_triple v) {
    const real norm = real_unary(p, mpfr_sqrt, exact_dot(p, v, v));
    for (size_t i = 0; i < 3 && !mpfr_zero_p(norm); i++) {
        v.at[i] = real_div(p, v.at[i], norm);
    }
    return v;
}

exact_triple exact_rotate(real_pool *p, exact_triple v, exact_triple degrees) {
    static const size_t order[] = {2, 0, 1};
    for (size_t n = 0; n < 3; n++) {
        const size_t axis = order[n], j = (axis + 1) % 3, k = (axis + 2) % 3;
        mpfr_ptr sine = real_new(p), cosine = real_new(p);
        mpfr_sinu(sine, degrees.at[axis], 360, MPFR_RNDN);
        mpfr_cosu(cosine, degrees.at[axis], 360, MPFR_RNDN);
        const real a = v.at[j], b = v.at[k];
        v.at[j] = real_sub(p, real_mul(p, cosine, a), real_mul(p, sine, b));
        v.at[k] = real_add(p, real_mul(p, sine, a), real_mul(p, cosine, b));
    }
    return v;
}

exact_ray exact_ray_of(real_pool *p, fog_ray ray, float start) {
    return (exact_ray){exact_vec3(p, ray.origin), exact_unit(p, exact_vec3(p, ray.direction)),
                       real_of(p, start), real_of(p, ray.ray_length)};
}
