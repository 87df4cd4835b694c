/* The light of one panel of a ray, from seven nodes, and the choice of the next panel's width. */

/* One colour channel of a panel. `source` is the light given off toward the eye per unit length. */
typedef struct {
    fog_real extinction[FOG_IMPL_SKY_NODES], source[FOG_IMPL_SKY_NODES];
    fog_real unseen; /* a mean source that the nodes may have missed */
} FOG_FN(sky_samples);

/* A ramp has no density at its base, so a node there says nothing of sunlight that fades before the
 * next node. If that fades by e^a, the two hide 1 / a^2 of their product over the gap. */
FOG_INLINE fog_real FOG_FN(sky_unseen)(const fog_real density[FOG_IMPL_SKY_NODES],
                                       const fog_real sunlight[FOG_IMPL_SKY_NODES]) {
    const int32_t last = FOG_IMPL_SKY_NODES - 1;
    const fog_real at_first = fog_max(sunlight[0] - FOG_LIT(20.0) * sunlight[1], FOG_LIT(0.0));
    const fog_real at_last =
        fog_max(sunlight[last] - FOG_LIT(20.0) * sunlight[last - 1], FOG_LIT(0.0));
    return FOG_LIT(fog_impl_sky_nodes[1] / 9.0) *
           (density[1] * at_first + density[last - 1] * at_last);
}

/* The two null rules: the table's, and the same times the node's offset, so that one edge cannot
 * cancel in both. */
FOG_INLINE fog_real FOG_FN(sky_roughness)(const fog_real values[FOG_IMPL_SKY_NODES]) {
    fog_real even = FOG_LIT(0.0);
    fog_real odd = FOG_LIT(0.0);
    FOG_IMPL_UNROLL_8
    for (int32_t i = 0; i < FOG_IMPL_SKY_NODES; i++) {
        const double weight = fog_impl_sky_null_rule[i];
        even = fog_mul_add(FOG_LIT(weight), values[i], even);
        odd = fog_mul_add(FOG_LIT(weight * (fog_impl_sky_nodes[i] - 0.5)), values[i], odd);
    }
    return fog_max(fog_abs(even), fog_abs(odd));
}

/* The errors are estimates. `fading` is how much weaker a next panel's share would start. */
typedef struct {
    fog_real depth, light, depth_error, light_error, fading;
} FOG_FN(sky_piece);

/* A panel's light is its opacity times its mean colour,
 *
 *     colour = integral of source * transmittance / integral of extinction * transmittance
 *
 * so fog of one colour is exact, and only the departure from that colour can be in error. */
FOG_INLINE FOG_FN(sky_piece)
    FOG_FN(sky_integrate)(const FOG_FN(sky_samples) *samples, const fog_real width) {
    const int32_t last_row = FOG_IMPL_SKY_WEIGHTS - FOG_IMPL_SKY_NODES;
    fog_real through[FOG_IMPL_SKY_NODES];
    fog_real depth = FOG_LIT(0.0);
    fog_real given = FOG_LIT(fog_impl_sky_weights[last_row]) * samples->source[0];
    fog_real taken = FOG_LIT(fog_impl_sky_weights[last_row]) * samples->extinction[0];
    through[0] = FOG_LIT(1.0);
    FOG_IMPL_UNROLL_8
    for (int32_t i = 1; i < FOG_IMPL_SKY_NODES; i++) {
        fog_real mean = FOG_LIT(0.0);
        FOG_IMPL_UNROLL_8
        for (int32_t j = 0; j < FOG_IMPL_SKY_NODES; j++) {
            const double weight = fog_impl_sky_weights[(i - 1) * FOG_IMPL_SKY_NODES + j];
            mean = fog_mul_add(FOG_LIT(weight), samples->extinction[j], mean);
        }
        depth = fog_max(mean * width, FOG_LIT(0.0));
        through[i] = FOG_FN(quick_exp)(-depth);
        const fog_real share = FOG_LIT(fog_impl_sky_weights[last_row + i]) * through[i];
        given = fog_mul_add(share, samples->source[i], given);
        taken = fog_mul_add(share, samples->extinction[i], taken);
    }
    const fog_real color = fog_select(fog_less(FOG_LIT(0.0), taken), given / taken, FOG_LIT(0.0));
    fog_real departure[FOG_IMPL_SKY_NODES];
    FOG_IMPL_UNROLL_8
    for (int32_t i = 0; i < FOG_IMPL_SKY_NODES; i++) {
        departure[i] = (samples->source[i] - color * samples->extinction[i]) * through[i];
    }
    const fog_real depth_error = FOG_LIT(0.2) * width * FOG_FN(sky_roughness)(samples->extinction);
    const FOG_FN(sky_piece) piece = {
        depth, color * FOG_FN(opacity)(depth), depth_error,
        fog_mul_add(width, FOG_FN(sky_roughness)(departure) + samples->unseen, color * depth_error),
        fog_min(samples->extinction[FOG_IMPL_SKY_NODES - 1] * through[FOG_IMPL_SKY_NODES - 1] /
                    samples->extinction[0],
                FOG_LIT(1.0))};
    return piece;
}

/* A panel's error as a share of the tolerance. `through` and `light` are the ray's so far, and
 * nothing in the scene is brighter than `brightest`. Light could hide in a thick panel, so one that
 * can be seen fails if its optical depth passes 4. */
FOG_INLINE fog_real FOG_FN(sky_excess)(const FOG_FN(sky_piece) piece, const fog_real through,
                                       const fog_real light, const fog_real brightest,
                                       const fog_real tolerance) {
    const fog_real scale = fog_max(fog_mul_add(through, piece.light, light), FOG_LIT(1.0));
    const fog_real visible =
        fog_min(through * fog_max(brightest / scale, FOG_LIT(1.0)), FOG_LIT(1.0));
    const fog_real error = through * piece.light_error / scale + visible * piece.depth_error;
    const fog_real thickness = fog_min(FOG_LIT(0.25) * piece.depth, FOG_LIT(1e4));
    const fog_real squared = thickness * thickness;
    return fog_max(error * (FOG_LIT(4.5) / tolerance),
                   fog_min(squared * squared, visible * (FOG_LIT(4.0) / tolerance)));
}

/* The next width to try, if one like the last would have this `excess`. */
FOG_INLINE fog_real FOG_FN(sky_stride)(const fog_real width, const fog_real excess) {
    const fog_real caution = fog_select(fog_less(excess, FOG_LIT(1.0)), FOG_LIT(1.0), FOG_LIT(0.6));
    const fog_real change = caution / fog_sqrt(fog_sqrt(fog_max(excess, FOG_LIT(1e-8))));
    return width * fog_clamp(change, FOG_LIT(0.1), FOG_LIT(5.0));
}

/* A stride toward a cut, shortened to leave no sliver before it. */
FOG_INLINE fog_real FOG_FN(sky_panel_end)(const fog_real t, const fog_real stride,
                                          const fog_real cut) {
    const fog_real room = cut - t;
    return fog_select(fog_less_equal(room, stride), cut, t + fog_min(stride, FOG_LIT(0.5) * room));
}
