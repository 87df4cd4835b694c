/* The lamps' light over one piece of a ray. Each lamp is integrated by itself, in panels of its
 * own, so that their cost is linear in their number. */

/* The fog that they light. Without curves it is the layers alone, all of one material. With them it
 * is anything, and they give it over shares of the piece. */
typedef struct {
    FOG_FN(span) span;
    fog_real opacity;                              /* in the thickest channel */
    FOG_FN(level) levels[FOG_IMPL_PLANNED_LAYERS]; /* at its start */
    bool has_curves, has_volumes, is_carved;
    FOG_FN(samples) depth[3];      /* from its start */
    FOG_FN(samples) scattering[3]; /* of the volumes */
    FOG_FN(samples) kept[3];       /* the share of the layers' scattering that carving leaves */
} FOG_FN(lit_piece);

/* One try at a panel of one lamp: the light is amount * exp(-depth). */
typedef struct {
    FOG_FN(samples) t, lamp_distance, weight, ahead, behind;
    FOG_FN(samples) amount[3], depth[3];
    fog_real last_w, last_depth; /* the second is to the eye, in the thinnest channel */
} FOG_FN(lamp_panel);

FOG_INLINE FOG_FN(triple)
    FOG_FN(from_lamp)(const FOG_FN(beam) *beam, const FOG_FN(flyby) *flyby, const fog_real t) {
    const FOG_FN(path) path = {{-flyby->side.x, -flyby->side.y, -flyby->side.z},
                               beam->ray.direction};
    return FOG_FN(path_at)(path, t - flyby->closest + FOG_LIT(1e-15));
}

FOG_INLINE fog_real FOG_FN(spot_at)(const FOG_FN(beam) *beam, const fog_impl_planned_lamp *lamp,
                                    const FOG_FN(flyby) *flyby, const fog_real t) {
    return FOG_FN(spot_factor)(FOG_FN(from_lamp)(beam, flyby, t), FOG_FN(triple_of)(lamp->axis),
                               FOG_LIT(lamp->inner_versine), FOG_LIT(lamp->versine));
}

/* Starts a panel's sums with what the piece's curves give. */
FOG_INLINE void FOG_FN(light_curves)(FOG_FN(lamp_panel) *panel, const FOG_FN(beam) *beam,
                                     const FOG_FN(lit_piece) *piece, FOG_FN(samples) *share) {
    const fog_real pace = FOG_LIT(1.0) / (piece->span.leave - piece->span.enter);
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        share->at[j] = fog_saturate((panel->t.at[j] - piece->span.enter) * pace);
    }
    for (size_t c = 0; c < beam->channels; c++) {
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            panel->depth[c].at[j] = FOG_FN(curve_at)(&piece->depth[c], share->at[j]);
        }
    }
    for (size_t j = 0; piece->has_volumes && j < FOG_IMPL_POINTS; j++) {
        const fog_real turned =
            panel->weight.at[j] * FOG_FN(phase_of_turns)(FOG_PHASE_HENYEY_GREENSTEIN,
                                                         beam->plan->scene->anisotropy,
                                                         panel->ahead.at[j], panel->behind.at[j]);
        FOG_IMPL_UNROLL_4
        for (size_t c = 0; c < 3; c++) {
            panel->amount[c].at[j] = turned * FOG_FN(curve_at)(&piece->scattering[c], share->at[j]);
        }
    }
}

/* A layer's factor at each node, and its integral over the paths that dim the lamp. */
FOG_INLINE void FOG_FN(cross_layer)(FOG_FN(samples) *factor, FOG_FN(samples) *path,
                                    fog_real *to_eye, const FOG_FN(lamp_panel) *panel,
                                    const FOG_FN(descent) descent, const FOG_FN(level) *ends,
                                    const fog_real *counts, const fog_real enter,
                                    const fog_profile profile) {
    FOG_FN(level) levels[FOG_IMPL_POINTS];
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        levels[j] =
            FOG_FN(level_at)(profile, fog_mul_add(-descent.rate, panel->t.at[j], descent.start));
    }
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        factor->at[j] = levels[j].factor;
        *to_eye =
            counts[0] * (panel->t.at[j] - enter) * FOG_FN(mean_factor)(profile, ends[0], levels[j]);
        path->at[j] = fog_mul_add(counts[1] * panel->lamp_distance.at[j],
                                  FOG_FN(mean_factor)(profile, ends[1], levels[j]), *to_eye);
    }
}

/* Adds one layer to a panel's sums. Without curves, albedo is left for later. */
FOG_INLINE void FOG_FN(light_layer)(FOG_FN(lamp_panel) *panel, const FOG_FN(beam) *beam,
                                    const FOG_FN(lit_piece) *piece, const FOG_FN(samples) *share,
                                    const fog_impl_planned_lamp *lamp, const size_t i) {
    const fog_impl_planned_layer *layer = &beam->plan->layers[i];
    const fog_impl_stuff *stuff = &layer->stuff;
    const fog_real counts[2] = {FOG_LIT(!piece->has_curves), FOG_LIT(beam->plan->scene->shadows)};
    const FOG_FN(level) ends[2] = {piece->levels[i],
                                   {FOG_LIT(lamp->x[i]), FOG_LIT(lamp->factor[i])}};
    FOG_FN(samples) factor, path;
    fog_real to_eye = FOG_LIT(0.0);
    if (stuff->falloff == 0.0f) {
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            factor.at[j] = FOG_LIT(1.0);
            to_eye = counts[0] * (panel->t.at[j] - piece->span.enter);
            path.at[j] = fog_mul_add(counts[1], panel->lamp_distance.at[j], to_eye);
        }
    } else if (stuff->profile == FOG_PROFILE_EXPONENTIAL) {
        FOG_FN(cross_layer)(&factor, &path, &to_eye, panel, beam->layers[i], ends, counts,
                            piece->span.enter, FOG_PROFILE_EXPONENTIAL);
    } else {
        FOG_FN(cross_layer)(&factor, &path, &to_eye, panel, beam->layers[i], ends, counts,
                            piece->span.enter, stuff->profile);
    }
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        factor.at[j] = factor.at[j] * panel->weight.at[j] *
                       FOG_FN(phase_of_turns)(layer->phase, layer->anisotropy, panel->ahead.at[j],
                                              panel->behind.at[j]);
    }
    float thinnest = stuff->extinction[0];
    for (size_t c = 0; c < beam->channels; c++) {
        const fog_real extinction = FOG_LIT(stuff->density * stuff->extinction[c]);
        thinnest = stuff->extinction[c] < thinnest ? stuff->extinction[c] : thinnest;
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            panel->depth[c].at[j] = fog_mul_add(extinction, path.at[j], panel->depth[c].at[j]);
        }
    }
    panel->last_depth = fog_mul_add(FOG_LIT(stuff->density * thinnest), to_eye, panel->last_depth);
    for (size_t c = 0; c < (piece->has_curves ? 3 : beam->channels); c++) {
        const fog_real scattering = FOG_LIT(stuff->density * stuff->extinction[c] *
                                            (piece->has_curves ? stuff->albedo[c] : 1.0f));
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            const fog_real kept = piece->is_carved
                                      ? scattering * FOG_FN(curve_at)(&piece->kept[c], share->at[j])
                                      : scattering;
            panel->amount[c].at[j] = fog_mul_add(kept, factor.at[j], panel->amount[c].at[j]);
        }
    }
}

/* Where a lamp's integral has got to. `left` is the u of one panel to its end. */
typedef struct {
    const fog_impl_planned_lamp *lamp;
    FOG_FN(flyby) flyby;
    fog_real t, w, left;
    fog_mask is_full;  /* of a spot: within its inner cone */
    fog_real scale[3]; /* from the panels' sums to light at the eye */
    fog_real floor;    /* an error that does not matter */
    fog_real light[3];
} FOG_FN(lamp_walk);

FOG_INLINE void FOG_FN(sample_lamp)(FOG_FN(lamp_panel) *panel, const FOG_FN(beam) *beam,
                                    const FOG_FN(lit_piece) *piece, const FOG_FN(lamp_walk) *walk,
                                    const fog_real u) {
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        const FOG_FN(lamp_node) node =
            FOG_FN(lamp_node_at)(walk->flyby.miss, walk->w, u * FOG_LIT(fog_impl_lobatto_nodes[j]));
        panel->t.at[j] = walk->t + node.advance;
        panel->lamp_distance.at[j] = node.lamp_distance;
        panel->weight.at[j] = u * node.weight;
        panel->ahead.at[j] = node.ahead;
        panel->behind.at[j] = node.behind;
        panel->last_w = node.w;
        FOG_IMPL_UNROLL_4
        for (size_t c = 0; c < 3; c++) {
            panel->amount[c].at[j] = panel->depth[c].at[j] = FOG_LIT(0.0);
        }
    }
    if (walk->lamp->is_spot && walk->lamp->inner_versine < walk->lamp->versine) {
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            const fog_real factor = FOG_FN(spot_at)(beam, walk->lamp, &walk->flyby, panel->t.at[j]);
            panel->weight.at[j] =
                panel->weight.at[j] * fog_select(walk->is_full, FOG_LIT(1.0), factor);
        }
    }
    FOG_FN(samples) share;
    if (piece->has_curves) {
        FOG_FN(light_curves)(panel, beam, piece, &share);
    }
    panel->last_depth = FOG_LIT(0.0);
    for (size_t i = 0; i < beam->plan->layer_count; i++) {
        FOG_FN(light_layer)(panel, beam, piece, &share, walk->lamp, i);
    }
}

/* Each channel's sum over a panel. Returns the worst ratio of an error to its allowance.
 *
 * This light is analytic, so its coefficients go on falling as they began: with a roughness of r
 * times the sum, the rule's error is nearer to r^2 than to r. It is taken to be r^(3/2) / 5. */
FOG_INLINE fog_real FOG_FN(sum_lamp)(fog_real *sums, const FOG_FN(lamp_panel) *panel,
                                     const FOG_FN(beam) *beam, const size_t colors,
                                     const FOG_FN(lamp_walk) *walk) {
    const fog_real allowance = FOG_LIT(0.4f * beam->plan->tolerance);
    fog_real strain = FOG_LIT(0.0);
    FOG_FN(samples) through, seen;
    for (size_t c = 0; c < colors; c++) {
        for (size_t j = 0; c < beam->channels && j < FOG_IMPL_POINTS; j++) {
            through.at[j] = fog_exp(-panel->depth[c].at[j]);
        }
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            seen.at[j] = panel->amount[c].at[j] * through.at[j];
        }
        sums[c] = FOG_FN(integral_to)(&seen, FOG_IMPL_LAST_POINT);
        const fog_real size = fog_abs(sums[c]) + FOG_LIT(1e-36);
        const fog_real rough = FOG_FN(roughness)(&seen);
        const fog_real error =
            FOG_LIT(0.2) * rough * fog_sqrt(fog_min(rough / size, FOG_LIT(4.0))) +
            FOG_FN(unseen)(&panel->amount[c], &through);
        const fog_real scale = colors == 1 ? FOG_FN(peak)(walk->scale) : walk->scale[c];
        const fog_real ratio = scale * error / fog_mul_add(scale * size, allowance, walk->floor);
        strain = fog_max(fog_min(ratio, FOG_LIT(1e30)), strain);
    }
    for (size_t c = colors; c < 3; c++) {
        sums[c] = sums[0];
    }
    return strain;
}

/* Integrates a lamp over a part of a piece, where that is not empty. */
FOG_KERNEL void FOG_FN(walk_lamp)(FOG_FN(lamp_walk) *walk, FOG_FN(beam) *beam,
                                  const FOG_FN(lit_piece) *piece, const FOG_FN(span) *part) {
    const fog_impl_scene_plan *plan = beam->plan;
    const fog_real zero = FOG_LIT(0.0), one = FOG_LIT(1.0);
    const fog_real most = FOG_FN(peak)(walk->scale) * FOG_LIT(plan->peak_phase) * piece->opacity;
    fog_real stride = FOG_LIT(plan->lamp_stride);
    walk->t = part->enter;
    walk->w = FOG_FN(flyby_w)(walk->flyby, part->enter);
    walk->left = FOG_FN(only_if)(fog_less(part->enter, part->leave),
                                 FOG_FN(flyby_stride)(walk->flyby, part->enter, part->leave));
    for (size_t tries = 0; fog_any(fog_less(zero, walk->left)); tries++) {
        if (tries == 200) {
            FOG_FN(doubt)(beam, fog_less(zero, walk->left), one);
            return;
        }
        /* The last two panels share what is left. */
        const fog_real u = fog_select(fog_less(walk->left, FOG_LIT(1.1) * stride), walk->left,
                                      fog_min(FOG_FN(half_growth)(walk->left), stride));
        FOG_FN(lamp_panel) panel;
        fog_real sums[3];
        FOG_FN(sample_lamp)(&panel, beam, piece, walk, u);
        const fog_real strain =
            FOG_FN(sum_lamp)(sums, &panel, beam, piece->has_curves ? 3 : beam->channels, walk);
        const fog_mask is_good = fog_and(fog_less_equal(strain, one), fog_less(zero, u));
        for (size_t c = 0; c < 3; c++) {
            walk->light[c] = walk->light[c] + FOG_FN(only_if)(is_good, walk->scale[c] * sums[c]);
        }
        /* Past the lamp, the rest is dimmer than a white wall here would be. */
        const fog_real reach =
            fog_select(fog_less(one, panel.last_w), panel.lamp_distance.at[FOG_IMPL_LAST_POINT],
                       walk->flyby.miss);
        const fog_mask is_spent =
            fog_less(most * fog_exp(-panel.last_depth), walk->floor * reach * reach);
        walk->t = fog_select(is_good, panel.t.at[FOG_IMPL_LAST_POINT], walk->t);
        walk->w = fog_select(is_good, panel.last_w, walk->w);
        walk->left = fog_select(is_good, fog_select(is_spent, zero, (walk->left - u) / (one + u)),
                                walk->left);
        stride = fog_min(
            u * fog_max(fog_sqrt(FOG_FN(stride_factor)(strain) * FOG_LIT(0.8)), FOG_LIT(0.25)),
            FOG_LIT(1.5f * plan->lamp_stride));
    }
}

/* How much light rounding could add or remove by moving a spot's cone. The ray sweeps an angle of
 * 2 sqrt(sine^2 - aside^2) within it, which is touchy where the ray grazes. */
FOG_INLINE fog_real FOG_FN(spot_doubt)(const FOG_FN(lamp_walk) *walk, const FOG_FN(beam) *beam,
                                       const FOG_FN(lit_piece) *piece) {
    const FOG_FN(triple) s = walk->flyby.side, d = beam->ray.direction;
    const FOG_FN(triple) normal = {s.y * d.z - s.z * d.y, s.z * d.x - s.x * d.z,
                                   s.x * d.y - s.y * d.x};
    const fog_real gap = fog_sqrt(FOG_FN(triple_dot)(s, s)) + FOG_LIT(1e-30);
    const fog_real aside = FOG_FN(triple_dot)(normal, FOG_FN(triple_of)(walk->lamp->axis)) / gap;
    const fog_real sine2 = FOG_LIT(walk->lamp->versine * (2.0f - walk->lamp->versine));
    const fog_real blur = FOG_LIT(2.0 * FOG_IMPL_SLIP) *
                          (FOG_LIT(1.0) + fog_abs(walk->flyby.closest) / gap) * fog_sqrt(sine2);
    const fog_real room = sine2 - aside * aside;
    const fog_real light = fog_min(FOG_FN(peak)(walk->light), FOG_LIT(1.0));
    const fog_real most = FOG_FN(peak)(walk->scale) * FOG_LIT(beam->plan->peak_phase) *
                          piece->opacity / (walk->flyby.miss * walk->flyby.miss);
    const fog_real softness = FOG_LIT(walk->lamp->versine - walk->lamp->inner_versine);
    return fog_select(fog_less(fog_abs(room), blur),
                      FOG_FN(only_if)(fog_less(softness, FOG_LIT(1e3) * blur), most),
                      FOG_LIT(0.5) * light * blur / fog_abs(room));
}

/* A spot is smooth between its cones. */
FOG_KERNEL void FOG_FN(walk_spot)(FOG_FN(lamp_walk) *walk, FOG_FN(beam) *beam,
                                  const FOG_FN(lit_piece) *piece, const FOG_FN(span) *whole) {
    const fog_impl_planned_lamp *lamp = walk->lamp;
    const FOG_FN(flyby) *flyby = &walk->flyby;
    const FOG_FN(triple) side = {-flyby->side.x, -flyby->side.y, -flyby->side.z};
    FOG_FN(span) cones[2];
    for (size_t i = 0; i < 2; i++) {
        const FOG_FN(span) past =
            FOG_FN(spot_crossings)(side, beam->ray.direction, FOG_FN(triple_of)(lamp->axis),
                                   FOG_LIT(i == 0 ? lamp->versine : lamp->inner_versine));
        cones[i].enter = past.enter + flyby->closest;
        cones[i].leave = past.leave + flyby->closest;
    }
    FOG_FN(span) part = {whole->enter, whole->enter};
    for (; fog_any(fog_less(part.leave, whole->leave)); part.enter = part.leave) {
        part.leave = whole->leave;
        for (size_t i = 0; i < 2; i++) {
            part.leave = FOG_FN(sooner)(FOG_FN(sooner)(part.leave, cones[i].enter, part.enter),
                                        cones[i].leave, part.enter);
        }
        const fog_real factor =
            FOG_FN(spot_at)(beam, lamp, flyby, FOG_LIT(0.5) * (part.enter + part.leave));
        const FOG_FN(span) lit = {
            part.enter, fog_select(fog_less(FOG_LIT(0.0), factor), part.leave, part.enter)};
        walk->is_full = fog_less_equal(FOG_LIT(1.0), factor);
        FOG_FN(walk_lamp)(walk, beam, piece, &lit);
    }
    FOG_FN(doubt)(beam, fog_less(whole->enter, whole->leave),
                  FOG_FN(spot_doubt)(walk, beam, piece));
}

/* Adds the lamps' light over a piece, to a beam that stands at its start. */
FOG_KERNEL void FOG_FN(light_piece)(FOG_FN(beam) *beam, const FOG_FN(lit_piece) *piece) {
    const fog_impl_scene_plan *plan = beam->plan;
    const fog_real least_light = fog_min(beam->light[0], fog_min(beam->light[1], beam->light[2]));
    FOG_FN(lamp_walk) walk;
    walk.floor = fog_max(least_light, FOG_LIT(1.0)) *
                 FOG_LIT(plan->tolerance / (8.0f * (float)plan->all_lamps));
    for (size_t i = 0; i < plan->lamp_count; i++) {
        walk.lamp = &plan->lamps[i];
        walk.flyby = FOG_FN(flyby_of)(FOG_FN(way_to)(beam, walk.lamp->position),
                                      beam->ray.direction, FOG_LIT(walk.lamp->radius));
        for (size_t c = 0; c < 3; c++) {
            const float albedo = piece->has_curves ? 1.0f : plan->layers[0].stuff.albedo[c];
            walk.scale[c] = beam->through[c] * FOG_LIT(walk.lamp->intensity[c] * albedo);
            walk.light[c] = FOG_LIT(0.0);
        }
        const fog_real nearest = FOG_FN(flyby_distance)(
            walk.flyby, fog_clamp(walk.flyby.closest, piece->span.enter, piece->span.leave));
        const fog_real most = FOG_FN(peak)(walk.scale) * FOG_LIT(plan->peak_phase) * piece->opacity;
        const fog_mask matters = fog_less(FOG_LIT(0.125) * walk.floor * nearest * nearest, most);
        const FOG_FN(span) part = {piece->span.enter,
                                   fog_select(matters, piece->span.leave, piece->span.enter)};
        const fog_real doubt =
            fog_mul_add(FOG_LIT(2.0 * FOG_IMPL_SLIP), fog_abs(walk.flyby.closest), FOG_LIT(1e-9)) /
            nearest;
        if (walk.lamp->is_spot) {
            FOG_FN(walk_spot)(&walk, beam, piece, &part);
        } else {
            FOG_FN(walk_lamp)(&walk, beam, piece, &part);
        }
        FOG_FN(doubt)(beam, matters, doubt * fog_min(FOG_FN(peak)(walk.light), FOG_LIT(1.0)));
        for (size_t c = 0; c < 3; c++) {
            beam->light[c] = beam->light[c] + walk.light[c];
        }
    }
}
