/* An adaptive panel, for a piece of a ray that has no closed form and no known jump or kink. */

/* A layer or a volume that a panel lies in, and the factor on its density at each node. */
typedef struct {
    const fog_impl_stuff *stuff;
    FOG_FN(samples) *factor;
    const fog_real *sun_phase;
} FOG_FN(ingredient);

typedef struct {
    fog_real width;
    FOG_FN(samples) t, layer_factors[FOG_IMPL_PLANNED_LAYERS];
    fog_real hidden;     /* extinction that may lie between the nodes */
    FOG_FN(shade) shade; /* of the volumes in the sun */
    FOG_FN(ingredient) ingredients[FOG_IMPL_PLANNED_LAYERS + FOG_IMPL_TERMS]; /* the layers first */
    size_t count;
    bool is_carved, is_shaded;
} FOG_FN(panel);

FOG_INLINE void FOG_FN(sample_term)(FOG_FN(panel) *panel, FOG_FN(beam) *beam, FOG_FN(term) *term) {
    const fog_impl_planned_volume *planned = &term->planned;
    const fog_mask is_inside =
        fog_and(fog_less(FOG_LIT(0.0), panel->width), FOG_FN(span_holds)(term->chord, beam->t));
    if (!fog_any(is_inside)) {
        return;
    }
    const fog_real present = FOG_FN(only_if)(is_inside, FOG_LIT(1.0));
    const fog_real sign = planned->stuff.carves ? -present : present;
    FOG_FN(set_all)(&term->factor, present);
    if (planned->stuff.falloff != 0.0f) {
        FOG_FN(sample_profile)(&term->factor, &planned->stuff, &term->descent, &panel->t);
        FOG_FN(add_scaled)(&term->factor, &beam->none, present, &term->factor);
    }
    if (planned->has_edge) {
        FOG_FN(apply_edge)(&term->factor, &panel->hidden, term, &panel->t);
    }
    if (planned->has_texture && FOG_FN(apply_texture)(&term->factor, term, &panel->t)) {
        panel->is_carved = true;
        beam->light_doubt =
            fog_max(FOG_FN(only_if)(is_inside, beam->carved_doubt), beam->light_doubt);
    }
    if (planned->stuff.carves) {
        FOG_FN(add_scaled)(&term->factor, &beam->none, sign, &term->factor);
        panel->is_carved = true;
    }
    const FOG_FN(ingredient) ingredient = {&planned->stuff, &term->factor, &beam->sun_phase};
    panel->ingredients[panel->count++] = ingredient;
}

FOG_INLINE void FOG_FN(sample_panel)(FOG_FN(panel) *panel, FOG_FN(beam) *beam,
                                     FOG_FN(term) *const *terms, const size_t term_count) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        panel->t.at[j] = fog_mul_add(panel->width, FOG_LIT(fog_impl_lobatto_nodes[j]), beam->t);
    }
    panel->count = beam->plan->layer_count;
    panel->hidden = FOG_LIT(0.0);
    panel->is_carved = false;
    for (size_t i = 0; i < panel->count; i++) {
        const FOG_FN(ingredient) layer = {&beam->plan->layers[i].stuff, &panel->layer_factors[i],
                                          &beam->layer_sun_phase[i]};
        FOG_FN(sample_profile)(layer.factor, layer.stuff, &beam->layers[i], &panel->t);
        panel->ingredients[i] = layer;
    }
    for (size_t i = 0; i < term_count; i++) {
        FOG_FN(sample_term)(panel, beam, terms[i]);
    }
    panel->is_shaded = beam->shadows.casting != 0;
    if (panel->is_shaded) {
        const FOG_FN(source) sun = {beam->plan->sun_direction, false};
        FOG_FN(sample_shadows)(&panel->shade, beam, sun, beam->shadows.casting, &panel->t, NULL);
    }
}

FOG_INLINE void FOG_FN(positive_part)(FOG_FN(samples) *part, const FOG_FN(samples) *f) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        part->at[j] = fog_max(f->at[j], FOG_LIT(0.0));
    }
}

/* What one channel's extinction does to a panel. */
typedef struct {
    FOG_FN(samples) extinction;
    FOG_FN(samples) kept; /* the share of scattering that carving leaves, if there is any */
    FOG_FN(dimming) dimming;
    FOG_FN(moments) lost;
    fog_real error;  /* of the optical depth */
    fog_real unseen; /* opacity that may lie between the nodes, in any colour */
} FOG_FN(panel_fade);

/* Carving clamps the extinction at 0, and so can hide what it is like between the nodes. The sum
 * before the clamp is smooth, and shows whether anything could be there. */
FOG_KERNEL void FOG_FN(carve_panel)(FOG_FN(panel_fade) *fade, const FOG_FN(panel) *panel,
                                    const size_t c) {
    const fog_real zero = FOG_LIT(0.0);
    const fog_real rough = FOG_FN(roughness)(&fade->extinction);
    const fog_real highest =
        fog_mul_add(FOG_LIT(2.0), rough, FOG_FN(greatest_sample)(&fade->extinction));
    fade->unseen = fade->unseen + FOG_FN(pocket)(&fade->extinction) +
                   FOG_LIT(0.3) * fog_clamp(highest, zero, rough);
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        FOG_FN(medium) sums = {zero, zero, zero, zero};
        for (size_t i = 0; i < panel->count; i++) {
            const FOG_FN(ingredient) *part = &panel->ingredients[i];
            sums = FOG_FN(medium_add)(
                sums, FOG_LIT(part->stuff->extinction[c]) * part->factor->at[j], zero, zero);
        }
        sums.scattering = FOG_LIT(1.0);
        fade->extinction.at[j] = FOG_FN(medium_extinction)(sums);
        fade->kept.at[j] = FOG_FN(medium_scattering)(sums);
    }
}

FOG_INLINE void FOG_FN(fade_panel)(FOG_FN(panel_fade) *fade, const FOG_FN(panel) *panel,
                                   const size_t c) {
    FOG_FN(samples) sum;
    FOG_FN(set_all)(&sum, FOG_LIT(0.0));
    for (size_t i = 0; i < panel->count; i++) {
        const FOG_FN(ingredient) *part = &panel->ingredients[i];
        FOG_FN(add_scaled)(&sum, &sum, FOG_LIT(part->stuff->extinction[c]), part->factor);
    }
    FOG_FN(copy)(&fade->extinction, &sum);
    fade->unseen = panel->hidden;
    if (panel->is_carved) {
        FOG_FN(carve_panel)(fade, panel, c);
    }
    const FOG_FN(dimming) dimming = FOG_FN(piece_dimming)(&fade->extinction, panel->width);
    FOG_FN(copy)(&fade->dimming.depth, &dimming.depth);
    FOG_FN(copy)(&fade->dimming.through, &dimming.through);
    fade->lost = FOG_FN(product_moments)(&fade->extinction, &fade->dimming.through);
    fade->error = panel->width *
                  fog_mul_add(FOG_LIT(0.4), FOG_FN(roughness)(&fade->extinction), fade->unseen);
    if (fog_any(fog_less(FOG_LIT(3.0), dimming.depth.at[FOG_IMPL_LAST_POINT]))) {
        fade->unseen = fade->unseen + FOG_FN(unseen)(&fade->extinction, &fade->dimming.through);
    }
    fade->unseen = panel->width * fade->unseen;
}

/* Multiplies what is `visible` of each node by the sun's transmittance to it. The sunlight that may
 * lie between the nodes joins the fade's. */
FOG_KERNEL void FOG_FN(shade_panel)(FOG_FN(samples) *sunlit, FOG_FN(panel_fade) *fade,
                                    const FOG_FN(samples) *visible, const FOG_FN(panel) *panel,
                                    const FOG_FN(beam) *beam, const size_t c) {
    FOG_FN(samples) shadow, lost;
    FOG_FN(copy)(&shadow, panel->is_shaded ? &panel->shade.depth[c] : &beam->none);
    for (size_t i = 0; i < beam->plan->layer_count; i++) {
        const fog_impl_planned_layer *layer = &beam->plan->layers[i];
        const fog_real to_sun = FOG_LIT(layer->to_sun * layer->stuff.extinction[c]);
        FOG_IMPL_UNROLL_8
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            const FOG_FN(level) level = {
                fog_mul_add(-beam->layers[i].rate, panel->t.at[j], beam->layers[i].start),
                panel->layer_factors[i].at[j]};
            shadow.at[j] = fog_mul_add(to_sun, FOG_FN(level_column)(layer->stuff.profile, level),
                                       shadow.at[j]);
        }
    }
    FOG_FN(transmit)(&shadow, &shadow);
    FOG_FN(multiply)(sunlit, visible, &shadow);
    FOG_FN(multiply)(&lost, &fade->extinction, &fade->dimming.through);
    fade->unseen = fog_mul_add(panel->width, FOG_FN(unseen)(&lost, &shadow), fade->unseen);
}

/* Adds up the moments of source * transmittance, but for the lamps' light, in the channels from
 * `first` to before `end`, which share a fade. Each ingredient has one colour, so its own moments
 * serve them all. */
FOG_INLINE void FOG_FN(light_panel)(FOG_FN(moments) *seen, FOG_FN(panel_fade) *fade,
                                    const FOG_FN(panel) *panel, const FOG_FN(beam) *beam,
                                    const size_t first, const size_t end) {
    FOG_FN(samples) carved, sunlit, positive;
    const FOG_FN(samples) *visible = &fade->dimming.through;
    if (panel->is_carved) {
        FOG_FN(multiply)(&carved, visible, &fade->kept);
        visible = &carved;
    }
    const FOG_FN(samples) *in_sunlight = visible;
    if (beam->has_sun) {
        FOG_FN(shade_panel)(&sunlit, fade, visible, panel, beam, first);
        in_sunlight = &sunlit;
    }
    for (size_t i = 0; i < panel->count; i++) {
        const fog_impl_stuff *stuff = panel->ingredients[i].stuff;
        const FOG_FN(samples) *factor = panel->ingredients[i].factor;
        if (panel->is_carved) {
            FOG_FN(positive_part)(&positive, factor);
            factor = &positive;
        }
        const FOG_FN(moments) in_shade = FOG_FN(product_moments)(factor, visible);
        for (size_t c = first; c < end; c++) {
            seen[c] = FOG_FN(moments_add)(seen[c], FOG_LIT(stuff->scattering[c]) * beam->ambient[c],
                                          in_shade);
        }
        if (beam->has_sun) {
            const FOG_FN(moments) in_sun = FOG_FN(product_moments)(factor, in_sunlight);
            for (size_t c = first; c < end; c++) {
                const fog_real sunlight = FOG_LIT(stuff->scattering[c] * beam->plan->sunlight[c]);
                seen[c] = FOG_FN(moments_add)(seen[c], sunlight * *panel->ingredients[i].sun_phase,
                                              in_sun);
            }
        }
        if (stuff->glows) {
            const FOG_FN(moments) whole = FOG_FN(product_moments)(factor, &fade->dimming.through);
            for (size_t c = first; c < end; c++) {
                seen[c] = FOG_FN(moments_add)(seen[c], FOG_LIT(stuff->emission[c]), whole);
            }
        }
    }
}

/* Gives the lamps a channel's samples. `error` gains the light that a curve through them may get
 * wrong, beyond what is a small share of the least scattering with the same phase function. */
FOG_KERNEL void FOG_FN(offer_panel)(FOG_FN(lit_piece) *piece, fog_real *error,
                                    const FOG_FN(panel) *panel, const FOG_FN(panel_fade) *fade,
                                    const FOG_FN(beam) *beam, const size_t c) {
    FOG_FN(samples) of_layers, of_volumes, positive;
    FOG_FN(set_all)(&of_layers, FOG_LIT(0.0));
    FOG_FN(set_all)(&of_volumes, FOG_LIT(0.0));
    for (size_t i = 0; i < panel->count; i++) {
        FOG_FN(samples) *sum = i < beam->plan->layer_count ? &of_layers : &of_volumes;
        FOG_FN(positive_part)(&positive, panel->ingredients[i].factor);
        FOG_FN(add_scaled)(sum, sum, FOG_LIT(panel->ingredients[i].stuff->scattering[c]),
                           &positive);
    }
    fog_real rough = FOG_LIT(0.0);
    if (panel->is_carved) {
        FOG_FN(copy)(&piece->kept[c], &fade->kept);
        rough = FOG_FN(greatest_sample)(&of_layers) * FOG_FN(roughness)(&fade->kept);
        FOG_FN(multiply)(&of_layers, &of_layers, &fade->kept);
        FOG_FN(multiply)(&of_volumes, &of_volumes, &fade->kept);
    }
    FOG_FN(copy)(&piece->scattering[c], &of_volumes);
    FOG_FN(copy)(&piece->depth[c], &fade->dimming.depth);
    const bool is_alike = beam->plan->is_one_phase;
    fog_real least = is_alike || !panel->is_carved ? FOG_LARGEST : FOG_LIT(0.0);
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        least = fog_min(fog_mul_add(FOG_LIT(is_alike), of_layers.at[j], of_volumes.at[j]), least);
    }
    rough = fog_mul_add(least, FOG_LIT(-0.25f * beam->plan->tolerance),
                        rough + FOG_FN(roughness)(&of_volumes));
    *error = fog_mul_add(FOG_LIT(0.3) * panel->width * beam->lamplight,
                         fog_max(rough, FOG_LIT(0.0)), *error);
}

FOG_KERNEL void FOG_FN(fit_curve)(FOG_FN(samples) *f) {
    const FOG_FN(samples) curve = FOG_FN(curve_through)(f);
    FOG_FN(copy)(f, &curve);
}

FOG_INLINE void FOG_FN(light_panel_by_lamps)(FOG_FN(beam) *beam, FOG_FN(lit_piece) *piece,
                                             const FOG_FN(panel) *panel) {
    piece->has_curves = true;
    piece->is_carved = panel->is_carved;
    for (size_t i = 0; i < beam->plan->layer_count; i++) {
        piece->levels[i].x = fog_mul_add(-beam->layers[i].rate, beam->t, beam->layers[i].start);
    }
    for (size_t c = 0; c < 3; c++) {
        FOG_FN(fit_curve)(&piece->scattering[c]);
        if (c < beam->channels) {
            FOG_FN(fit_curve)(&piece->depth[c]);
        }
        if (piece->is_carved) {
            FOG_FN(fit_curve)(&piece->kept[c]);
        }
    }
    FOG_FN(light_piece)(beam, piece);
}

/* What a panel would do to a beam, and the worst ratio of an error to its allowance. */
typedef struct {
    fog_real through[3], light[3], opacity, strain;
    fog_real first_extinction;
} FOG_FN(panel_fog);

/* Each error may have a share of the tolerance: a part in proportion to what the panel adds, and a
 * small fixed part that lets it get across a kink. */
FOG_INLINE void FOG_FN(judge_panel)(FOG_FN(panel_fog) *fog, FOG_FN(lit_piece) *piece,
                                    const FOG_FN(panel) *panel, const FOG_FN(beam) *beam) {
    const fog_real zero = FOG_LIT(0.0), one = FOG_LIT(1.0);
    const fog_real brightest = beam->brightest + beam->lamplight;
    FOG_FN(moments) seen[3] = {{zero, zero, zero}, {zero, zero, zero}, {zero, zero, zero}};
    fog->opacity = fog->strain = fog->first_extinction = zero;
    for (size_t first = 0; first < beam->channels; first++) {
        const size_t end = beam->channels == 1 ? 3 : first + 1;
        FOG_FN(panel_fade) fade;
        FOG_FN(fade_panel)(&fade, panel, first);
        if (beam->is_first) {
            FOG_FN(light_panel)(seen, &fade, panel, beam, first, end);
        }
        const fog_real through = fade.dimming.through.at[FOG_IMPL_LAST_POINT];
        const fog_real opacity = FOG_FN(piece_opacity)(&fade.dimming);
        const fog_real before = beam->through[first];
        /* A lamp may light just the front of a thick panel. */
        const fog_real counted = FOG_LIT(beam->plan->lamp_count > 0 ? 1.0 : 1e30);
        const fog_real share =
            fog_mul_add(fog_min(fade.dimming.depth.at[FOG_IMPL_LAST_POINT], counted), FOG_LIT(0.25),
                        FOG_LIT(0.125));
        fog->strain = FOG_FN(worse)(
            fog_min(before * brightest * FOG_LIT(beam->list->reserve), one) * fade.error / share,
            fog->strain);
        fog->opacity = fog_max(opacity, fog->opacity);
        fog->first_extinction = fog_max(fade.extinction.at[0], fog->first_extinction);
        for (size_t c = first; c < end; c++) {
            const FOG_FN(piece_light) out = FOG_FN(light_of_moments)(fade.lost, seen[c], opacity,
                                                                     panel->width, beam->brightest);
            fog_real error = FOG_LIT(0.4) * out.roughness + fade.error * through * out.color +
                             fade.unseen * brightest;
            if (beam->plan->lamp_count > 0) {
                FOG_FN(offer_panel)(piece, &error, panel, &fade, beam, c);
            }
            const fog_real allowance =
                fog_mul_add(FOG_LIT(0.25) * before, panel->width * seen[c].sum,
                            FOG_LIT(0.125) * fog_max(beam->light[c], one));
            fog->strain = FOG_FN(worse)(error * (before / allowance), fog->strain);
            fog->through[c] = through;
            fog->light[c] = out.light;
        }
    }
    fog->strain = fog->strain * FOG_LIT(1.0f / beam->plan->tolerance);
}

/* Tries one panel from the beam's t toward `cut`, and moves on in the lanes where it is good. */
FOG_KERNEL void FOG_FN(try_panel)(FOG_FN(beam) *beam, FOG_FN(lit_piece) *piece,
                                  FOG_FN(term) *const *terms, const size_t term_count,
                                  const fog_real *cut) {
    const fog_real zero = FOG_LIT(0.0), one = FOG_LIT(1.0);
    const fog_real rest = fog_max(*cut - beam->t, zero);
    const fog_mask is_last = fog_less(rest, FOG_LIT(1.1) * beam->stride);
    const fog_real leave = fog_select(is_last, fog_max(*cut, beam->t),
                                      beam->t + fog_min(beam->stride, FOG_LIT(0.5) * rest));
    FOG_FN(panel) panel;
    FOG_FN(panel_fog) fog;

    panel.width = leave - beam->t;
    FOG_FN(sample_panel)(&panel, beam, terms, term_count);
    FOG_FN(judge_panel)(&fog, piece, &panel, beam);
    fog_mask is_good = fog_less(zero, panel.width);
    const fog_mask is_bad = fog_and(is_good, fog_less(one, fog.strain));
    /* A branch, so that the next step need not wait for this one's verdict. */
    if (fog_any(fog_or(is_bad, fog_less(leave, *cut)))) {
        const fog_real next = panel.width * FOG_FN(stride_factor)(fog.strain);
        is_good = fog_and(is_good, fog_less_equal(fog.strain, one));
        beam->stride = fog_select(is_bad, fog_min(FOG_LIT(6.0) / fog.first_extinction, next),
                                  fog_select(is_last, fog_max(next, beam->stride), next));
    }
    if (panel.is_shaded) {
        FOG_FN(doubt_shade)(beam, is_good, &panel.shade,
                            FOG_FN(peak)(beam->through) * fog.opacity * beam->brightest);
    }
    if (beam->plan->lamp_count > 0 && fog_any(is_good)) {
        piece->span.enter = beam->t;
        piece->span.leave = fog_select(is_good, leave, beam->t);
        piece->opacity = FOG_FN(only_if)(is_good, fog.opacity);
        FOG_FN(light_panel_by_lamps)(beam, piece, &panel);
    }
    FOG_IMPL_UNROLL_4
    for (size_t c = 0; c < 3; c++) {
        FOG_FN(extend)(beam, c, fog_select(is_good, fog.through[c], one),
                       FOG_FN(only_if)(is_good, fog.light[c]));
    }
    const fog_mask is_stuck = fog_and(fog_less(zero, rest), fog_less_equal(panel.width, zero));
    if (fog_any(is_stuck)) {
        FOG_FN(give_up)(beam, is_stuck);
    }
    beam->t = fog_select(is_good, leave, beam->t);
}
