/* Light along a ray through a planet's layers, panel by panel from front to back, for the scalar
 * tracer and for vectors. The back end supplies planet_block_depths. */

/* The caller sets `ambient`, and sky_trace the rest. */
typedef struct {
    fog_real ambient[3], t, through[3], light[3];
} FOG_FN(sky_walk);

FOG_INLINE fog_real FOG_FN(sky_next_cut)(const fog_impl_sky *sky, const FOG_FN(sky_ray) *ray,
                                         const FOG_FN(sky_night) night, const fog_real t,
                                         const fog_real limit) {
    const fog_real height = FOG_FN(sky_height)(ray, t);
    fog_real end = FOG_FN(sky_sooner)(limit, t, fog_less(t, limit), -ray->along);
    if (sky->has_sun) {
        end = FOG_FN(sky_cut_at_night)(night, end, t);
    }
    for (size_t i = 0; i < sky->scene->layer_count; i++) {
        end = FOG_FN(sky_cut_at_layer)(ray, night, end, t, height,
                                       fog_impl_widen_layer(sky->scene->layers[i]),
                                       FOG_LIT(fog_impl_sky_top(sky, i)));
    }
    return end;
}

/* The sunlight at each node, for each channel. A layer that the sun passes above is left out. */
FOG_KERNEL void FOG_FN(sky_sunlight)(fog_real sunlight[3][FOG_IMPL_SKY_NODES],
                                     const fog_impl_sky *sky, const FOG_FN(planet_legs) *legs,
                                     const fog_mask is_lit) {
    const fog_scene *scene = sky->scene;
    fog_real lowest = FOG_FN(planet_far)();
    for (size_t j = 0; j < FOG_IMPL_SKY_NODES; j++) {
        lowest = fog_min(-legs[j].longer.gap, lowest);
        sunlight[0][j] = sunlight[1][j] = sunlight[2][j] = FOG_LIT(0.0);
    }
    for (size_t i = 0; scene->shadows && i < scene->layer_count; i++) {
        const fog_layer_d layer = fog_impl_widen_layer(scene->layers[i]);
        const fog_mask shades =
            fog_and(is_lit, fog_less(lowest, FOG_LIT(fog_impl_sky_top(sky, i))));
        if (!fog_any(shades)) {
            continue;
        }
        fog_real depths[FOG_IMPL_SKY_NODES];
        FOG_FN(planet_block_depths)(depths, layer, legs, FOG_LIT(layer.base), FOG_IMPL_SKY_NODES);
        const fog_rgb factors = fog_impl_layer_material(scene, i).extinction;
        for (size_t c = 0; c < 3; c++) {
            const fog_real factor =
                fog_select(shades, FOG_LIT(fabsf(fog_impl_rgb_channel(&factors, c))), FOG_LIT(0.0));
            for (size_t j = 0; j < FOG_IMPL_SKY_NODES; j++) {
                sunlight[c][j] -= factor * fog_min(depths[j], FOG_FN(planet_far)());
            }
        }
    }
    for (size_t c = 0; c < 3; c++) {
        const fog_real irradiance = fog_select(
            is_lit, FOG_LIT(fog_impl_rgb_channel(&scene->sun.irradiance, c)), FOG_LIT(0.0));
        for (size_t j = 0; j < FOG_IMPL_SKY_NODES; j++) {
            sunlight[c][j] = irradiance * FOG_FN(quick_exp)(sunlight[c][j]);
        }
    }
}

FOG_KERNEL void FOG_FN(sky_sample)(FOG_FN(sky_samples) *samples, const fog_impl_sky *sky,
                                   const FOG_FN(sky_walk) *walk, const FOG_FN(sky_ray) *ray,
                                   const FOG_FN(sky_night) night, const fog_real width,
                                   const fog_mask is_lit) {
    const fog_scene *scene = sky->scene;
    fog_real heights[FOG_IMPL_SKY_NODES];
    FOG_FN(planet_legs) legs[FOG_IMPL_SKY_NODES];
    for (size_t j = 0; j < FOG_IMPL_SKY_NODES; j++) {
        const fog_real node = fog_mul_add(width, FOG_LIT(fog_impl_sky_nodes[j]), walk->t);
        heights[j] = FOG_FN(sky_height)(ray, node);
        legs[j] = FOG_FN(sky_sun_legs)(ray, night, node, heights[j]);
    }
    fog_real sunlight[3][FOG_IMPL_SKY_NODES];
    if (sky->has_sun && fog_any(is_lit)) {
        FOG_FN(sky_sunlight)(sunlight, sky, legs, is_lit);
    } else {
        memset(sunlight, 0, sizeof sunlight);
    }
    memset(samples, 0, 3 * sizeof *samples);
    for (size_t i = 0; i < scene->layer_count; i++) {
        const fog_layer_d layer = fog_impl_sky_layer(sky, i);
        const fog_layer_material material = fog_impl_layer_material(scene, i);
        const fog_real phase =
            FOG_FN(phase_of_turns)(material.phase, material.anisotropy, ray->ahead, ray->behind);
        fog_real density[FOG_IMPL_SKY_NODES];
        for (size_t j = 0; j < FOG_IMPL_SKY_NODES; j++) {
            density[j] = FOG_FN(sky_density)(layer, heights[j]);
        }
        for (size_t c = 0; c < 3; c++) {
            const fog_real factor = FOG_LIT(fabsf(fog_impl_rgb_channel(&material.extinction, c)));
            const fog_real albedo = FOG_LIT(fog_impl_rgb_channel(&material.albedo, c));
            const fog_real turned = phase * albedo;
            const fog_real glow = fog_mul_add(albedo, walk->ambient[c],
                                              FOG_LIT(fog_impl_rgb_channel(&material.emission, c)));
            for (size_t j = 0; j < FOG_IMPL_SKY_NODES; j++) {
                const fog_real extinction = factor * density[j];
                samples[c].extinction[j] += extinction;
                samples[c].source[j] += extinction * fog_mul_add(turned, sunlight[c][j], glow);
            }
            if (layer.profile == FOG_PROFILE_RAMP) {
                samples[c].unseen += factor * turned * FOG_FN(sky_unseen)(density, sunlight[c]);
            }
        }
    }
}

/* Walks from 0 to `span`, in at most `most_panels` tries. A ray that has turned opaque ends at
 * once, with no transmittance. */
FOG_KERNEL void FOG_FN(sky_trace)(FOG_FN(sky_walk) *walk, const fog_impl_sky *sky,
                                  const FOG_FN(sky_ray) *ray, const FOG_FN(sky_night) night,
                                  const fog_real span, const size_t most_panels) {
    const fog_real zero = FOG_LIT(0.0), one = FOG_LIT(1.0);
    fog_real stride = span;
    walk->t = zero;
    for (size_t c = 0; c < 3; c++) {
        walk->through[c] = one;
        walk->light[c] = zero;
    }
    for (size_t panel = 0; panel < most_panels && fog_any(fog_less(walk->t, span)); panel++) {
        const fog_real t = walk->t;
        const fog_real cut = FOG_FN(sky_next_cut)(sky, ray, night, t, span);
        const fog_real end = FOG_FN(sky_panel_end)(t, stride, cut);
        const fog_real width = end - t;
        FOG_FN(sky_samples) samples[3];
        FOG_FN(sky_sample)(samples, sky, walk, ray, night, width,
                           fog_and(FOG_FN(sky_is_lit)(night, t), fog_less(t, end)));
        FOG_FN(sky_piece) pieces[3];
        fog_real excess = zero, outlook = zero;
        for (size_t c = 0; c < 3; c++) {
            pieces[c] = FOG_FN(sky_integrate)(&samples[c], width);
            const fog_real own =
                FOG_FN(sky_excess)(pieces[c], walk->through[c], walk->light[c],
                                   FOG_LIT(sky->brightest), FOG_LIT(sky->tolerance));
            excess = fog_max(own, excess);
            outlook = fog_max(own * pieces[c].fading, outlook);
        }
        const fog_mask is_finest = fog_less_equal(fog_mul_add(FOG_LIT(0.02), width, t), t);
        const fog_mask holds = fog_or(fog_less(excess, one), is_finest);
        const fog_real proposed = FOG_FN(sky_stride)(
            width, fog_select(is_finest, zero, fog_select(holds, outlook, excess)));
        /* A cut says nothing against the stride, once there is one: the first is the whole span. */
        const fog_mask has_stride =
            fog_or(fog_less(zero, t), fog_less(width, FOG_LIT(1e-4) * span));
        const fog_mask was_cut_short = fog_and(has_stride, fog_less_equal(cut, end));
        stride = fog_select(fog_and(holds, was_cut_short), fog_max(stride, proposed), proposed);
        fog_real clearest = zero;
        for (size_t c = 0; c < 3; c++) {
            walk->light[c] += fog_select(holds, walk->through[c] * pieces[c].light, zero);
            walk->through[c] *= fog_select(holds, fog_exp(-pieces[c].depth), one);
            const fog_mask is_opaque = fog_less(walk->through[c], FOG_LIT(sky->faintest));
            walk->through[c] = fog_select(is_opaque, zero, walk->through[c]);
            clearest = sky->is_clear[c] ? clearest : fog_max(walk->through[c], clearest);
        }
        walk->t = fog_select(fog_less(zero, clearest), fog_select(holds, end, t), span);
    }
}
