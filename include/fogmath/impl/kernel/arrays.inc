/* The array forms. Each vector is read before it is written, so an output may be an input. */

/* out[i] = expression of x, where x is in[i]. */
#define FOG_IMPL_MAP(out, in, count, expression)                                                   \
    FOG_IMPL_EACH(i, n, count, {                                                                   \
        const fog_real x = FOG_FN(load)((in) + i, n);                                              \
        FOG_FN(store)((out) + i, expression, n);                                                   \
    })

/* Leaves unusual settings to the portable back end. */
#define FOG_IMPL_UNLESS(is_usual, call)                                                            \
    do {                                                                                           \
        if (FOG_LANES > 1 && !(is_usual)) {                                                        \
            fog_impl_wide_##call;                                                                  \
            return;                                                                                \
        }                                                                                          \
    } while (0)

FOG_KERNEL void FOG_FN(batch_transmittance)(float *out, const float *optical_depth,
                                            const size_t count) {
    FOG_IMPL_MAP(out, optical_depth, count, FOG_FN(transmittance)(x));
}

FOG_KERNEL void FOG_FN(batch_opacity)(float *out, const float *optical_depth, const size_t count) {
    FOG_IMPL_MAP(out, optical_depth, count, FOG_FN(opacity)(x));
}

FOG_KERNEL void FOG_FN(batch_ray_transmittance)(float *out, const fog_layer layer,
                                                const float *height, const float *slope,
                                                const float *ray_length, const size_t count) {
    if (fog_impl_is_plain_exponential(layer)) {
        const fog_impl_base2_layer constants = fog_impl_make_base2_layer(layer, NULL);
        const fog_impl_ray_arrays rays = {height, slope, ray_length};
        FOG_FN(exponential_rays)(out, layer, &constants, &rays, count);
    } else {
        FOG_FN(batch_optical_depth)(out, layer, height, slope, ray_length, count);
        FOG_FN(batch_transmittance)(out, out, count);
    }
}

FOG_INLINE void FOG_FN(law_values)(float *out, const fog_fade fade, const fog_law law,
                                   const bool as_opacity, const float *ray_length,
                                   const size_t count) {
    fog_fade_d settings = fog_impl_widen_fade(fade);
    settings.law = law;
    FOG_IMPL_MAP(out, ray_length, count,
                 as_opacity ? FOG_FN(fade_opacity)(settings, x)
                            : FOG_FN(fade_transmittance)(settings, x));
}

/* The law is a constant in each loop, so that its choice and its set-up stay outside. */
FOG_INLINE void FOG_FN(fade_values)(float *out, const fog_fade fade, const bool as_opacity,
                                    const float *ray_length, const size_t count) {
    if (fade.law == FOG_LAW_LINEAR) {
        FOG_FN(law_values)(out, fade, FOG_LAW_LINEAR, as_opacity, ray_length, count);
    } else if (fade.law == FOG_LAW_SMOOTHSTEP) {
        FOG_FN(law_values)(out, fade, FOG_LAW_SMOOTHSTEP, as_opacity, ray_length, count);
    } else if (fade.law == FOG_LAW_EXP2) {
        FOG_FN(law_values)(out, fade, FOG_LAW_EXP2, as_opacity, ray_length, count);
    } else {
        FOG_FN(law_values)(out, fade, fade.law, as_opacity, ray_length, count);
    }
}

FOG_KERNEL void FOG_FN(batch_fade_transmittance)(float *out, const fog_fade fade,
                                                 const float *ray_length, const size_t count) {
    FOG_IMPL_UNLESS(fog_impl_is_usual_fade(fade),
                    batch_fade_transmittance(out, fade, ray_length, count));
    FOG_FN(fade_values)(out, fade, false, ray_length, count);
}

FOG_KERNEL void FOG_FN(batch_fade_opacity)(float *out, const fog_fade fade, const float *ray_length,
                                           const size_t count) {
    FOG_IMPL_UNLESS(fog_impl_is_usual_fade(fade), batch_fade_opacity(out, fade, ray_length, count));
    FOG_FN(fade_values)(out, fade, true, ray_length, count);
}

/* The two common encodings are so cheap that the choice must stay out of their loops. */
FOG_KERNEL void FOG_FN(batch_view_depth)(float *out, const fog_depth_range range,
                                         const float *stored, const size_t count) {
    FOG_IMPL_UNLESS(fog_impl_is_usual_range(range), batch_view_depth(out, range, stored, count));
    const FOG_FN(planes) planes = FOG_FN(prepare_planes)(fog_impl_widen_range(range));
    if (range.encoding == FOG_DEPTH_ENCODING_STANDARD) {
        FOG_IMPL_MAP(out, stored, count,
                     FOG_FN(standard_view_depth)(planes.near_plane, planes.far_plane, x));
    } else if (range.encoding == FOG_DEPTH_ENCODING_REVERSED) {
        FOG_IMPL_MAP(out, stored, count,
                     FOG_FN(reversed_view_depth)(planes.near_plane, planes.far_plane, x));
    } else {
        FOG_IMPL_MAP(out, stored, count, FOG_FN(view_depth)(&planes, x));
    }
}

FOG_KERNEL void FOG_FN(batch_stored_depth)(float *out, const fog_depth_range range,
                                           const float *view_depth, const size_t count) {
    FOG_IMPL_UNLESS(fog_impl_is_usual_range(range),
                    batch_stored_depth(out, range, view_depth, count));
    const FOG_FN(planes) planes = FOG_FN(prepare_planes)(fog_impl_widen_range(range));
    if (range.encoding >= FOG_DEPTH_ENCODING_LOG &&
        range.encoding <= FOG_DEPTH_ENCODING_LOG_OFFSET) {
        /* A loop of their own keeps the span's reciprocal outside it. */
        const fog_real unit =
            range.encoding == FOG_DEPTH_ENCODING_LOG_RATIO ? planes.near_plane : FOG_LIT(1.0);
        FOG_IMPL_MAP(out, view_depth, count,
                     FOG_FN(log_stored_depth)(planes.near_plane, unit, planes.far_plane,
                                              planes.log_span, planes.log_span_low, x));
    } else {
        FOG_IMPL_MAP(out, view_depth, count, FOG_FN(stored_depth)(&planes, x));
    }
}

FOG_KERNEL void FOG_FN(batch_radial_distance)(float *out, const float *view_depth,
                                              const float *tan_x, const float *tan_y,
                                              const size_t count) {
    FOG_IMPL_EACH(i, n, count, {
        const fog_real x = FOG_FN(load)(tan_x + i, n), y = FOG_FN(load)(tan_y + i, n);
        const fog_mask overflows =
            fog_less(FOG_LARGEST, FOG_FN(radial_distance)(FOG_LIT(1.0), x, y));
        fog_real distance = FOG_FN(radial_distance)(FOG_FN(load)(view_depth + i, n), x, y);
        if (FOG_LANES > 1 && fog_any(overflows)) {
            fog_impl_wide_batch_radial_distance(out + i, view_depth + i, tan_x + i, tan_y + i, n);
            distance = fog_select(overflows, FOG_FN(load)(out + i, n), distance);
        }
        FOG_FN(store)(out + i, distance, n);
    });
}

FOG_KERNEL void FOG_FN(batch_srgb_encode)(float *out, const float *linear_value,
                                          const size_t count) {
    FOG_IMPL_MAP(out, linear_value, count, FOG_FN(srgb_encode)(x));
}

FOG_KERNEL void FOG_FN(batch_srgb_decode)(float *out, const float *encoded, const size_t count) {
    FOG_IMPL_MAP(out, encoded, count, FOG_FN(srgb_decode)(x));
}

FOG_KERNEL void FOG_FN(batch_srgb8_encode_dithered)(uint8_t *out, const float *linear_value,
                                                    const float *noise, const size_t count) {
    FOG_IMPL_EACH(i, n, count, {
        const fog_real code =
            FOG_FN(srgb8_dithered)(FOG_FN(load)(linear_value + i, n), FOG_FN(load)(noise + i, n));
        FOG_FN(store_codes)(out + i, code, n);
    });
}

#undef FOG_IMPL_MAP
#undef FOG_IMPL_UNLESS
