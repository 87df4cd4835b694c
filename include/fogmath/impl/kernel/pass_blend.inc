/* The post pass from transmittance to colour. */

FOG_INLINE fog_real FOG_FN(fade_toward)(const fog_real surface, const fog_real transmittance,
                                        const fog_real color) {
    return FOG_FN(blend_channel)(surface, transmittance, fog_mul_add(-transmittance, color, color));
}

FOG_INLINE void FOG_FN(write_out)(void *to, const fog_real x, const size_t count,
                                  const bool streams) {
    if (streams && count == FOG_LANES) {
        FOG_FN(stream)((float *)to, x);
    } else {
        FOG_FN(store)(to, x, count);
    }
}

FOG_KERNEL void FOG_FN(encode_span)(uint8_t *out, const fog_impl_span *span, const bool dither,
                                    const size_t count) {
    if (dither) {
        FOG_FN(batch_srgb8_encode_dithered)(out, span->values, span->noise, count);
    } else {
        FOG_FN(batch_srgb8_encode)(out, span->values, count);
    }
}

/* Blends a run of interleaved pixels. Each vector of transmittances is spread over as many vectors
 * of colour as there are channels, and alpha is given a transmittance of 1. */
FOG_INLINE void FOG_FN(blend_run)(unsigned char *to, const unsigned char *from,
                                  const fog_impl_span *span, const fog_impl_packing *packing,
                                  const size_t channel_count) {
    const size_t count = span->count;
    const bool streams = span->streams;
    FOG_IMPL_EACH(i, n, count, {
        const fog_real of_pixels = FOG_FN(load)(span->transmittance + i, FOG_LANES);
        FOG_IMPL_UNROLL_4
        for (size_t j = 0; j < n * channel_count; j += FOG_LANES) {
            const size_t lanes = n == FOG_LANES || n * channel_count - j > FOG_LANES
                                     ? FOG_LANES
                                     : n * channel_count - j;
            const size_t offset = (i * channel_count + j) * sizeof(float);
            /* Four channels repeat in every vector, unless there is only one lane. */
            const size_t place = channel_count == 4 ? j % 4 : j;
            fog_real transmittance = FOG_FN(spread)(of_pixels, packing->pixel + j);
            if (channel_count == 4) {
                transmittance =
                    fog_max(transmittance, FOG_FN(load)(packing->is_alpha + place, FOG_LANES));
            }
            const fog_real color = FOG_FN(load)(packing->color + place, FOG_LANES);
            const fog_real seen =
                FOG_FN(fade_toward)(FOG_FN(load)(from + offset, lanes), transmittance, color);
            FOG_FN(write_out)(to + offset, seen, lanes, streams);
        }
    });
}

/* Blends three planes of floats into three more. */
FOG_KERNEL void FOG_FN(blend_planes)(const fog_impl_span *span, const fog_pass *pass) {
    const fog_real colors[3] = {FOG_LIT(pass->color.r), FOG_LIT(pass->color.g),
                                FOG_LIT(pass->color.b)};
    const unsigned char *const from[3] = {fog_impl_span_address(&pass->input, 0, span),
                                          fog_impl_span_address(&pass->input, 1, span),
                                          fog_impl_span_address(&pass->input, 2, span)};
    unsigned char *const to[3] = {fog_impl_span_address(&pass->output, 0, span),
                                  fog_impl_span_address(&pass->output, 1, span),
                                  fog_impl_span_address(&pass->output, 2, span)};
    const size_t count = span->count;
    const bool streams = span->streams;
    FOG_IMPL_EACH(i, n, count, {
        const fog_real transmittance = FOG_FN(load)(span->transmittance + i, FOG_LANES);
        FOG_IMPL_UNROLL_4
        for (size_t c = 0; c < 3; c++) {
            const fog_real surface = FOG_FN(load)(from[c] + i * sizeof(float), n);
            const fog_real seen = FOG_FN(fade_toward)(surface, transmittance, colors[c]);
            FOG_FN(write_out)(to[c] + i * sizeof(float), seen, n, streams);
        }
    });
}

FOG_KERNEL void FOG_FN(blend_packed)(fog_impl_span *span, const fog_pass *pass,
                                     const fog_impl_packing *packing) {
    const bool to_codes = pass->output.format == FOG_FORMAT_SRGB8;
    const unsigned char *from = fog_impl_span_address(&pass->input, packing->first_channel, span);
    unsigned char *output = fog_impl_span_address(&pass->output, packing->first_channel, span);
    unsigned char *to = to_codes ? (unsigned char *)span->values : output;
    if (packing->channel_count == 4) {
        FOG_FN(blend_run)(to, from, span, packing, 4);
    } else {
        FOG_FN(blend_run)(to, from, span, packing, 3);
    }
    if (!to_codes) {
        return;
    }
    const size_t count = span->count * packing->channel_count;
    if (pass->dither) {
        fog_impl_fill_noise(span, packing->channel_count);
    }
    FOG_FN(encode_span)(output, span, pass->dither, count);
    for (size_t i = packing->alpha_place; packing->channel_count == 4 && i < count; i += 4) {
        output[i] = fog_impl_alpha_code(span->values[i]);
    }
}

/* Blends one channel of any layout. */
FOG_KERNEL void FOG_FN(blend_channel_of_span)(fog_impl_span *span, const fog_pass *pass,
                                              const size_t channel) {
    const float colors[3] = {pass->color.r, pass->color.g, pass->color.b};
    const bool in_srgb = pass->blend_space == FOG_BLEND_SPACE_SRGB;
    const bool to_codes = pass->output.format == FOG_FORMAT_SRGB8;
    const bool is_direct = fog_impl_is_float_planes(&pass->output);
    const fog_real color =
        in_srgb ? FOG_FN(srgb_encode)(FOG_LIT(colors[channel])) : FOG_LIT(colors[channel]);
    const size_t count = span->count;
    const unsigned char *from =
        (const unsigned char *)fog_impl_read_channel(span, &pass->input, channel);
    unsigned char *to = is_direct ? fog_impl_span_address(&pass->output, channel, span)
                                  : (unsigned char *)span->values;
    FOG_IMPL_EACH(i, n, count, {
        const fog_real surface = FOG_FN(load)(from + i * sizeof(float), n);
        const fog_real transmittance = FOG_FN(load)(span->transmittance + i, FOG_LANES);
        fog_real seen = FOG_FN(fade_toward)(in_srgb ? FOG_FN(srgb_encode)(surface) : surface,
                                            transmittance, color);
        if (in_srgb) {
            seen = fog_select(fog_less(transmittance, FOG_LIT(1.0)), FOG_FN(srgb_decode)(seen),
                              surface);
        }
        FOG_FN(store)(to + i * sizeof(float), seen, n);
    });
    if (to_codes) {
        FOG_FN(encode_span)(span->codes, span, pass->dither, count);
    }
    if (!is_direct) {
        fog_impl_write_channel(span, &pass->output, channel);
    }
}

FOG_KERNEL void FOG_FN(blend_span)(fog_impl_span *span, const fog_pass *pass,
                                   const fog_impl_packing *packing) {
    if (packing->channel_count > 0) {
        FOG_FN(blend_packed)(span, pass, packing);
        return;
    }
    if (fog_impl_blends_planes(pass)) {
        FOG_FN(blend_planes)(span, pass);
    } else {
        if (pass->dither && pass->output.format == FOG_FORMAT_SRGB8) {
            fog_impl_fill_noise(span, 1);
        }
        for (size_t channel = 0; channel < 3; channel++) {
            FOG_FN(blend_channel_of_span)(span, pass, channel);
        }
    }
    if (pass->output.channels[3] != NULL) {
        fog_impl_copy_alpha(span, pass);
    }
}
