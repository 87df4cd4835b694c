/* The two ways through a piece of a ray, which has no known jump or kink: in closed form, or by an
 * adaptive panel. */

/* The layers' optical depth over a stretch, and to the sun from its ends, before their colour. */
typedef struct {
    fog_real depth, first_shadow, last_shadow;
} FOG_FN(layers_stretch);

/* Layers alone, from the beam's t to `leave`: exact if they are of one material. */
FOG_KERNEL void FOG_FN(pass_layers)(FOG_FN(beam) *beam, const fog_real *leave) {
    const fog_impl_scene_plan *plan = beam->plan;
    const fog_impl_stuff *material = &plan->layers[0].stuff;
    FOG_FN(lit_piece) piece;
    FOG_FN(layers_stretch) sum = {FOG_LIT(0.0), FOG_LIT(0.0), FOG_LIT(0.0)};
    for (size_t i = 0; i < plan->layer_count; i++) {
        const fog_impl_stuff *stuff = &plan->layers[i].stuff;
        const fog_real to_sun = FOG_LIT(plan->layers[i].to_sun);
        const FOG_FN(level) first = FOG_FN(level_along)(stuff, beam->layers[i], beam->t);
        const FOG_FN(level) last = FOG_FN(level_along)(stuff, beam->layers[i], *leave);
        piece.levels[i] = first;
        sum.depth = fog_mul_add(FOG_LIT(stuff->density) * (*leave - beam->t),
                                FOG_FN(mean_factor)(stuff->profile, first, last), sum.depth);
        sum.first_shadow =
            fog_mul_add(to_sun, FOG_FN(level_column)(stuff->profile, first), sum.first_shadow);
        sum.last_shadow =
            fog_mul_add(to_sun, FOG_FN(level_column)(stuff->profile, last), sum.last_shadow);
    }
    if (plan->lamp_count > 0) {
        piece.span.enter = beam->t;
        piece.span.leave = *leave;
        piece.opacity =
            fog_min(sum.depth * FOG_LIT(fog_impl_peak_of(material->extinction)), FOG_LIT(1.0));
        piece.has_curves = piece.has_volumes = piece.is_carved = false;
        FOG_FN(light_piece)(beam, &piece);
    }
    fog_real through = FOG_LIT(1.0), opacity = FOG_LIT(0.0), sunlit = FOG_LIT(0.0);
    for (size_t c = 0; c < 3; c++) {
        if (c == 0 || !plan->is_grey) {
            const fog_real tint = FOG_LIT(material->extinction[c]);
            const fog_real depth = tint * sum.depth;
            through = fog_exp(-depth);
            sunlit = opacity = FOG_FN(opacity_from)(depth, through);
            if (beam->has_sun && plan->layers[0].to_sun > 0.0f) {
                sunlit =
                    FOG_FN(sun_in_scatter)(depth, tint * sum.first_shadow, tint * sum.last_shadow,
                                           beam->slope, FOG_LIT(plan->sun_slope));
            }
        }
        const fog_real albedo = FOG_LIT(material->albedo[c]);
        fog_real light =
            opacity * fog_mul_add(albedo, beam->ambient[c],
                                  FOG_LIT(beam->is_first ? material->emission[c] : 0.0f));
        if (beam->has_sun) {
            light = fog_mul_add(albedo * FOG_LIT(plan->sunlight[c]) * beam->layer_sun_phase[0],
                                sunlit, light);
        }
        FOG_FN(extend)(beam, c, through, light);
    }
}

/* The fog at a panel's nodes. Extinction has beam->channels; see formula/medium.inc for the sums.
 */
typedef struct {
    FOG_FN(samples) t;
    FOG_FN(samples) balance[3], positive[3];
    FOG_FN(samples) source[3];               /* emission, and then all the light but the lamps' */
    FOG_FN(samples) in_volumes[3];           /* scattering */
    FOG_FN(samples) in_layers[3], sunlit[3]; /* scattering, and that times the sun's phase */
    FOG_FN(samples) shadow[3];               /* the optical depth to the sun */
    fog_real hidden;                         /* extinction that may lie between the nodes */
    bool is_carved, has_volumes;
} FOG_FN(panel);

FOG_INLINE void FOG_FN(add_scaled)(FOG_FN(samples) *sum, const FOG_FN(samples) *f,
                                   const fog_real factor) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        sum->at[j] = fog_mul_add(f->at[j], factor, sum->at[j]);
    }
}

FOG_INLINE void FOG_FN(set_all)(FOG_FN(samples) *f, const fog_real value) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        f->at[j] = value;
    }
}

/* Adds one layer's or volume's densities, and leaves their positive parts. */
FOG_KERNEL void FOG_FN(add_stuff)(FOG_FN(panel) *panel, FOG_FN(samples) *scattering,
                                  FOG_FN(samples) *density, const FOG_FN(beam) *beam,
                                  const fog_impl_stuff *stuff) {
    FOG_FN(samples) positive;
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        positive.at[j] = fog_max(density->at[j], FOG_LIT(0.0));
    }
    for (size_t c = 0; c < beam->channels; c++) {
        FOG_FN(add_scaled)(&panel->balance[c], density, FOG_LIT(stuff->extinction[c]));
        FOG_FN(add_scaled)(&panel->positive[c], &positive, FOG_LIT(stuff->extinction[c]));
    }
    for (size_t c = 0; c < 3; c++) {
        FOG_FN(add_scaled)(&scattering[c], &positive,
                           FOG_LIT(stuff->extinction[c] * stuff->albedo[c]));
        if (beam->is_first && stuff->emission[c] > 0.0f) {
            FOG_FN(add_scaled)(&panel->source[c], &positive,
                               FOG_LIT(stuff->extinction[c] * stuff->emission[c]));
        }
    }
}

FOG_INLINE void FOG_FN(sample_term)(FOG_FN(panel) *panel, const FOG_FN(beam) *beam,
                                    const FOG_FN(term) *term, const fog_mask moves) {
    const fog_impl_planned_volume *planned = &term->planned;
    const fog_mask is_inside = fog_and(moves, FOG_FN(span_holds)(term->chord, beam->t));
    if (!fog_any(is_inside)) {
        return;
    }
    const fog_real full = FOG_FN(only_if)(is_inside, FOG_LIT(planned->stuff.density));
    FOG_FN(samples) density;
    FOG_FN(set_all)(&density, full);
    for (size_t j = 0; planned->stuff.falloff != 0.0f && j < FOG_IMPL_POINTS; j++) {
        density.at[j] =
            full * FOG_FN(level_along)(&planned->stuff, term->descent, panel->t.at[j]).factor;
    }
    if (planned->has_texture && FOG_FN(apply_texture)(&density, term, &panel->t)) {
        panel->is_carved = true;
    }
    if (planned->has_edge) {
        FOG_FN(apply_edge)(&density, &panel->hidden, term, &panel->t);
    }
    panel->is_carved = panel->is_carved || planned->stuff.density < 0.0f;
    panel->has_volumes = true;
    FOG_FN(add_stuff)(panel, panel->in_volumes, &density, beam, &planned->stuff);
}

FOG_INLINE void FOG_FN(sample_layer)(FOG_FN(panel) *panel, FOG_FN(level) *first,
                                     const FOG_FN(beam) *beam, const size_t i) {
    const fog_impl_planned_layer *layer = &beam->plan->layers[i];
    const fog_impl_stuff *stuff = &layer->stuff;
    FOG_FN(samples) density, column;
    for (size_t j = FOG_IMPL_POINTS; j-- > 0;) {
        *first = FOG_FN(level_along)(stuff, beam->layers[i], panel->t.at[j]);
        density.at[j] = FOG_LIT(stuff->density) * first->factor;
        column.at[j] = FOG_FN(level_column)(stuff->profile, *first);
    }
    FOG_FN(add_stuff)(panel, panel->in_layers, &density, beam, stuff);
    for (size_t c = 0; beam->has_sun && c < 3; c++) {
        FOG_FN(add_scaled)(&panel->sunlit[c], &density,
                           FOG_LIT(stuff->extinction[c] * stuff->albedo[c]) *
                               beam->layer_sun_phase[i]);
        if (c < beam->channels) {
            FOG_FN(add_scaled)(&panel->shadow[c], &column,
                               FOG_LIT(layer->to_sun * stuff->extinction[c]));
        }
    }
}

FOG_INLINE void FOG_FN(clear_panel)(FOG_FN(panel) *panel, const FOG_FN(beam) *beam,
                                    const fog_real width) {
    const fog_real zero = FOG_LIT(0.0);
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        panel->t.at[j] = fog_mul_add(width, FOG_LIT(fog_impl_lobatto_nodes[j]), beam->t);
    }
    for (size_t c = 0; c < 3; c++) {
        FOG_FN(set_all)(&panel->source[c], zero);
        FOG_FN(set_all)(&panel->in_volumes[c], zero);
        FOG_FN(set_all)(&panel->in_layers[c], zero);
        if (c < beam->channels) {
            FOG_FN(set_all)(&panel->balance[c], zero);
            FOG_FN(set_all)(&panel->positive[c], zero);
        }
        if (beam->has_sun) {
            FOG_FN(set_all)(&panel->sunlit[c], zero);
            FOG_FN(set_all)(&panel->shadow[c], zero);
        }
    }
    panel->hidden = zero;
    panel->is_carved = panel->has_volumes = false;
}

/* One channel of a panel's extinction, and what follows from it alone. */
typedef struct {
    FOG_FN(samples) extinction, kept, sun_through;
    FOG_FN(dimming) dimming;
    fog_real error;  /* of the optical depth */
    fog_real unseen; /* opacity that may lie between the nodes, in any colour */
} FOG_FN(panel_fade);

/* Carving clamps the extinction at 0, and so can hide what it is like between the nodes. The sum
 * before the clamp is smooth, and shows whether anything could be there. */
FOG_INLINE void FOG_FN(carve_panel)(FOG_FN(panel_fade) *fade, const FOG_FN(panel) *panel,
                                    const size_t c) {
    fog_real most = panel->balance[c].at[0];
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        const FOG_FN(medium) sums = {panel->balance[c].at[j], panel->positive[c].at[j],
                                     FOG_LIT(1.0), FOG_LIT(0.0)};
        fade->extinction.at[j] = FOG_FN(medium_extinction)(sums);
        fade->kept.at[j] = FOG_FN(medium_scattering)(sums);
        most = fog_max(sums.balance, most);
    }
    const fog_real rough = FOG_FN(roughness)(&panel->balance[c]);
    fade->unseen =
        fade->unseen + FOG_FN(pocket)(&panel->balance[c]) +
        FOG_LIT(0.3) * fog_clamp(fog_mul_add(FOG_LIT(2.0), rough, most), FOG_LIT(0.0), rough);
}

FOG_INLINE void FOG_FN(fade_panel)(FOG_FN(panel_fade) *fade, const FOG_FN(panel) *panel,
                                   const FOG_FN(beam) *beam, const size_t c, const fog_real width) {
    fade->extinction = panel->balance[c];
    fade->unseen = panel->hidden;
    if (panel->is_carved) {
        FOG_FN(carve_panel)(fade, panel, c);
    }
    fade->dimming = FOG_FN(piece_dimming)(&fade->extinction, width);
    fade->error =
        width * fog_mul_add(FOG_LIT(0.4), FOG_FN(roughness)(&fade->extinction), fade->unseen);
    fade->unseen =
        width * (fade->unseen + FOG_FN(unseen)(&fade->extinction, &fade->dimming.through));
    for (size_t j = 0; beam->has_sun && j < FOG_IMPL_POINTS; j++) {
        fade->sun_through.at[j] = fog_exp(-panel->shadow[c].at[j]);
    }
}

/* Adds ambient light and the sun's to a channel's source. Returns the sunlight that may be unseen.
 */
FOG_INLINE fog_real FOG_FN(light_panel)(FOG_FN(panel) *panel, const FOG_FN(panel_fade) *fade,
                                        const FOG_FN(beam) *beam, const size_t c) {
    for (size_t j = 0; panel->is_carved && j < FOG_IMPL_POINTS; j++) {
        panel->in_volumes[c].at[j] = panel->in_volumes[c].at[j] * fade->kept.at[j];
        panel->in_layers[c].at[j] = panel->in_layers[c].at[j] * fade->kept.at[j];
        panel->sunlit[c].at[j] =
            beam->has_sun ? panel->sunlit[c].at[j] * fade->kept.at[j] : FOG_LIT(0.0);
    }
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        panel->source[c].at[j] = fog_mul_add(panel->in_volumes[c].at[j] + panel->in_layers[c].at[j],
                                             beam->ambient[c], panel->source[c].at[j]);
    }
    if (!beam->has_sun) {
        return FOG_LIT(0.0);
    }
    FOG_FN(samples) amount;
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        const fog_real lit =
            FOG_LIT(beam->plan->sunlight[c]) *
            fog_mul_add(panel->in_volumes[c].at[j], beam->sun_phase, panel->sunlit[c].at[j]);
        panel->source[c].at[j] = fog_mul_add(lit, fade->sun_through.at[j], panel->source[c].at[j]);
        amount.at[j] = lit * fade->dimming.through.at[j];
    }
    return FOG_FN(unseen)(&amount, &fade->sun_through);
}

/* Gives the lamps a channel's curves. Returns how much scattering those may get wrong, beyond what
 * is a small share of the least of it. */
FOG_INLINE fog_real FOG_FN(curve_panel)(FOG_FN(lit_piece) *piece, const FOG_FN(panel) *panel,
                                        const FOG_FN(panel_fade) *fade, const FOG_FN(beam) *beam,
                                        const size_t c) {
    fog_real least = FOG_LARGEST, in_layers = FOG_LIT(0.0);
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        least = fog_min(panel->in_volumes[c].at[j] + panel->in_layers[c].at[j], least);
        in_layers = fog_max(panel->in_layers[c].at[j], in_layers);
    }
    fog_real rough = FOG_FN(roughness)(&panel->in_volumes[c]);
    piece->scattering[c] = panel->in_volumes[c];
    piece->depth[c] = fade->dimming.depth;
    if (panel->is_carved) {
        piece->kept[c] = fade->kept;
        rough = fog_mul_add(in_layers, FOG_FN(roughness)(&fade->kept), rough);
    }
    return FOG_LIT(0.3) *
           fog_max(fog_mul_add(least, FOG_LIT(-beam->plan->tolerance), rough), FOG_LIT(0.0));
}

FOG_KERNEL void FOG_FN(light_panel_by_lamps)(FOG_FN(beam) *beam, FOG_FN(lit_piece) *piece) {
    for (size_t c = 0; c < 3; c++) {
        if (c < beam->channels) {
            piece->depth[c] = FOG_FN(curve_through)(&piece->depth[c]);
        }
        piece->scattering[c] = FOG_FN(curve_through)(&piece->scattering[c]);
        if (piece->is_carved) {
            piece->kept[c] = FOG_FN(curve_through)(&piece->kept[c]);
        }
    }
    FOG_FN(light_piece)(beam, piece);
}

/* Tries one panel from the beam's t toward `cut`, and moves on in the lanes where its errors fit
 * their share of the tolerance: a part in proportion to what it adds, and a small fixed part that
 * lets it get across a kink. */
FOG_KERNEL void FOG_FN(try_panel)(FOG_FN(beam) *beam, const FOG_FN(term) *terms,
                                  const size_t term_count, const fog_real *cut) {
    const fog_impl_scene_plan *plan = beam->plan;
    const fog_real zero = FOG_LIT(0.0), one = FOG_LIT(1.0);
    const fog_real rest = fog_max(*cut - beam->t, zero);
    const fog_mask is_last = fog_less(rest, FOG_LIT(1.1) * beam->stride);
    const fog_real leave = fog_select(is_last, fog_max(*cut, beam->t),
                                      beam->t + fog_min(beam->stride, FOG_LIT(0.5) * rest));
    const fog_real width = leave - beam->t;
    const fog_mask moves = fog_less(zero, width);
    FOG_FN(panel) panel;
    FOG_FN(lit_piece) piece;
    FOG_FN(clear_panel)(&panel, beam, width);
    for (size_t i = 0; i < term_count; i++) {
        FOG_FN(sample_term)(&panel, beam, &terms[i], moves);
    }
    for (size_t i = 0; i < plan->layer_count; i++) {
        FOG_FN(sample_layer)(&panel, &piece.levels[i], beam, i);
    }
    const fog_real brightest = beam->brightest + beam->lamplight;
    FOG_FN(panel_fade) fade;
    fog_real through[3], light[3], strain = zero, thickest = zero;
    for (size_t c = 0; c < 3; c++) {
        if (c < beam->channels) {
            FOG_FN(fade_panel)(&fade, &panel, beam, c, width);
            const fog_real depth = fade.dimming.depth.at[FOG_IMPL_LAST_POINT];
            const fog_real shown = fog_min(beam->through[c] * brightest, one);
            strain = fog_max(
                fog_min(shown * fade.error / fog_mul_add(depth, FOG_LIT(0.25), FOG_LIT(0.125)),
                        FOG_LIT(1e30)),
                strain);
            thickest = fog_max(depth, thickest);
        }
        fog_real error = width * FOG_FN(light_panel)(&panel, &fade, beam, c);
        const FOG_FN(piece_light) out = FOG_FN(piece_in_scatter)(
            &fade.extinction, &panel.source[c], &fade.dimming, width, beam->brightest);
        through[c] = fade.dimming.through.at[FOG_IMPL_LAST_POINT];
        light[c] = out.light;
        error = error + FOG_LIT(0.4) * out.roughness + fade.error * out.color * through[c] +
                fade.unseen * brightest;
        if (plan->lamp_count > 0) {
            error = fog_mul_add(width * beam->lamplight,
                                FOG_FN(curve_panel)(&piece, &panel, &fade, beam, c), error);
        }
        const fog_real allowance = fog_mul_add(FOG_LIT(0.25) * beam->through[c], fog_abs(out.light),
                                               FOG_LIT(0.125) * fog_max(beam->light[c], one));
        strain = fog_max(fog_min(beam->through[c] * error / allowance, FOG_LIT(1e30)), strain);
    }
    strain = strain * FOG_LIT(1.0f / plan->tolerance);
    const fog_mask is_good = fog_and(moves, fog_less_equal(strain, one));
    if (plan->lamp_count > 0 && fog_any(is_good)) {
        piece.span.enter = beam->t;
        piece.span.leave = fog_select(is_good, leave, beam->t);
        piece.opacity = FOG_FN(only_if)(is_good, fog_min(thickest, one));
        piece.has_curves = true;
        piece.has_volumes = panel.has_volumes;
        piece.is_carved = panel.is_carved;
        FOG_FN(light_panel_by_lamps)(beam, &piece);
    }
    for (size_t c = 0; c < 3; c++) {
        FOG_FN(extend)(beam, c, fog_select(is_good, through[c], one),
                       FOG_FN(only_if)(is_good, light[c]));
    }
    const fog_real next = width * FOG_FN(stride_factor)(strain);
    const fog_real within_sight = FOG_LIT(6.0) / panel.positive[0].at[0];
    beam->stride = fog_select(is_good, fog_select(is_last, fog_max(next, beam->stride), next),
                              fog_select(moves, fog_min(within_sight, next), beam->stride));
    FOG_FN(give_up)(beam, fog_and(fog_less(zero, rest), fog_less_equal(width, zero)));
    beam->t = fog_select(is_good, leave, beam->t);
}
