/* Transmittance through an exponential layer on vectors, by the base-2 form. As one loop it is
 * bound by latency, so it runs as four short loops over a block of rays. */

#include "../formula/base2.inc"

#define FOG_IMPL_BLOCK 1024

/* Each loop overwrites a vector's record with what the next one needs. */
typedef union {
    FOG_FN(base2_origin) origin;
    FOG_FN(base2_ray) ray;
    fog_real logarithm;
} FOG_FN(base2_record);

FOG_INLINE FOG_FN(base2_layer) FOG_FN(base2_lanes)(const fog_impl_base2_layer *constants) {
    const FOG_FN(base2_layer) lanes = {
        FOG_LIT(constants->falloff), FOG_LIT(constants->falloff_low), FOG_LIT(constants->tilt),
        FOG_LIT(constants->shifted_exponent), FOG_LIT(constants->mantissa)};
    return lanes;
}

/* Recomputes, by the general formula, the logarithms of the rays that start outside the range. */
FOG_KERNEL void FOG_FN(mend_far_rays)(FOG_FN(base2_record) *records, const fog_layer layer,
                                      const fog_impl_base2_layer *constants,
                                      const fog_impl_ray_arrays *rays, const size_t count) {
    for (size_t i = 0; i < count; i += FOG_LANES) {
        const fog_real pivot = FOG_LIT(constants->pivot);
        const fog_real origin =
            rays->height != NULL ? FOG_FN(load)(rays->height + i, FOG_LANES) : pivot;
        const fog_real optical_depth = FOG_FN(exponential_optical_depth)(
            FOG_LIT(layer.density), FOG_LIT(layer.falloff), FOG_LIT(layer.base), origin,
            FOG_FN(load)(rays->slope + i, FOG_LANES), FOG_LIT(0.0),
            FOG_FN(load)(rays->ray_length + i, FOG_LANES));
        const fog_mask is_far = fog_less(FOG_LIT(constants->range), fog_abs(pivot - origin));
        fog_real *logarithm = &records[i / FOG_LANES].logarithm;
        *logarithm = fog_select(is_far, optical_depth * FOG_LIT(-FOG_IMPL_LOG2E), *logarithm);
    }
}

/* `count` is a multiple of FOG_LANES, up to a block. */
FOG_KERNEL void FOG_FN(exponential_block)(float *out, const fog_layer layer,
                                          const fog_impl_base2_layer *constants,
                                          const fog_impl_ray_arrays *given, const size_t count) {
    const fog_impl_ray_arrays rays = *given; /* a copy that no store can alias */
    const FOG_FN(base2_layer) lanes = FOG_FN(base2_lanes)(constants);
    const size_t vectors = count / FOG_LANES;
    FOG_FN(base2_record) records[FOG_IMPL_BLOCK / FOG_LANES];
    const fog_real pivot = FOG_LIT(constants->pivot);
    fog_real farthest = FOG_LIT(0.0);
    if (rays.height != NULL) {
#pragma GCC unroll 2
        for (size_t i = 0; i < vectors; i++) {
            const fog_real below =
                FOG_FN(keep)(pivot - FOG_FN(load)(rays.height + i * FOG_LANES, FOG_LANES));
            farthest = fog_max(fog_abs(below), farthest);
            records[i].origin = FOG_FN(base2_at_origin)(lanes, below);
        }
#pragma GCC unroll 2
        for (size_t i = 0; i < vectors; i++) {
            const FOG_FN(base2_origin) origin = records[i].origin;
            records[i].ray = FOG_FN(base2_along_ray)(
                lanes, origin, FOG_FN(load)(rays.slope + i * FOG_LANES, FOG_LANES),
                FOG_FN(load)(rays.ray_length + i * FOG_LANES, FOG_LANES));
        }
    } else {
        const FOG_FN(base2_origin) origin = {lanes.mantissa, lanes.shifted_exponent};
#pragma GCC unroll 2
        for (size_t i = 0; i < vectors; i++) {
            records[i].ray = FOG_FN(base2_along_ray)(
                lanes, origin, FOG_FN(load)(rays.slope + i * FOG_LANES, FOG_LANES),
                FOG_FN(load)(rays.ray_length + i * FOG_LANES, FOG_LANES));
        }
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < vectors; i++) {
        const fog_real logarithm = FOG_FN(base2_logarithm)(records[i].ray);
        records[i].logarithm = logarithm;
    }
    if (FOG_FN(any)(fog_less(FOG_LIT(constants->range), farthest))) {
        FOG_FN(mend_far_rays)(records, layer, constants, given, count);
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < vectors; i++) {
        const fog_real transmittance = FOG_FN(base2_transmittance)(records[i].logarithm);
        FOG_FN(store)(out + i * FOG_LANES, transmittance, FOG_LANES);
    }
}

FOG_KERNEL void FOG_FN(exponential_rays)(float *out, const fog_layer layer,
                                         const fog_impl_base2_layer *constants,
                                         const fog_impl_ray_arrays *rays, const size_t count) {
    const size_t whole = count - count % FOG_LANES;
    for (size_t i = 0; i < whole; i += FOG_IMPL_BLOCK) {
        const size_t size = whole - i < FOG_IMPL_BLOCK ? whole - i : FOG_IMPL_BLOCK;
        const fog_impl_ray_arrays block = fog_impl_rays_from(rays, i);
        FOG_FN(exponential_block)(out + i, layer, constants, &block, size);
    }
    if (whole < count) {
        const size_t size = (count - whole) * sizeof(float);
        float tail[3][FOG_LANES] = {{0.0f}};
        const fog_impl_ray_arrays padded = {rays->height != NULL ? tail[0] : NULL, tail[1],
                                            tail[2]};
        if (rays->height != NULL) {
            memcpy(tail[0], rays->height + whole, size);
        }
        memcpy(tail[1], rays->slope + whole, size);
        memcpy(tail[2], rays->ray_length + whole, size);
        FOG_FN(exponential_block)(tail[2], layer, constants, &padded, FOG_LANES);
        memcpy(out + whole, tail[2], size);
    }
}

#undef FOG_IMPL_BLOCK
