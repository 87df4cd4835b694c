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

/* Blends three planes of floats into three more. One plane at a time, since a processor may write
 * out a half-filled line when streams take turns. */
FOG_KERNEL void FOG_FN(blend_planes)(const fog_impl_span *span, const fog_pass *pass) {
    const float colors[3] = {pass->color.r, pass->color.g, pass->color.b};
    const size_t count = span->count;
    const bool streams = span->streams;
    for (size_t c = 0; c < 3; c++) {
        const unsigned char *const from = fog_impl_span_address(&pass->input, c, span);
        unsigned char *const to = fog_impl_span_address(&pass->output, c, span);
        const fog_real color = FOG_LIT(colors[c]);
        FOG_IMPL_EACH(i, n, count, {
            const fog_real surface = FOG_FN(load)(from + i * sizeof(float), n);
            const fog_real seen = FOG_FN(fade_toward)(
                surface, FOG_FN(load)(span->transmittance + i, FOG_LANES), color);
            FOG_FN(write_out)(to + i * sizeof(float), seen, n, streams);
        });
    }
}

/* The rest of a packed span's way to 8 bits, from its blended `values`. */
FOG_KERNEL void FOG_FN(encode_packed)(fog_impl_span *span, const fog_pass *pass,
                                      const fog_impl_packing *packing) {
    unsigned char *output = fog_impl_span_address(&pass->output, packing->first_channel, span);
    const size_t count = span->count * packing->channel_count;
    if (pass->dither) {
        fog_impl_fill_noise(span, packing->channel_count);
    }
    FOG_FN(encode_span)(output, span, pass->dither, count);
    for (size_t i = packing->alpha_place; packing->channel_count == 4 && i < count; i += 4) {
        output[i] = fog_impl_alpha_code(span->values[i]);
    }
}

FOG_KERNEL void FOG_FN(blend_packed)(fog_impl_span *span, const fog_pass *pass,
                                     const fog_impl_packing *packing) {
    const unsigned char *from = fog_impl_span_address(&pass->input, packing->first_channel, span);
    unsigned char *to = fog_impl_packed_target(span, pass, packing);
    if (packing->channel_count == 4) {
        FOG_FN(blend_run)(to, from, span, packing, 4);
    } else {
        FOG_FN(blend_run)(to, from, span, packing, 3);
    }
    if (pass->output.format == FOG_FORMAT_SRGB8) {
        FOG_FN(encode_packed)(span, pass, packing);
    }
}

/* Blends one channel of any layout, by the span's `through` and `light`. In sRGB that needs a fog
 * colour, which is the light for each unit of opacity; light with no opacity is added as it is. */
FOG_KERNEL void FOG_FN(blend_one_channel)(fog_impl_span *span, const fog_pass *pass,
                                          const size_t channel) {
    const bool in_srgb = pass->blend_space == FOG_BLEND_SPACE_SRGB;
    const unsigned char *from = fog_impl_read_padded(span, &pass->input, channel, FOG_LANES);
    for (size_t i = 0; i < span->count; i += FOG_LANES) {
        const fog_real surface = FOG_FN(load)(from + i * sizeof(float), FOG_LANES);
        const fog_real through = FOG_FN(load)(span->through[channel] + i, FOG_LANES);
        const fog_real light = FOG_FN(load)(span->light[channel] + i, FOG_LANES);
        fog_real seen = FOG_FN(blend_channel)(surface, through, light);
        if (in_srgb) {
            const fog_real color = FOG_FN(srgb_encode)(light / (FOG_LIT(1.0) - through));
            const fog_real mixed =
                FOG_FN(fade_toward)(FOG_FN(srgb_encode)(surface), through, color);
            seen = fog_select(fog_less(through, FOG_LIT(1.0)), FOG_FN(srgb_decode)(mixed), seen);
        }
        FOG_FN(store)(span->values + i, seen, FOG_LANES);
    }
    if (pass->output.format == FOG_FORMAT_SRGB8) {
        FOG_FN(encode_span)(span->codes, span, pass->dither, span->count);
    }
    fog_impl_write_channel(span, &pass->output, channel);
}

FOG_KERNEL void FOG_FN(blend_channels)(fog_impl_span *span, const fog_pass *pass) {
    if (pass->dither && pass->output.format == FOG_FORMAT_SRGB8) {
        fog_impl_fill_noise(span, 1);
    }
    for (size_t channel = 0; channel < 3; channel++) {
        FOG_FN(blend_one_channel)(span, pass, channel);
    }
    if (pass->output.channels[3] != NULL) {
        fog_impl_copy_alpha(span, pass);
    }
}

/* Blends the span's `transmittance`, toward one colour or an image of them. */
FOG_KERNEL void FOG_FN(blend_span)(fog_impl_span *span, const fog_pass *pass,
                                   const fog_impl_packing *packing) {
    const bool has_image = fog_impl_has_color_image(pass);
    if (!has_image && packing->channel_count > 0) {
        FOG_FN(blend_packed)(span, pass, packing);
        return;
    }
    if (!has_image && fog_impl_blends_planes(pass)) {
        FOG_FN(blend_planes)(span, pass);
        if (pass->output.channels[3] != NULL) {
            fog_impl_copy_alpha(span, pass);
        }
        return;
    }
    if (has_image) {
        fog_impl_read_colors(span->light, span, pass, -FLT_MAX);
    }
    const float colors[3] = {pass->color.r, pass->color.g, pass->color.b};
    for (size_t c = 0; c < 3; c++) {
        for (size_t i = 0; i < span->count; i += FOG_LANES) {
            const fog_real through = FOG_FN(load)(span->transmittance + i, FOG_LANES);
            const fog_real color =
                has_image ? FOG_FN(load)(span->light[c] + i, FOG_LANES) : FOG_LIT(colors[c]);
            FOG_FN(store)(span->through[c] + i, through, FOG_LANES);
            FOG_FN(store)(span->light[c] + i, fog_mul_add(-through, color, color), FOG_LANES);
        }
    }
    FOG_FN(blend_channels)(span, pass);
}
