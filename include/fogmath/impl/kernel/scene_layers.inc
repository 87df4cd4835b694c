/* Layers of one material, in closed form. */

/* Their optical depth over a stretch, and to the sun from its ends, before their tint. */
typedef struct {
    fog_real depth, first_shadow, last_shadow;
} FOG_FN(layers_stretch);

FOG_INLINE void FOG_FN(add_stretch)(FOG_FN(layers_stretch) *sum,
                                    const fog_impl_planned_layer *layer, const fog_profile profile,
                                    const FOG_FN(level) first, const FOG_FN(level) last,
                                    const fog_real reach) {
    const fog_real to_sun = FOG_LIT(layer->weight * layer->to_sun);
    sum->depth = fog_mul_add(FOG_LIT(layer->weight) * reach,
                             FOG_FN(mean_factor)(profile, first, last), sum->depth);
    sum->first_shadow =
        fog_mul_add(to_sun, FOG_FN(level_column)(profile, first), sum->first_shadow);
    sum->last_shadow = fog_mul_add(to_sun, FOG_FN(level_column)(profile, last), sum->last_shadow);
}

/* One channel of a stretch: its transmittance, its opacity, and the share of that in the sun. */
typedef struct {
    fog_real through, opacity, sunlit;
} FOG_FN(tinted_stretch);

FOG_INLINE FOG_FN(tinted_stretch)
    FOG_FN(tint_stretch)(const FOG_FN(layers_stretch) sum, const float tint, const bool has_sun) {
    const fog_real depth = FOG_LIT(tint) * sum.depth;
    FOG_FN(tinted_stretch) fog;
    fog.through = FOG_FN(quick_exp)(-depth);
    fog.opacity = FOG_FN(opacity_from)(depth, fog.through);
    fog.sunlit = has_sun ? FOG_FN(sunlit_opacity)(depth, FOG_LIT(tint) * sum.first_shadow,
                                                  FOG_LIT(tint) * sum.last_shadow)
                         : FOG_LIT(0.0);
    return fog;
}

/* Its light, but for the lamps'. `phase` is toward the sun. */
FOG_INLINE fog_real FOG_FN(stretch_light)(const FOG_FN(tinted_stretch) fog,
                                          const fog_impl_scene_plan *plan, const size_t c,
                                          const fog_real ambient, const fog_real phase) {
    const fog_impl_stuff *material = &plan->layers[0].stuff;
    return fog_mul_add(FOG_LIT(material->albedo[c] * plan->sunlight[c]) * phase, fog.sunlit,
                       fog.opacity * fog_mul_add(FOG_LIT(material->albedo[c]), ambient,
                                                 FOG_LIT(material->glow[c])));
}

/* Carries a beam from its t to `leave`, with no knee between. */
FOG_KERNEL void FOG_FN(pass_layers)(FOG_FN(beam) *beam, FOG_FN(lit_piece) *piece,
                                    const fog_real *leave) {
    const fog_impl_scene_plan *plan = beam->plan;

    FOG_FN(layers_stretch) sum = {FOG_LIT(0.0), FOG_LIT(0.0), FOG_LIT(0.0)};
    for (size_t i = 0; i < plan->layer_count; i++) {
        const fog_impl_stuff *stuff = &plan->layers[i].stuff;
        piece->levels[i] = FOG_FN(level_along)(stuff, beam->layers[i], beam->t);
        FOG_FN(add_stretch)(&sum, &plan->layers[i], stuff->profile, piece->levels[i],
                            FOG_FN(level_along)(stuff, beam->layers[i], *leave), *leave - beam->t);
    }
    if (plan->lamp_count > 0) {
        piece->span.enter = beam->t;
        piece->span.leave = *leave;
        piece->opacity = fog_min(sum.depth * FOG_LIT(fog_impl_peak_of(plan->tint)), FOG_LIT(1.0));
        piece->has_curves = piece->is_carved = false;
        FOG_FN(light_piece)(beam, piece);
    }
    FOG_FN(tinted_stretch) fog = FOG_FN(tint_stretch)(sum, plan->tint[0], beam->has_sun);
    FOG_IMPL_UNROLL_4
    for (size_t c = 0; c < 3; c++) {
        if (c > 0 && !plan->is_grey) {
            fog = FOG_FN(tint_stretch)(sum, plan->tint[c], beam->has_sun);
        }
        FOG_FN(extend)(beam, c, fog.through,
                       beam->is_first ? FOG_FN(stretch_light)(fog, plan, c, beam->ambient[c],
                                                              beam->layer_sun_phase[0])
                                      : FOG_LIT(0.0));
    }
}

/* Rays may only dip into a ramp, to a `factor` that is little more than its rounding `slip`. In
 * bright light, that may be all there is to see. */
FOG_INLINE fog_real FOG_FN(foot_doubt)(const fog_impl_scene_plan *plan, const fog_impl_stuff *stuff,
                                       const fog_real rate, const fog_real factor,
                                       const fog_real slip) {
    const float brightest = fog_impl_peak_of(plan->sunlight) * plan->peak_phase + plan->glow +
                            (float)fog_impl_rgb_peak(plan->scene->ambient);
    const fog_real most = factor + slip + FOG_LIT(1e-15);
    const fog_real light =
        FOG_LIT(stuff->thickest * brightest) * most * most / (fog_abs(rate) + FOG_LIT(1e-15));
    return FOG_LIT(2.0) * slip / most * fog_min(light, FOG_LIT(1.0));
}

/* A run that meets nothing else needs no sweep. As one loop it would be bound by latency, so it is
 * taken in stages. Returns false, with nothing done, if a ray is in doubt. */
FOG_KERNEL bool FOG_FN(pass_run_of_layers)(fog_impl_run *run, const fog_impl_scene_plan *plan) {
    enum { VECTORS = FOG_IMPL_SPAN / FOG_LANES };
    const fog_impl_run *given = run;
    const fog_impl_planned_layer *first = plan->layers;
    const size_t vectors = (run->span.count + FOG_LANES - 1) / FOG_LANES;
    const fog_real zero = FOG_LIT(0.0), start = FOG_FN(scene_start)(plan);
    const FOG_FN(layers_stretch) none = {zero, zero, zero};
    FOG_FN(layers_stretch) sums[VECTORS];
    fog_real phases[VECTORS], doubt = zero, thinnest_open = FOG_LARGEST;
    for (size_t j = 0; j < plan->layer_count; j++) {
        const fog_impl_planned_layer layer = plan->layers[j];
        for (size_t v = 0; v < vectors; v++) {
            const FOG_FN(descent) descent = FOG_FN(descent_of)(&layer.stuff, run, v * FOG_LANES);
            const fog_real end = fog_max(FOG_FN(ray_end)(run, v * FOG_LANES), start);
            FOG_FN(layers_stretch) sum = j == 0 ? none : sums[v];
            const FOG_FN(level) from = FOG_FN(level_along)(&layer.stuff, descent, start);
            const FOG_FN(level) to = FOG_FN(level_along)(&layer.stuff, descent, end);
            FOG_FN(add_stretch)(&sum, &layer, layer.stuff.profile, from, to, end - start);
            sums[v] = sum;
            const fog_real slip = FOG_FN(profile_doubt)(&layer.stuff, descent, end);
            doubt = fog_max(slip, doubt);
            if (layer.stuff.profile == FOG_PROFILE_RAMP) {
                doubt = fog_max(FOG_FN(foot_doubt)(plan, &layer.stuff, descent.rate,
                                                   fog_max(from.factor, to.factor), slip),
                                doubt);
            }
            const fog_mask is_open =
                fog_and(FOG_FN(hardly_thins)(descent), fog_less_equal(FOG_LIT(FOG_IMPL_FAR), end));
            thinnest_open = fog_min(fog_select(is_open, sum.depth, FOG_LARGEST), thinnest_open);
        }
    }
    if (fog_any(fog_or(fog_less(FOG_LIT(0.5f * plan->tolerance), doubt),
                       fog_less(thinnest_open * FOG_LIT(first->stuff.thinnest),
                                FOG_LIT(50.0f * first->weight))))) {
        return false;
    }
    for (size_t v = 0; v < vectors; v++) {
        phases[v] =
            plan->has_sun
                ? FOG_FN(sun_phase)(plan, FOG_FN(load_triple)(given->direction, v * FOG_LANES),
                                    first->phase, first->anisotropy)
                : zero;
    }
    FOG_FN(tinted_stretch) fogs[VECTORS];
    for (size_t c = 0; c < 3; c++) {
        for (size_t v = 0; (c == 0 || !plan->is_grey) && v < vectors; v++) {
            fogs[v] = FOG_FN(tint_stretch)(sums[v], plan->tint[c], plan->has_sun);
        }
        for (size_t v = 0; v < vectors; v++) {
            const size_t i = v * FOG_LANES;
            const fog_real ambient = FOG_FN(load)(run->ambient[c] + i, FOG_LANES);
            FOG_FN(store)(run->span.through[c] + i, fogs[v].through, FOG_LANES);
            FOG_FN(store)(run->span.light[c] + i,
                          FOG_FN(stretch_light)(fogs[v], plan, c, ambient, phases[v]), FOG_LANES);
        }
    }
    return true;
}
