/* Finds the rays that usual.h leaves to scalar code. A block's loops survey its extremes in
 * passing, and only a block that fails the survey has its rays looked at one by one. */

typedef struct {
    fog_real lowest, highest, squared_slopes, longest;
} FOG_FN(extremes);

FOG_INLINE FOG_FN(extremes) FOG_FN(no_extremes)(void) {
    const FOG_FN(extremes) survey = {FOG_LARGEST, -FOG_LARGEST, FOG_LIT(0.0), FOG_LIT(0.0)};
    return survey;
}

FOG_INLINE void FOG_FN(note_height)(FOG_FN(extremes) *survey, const fog_real height) {
    survey->lowest = fog_min(height, survey->lowest);
    survey->highest = fog_max(height, survey->highest);
}

FOG_INLINE void FOG_FN(note_slope)(FOG_FN(extremes) *survey, const fog_real slope) {
    survey->squared_slopes = fog_mul_add(slope, slope, survey->squared_slopes);
}

/* An infinite length turns into a NaN, which fog_max drops. */
FOG_INLINE void FOG_FN(note_length)(FOG_FN(extremes) *survey, const fog_real ray_length) {
    survey->longest = fog_max(fog_mul_add(ray_length, FOG_LIT(0.0), ray_length), survey->longest);
}

FOG_INLINE fog_mask FOG_FN(leaves_band)(const fog_impl_band band, const fog_real lowest,
                                        const fog_real highest) {
    return fog_or(fog_less(lowest, FOG_LIT(band.low)), fog_less(FOG_LIT(band.high), highest));
}

FOG_INLINE bool FOG_FN(fails_survey)(const fog_impl_usual_rays *usual,
                                     const FOG_FN(extremes) *survey) {
    const fog_mask is_steep = fog_less_equal(FOG_LIT(FOG_IMPL_STEEPEST * FOG_IMPL_STEEPEST),
                                             fog_min(survey->squared_slopes, FOG_LARGEST));
    return fog_any(fog_or(FOG_FN(leaves_band)(usual->sparse, survey->lowest, survey->highest),
                          fog_or(is_steep, fog_less(FOG_LIT(FOG_IMPL_LONGEST), survey->longest))));
}

FOG_INLINE fog_mask FOG_FN(is_unusual)(const fog_impl_usual_rays *usual, const fog_real height,
                                       const fog_real slope, const fog_real ray_length) {
    const fog_mask is_short = fog_and(fog_less(FOG_LIT(0.0), ray_length),
                                      fog_less(ray_length, FOG_LIT(FOG_IMPL_SHORTEST)));
    const fog_mask is_long = fog_and(fog_less(FOG_LIT(FOG_IMPL_LONGEST), ray_length),
                                     fog_less_equal(ray_length, FOG_LARGEST));
    return fog_or(fog_or(FOG_FN(leaves_band)(usual->any, height, height),
                         fog_less(FOG_LIT(FOG_IMPL_STEEPEST), fog_abs(slope))),
                  fog_or(fog_and(is_short, FOG_FN(leaves_band)(usual->sparse, height, height)),
                         fog_and(is_long, fog_less(fog_abs(slope), FOG_LIT(usual->level)))));
}

/* Gives each unusual ray scalar code's optical depth, times `factor`. `count` is a multiple of
 * FOG_LANES, and the vectors of results are `stride` vectors apart. */
FOG_KERNEL void FOG_FN(mend_rays)(void *results, const size_t stride, const float factor,
                                  const fog_layer layer, const fog_impl_ray_arrays *rays,
                                  const size_t count) {
    const fog_impl_usual_rays usual = fog_impl_make_usual_rays(layer);
    for (size_t i = 0; i < count; i += FOG_LANES) {
        const fog_impl_ray_arrays these = fog_impl_rays_from(rays, i);
        const fog_mask is_unusual = FOG_FN(is_unusual)(
            &usual, FOG_FN(load)(these.height, FOG_LANES), FOG_FN(load)(these.slope, FOG_LANES),
            FOG_FN(load)(these.ray_length, FOG_LANES));
        if (fog_any(is_unusual)) {
            float scalar[FOG_LANES];
            fog_impl_wide_batch_optical_depth(scalar, layer, these.height, these.slope,
                                              these.ray_length, FOG_LANES);
            float *const result = (float *)results + i * stride;
            const fog_real mended = FOG_LIT(factor) * FOG_FN(load)(scalar, FOG_LANES);
            FOG_FN(store)(result, fog_select(is_unusual, mended, FOG_FN(load)(result, FOG_LANES)),
                          FOG_LANES);
        }
    }
}
