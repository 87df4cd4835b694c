/* A term is one volume as a vector of rays meets it. */

typedef struct {
    FOG_FN(span) chord;
    FOG_FN(descent) descent;
    fog_real middle;   /* the t from which the next three are measured */
    FOG_FN(path) path; /* in unit space */
    FOG_FN(span) core; /* past its soft edge */
    FOG_FN(ridges) ridges;
    FOG_FN(samples) factor; /* on its density, in the panel in hand */
    fog_impl_planned_volume planned;
} FOG_FN(term);

/* As many as the stack has room for may be met at once. Sixteen lanes leave room for fewer, so they
 * hand a run that meets more to eight. */
#if FOG_LANES > 8
#define FOG_IMPL_TERMS 14
#define FOG_IMPL_ROOMIER_KERNEL fog_impl_avx2_trace_run
#else
#define FOG_IMPL_TERMS 32
#define FOG_IMPL_ROOMIER_KERNEL NULL
#endif

FOG_INLINE FOG_FN(form) FOG_FN(form_of)(const fog_impl_planned_volume *planned) {
    const FOG_FN(form) form = {FOG_FN(triple_of)(planned->half_size),
                               FOG_FN(triple_of)(planned->squash), FOG_LIT(planned->roundness),
                               FOG_LIT(planned->taper), FOG_LIT(planned->scale)};
    return form;
}

FOG_INLINE FOG_FN(triple)
    FOG_FN(to_unit_space)(const fog_impl_planned_volume *planned, const FOG_FN(triple) v) {
    const FOG_FN(triple) unit = {FOG_FN(triple_dot)(FOG_FN(triple_of)(planned->rows[0]), v),
                                 FOG_FN(triple_dot)(FOG_FN(triple_of)(planned->rows[1]), v),
                                 FOG_FN(triple_dot)(FOG_FN(triple_of)(planned->rows[2]), v)};
    return unit;
}

/* The span of a path in a shape that has been shrunk by a share of its size. */
FOG_KERNEL void FOG_FN(shrunk_span)(FOG_FN(span) *span, const fog_shape shape,
                                    const FOG_FN(path) *path, const fog_real *share) {
    const fog_real zoom = FOG_LIT(1.0) + *share;
    const FOG_FN(triple) zooms = {zoom, zoom, zoom};
    const FOG_FN(path) zoomed = {FOG_FN(triple_times)(path->origin, zooms),
                                 FOG_FN(triple_times)(path->direction, zooms)};
    *span = FOG_FN(shape_span)(shape, zoomed);
}

/* Finds the chord, if any ray has one, and the `slack` in its length. Near a tangent that is
 * far more than the slip, so it is measured: on the shape made smaller and larger by that. */
FOG_INLINE bool FOG_FN(find_chord)(FOG_FN(term) *term, fog_real *slack, const FOG_FN(beam) *beam,
                                   const fog_impl_planned_volume *planned, const fog_real slip) {
    const fog_real share = fog_mul_add(slip, FOG_LIT(planned->zoom), FOG_LIT(FOG_IMPL_SLIP));
    const fog_real shares[2] = {-share, share};
    const FOG_FN(span) bounds = {beam->t - term->middle, beam->end - term->middle};
    FOG_FN(span) outer, inner;
    FOG_FN(shrunk_span)(&outer, planned->volume->shape, &term->path, &shares[0]);
    if (!fog_any(
            fog_less(fog_max(outer.enter, bounds.enter), fog_min(outer.leave, bounds.leave)))) {
        return false;
    }
    FOG_FN(shrunk_span)(&inner, planned->volume->shape, &term->path, &shares[1]);
    const fog_mask is_sure = fog_less(inner.enter, inner.leave);
    const FOG_FN(span) line = {
        fog_select(is_sure, FOG_LIT(0.5) * (outer.enter + inner.enter), outer.enter),
        fog_select(is_sure, FOG_LIT(0.5) * (outer.leave + inner.leave), outer.leave)};
    term->chord.enter = fog_max(line.enter + term->middle, beam->t);
    term->chord.leave = fog_min(line.leave + term->middle, beam->end);
    outer = FOG_FN(span_overlap)(outer, bounds);
    inner = FOG_FN(span_overlap)(inner, bounds);
    *slack = fog_max(outer.leave - outer.enter, FOG_LIT(0.0)) -
             fog_max(inner.leave - inner.enter, FOG_LIT(0.0));
    return true;
}

/* A world volume ends where its profile has left nothing that a texel could bring back. */
FOG_INLINE void FOG_FN(find_world_chord)(FOG_FN(term) *term, FOG_FN(beam) *beam,
                                         const fog_impl_stuff *stuff) {
    const fog_real faintest = FOG_LIT(stuff->profile == FOG_PROFILE_RAMP ? 0.0 : -50.0);
    const fog_real gone = (term->descent.start - faintest) / term->descent.rate;
    term->chord.enter = beam->t;
    term->chord.leave =
        fog_select(fog_less(FOG_LIT(0.0), term->descent.rate), fog_min(gone, beam->end), beam->end);
    FOG_FN(doubt_profile)(beam, stuff, term->descent);
}

/* Where rays only skim an edge, its factor is a power of a small inset, and bright light can make
 * that all there is to see. `lit` is the light that the chord would give at full density. The
 * inset is taken at the middle, and may be half of that on average. */
FOG_INLINE fog_real FOG_FN(edge_doubt)(const FOG_FN(term) *term,
                                       const fog_impl_planned_volume *planned, const fog_real slip,
                                       const fog_real lit) {
    const fog_volume *volume = planned->volume;
    const FOG_FN(form) form = FOG_FN(form_of)(planned);
    const fog_real blur =
        fog_mul_add(slip, FOG_LIT(planned->zoom), FOG_LIT(FOG_IMPL_SLIP)) * form.scale;
    const fog_real middle = FOG_LIT(0.5) * (term->chord.enter + term->chord.leave) - term->middle;
    const fog_real inset =
        FOG_FN(shape_inset)(volume->shape, form, FOG_FN(path_at)(term->path, middle)) + blur;
    const fog_real factor =
        FOG_FN(edge_factor)(volume->soft_edge, volume->edge_fade, form.half_size, inset);
    return FOG_LIT(2.0f * (2.0f + volume->edge_fade)) * blur / inset *
           fog_min(lit * factor, FOG_LIT(1.0));
}

/* A share of an optical depth x is in doubt. Thick fog hides most of that, unless it is carved, or
 * shares its front with fog of another colour. */
FOG_INLINE void FOG_FN(doubt_term)(FOG_FN(beam) *beam, const FOG_FN(term) *term,
                                   const fog_impl_planned_volume *planned,
                                   const fog_mask is_exposed, const fog_real slip,
                                   const fog_real slack) {
    const fog_real reach = fog_max(term->chord.leave - term->chord.enter, slack);
    fog_real strength = FOG_LIT(planned->stuff.thickest);
    if (planned->stuff.falloff != 0.0f) {
        const fog_real densest = fog_select(fog_less(term->descent.rate, FOG_LIT(0.0)),
                                            term->chord.leave, term->chord.enter);
        const FOG_FN(level) level = FOG_FN(level_along)(&planned->stuff, term->descent, densest);
        strength = strength * (level.factor + FOG_LIT(planned->stuff.profile == FOG_PROFILE_RAMP));
    }
    const fog_real x = planned->volume->shape == FOG_SHAPE_WORLD ? FOG_LIT(1.0) : strength * reach;
    const fog_real brightest = beam->brightest + beam->lamplight;
    const fog_real shown = fog_max(fog_min(x * brightest, FOG_LIT(1.0)),
                                   FOG_LIT(0.5) * fog_select(is_exposed, x, fog_sqrt(x)));
    /* A lamp's light may all come from as much of the chord as it is far from the ray. */
    const fog_real lit =
        beam->plan->lamp_count > 0 ? fog_min(fog_sqrt(beam->lamp_gap2), reach) : reach;
    const fog_real share =
        fog_mul_add(slip, FOG_LIT(planned->fineness), FOG_LIT(0.5) * slack / lit);
    const fog_real visible = FOG_FN(peak)(beam->through) * brightest;
    /* What carving leaves may be a small difference, in bright light. */
    beam->carved_doubt =
        fog_max((share + FOG_LIT(FOG_IMPL_SLIP)) * x * visible, beam->carved_doubt);
    if (beam->list->carves) {
        beam->light_doubt = fog_max(beam->carved_doubt, beam->light_doubt);
    }
    FOG_FN(doubt)(beam, fog_less(FOG_LIT(0.0), reach),
                  share * shown * fog_min(visible * FOG_LIT(beam->list->reserve), FOG_LIT(1.0)));
    if (planned->has_edge) {
        FOG_FN(doubt)(beam, fog_less(term->chord.enter, term->chord.leave),
                      FOG_FN(edge_doubt)(term, planned, slip, x * visible));
    }
}

FOG_KERNEL void FOG_FN(find_ridges)(FOG_FN(term) *term) {
    const fog_volume *volume = term->planned.volume;
    const FOG_FN(form) form = FOG_FN(form_of)(&term->planned);
    const fog_real enter = term->chord.enter - term->middle;
    const FOG_FN(span) chord = {enter, term->chord.leave - term->middle};
    const FOG_FN(ridges) ridges = FOG_FN(shape_ridges)(volume->shape, form, term->path, chord);
    term->core = FOG_FN(span_if)(fog_less(enter, enter), enter, enter);
    if (volume->soft_edge > 0.0f) {
        const FOG_FN(span) core =
            FOG_FN(shape_core)(volume->shape, form, term->path, FOG_LIT(volume->soft_edge), chord);
        term->core = FOG_FN(span_if)(fog_less(core.enter, core.leave), core.enter + term->middle,
                                     core.leave + term->middle);
    }
    const FOG_FN(ridges) moved = {ridges.a + term->middle, ridges.b + term->middle,
                                  ridges.c + term->middle, ridges.d + term->middle,
                                  ridges.e + term->middle};
    term->ridges = moved;
}

/* How the rays pass a candidate's centre: `offset` runs there from their origins, and `outward`
 * from there to their closest points. */
typedef struct {
    FOG_FN(triple) offset, outward;
    fog_real closest;
    fog_mask is_near; /* they may meet it */
} FOG_FN(passing);

FOG_INLINE FOG_FN(passing)
    FOG_FN(pass_by)(const FOG_FN(beam) *beam, const fog_impl_candidate *candidate) {
    const fog_impl_vector place =
        fog_impl_minus(fog_impl_transform_column(&beam->plan->scene->volumes[candidate->index], 3),
                       beam->plan->anchor);
    const float center[3] = {(float)place.x, (float)place.y, (float)place.z};
    const FOG_FN(triple) offset = FOG_FN(way_to)(beam, center);
    const FOG_FN(path) ray = {{-offset.x, -offset.y, -offset.z}, beam->ray.direction};
    const fog_real closest = FOG_FN(triple_dot)(offset, ray.direction);
    const FOG_FN(triple) outward = FOG_FN(path_at)(ray, closest);
    const fog_real radius = FOG_LIT(candidate->radius);
    const FOG_FN(passing) passing = {
        offset, outward, closest,
        fog_and(
            fog_less(FOG_FN(triple_dot)(outward, outward), radius * radius),
            fog_less(fog_max(closest - radius, beam->t), fog_min(closest + radius, beam->end)))};
    return passing;
}

/* Puts the candidates in the order in which the rays come to a little more than their boxes. Those
 * that they all miss go last. */
FOG_KERNEL void FOG_FN(order_candidates)(fog_impl_run_volumes *list, const FOG_FN(beam) *beam) {
    for (size_t i = 0; i < list->count; i++) {
        fog_impl_candidate *candidate = &list->candidates[i];
        const fog_volume *volume = &beam->plan->scene->volumes[candidate->index];
        const FOG_FN(passing) passing = FOG_FN(pass_by)(beam, candidate);
        candidate->nearest = fog_any(passing.is_near) ? 0.0f : FLT_MAX;
        if (!fog_any(passing.is_near) || !candidate->fits || volume->shape == FOG_SHAPE_WORLD) {
            continue;
        }
        fog_impl_planned_volume place;
        const fog_real zoom = FOG_LIT(fog_impl_plan_rows(place.rows, volume));
        const fog_real margin =
            FOG_LIT(1e-6) * (fog_abs(passing.closest) + FOG_LIT(candidate->radius));
        const fog_real shrink = FOG_LIT(1.0) / fog_mul_add(zoom, margin, FOG_LIT(1.0));
        const FOG_FN(triple) p = FOG_FN(to_unit_space)(&place, passing.outward);
        const FOG_FN(triple) d = FOG_FN(to_unit_space)(&place, beam->ray.direction);
        const FOG_FN(span) box = FOG_FN(box_span)(shrink * p.x, shrink * p.y, shrink * p.z,
                                                  shrink * d.x, shrink * d.y, shrink * d.z);
        const fog_real enter = fog_select(fog_less(box.enter, box.leave),
                                          box.enter + passing.closest - margin, FOG_LIT(1e30));
        candidate->nearest = (float)-FOG_FN(greatest_lane)(-enter);
    }
    fog_impl_sort_candidates(list->candidates, list->count);
}

/* Makes terms[count] of a candidate, and returns whether any ray meets it. */
FOG_KERNEL bool FOG_FN(open_term)(FOG_FN(term) *const *terms, const size_t count,
                                  FOG_FN(beam) *beam, fog_impl_run_volumes *list,
                                  const fog_impl_candidate *candidate) {
    FOG_FN(term) *term = terms[count];
    const FOG_FN(passing) passing = FOG_FN(pass_by)(beam, candidate);
    if (!fog_any(passing.is_near)) {
        return false;
    }
    if (!candidate->fits) {
        FOG_FN(give_up)(beam, passing.is_near);
        return false;
    }
    const fog_impl_planned_volume *planned =
        fog_impl_planned_volume_at(list, beam->plan->scene, candidate->index);
    const FOG_FN(triple) offset = passing.offset;

    const fog_real falloff = FOG_LIT(planned->stuff.falloff);
    const fog_real below = FOG_FN(height_of)(beam, offset);
    const fog_real slip = FOG_LIT(FOG_IMPL_SLIP) * fog_sqrt(FOG_FN(triple_dot)(offset, offset));
    const fog_mask is_too_thin =
        fog_and(passing.is_near, fog_less(FOG_LIT(0.1), slip * FOG_LIT(planned->zoom)));
    if (fog_any(is_too_thin)) {
        FOG_FN(give_up)(beam, is_too_thin);
    }
    term->middle = passing.closest;
    term->path.origin = FOG_FN(to_unit_space)(planned, passing.outward);
    term->path.direction = FOG_FN(to_unit_space)(planned, beam->ray.direction);
    term->descent.start = falloff * (FOG_LIT(planned->stuff.base) + below);
    term->descent.rate = falloff * beam->slope;
    fog_real slack = FOG_LIT(0.0);
    if (planned->volume->shape == FOG_SHAPE_WORLD) {
        FOG_FN(find_world_chord)(term, beam, &planned->stuff);
    } else if (!FOG_FN(find_chord)(term, &slack, beam, planned, slip)) {
        return false;
    }
    fog_mask is_exposed = fog_less(FOG_LIT(0.0), FOG_LIT(list->carves));
    for (size_t i = 0; i < count; i++) {
        const float weaker = terms[i]->planned.stuff.thickest < planned->stuff.thickest
                                 ? terms[i]->planned.stuff.thickest
                                 : planned->stuff.thickest;
        const fog_real apart = fog_abs(terms[i]->chord.enter - term->chord.enter);
        is_exposed = fog_or(is_exposed, fog_less(apart * FOG_LIT(weaker), FOG_LIT(3.0)));
    }
    FOG_FN(doubt_term)(beam, term, planned, is_exposed, slip, slack);
    const fog_mask meets = fog_less(term->chord.enter, term->chord.leave);
    if (!fog_any(meets)) {
        return false;
    }
    term->chord.enter = fog_select(meets, term->chord.enter, FOG_LIT(-1.0));
    term->chord.leave = fog_select(meets, term->chord.leave, FOG_LIT(-1.0));
    term->planned = *planned;
    if (planned->has_edge) {
        FOG_FN(find_ridges)(term);
    }
    return true;
}

FOG_INLINE fog_mask FOG_FN(span_holds)(const FOG_FN(span) span, const fog_real t) {
    return fog_and(fog_less_equal(span.enter, t), fog_less(t, span.leave));
}

/* A texel coordinate before its clamp is start + speed * (t - middle). */
typedef struct {
    fog_real start, speed;
} FOG_FN(texel_line);

FOG_INLINE FOG_FN(texel_line) FOG_FN(texel_line_of)(const FOG_FN(term) *term, const size_t axis) {
    const FOG_FN(triple) *p = &term->path.origin, *d = &term->path.direction;
    const fog_real scale = FOG_LIT(term->planned.texels[axis].scale);
    const FOG_FN(texel_line) line = {fog_mul_add(axis == 0   ? p->x
                                                 : axis == 1 ? p->y
                                                             : p->z,
                                                 scale, FOG_LIT(term->planned.texels[axis].offset)),
                                     (axis == 0   ? d->x
                                      : axis == 1 ? d->y
                                                  : d->z) *
                                         scale};
    return line;
}

/* Lowers `cut` to the next plane of texel centres, where trilinear filtering has a kink. */
FOG_INLINE fog_real FOG_FN(next_texel)(fog_real cut, const FOG_FN(term) *term, const fog_real t) {
    const fog_real rounder = FOG_LIT(sizeof(fog_scalar) == 4 ? 12582912.0 : 6755399441055744.0);
    for (size_t axis = 0; axis < 3; axis++) {
        const FOG_FN(texel_line) line = FOG_FN(texel_line_of)(term, axis);
        const fog_real low = FOG_LIT(term->planned.texels[axis].low);
        const fog_real high = FOG_LIT(term->planned.texels[axis].high);
        const fog_mask rises = fog_less(FOG_LIT(0.0), line.speed);
        const fog_real nearest =
            FOG_FN(keep)(fog_mul_add(line.speed, t - term->middle, line.start) + rounder) - rounder;
        const fog_real planes[3] = {fog_select(rises, low, high), nearest,
                                    nearest + fog_select(rises, FOG_LIT(1.0), FOG_LIT(-1.0))};
        const fog_real pace = FOG_LIT(1.0) / line.speed;
        for (size_t i = 0; i < 3; i++) {
            const fog_real ahead = fog_clamp(planes[i], low, high) - line.start;
            cut = FOG_FN(sooner)(cut, fog_mul_add(ahead, pace, term->middle), t);
        }
    }
    return cut;
}

/* The first distance beyond t at which a term has a jump or a kink, or FOG_IMPL_FAR. */
FOG_INLINE fog_real FOG_FN(term_cut)(const FOG_FN(term) *term, const fog_real t) {
    const fog_impl_planned_volume *planned = &term->planned;
    const fog_real far_end = FOG_LIT(FOG_IMPL_FAR);
    const fog_mask is_inside = FOG_FN(span_holds)(term->chord, t);
    fog_real cut = term->chord.leave;
    if (!planned->is_solid && fog_any(is_inside)) {
        cut = FOG_FN(next_knee)(cut, &planned->stuff, term->descent, t);
        if (planned->has_edge) {
            const fog_real ridge = FOG_FN(next_ridge)(cut, term->ridges, t);
            cut = planned->volume->edge_fade > 0.0f
                      ? ridge
                      : fog_select(FOG_FN(span_holds)(term->core, t), cut, ridge);
            cut = FOG_FN(sooner)(FOG_FN(sooner)(cut, term->core.enter, t), term->core.leave, t);
        }
        if (planned->has_texture) {
            cut = FOG_FN(next_texel)(cut, term, t);
        }
    }
    return fog_select(is_inside, cut, FOG_FN(sooner)(far_end, term->chord.enter, t));
}

FOG_INLINE fog_real FOG_FN(between)(const fog_real a, const fog_real b, const fog_real share) {
    return fog_mul_add(share, b - a, a);
}

/* Multiplies densities by the texture. A panel lies in one cell of it, so its texels are read once.
 * Returns whether any of them is negative. */
FOG_KERNEL bool FOG_FN(apply_texture)(FOG_FN(samples) *density, const FOG_FN(term) *term,
                                      const FOG_FN(samples) *t) {
    float cells[3 * FOG_LANES], texels[8 * FOG_LANES];
    FOG_FN(samples) place[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const FOG_FN(texel_line) line = FOG_FN(texel_line_of)(term, axis);
        const fog_impl_texel_axis limits = term->planned.texels[axis];
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            place[axis].at[j] =
                fog_clamp(fog_mul_add(line.speed, t->at[j] - term->middle, line.start),
                          FOG_LIT(limits.low), FOG_LIT(limits.high));
        }
        const fog_real middle = fog_clamp(place[axis].at[3], FOG_LIT(-1e9), FOG_LIT(1e9));
        FOG_FN(store)(cells + axis * FOG_LANES, middle, FOG_LANES);
    }
    for (size_t lane = 0; lane < FOG_LANES; lane++) {
        fog_impl_gather_cell(texels + lane, cells + lane, FOG_LANES, term->planned.volume);
    }
    fog_real corner[8], least = FOG_LIT(0.0);
    for (size_t i = 0; i < 8; i++) {
        corner[i] = FOG_FN(load)(texels + i * FOG_LANES, FOG_LANES);
        least = fog_min(corner[i], least);
    }
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        fog_real share[3];
        for (size_t axis = 0; axis < 3; axis++) {
            share[axis] =
                fog_saturate(place[axis].at[j] - FOG_FN(load)(cells + axis * FOG_LANES, FOG_LANES));
        }
        const fog_real front =
            FOG_FN(between)(FOG_FN(between)(corner[0], corner[1], share[0]),
                            FOG_FN(between)(corner[2], corner[3], share[0]), share[1]);
        const fog_real back =
            FOG_FN(between)(FOG_FN(between)(corner[4], corner[5], share[0]),
                            FOG_FN(between)(corner[6], corner[7], share[0]), share[1]);
        density->at[j] = density->at[j] * FOG_FN(between)(front, back, share[2]);
    }
    return fog_any(fog_less(least, FOG_LIT(0.0)));
}

/* Multiplies densities by the edge. A high power of the inset can peak between two nodes. The inset
 * is concave, so its top is little above theirs, and `hidden` gains the density that they may miss.
 */
FOG_KERNEL void FOG_FN(apply_edge)(FOG_FN(samples) *factor, fog_real *hidden,
                                   const FOG_FN(term) *term, const FOG_FN(samples) *t) {
    const fog_volume *volume = term->planned.volume;
    const fog_shape shape = volume->shape;
    const float soft_edge = volume->soft_edge, edge_fade = volume->edge_fade;
    const FOG_FN(form) form = FOG_FN(form_of)(&term->planned);
    FOG_FN(samples) inset;
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        inset.at[j] =
            FOG_FN(shape_inset)(shape, form, FOG_FN(path_at)(term->path, t->at[j] - term->middle));
    }
    if (edge_fade > 2.0f) {
        const fog_real top = FOG_FN(greatest_sample)(&inset);
        const fog_real bulge =
            inset.at[3] - FOG_LIT(0.5) * (inset.at[0] + inset.at[FOG_IMPL_LAST_POINT]);
        const fog_real missed =
            FOG_FN(edge_factor)(soft_edge, edge_fade, form.half_size,
                                fog_mul_add(FOG_LIT(0.1), bulge, top)) -
            FOG_LIT(2.0) * FOG_FN(edge_factor)(soft_edge, edge_fade, form.half_size, top);
        *hidden =
            fog_mul_add(FOG_FN(greatest_sample)(factor) * FOG_LIT(term->planned.stuff.thickest),
                        fog_max(missed, FOG_LIT(0.0)), *hidden);
    }
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        factor->at[j] =
            factor->at[j] * FOG_FN(edge_factor)(soft_edge, edge_fade, form.half_size, inset.at[j]);
    }
}
