/* The lamps' light over one piece of a ray. Each lamp is integrated by itself, in panels of its
 * own, so that their cost is linear in their number. */

/* The fog that they light. Without curves it is the layers alone, all of one material. With them it
 * is anything, and they give it over shares of the piece. */
typedef struct {
    FOG_FN(span) span;
    fog_real opacity;                              /* in the thickest channel */
    FOG_FN(level) levels[FOG_IMPL_PLANNED_LAYERS]; /* at its start */
    FOG_FN(samples) depth[3];                      /* from its start */
    FOG_FN(samples) scattering[3];                 /* of the volumes */
    FOG_FN(samples) kept[3]; /* the share of the layers' scattering that carving leaves */
    bool has_curves, is_carved;
} FOG_FN(lit_piece);

/* Where a lamp's integral has got to: `along` from the piece's start. */
typedef struct {
    FOG_FN(flyby) flyby;
    fog_real along, w;
    fog_real scale[3]; /* from the panels' sums to light at the eye */
    fog_real most;     /* the light of a white wall at a unit's distance from the lamp */
    fog_real floor;    /* its share of the error that does not matter */
    fog_real light[3];
    fog_mask is_full; /* of a spot: within its inner cone */
    const fog_impl_planned_lamp *lamp;
    uint32_t casting; /* a bit for each volume that shades it */
} FOG_FN(lamp_walk);

/* Within a spot's radius its factor turns faster than its panels expect, about the closest point.
 */
FOG_INLINE fog_mask FOG_FN(is_in_bulb)(const FOG_FN(lamp_walk) *walk) {
    const float radius = walk->lamp->is_spot ? walk->lamp->radius : 0.0f;
    return fog_less(FOG_FN(triple_dot)(walk->flyby.side, walk->flyby.side),
                    FOG_LIT(radius * radius));
}

/* An error that does not matter: the lamp's share of the whole, and a little of its own light. */
FOG_INLINE fog_real FOG_FN(lamp_floor)(const FOG_FN(lamp_walk) *walk, const FOG_FN(beam) *beam) {
    const fog_real own = fog_min(walk->light[0], fog_min(walk->light[1], walk->light[2]));
    return fog_mul_add(own, FOG_LIT(0.125f * beam->plan->tolerance), walk->floor);
}

/* One try at a panel of one lamp: the light is amount * exp(-depth). */
typedef struct {
    FOG_FN(samples) along, lamp_distance, weight, ahead, behind;
    FOG_FN(samples) share; /* of the piece */
    FOG_FN(samples) amount[3], depth[3];
    FOG_FN(shade) shade;
    fog_real last_w, last_depth; /* the second is to the eye, in the thinnest channel */
} FOG_FN(lamp_panel);

FOG_INLINE fog_real FOG_FN(spot_at)(const FOG_FN(beam) *beam, const FOG_FN(lamp_walk) *walk,
                                    const fog_real past) {
    const FOG_FN(triple) side = walk->flyby.side;
    const FOG_FN(path) path = {{-side.x, -side.y, -side.z}, beam->ray.direction};
    return FOG_FN(spot_factor)(FOG_FN(path_at)(path, past + FOG_LIT(1e-15)),
                               FOG_FN(triple_of)(walk->lamp->axis),
                               FOG_LIT(walk->lamp->inner_versine), FOG_LIT(walk->lamp->versine));
}

/* The nodes' weights times a phase function. */
FOG_KERNEL void FOG_FN(turn_light)(FOG_FN(samples) *turned, const FOG_FN(lamp_panel) *panel,
                                   const fog_phase phase, const float anisotropy) {
    for (size_t j = 0; phase == FOG_PHASE_RAYLEIGH && j < FOG_IMPL_POINTS; j++) {
        turned->at[j] = panel->weight.at[j] * FOG_FN(rayleigh)(FOG_LIT(1.0) - panel->ahead.at[j]);
    }
    if (phase != FOG_PHASE_RAYLEIGH) {
        const FOG_FN(samples) *turn = anisotropy < 0.0f ? &panel->behind : &panel->ahead;
        FOG_IMPL_UNROLL_8
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            turned->at[j] =
                panel->weight.at[j] * FOG_FN(phase_lobe)(FOG_LIT(anisotropy), turn->at[j]);
        }
    }
}

FOG_KERNEL void FOG_FN(read_curve)(FOG_FN(samples) *values, const FOG_FN(samples) *curve,
                                   const FOG_FN(samples) *share) {
    FOG_FN(samples) terms;
    FOG_FN(copy)(&terms, curve);
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        values->at[j] = FOG_FN(curve_at)(&terms, share->at[j]);
    }
}

/* Starts a panel's sums with what the piece's curves give. */
FOG_INLINE void FOG_FN(light_curves)(FOG_FN(lamp_panel) *panel, const FOG_FN(beam) *beam,
                                     const FOG_FN(lit_piece) *piece,
                                     const FOG_FN(samples) *turned) {
    const fog_real pace =
        FOG_LIT(1.0) / fog_max(piece->span.leave - piece->span.enter, FOG_LIT(1e-30));
    FOG_FN(add_scaled)(&panel->share, &beam->none, pace, &panel->along);
    for (size_t c = 0; c < 3; c++) {
        if (c < beam->channels) {
            FOG_FN(read_curve)(&panel->depth[c], &piece->depth[c], &panel->share);
        }
        FOG_FN(read_curve)(&panel->amount[c], &piece->scattering[c], &panel->share);
        FOG_FN(multiply)(&panel->amount[c], &panel->amount[c], turned);
    }
}

/* Adds the integral of a profile's factor over straight paths, from one level to each node's. */
FOG_KERNEL void FOG_FN(add_paths)(FOG_FN(samples) *sum, const FOG_FN(samples) *base,
                                  const FOG_FN(samples) *lengths, const fog_impl_stuff *stuff,
                                  const FOG_FN(level) *start, const FOG_FN(samples) *x,
                                  const FOG_FN(samples) *factor) {
    const FOG_FN(level) first = *start;
    if (stuff->falloff == 0.0f) {
        FOG_FN(add_scaled)(sum, base, FOG_LIT(1.0), lengths);
    } else if (stuff->profile == FOG_PROFILE_EXPONENTIAL) {
        FOG_IMPL_UNROLL_8
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            const FOG_FN(level) level = {x->at[j], factor->at[j]};
            sum->at[j] = fog_mul_add(lengths->at[j],
                                     FOG_FN(mean_factor)(FOG_PROFILE_EXPONENTIAL, first, level),
                                     base->at[j]);
        }
    } else {
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            const FOG_FN(level) level = {x->at[j], factor->at[j]};
            sum->at[j] = fog_mul_add(
                lengths->at[j], FOG_FN(mean_factor)(stuff->profile, first, level), base->at[j]);
        }
    }
}

/* Adds one layer to a panel's sums. Without curves, its albedo is left for later. */
FOG_INLINE void FOG_FN(light_layer)(FOG_FN(lamp_panel) *panel, const FOG_FN(beam) *beam,
                                    const FOG_FN(lit_piece) *piece,
                                    const fog_impl_planned_lamp *lamp, const size_t i,
                                    const FOG_FN(samples) *turned) {
    const fog_impl_stuff *stuff = &beam->plan->layers[i].stuff;
    const FOG_FN(descent) descent = {piece->levels[i].x, beam->layers[i].rate};
    const FOG_FN(level) at_lamp = {FOG_LIT(lamp->x[i]), FOG_LIT(lamp->factor[i])};
    const bool starts = i == 0 && !piece->has_curves;
    FOG_FN(samples) x, factor, path;
    if (stuff->falloff != 0.0f) {
        FOG_FN(set_all)(&x, descent.start);
        FOG_FN(add_scaled)(&x, &x, -descent.rate, &panel->along);
        FOG_FN(sample_profile)(&factor, stuff, &descent, &panel->along);
    }
    const FOG_FN(samples) *dimmed = &beam->none;
    if (!piece->has_curves) {
        FOG_FN(add_paths)(&path, dimmed, &panel->along, stuff, &piece->levels[i], &x, &factor);
        dimmed = &path;
        panel->last_depth =
            fog_mul_add(FOG_LIT(stuff->thinnest), path.at[FOG_IMPL_LAST_POINT], panel->last_depth);
    }
    if (beam->plan->scene->shadows) {
        FOG_FN(add_paths)(&path, dimmed, &panel->lamp_distance, stuff, &at_lamp, &x, &factor);
        dimmed = &path;
    }
    for (size_t c = 0; c < beam->channels; c++) {
        FOG_FN(add_scaled)(&panel->depth[c], starts ? &beam->none : &panel->depth[c],
                           FOG_LIT(stuff->extinction[c]), dimmed);
    }
    if (stuff->falloff != 0.0f) {
        FOG_FN(multiply)(&factor, &factor, turned);
        turned = &factor;
    }
    for (size_t c = 0; c < (piece->has_curves ? 3 : beam->channels); c++) {
        if (piece->is_carved) {
            FOG_FN(read_curve)(&path, &piece->kept[c], &panel->share);
            FOG_FN(multiply)(&path, &path, turned);
        }
        FOG_FN(add_scaled)(&panel->amount[c], starts ? &beam->none : &panel->amount[c],
                           FOG_LIT(piece->has_curves ? stuff->scattering[c] : stuff->extinction[c]),
                           piece->is_carved ? &path : turned);
    }
}

FOG_INLINE void FOG_FN(sample_lamp)(FOG_FN(lamp_panel) *panel, const FOG_FN(beam) *beam,
                                    const FOG_FN(lit_piece) *piece, const FOG_FN(lamp_walk) *walk,
                                    const fog_real u) {
    const fog_impl_scene_plan *plan = beam->plan;
    const fog_real miss = walk->flyby.miss, first = walk->w, along = walk->along;
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        const FOG_FN(lamp_node) node =
            FOG_FN(lamp_node_at)(miss, first, u * FOG_LIT(fog_impl_lobatto_nodes[j]));
        panel->along.at[j] = along + node.advance;
        panel->lamp_distance.at[j] = node.lamp_distance;
        panel->weight.at[j] = u * node.weight;
        panel->ahead.at[j] = node.ahead;
        panel->behind.at[j] = node.behind;
        panel->last_w = node.w;
    }
    if (walk->lamp->is_spot && walk->lamp->inner_versine < walk->lamp->versine) {
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            const fog_real factor = FOG_FN(spot_at)(
                beam, walk, piece->span.enter - walk->flyby.closest + panel->along.at[j]);
            panel->weight.at[j] =
                panel->weight.at[j] * fog_select(walk->is_full, FOG_LIT(1.0), factor);
        }
    }
    FOG_FN(samples) turned, own;
    FOG_FN(turn_light)(&turned, panel, FOG_PHASE_HENYEY_GREENSTEIN, plan->scene->anisotropy);
    if (piece->has_curves) {
        FOG_FN(light_curves)(panel, beam, piece, &turned);
    }
    panel->last_depth = FOG_LIT(0.0);
    for (size_t i = 0; i < plan->layer_count; i++) {
        const fog_impl_planned_layer *layer = &plan->layers[i];
        if (layer->has_own_phase) {
            FOG_FN(turn_light)(&own, panel, layer->phase, layer->anisotropy);
        }
        FOG_FN(light_layer)(panel, beam, piece, walk->lamp, i,
                            layer->has_own_phase ? &own : &turned);
    }
}

FOG_KERNEL void FOG_FN(shade_lamp)(FOG_FN(lamp_panel) *panel, const FOG_FN(beam) *beam,
                                   const FOG_FN(lit_piece) *piece, const FOG_FN(lamp_walk) *walk) {
    const FOG_FN(source) source = {walk->lamp->position, true};
    FOG_FN(samples) t;
    FOG_FN(set_all)(&t, piece->span.enter);
    FOG_FN(add_scaled)(&t, &t, FOG_LIT(1.0), &panel->along);
    FOG_FN(sample_shadows)(&panel->shade, beam, source, walk->casting, &t, &panel->lamp_distance);
    for (size_t c = 0; c < beam->channels; c++) {
        FOG_FN(add_scaled)(&panel->depth[c], &panel->depth[c], FOG_LIT(1.0),
                           &panel->shade.depth[c]);
    }
}

/* Each channel's sum over a panel. Returns the worst ratio of an error to its allowance.
 *
 * This light is analytic, so its coefficients go on falling as they began: with a roughness of r
 * times the sum, the rule's error is nearer to r^2 than to r. It is taken to be r^(3/2) / 12,
 * unless a layer is so steep that it could be a small spike beside another's light. In a shadow,
 * a bulb or the soft edge of a spot it is not so smooth. */
FOG_INLINE fog_real FOG_FN(sum_lamp)(fog_real *sums, const FOG_FN(lamp_panel) *panel,
                                     const FOG_FN(beam) *beam, const size_t colors,
                                     const FOG_FN(lamp_walk) *walk) {
    const fog_real allowance = FOG_LIT(0.4f * beam->plan->tolerance);
    const fog_real slack =
        fog_max(FOG_LIT(beam->plan->crowd) * walk->floor, FOG_FN(lamp_floor)(walk, beam));
    const fog_real reach = panel->along.at[FOG_IMPL_LAST_POINT] - walk->along;
    const fog_real steep = FOG_FN(only_if)(fog_less(FOG_LIT(10.0), reach * beam->steepest),
                                           FOG_LIT(beam->plan->layer_count > 1));
    fog_real least = walk->casting != 0 ? FOG_LIT(16.0) : steep;
    if (walk->lamp->is_spot) {
        least = fog_select(FOG_FN(is_in_bulb)(walk), FOG_LIT(16.0),
                           fog_select(walk->is_full, least, FOG_LIT(16.0)));
    }
    fog_real strain = FOG_LIT(0.0);
    FOG_FN(samples) through;
    FOG_FN(set_all)(&through, FOG_LIT(0.0));
    for (size_t c = 0; c < colors; c++) {
        if (c < beam->channels) {
            FOG_FN(transmit)(&through, &panel->depth[c]);
        }
        const FOG_FN(moments) seen = FOG_FN(product_moments)(&panel->amount[c], &through);
        const fog_real size = fog_abs(seen.sum) + FOG_LIT(1e-30);
        const fog_real rough = FOG_FN(moments_roughness)(seen);
        const fog_real error =
            FOG_LIT(1.0 / 12.0) * rough * fog_sqrt(fog_clamp(rough / size, least, FOG_LIT(16.0))) +
            FOG_FN(unseen)(&panel->amount[c], &through);
        const fog_real scale = colors == 1 ? FOG_FN(peak)(walk->scale) : walk->scale[c];
        strain = FOG_FN(worse)(scale * error / fog_mul_add(scale * size, allowance, slack), strain);
        sums[c] = sums[2] = seen.sum;
    }
    sums[1] = colors == 1 ? sums[0] : sums[1];
    return strain;
}

/* Integrates a lamp over a part of a piece, where that is not empty. `left` is the u of one panel
 * to the part's end. */
FOG_KERNEL void FOG_FN(walk_lamp)(FOG_FN(lamp_walk) *walk, FOG_FN(beam) *beam,
                                  const FOG_FN(lit_piece) *piece, const FOG_FN(span) *part) {
    const fog_real zero = FOG_LIT(0.0), one = FOG_LIT(1.0);
    const fog_real widest = FOG_LIT(beam->plan->lamp_stride);
    fog_real stride = widest;
    fog_real left = FOG_FN(only_if)(fog_less(part->enter, part->leave),
                                    FOG_FN(flyby_stride)(walk->flyby, part->enter, part->leave));
    walk->along = part->enter - piece->span.enter;
    walk->w = FOG_FN(flyby_w)(walk->flyby, part->enter);
    for (size_t tries = 0; fog_any(fog_less(zero, left)); tries++) {
        if (tries == 200) {
            FOG_FN(doubt)(beam, fog_less(zero, left), one);
            return;
        }
        /* The last two panels take about even shares. */
        const fog_real u =
            fog_select(fog_less(left, stride), left, fog_min(FOG_LIT(0.4) * left, stride));
        FOG_FN(lamp_panel) panel;
        fog_real sums[3];
        FOG_FN(sample_lamp)(&panel, beam, piece, walk, u);
        if (walk->casting != 0) {
            FOG_FN(shade_lamp)(&panel, beam, piece, walk);
        }
        const fog_real strain =
            FOG_FN(sum_lamp)(sums, &panel, beam, piece->has_curves ? 3 : beam->channels, walk);
        fog_mask is_good = fog_less(zero, u);
        stride = fog_min(FOG_LIT(1.5) * stride, widest);
        if (fog_any(fog_and(is_good, fog_less(one, strain)))) {
            is_good = fog_and(is_good, fog_less_equal(strain, one));
            stride = fog_select(is_good, stride,
                                u * fog_sqrt(FOG_LIT(0.7) * FOG_FN(stride_factor)(strain)));
        }
        FOG_IMPL_UNROLL_4
        for (size_t c = 0; c < 3; c++) {
            walk->light[c] = walk->light[c] + FOG_FN(only_if)(is_good, walk->scale[c] * sums[c]);
        }
        if (walk->casting != 0) {
            const fog_real unshaded = FOG_FN(peak)(walk->scale) *
                                      FOG_FN(integral_to)(&panel.amount[0], FOG_IMPL_LAST_POINT);
            FOG_FN(doubt_shade)(beam, is_good, &panel.shade, unshaded);
        }
        /* The rest is dimmer than a white wall would be, as near to the lamp as it gets. */
        const fog_real reach =
            fog_select(fog_less(one, panel.last_w), panel.lamp_distance.at[FOG_IMPL_LAST_POINT],
                       walk->flyby.miss);
        const fog_mask is_spent = fog_less(walk->most * FOG_FN(quick_exp)(-panel.last_depth),
                                           FOG_FN(lamp_floor)(walk, beam) * reach * reach);
        walk->along = fog_select(is_good, panel.along.at[FOG_IMPL_LAST_POINT], walk->along);
        walk->w = fog_select(is_good, panel.last_w, walk->w);
        left = fog_select(is_good, fog_select(is_spent, zero, (left - u) / (one + u)), left);
    }
}

/* How much light rounding could add or remove by moving a spot's cone. The ray sweeps an angle of
 * 2 sqrt(sine^2 - aside^2) within it, which is touchy where the ray grazes. */
FOG_INLINE fog_real FOG_FN(spot_doubt)(const FOG_FN(lamp_walk) *walk, const FOG_FN(beam) *beam) {
    const FOG_FN(triple) s = walk->flyby.side;
    const FOG_FN(triple) normal = FOG_FN(triple_cross)(s, beam->ray.direction);
    const fog_real gap = fog_sqrt(FOG_FN(triple_dot)(s, s)) + FOG_LIT(1e-30);
    const fog_real aside = FOG_FN(triple_dot)(normal, FOG_FN(triple_of)(walk->lamp->axis)) / gap;
    const fog_real sine2 = FOG_LIT(walk->lamp->versine * (2.0f - walk->lamp->versine));
    const fog_real blur = FOG_LIT(2.0 * FOG_IMPL_SLIP) *
                          (FOG_LIT(1.0) + fog_abs(walk->flyby.closest) / gap) * fog_sqrt(sine2);
    const fog_real room = sine2 - aside * aside;
    const fog_real light = fog_min(FOG_FN(peak)(walk->light), FOG_LIT(1.0));
    const fog_real most = walk->most / (walk->flyby.miss * walk->flyby.miss);
    const fog_real softness = FOG_LIT(walk->lamp->versine - walk->lamp->inner_versine);
    return fog_select(fog_less(fog_abs(room), blur),
                      FOG_FN(only_if)(fog_less(softness, FOG_LIT(1e3) * blur), most),
                      FOG_LIT(1.5) * light * blur / fog_abs(room));
}

/* Where a spot's cone is crossed close to a piece's end, the sliver between them may be all the
 * light that there is, and rounding moves both. */
FOG_INLINE fog_real FOG_FN(sliver_doubt)(const FOG_FN(lamp_walk) *walk, const FOG_FN(beam) *beam,
                                         const FOG_FN(span) *whole) {
    const FOG_FN(triple) side = {-walk->flyby.side.x, -walk->flyby.side.y, -walk->flyby.side.z};
    const FOG_FN(span) past =
        FOG_FN(spot_crossings)(side, beam->ray.direction, FOG_FN(triple_of)(walk->lamp->axis),
                               FOG_LIT(walk->lamp->versine));
    const fog_real gap = fog_sqrt(FOG_FN(triple_dot)(side, side)), closest = walk->flyby.closest;
    const fog_real chord = fog_min(fog_abs(past.leave - past.enter), gap) + FOG_LIT(1e-30);
    fog_real doubt = FOG_LIT(0.0);
    for (size_t i = 0; i < 2; i++) {
        const fog_real t = fog_clamp(closest + (i == 0 ? past.enter : past.leave),
                                     FOG_LIT(-FOG_IMPL_FAR), FOG_LIT(2.0 * FOG_IMPL_FAR));
        const fog_real reach = FOG_FN(flyby_distance)(walk->flyby, t);
        const fog_real shift = FOG_LIT(4.0 * FOG_IMPL_SLIP) * (fog_abs(closest) + reach) *
                               fog_min(reach / chord, FOG_LIT(1e3));
        const fog_real sliver =
            fog_min(fog_abs(t - whole->enter), fog_abs(t - whole->leave)) + shift;
        const fog_real per_length = walk->most / (reach * reach * (whole->leave - whole->enter));
        doubt = fog_max(shift * fog_min(per_length, FOG_LIT(1.0) / sliver), doubt);
    }
    return doubt;
}

/* Ends a part where it next crosses one of a spot's cones. Returns the spot's factor in its middle.
 */
FOG_INLINE fog_real FOG_FN(cut_at_cones)(FOG_FN(span) *part, const FOG_FN(lamp_walk) *walk,
                                         const FOG_FN(beam) *beam) {
    const fog_impl_planned_lamp *lamp = walk->lamp;
    const FOG_FN(triple) side = {-walk->flyby.side.x, -walk->flyby.side.y, -walk->flyby.side.z};
    const fog_real closest = walk->flyby.closest;
    for (size_t i = 0; i < 2; i++) {
        const FOG_FN(span) past =
            FOG_FN(spot_crossings)(side, beam->ray.direction, FOG_FN(triple_of)(lamp->axis),
                                   FOG_LIT(i == 0 ? lamp->versine : lamp->inner_versine));
        part->leave = FOG_FN(sooner)(FOG_FN(sooner)(part->leave, past.enter + closest, part->enter),
                                     past.leave + closest, part->enter);
    }
    part->leave = fog_select(FOG_FN(is_in_bulb)(walk),
                             FOG_FN(sooner)(part->leave, closest, part->enter), part->leave);
    return FOG_FN(spot_at)(beam, walk, FOG_LIT(0.5) * (part->enter + part->leave) - closest);
}

/* Walks a lamp in the parts between its cones and its shadows' edges, where its light is smooth. */
FOG_KERNEL void FOG_FN(walk_parts)(FOG_FN(lamp_walk) *walk, FOG_FN(beam) *beam,
                                   const FOG_FN(lit_piece) *piece, const FOG_FN(span) *whole) {
    const FOG_FN(source) source = {walk->lamp->position, true};
    FOG_FN(shadows) shadows;
    shadows.is_started = false;
    FOG_FN(span) part = {whole->enter, whole->enter};
    for (; fog_any(fog_less(part.leave, whole->leave)); part.enter = part.leave) {
        part.leave = whole->leave;
        const fog_real factor =
            walk->lamp->is_spot ? FOG_FN(cut_at_cones)(&part, walk, beam) : FOG_LIT(1.0);
        if (beam->list->caster_count > 0) {
            const FOG_FN(span) rest = {part.enter, whole->leave};
            FOG_FN(cut_at_shadows)(&shadows, &part.leave, beam, source, &rest);
            walk->casting = shadows.casting;
        }
        part.leave = fog_max(part.leave, part.enter);
        const FOG_FN(span) lit = {
            part.enter, fog_select(fog_less(FOG_LIT(0.0), factor), part.leave, part.enter)};
        walk->is_full = fog_less_equal(FOG_LIT(1.0), factor);
        FOG_FN(walk_lamp)(walk, beam, piece, &lit);
    }
    if (walk->lamp->is_spot) {
        FOG_FN(doubt)(beam, fog_less(whole->enter, whole->leave),
                      FOG_FN(spot_doubt)(walk, beam) + FOG_FN(sliver_doubt)(walk, beam, whole));
    }
}

/* Adds the lamps' light over a piece, to a beam that stands at its start. */
FOG_KERNEL void FOG_FN(light_piece)(FOG_FN(beam) *beam, const FOG_FN(lit_piece) *piece) {
    const fog_impl_scene_plan *plan = beam->plan;
    const fog_real least_light = fog_min(beam->light[0], fog_min(beam->light[1], beam->light[2]));
    FOG_FN(lamp_walk) walk;
    walk.floor = fog_max(least_light, FOG_LIT(1.0)) *
                 FOG_LIT(plan->tolerance / (8.0f * (float)plan->all_lamps));
    if (piece->has_curves) { /* a ray may have hundreds of these */
        walk.floor = walk.floor *
                     fog_clamp(FOG_LIT(4.0) * piece->opacity, FOG_LIT(1.0 / 128.0), FOG_LIT(1.0));
    }
    for (size_t i = 0; i < plan->lamp_count; i++) {
        walk.lamp = &plan->lamps[i];
        walk.flyby = FOG_FN(flyby_of)(FOG_FN(way_to)(beam, walk.lamp->position),
                                      beam->ray.direction, FOG_LIT(walk.lamp->radius));
        if (walk.lamp->is_spot) { /* its angles need `side` at right angles, however short it is */
            const FOG_FN(path) side = {walk.flyby.side, beam->ray.direction};
            walk.flyby.side =
                FOG_FN(path_at)(side, -FOG_FN(triple_dot)(side.origin, side.direction));
        }
        for (size_t c = 0; c < 3; c++) {
            const float albedo = piece->has_curves ? 1.0f : plan->layers[0].stuff.albedo[c];
            walk.scale[c] = beam->through[c] * FOG_LIT(walk.lamp->intensity[c] * albedo);
            walk.light[c] = FOG_LIT(0.0);
        }
        const fog_real nearest = FOG_FN(flyby_distance)(
            walk.flyby, fog_clamp(walk.flyby.closest, piece->span.enter, piece->span.leave));
        walk.most = FOG_FN(peak)(walk.scale) * FOG_LIT(plan->peak_phase) * piece->opacity;
        const fog_mask matters =
            fog_less(FOG_LIT(0.125) * walk.floor * nearest * nearest, walk.most);
        const FOG_FN(span) part = {piece->span.enter,
                                   fog_select(matters, piece->span.leave, piece->span.enter)};
        const fog_real doubt =
            fog_mul_add(FOG_LIT(2.0 * FOG_IMPL_SLIP), fog_abs(walk.flyby.closest), FOG_LIT(1e-9)) /
            nearest;
        walk.casting = 0;
        if (walk.lamp->is_spot || beam->list->caster_count > 0) {
            FOG_FN(walk_parts)(&walk, beam, piece, &part);
        } else {
            FOG_FN(walk_lamp)(&walk, beam, piece, &part);
        }
        FOG_FN(doubt)(beam, matters, doubt * fog_min(FOG_FN(peak)(walk.light), FOG_LIT(1.0)));
        for (size_t c = 0; c < 3; c++) {
            beam->light[c] = beam->light[c] + walk.light[c];
        }
    }
}
