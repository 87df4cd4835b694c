/* Rays through a layer on vectors, a block at a time. The base-2 form is bound by latency as one
 * loop, so it runs as four short ones. */

#include "../formula/base2.inc"

#include "vector_guard.inc"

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

/* Whether a surveyed ray starts in fog so thin that it can see further than FOG_IMPL_LONGEST. No
 * other ray's transmittance depends on a length beyond that. */
FOG_INLINE bool FOG_FN(starts_thin)(const FOG_FN(base2_layer) lanes, const fog_real pivot,
                                    const FOG_FN(extremes) *survey) {
    const fog_real exponent = fog_min(lanes.falloff * (pivot - survey->lowest),
                                      lanes.falloff * (pivot - survey->highest));
    return fog_any(fog_less(lanes.shifted_exponent + exponent, FOG_LIT(FOG_IMPL_ROUNDER - 20.0)));
}

/* The first two loops, for rays that each have a height. Returns whether they need mending. */
FOG_INLINE bool FOG_FN(begin_base2_rays)(FOG_FN(base2_record) *records, const fog_layer layer,
                                         const fog_impl_base2_layer *constants,
                                         const fog_impl_ray_arrays rays, const size_t count) {
    const fog_impl_usual_rays usual = fog_impl_make_usual_rays(layer);
    const FOG_FN(base2_layer) lanes = FOG_FN(base2_lanes)(constants);
    const fog_real pivot = FOG_LIT(constants->pivot);
    const size_t vectors = count / FOG_LANES;
    FOG_FN(extremes) survey = FOG_FN(no_extremes)();
    if (constants->pivot == 0.0f) {
        /* The falloff takes the sign of pivot - height, which saves each ray a subtraction. */
        const FOG_FN(base2_layer) mirrored = {-lanes.falloff, -lanes.falloff_low, lanes.tilt,
                                              lanes.shifted_exponent, lanes.mantissa};
#pragma GCC unroll 2
        for (size_t i = 0; i < vectors; i++) {
            const fog_real height = FOG_FN(load)(rays.height + i * FOG_LANES, FOG_LANES);
            FOG_FN(note_height)(&survey, height);
            records[i].origin = FOG_FN(base2_at_origin)(mirrored, height);
        }
    } else {
        for (size_t i = 0; i < vectors; i++) {
            const fog_real height = FOG_FN(load)(rays.height + i * FOG_LANES, FOG_LANES);
            FOG_FN(note_height)(&survey, height);
            records[i].origin = FOG_FN(base2_at_origin)(lanes, FOG_FN(keep)(pivot - height));
        }
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < vectors; i++) {
        const FOG_FN(base2_origin) origin = records[i].origin;
        const fog_real slope = FOG_FN(load)(rays.slope + i * FOG_LANES, FOG_LANES);
        FOG_FN(note_slope)(&survey, slope);
        records[i].ray = FOG_FN(base2_along_ray)(
            lanes, origin, slope, FOG_FN(load)(rays.ray_length + i * FOG_LANES, FOG_LANES));
    }
    if (FOG_FN(starts_thin)(lanes, pivot, &survey)) {
        for (size_t i = 0; i < count; i += FOG_LANES) {
            FOG_FN(note_length)(&survey, FOG_FN(load)(rays.ray_length + i, FOG_LANES));
        }
    }
    return FOG_FN(fails_survey)(&usual, &survey);
}

/* In both kinds of block, `count` is a multiple of FOG_LANES, up to FOG_IMPL_BLOCK. */
FOG_KERNEL void FOG_FN(exponential_block)(float *out, const fog_layer layer,
                                          const fog_impl_base2_layer *constants,
                                          const fog_impl_ray_arrays *given, const size_t count) {
    const fog_impl_ray_arrays rays = *given; /* a copy that no store can alias */
    const size_t vectors = count / FOG_LANES;
    FOG_FN(base2_record) records[FOG_IMPL_BLOCK / FOG_LANES];
    bool needs_mending = false;
    if (rays.height != NULL) {
        needs_mending = FOG_FN(begin_base2_rays)(records, layer, constants, rays, count);
    } else {
        const FOG_FN(base2_layer) lanes = FOG_FN(base2_lanes)(constants);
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
    if (needs_mending) {
        FOG_FN(mend_rays)(records, sizeof *records / sizeof(fog_real), (float)-FOG_IMPL_LOG2E,
                          layer, given, count);
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < vectors; i++) {
        const fog_real transmittance = FOG_FN(base2_transmittance)(records[i].logarithm);
        FOG_FN(store)(out + i * FOG_LANES, transmittance, FOG_LANES);
    }
}

FOG_INLINE void FOG_FN(profile_rays)(float *out, const fog_layer layer, const fog_profile profile,
                                     const fog_impl_ray_arrays rays, const size_t count) {
    fog_layer_d settings = fog_impl_widen_layer(layer);
    settings.profile = profile;
    for (size_t i = 0; i < count; i += FOG_LANES) {
        const fog_real optical_depth =
            FOG_FN(layer_optical_depth)(settings, FOG_FN(load)(rays.height + i, FOG_LANES),
                                        FOG_FN(load)(rays.slope + i, FOG_LANES), FOG_LIT(0.0),
                                        FOG_FN(load)(rays.ray_length + i, FOG_LANES));
        FOG_FN(store)(out + i, optical_depth, FOG_LANES);
    }
}

/* The profile is a constant in each loop, so that the choice stays outside. On Arm, GCC would also
 * lift more constants out than it has registers for. */
#if defined(__aarch64__) && !defined(__clang__) && FOG_LANES > 1 && __GNUC__ >= 12
__attribute__((optimize("ira-loop-pressure")))
#endif
FOG_KERNEL void FOG_FN(optical_depth_block)(float *out, const fog_layer layer,
                                            const fog_impl_base2_layer *unused,
                                            const fog_impl_ray_arrays *rays, const size_t count) {
    (void)unused;
    const fog_impl_usual_rays usual = fog_impl_make_usual_rays(layer);
    FOG_FN(extremes) survey = FOG_FN(no_extremes)();
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i += FOG_LANES) {
        FOG_FN(note_height)(&survey, FOG_FN(load)(rays->height + i, FOG_LANES));
        FOG_FN(note_slope)(&survey, FOG_FN(load)(rays->slope + i, FOG_LANES));
        FOG_FN(note_length)(&survey, FOG_FN(load)(rays->ray_length + i, FOG_LANES));
    }
    float held[FOG_IMPL_BLOCK];
    float *const results = FOG_FN(fails_survey)(&usual, &survey) ? held : out;
    if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
        FOG_FN(profile_rays)(results, layer, FOG_PROFILE_EXPONENTIAL, *rays, count);
    } else if (layer.profile == FOG_PROFILE_CAPPED) {
        FOG_FN(profile_rays)(results, layer, FOG_PROFILE_CAPPED, *rays, count);
    } else if (layer.profile == FOG_PROFILE_RAMP) {
        FOG_FN(profile_rays)(results, layer, FOG_PROFILE_RAMP, *rays, count);
    } else {
        memset(results, 0, count * sizeof *results);
    }
    if (results == held) {
        FOG_FN(mend_rays)(held, 1, 1.0f, layer, rays, count);
        memcpy(out, held, count * sizeof *out);
    }
}

typedef void FOG_FN(block_function)(float *, fog_layer, const fog_impl_base2_layer *,
                                    const fog_impl_ray_arrays *, size_t);

/* A tail is padded with empty rays at the layer's base. */
FOG_INLINE void FOG_FN(each_block)(FOG_FN(block_function) *block, float *out, const fog_layer layer,
                                   const fog_impl_base2_layer *constants,
                                   const fog_impl_ray_arrays *rays, const size_t count) {
    const size_t whole = count - count % FOG_LANES;
    for (size_t i = 0; i < whole; i += FOG_IMPL_BLOCK) {
        const fog_impl_ray_arrays rest = fog_impl_rays_from(rays, i);
        block(out + i, layer, constants, &rest,
              whole - i < FOG_IMPL_BLOCK ? whole - i : FOG_IMPL_BLOCK);
    }
    if (whole < count) {
        const size_t size = (count - whole) * sizeof(float);
        float tail[3][FOG_LANES] = {{0.0f}};
        const fog_impl_ray_arrays padded = {rays->height != NULL ? tail[0] : NULL, tail[1],
                                            tail[2]};
        if (rays->height != NULL) {
            FOG_FN(store)(tail[0], FOG_LIT(layer.base), FOG_LANES);
            memcpy(tail[0], rays->height + whole, size);
        }
        memcpy(tail[1], rays->slope + whole, size);
        memcpy(tail[2], rays->ray_length + whole, size);
        block(tail[2], layer, constants, &padded, FOG_LANES);
        memcpy(out + whole, tail[2], size);
    }
}

FOG_KERNEL void FOG_FN(exponential_rays)(float *out, const fog_layer layer,
                                         const fog_impl_base2_layer *constants,
                                         const fog_impl_ray_arrays *rays, const size_t count) {
    if (constants->range < 0.0f) {
        fog_impl_wide_exponential_rays(out, layer, constants, rays, count);
    } else {
        FOG_FN(each_block)(FOG_FN(exponential_block), out, layer, constants, rays, count);
    }
}

FOG_KERNEL void FOG_FN(batch_optical_depth)(float *out, const fog_layer layer, const float *height,
                                            const float *slope, const float *ray_length,
                                            const size_t count) {
    const fog_impl_ray_arrays rays = {height, slope, ray_length};
    FOG_FN(each_block)(FOG_FN(optical_depth_block), out, layer, NULL, &rays, count);
}

#undef FOG_IMPL_BLOCK
