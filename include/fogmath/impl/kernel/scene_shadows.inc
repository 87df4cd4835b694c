/* The shadows of hard volumes. A source is the sun, which is toward `light`, or a lamp at it. */

typedef struct {
    const float *light;
    bool is_lamp;
} FOG_FN(source);

FOG_INLINE FOG_FN(triple)
    FOG_FN(way_to_source)(const FOG_FN(beam) *beam, const FOG_FN(source) source) {
    return source.is_lamp ? FOG_FN(way_to)(beam, source.light) : FOG_FN(triple_of)(source.light);
}

/* The rays and the source in a volume's unit space. The path's t is measured from `middle`. */
typedef struct {
    FOG_FN(path) path;
    FOG_FN(triple) light;
    fog_real middle;
    fog_real below,
        light_below; /* the height of its centre above the rays' origins, and the source's */
    fog_real slip;
    const fog_impl_planned_volume *planned;
} FOG_FN(caster);

/* Returns whether a volume's shadow may fall on a part of any ray. Its ball must meet the plane of
 * the ray and the source, and for the sun the strip from that part toward it.
 */
FOG_INLINE bool FOG_FN(may_cast)(const FOG_FN(beam) *beam, const size_t index,
                                 const FOG_FN(source) source, const FOG_FN(span) *part) {
    const fog_impl_candidate *candidate = &beam->list->casters[index];
    const FOG_FN(passing) passing = FOG_FN(pass_by)(beam, candidate);
    const FOG_FN(triple) d = beam->ray.direction;
    const FOG_FN(triple) way = FOG_FN(way_to_source)(beam, source);
    const FOG_FN(triple) normal = FOG_FN(triple_cross)(d, way);
    const fog_real radius2 = FOG_LIT(candidate->radius * candidate->radius);
    const fog_real aside = FOG_FN(triple_dot)(passing.outward, normal),
                   normal2 = FOG_FN(triple_dot)(normal, normal);
    fog_mask is_near = fog_and(fog_less(part->enter, part->leave),
                               fog_less_equal(aside * aside, radius2 * normal2));
    if (!source.is_lamp) {
        const FOG_FN(path) across = {FOG_FN(triple_cross)(passing.outward, way), normal};
        const fog_real closest = -FOG_FN(triple_dot)(across.origin, normal) / normal2;
        const fog_real first = part->enter - passing.closest, last = part->leave - passing.closest;
        const FOG_FN(triple) gap = FOG_FN(path_at)(across, fog_clamp(closest, first, last));
        const fog_real pace = FOG_FN(triple_dot)(d, way);
        const fog_real past =
            FOG_FN(triple_dot)(passing.outward, way) + fog_min(pace * first, pace * last);
        is_near =
            fog_and(fog_and(fog_less(first, last), fog_less(past, FOG_LIT(candidate->radius))),
                    fog_less(FOG_FN(triple_dot)(gap, gap), radius2));
    }
    return fog_any(is_near);
}

FOG_KERNEL void FOG_FN(open_caster)(FOG_FN(caster) *caster, const FOG_FN(beam) *beam,
                                    const size_t index, const FOG_FN(source) source) {
    const fog_impl_candidate *candidate = &beam->list->casters[index];
    const FOG_FN(passing) passing = FOG_FN(pass_by)(beam, candidate);
    const FOG_FN(triple) way = FOG_FN(way_to_source)(beam, source);
    const fog_impl_planned_volume *planned = &beam->list->planned[candidate->index];
    const FOG_FN(path) from_center = {way, passing.offset};
    const FOG_FN(triple) light = FOG_FN(path_at)(from_center, FOG_LIT(source.is_lamp ? -1.0 : 0.0));
    caster->planned = planned;
    caster->path.origin = FOG_FN(to_unit_space)(planned, passing.outward);
    caster->path.direction = FOG_FN(to_unit_space)(planned, beam->ray.direction);
    caster->light = FOG_FN(to_unit_space)(planned, light);
    caster->middle = passing.closest;
    caster->below = FOG_FN(height_of)(beam, passing.offset);
    caster->light_below = FOG_FN(height_of)(beam, light);
    caster->slip =
        FOG_LIT(FOG_IMPL_SLIP) * fog_sqrt(FOG_FN(triple_dot)(passing.offset, passing.offset));
}

/* The integral of a caster's profile on the way from t to the source, for each unit of that way if
 * it is a lamp's. The shape is first shrunk by a share of its size. */
FOG_KERNEL void FOG_FN(cast_shadow)(fog_real *length, const FOG_FN(caster) *caster,
                                    const FOG_FN(beam) *beam, const bool is_lamp, const fog_real *t,
                                    const fog_real *share) {
    const fog_impl_stuff *stuff = &caster->planned->stuff;
    const FOG_FN(triple) p = FOG_FN(path_at)(caster->path, *t - caster->middle);
    const FOG_FN(path) way = {p, FOG_FN(shadow_heading)(p, caster->light, FOG_LIT(is_lamp))};
    FOG_FN(span) chord;
    FOG_FN(shrunk_span)(&chord, caster->planned->volume->shape, &way, share);
    const fog_real enter = fog_clamp(chord.enter, FOG_LIT(0.0), FOG_LIT(FOG_IMPL_FAR));
    const fog_real leave =
        fog_max(fog_min(chord.leave, FOG_LIT(is_lamp ? 1.0 : FOG_IMPL_FAR)), enter);
    *length = leave - enter;
    if (stuff->falloff != 0.0f) {
        const fog_real height = fog_mul_add(beam->slope, *t, -caster->below);
        const FOG_FN(descent) descent = {
            FOG_LIT(stuff->falloff) * (FOG_LIT(stuff->base) - height),
            FOG_LIT(stuff->falloff) *
                (is_lamp ? caster->light_below - height : caster->light_below)};
        const FOG_FN(level) first = FOG_FN(level_along)(stuff, descent, enter);
        const FOG_FN(level) last = FOG_FN(level_along)(stuff, descent, leave);
        /* Where the exponential has stopped at both ends, their difference says nothing. */
        *length = *length * fog_max(FOG_FN(mean_factor)(stuff->profile, first, last),
                                    fog_min(first.factor, last.factor));
    }
}

/* The first edge or kink of a caster's shadow within a part of the rays, and whether they are in it
 * until there. The equations are solved from where a ray passes the shadow's axis, or they would
 * cancel. */
FOG_KERNEL void FOG_FN(find_shadow)(fog_real *edge, fog_mask *is_shaded, FOG_FN(caster) *caster,
                                    const bool is_lamp, const FOG_FN(span) *part) {
    const fog_shape shape = caster->planned->volume->shape;
    const fog_real nearness = FOG_LIT(is_lamp),
                   reach = FOG_LIT(1e3) / fog_sqrt(FOG_FN(triple_dot)(caster->path.direction,
                                                                      caster->path.direction));
    const FOG_FN(triple) a = FOG_FN(triple_cross)(caster->path.origin, caster->light);
    const FOG_FN(triple) b = FOG_FN(triple_cross)(caster->path.direction, caster->light);
    const fog_real shift =
        fog_clamp(FOG_FN(closest_approach)(a.x, a.y, a.z, b.x, b.y, b.z), -reach, reach);
    const FOG_FN(path) path = {FOG_FN(path_at)(caster->path, shift), caster->path.direction};
    const FOG_FN(span) chord = FOG_FN(shape_span)(shape, caster->path);
    fog_real cut =
        FOG_FN(sooner)(FOG_FN(sooner)(part->leave, chord.enter + caster->middle, part->enter),
                       chord.leave + caster->middle, part->enter);
    for (int32_t i = 0; i < FOG_FN(shadow_equation_count)(shape); i++) {
        const FOG_FN(span) edges = FOG_FN(shadow_edges)(shape, i, path, caster->light, nearness);
        cut =
            FOG_FN(sooner)(FOG_FN(sooner)(cut, edges.enter + (shift + caster->middle), part->enter),
                           edges.leave + (shift + caster->middle), part->enter);
    }
    const fog_real probe = part->enter + fog_min(FOG_LIT(0.5) * (cut - part->enter), reach);
    *edge = cut;
    *is_shaded =
        FOG_FN(shadow_falls)(shape, caster->path, caster->light, nearness, probe - caster->middle);
}

/* Ends a part of the rays at the next edge of any shadow, and notes which of them it lies in. */
FOG_KERNEL void FOG_FN(cut_at_shadows)(FOG_FN(shadows) *shadows, fog_real *cut,
                                       const FOG_FN(beam) *beam, const FOG_FN(source) source,
                                       const FOG_FN(span) *rest) {
    const fog_mask is_live = fog_less(rest->enter, rest->leave),
                   never = fog_less(rest->enter, rest->enter);
    shadows->is_shaded = never;
    shadows->casting = 0;
    for (size_t i = 0; i < beam->list->caster_count; i++) {
        FOG_FN(caster) caster;
        if (!shadows->is_started ||
            fog_any(fog_and(is_live, fog_less_equal(shadows->edges[i], rest->enter)))) {
            shadows->edges[i] = rest->leave;
            shadows->falls[i] = never;
            if (FOG_FN(may_cast)(beam, i, source, rest)) {
                FOG_FN(open_caster)(&caster, beam, i, source);
                FOG_FN(find_shadow)(&shadows->edges[i], &shadows->falls[i], &caster, source.is_lamp,
                                    rest);
            }
        }
        const fog_mask falls = fog_and(is_live, shadows->falls[i]);
        *cut = fog_min(shadows->edges[i], *cut);
        shadows->is_shaded = fog_or(shadows->is_shaded, falls);
        shadows->casting |= fog_any(falls) ? (uint32_t)1 << i : 0;
    }
    shadows->is_started = true;
}

/* The volumes' optical depth to a source from a panel's nodes. At the middle one, `least` is that
 * of the thinnest channel and `slack` how much rounding could change any. */
typedef struct {
    FOG_FN(samples) depth[3];
    fog_real least, slack;
} FOG_FN(shade);

/* `lamp_distance` is NULL for the sun. A shadow may jump at a panel's ends, so those are read from
 * just within. */
FOG_KERNEL void FOG_FN(sample_shadows)(FOG_FN(shade) *shade, const FOG_FN(beam) *beam,
                                       const FOG_FN(source) source, const uint32_t casting,
                                       const FOG_FN(samples) *t,
                                       const FOG_FN(samples) *lamp_distance) {
    const FOG_FN(span) part = {t->at[0], t->at[FOG_IMPL_LAST_POINT]};
    const fog_real zero = FOG_LIT(0.0);
    FOG_FN(samples) within;
    FOG_FN(copy)(&within, t);
    within.at[0] = FOG_FN(between)(part.enter, t->at[1], FOG_LIT(1e-4));
    within.at[FOG_IMPL_LAST_POINT] =
        FOG_FN(between)(part.leave, t->at[FOG_IMPL_LAST_POINT - 1], FOG_LIT(1e-4));
    shade->least = shade->slack = zero;
    for (size_t c = 0; c < beam->channels; c++) {
        FOG_FN(set_all)(&shade->depth[c], zero);
    }
    for (size_t i = 0; i < beam->list->caster_count; i++) {
        FOG_FN(caster) caster;
        if ((casting >> i & 1) == 0) {
            continue;
        }
        FOG_FN(open_caster)(&caster, beam, i, source);
        const fog_impl_stuff *stuff = &caster.planned->stuff;
        const fog_real slip = fog_mul_add(FOG_LIT(FOG_IMPL_SLIP), t->at[3], caster.slip);
        const fog_real share = fog_min(slip * FOG_LIT(caster.planned->zoom), FOG_LIT(0.5));
        FOG_FN(samples) lengths;
        fog_real smaller;
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            FOG_FN(cast_shadow)(&lengths.at[j], &caster, beam, source.is_lamp, &within.at[j],
                                &zero);
        }
        FOG_FN(cast_shadow)(&smaller, &caster, beam, source.is_lamp, &t->at[3], &share);
        if (lamp_distance != NULL) {
            FOG_FN(multiply)(&lengths, &lengths, lamp_distance);
            smaller = smaller * lamp_distance->at[3];
        }
        shade->least = fog_mul_add(FOG_LIT(stuff->thinnest), smaller, shade->least);
        shade->slack =
            fog_mul_add(FOG_LIT(stuff->thickest), fog_abs(lengths.at[3] - smaller), shade->slack);
        for (size_t c = 0; c < beam->channels; c++) {
            FOG_FN(add_scaled)(&shade->depth[c], &shade->depth[c], FOG_LIT(stuff->extinction[c]),
                               &lengths);
        }
    }
}

/* Adds the doubt of a panel whose light would be `unshaded` without the volumes' shadows. A face
 * that is out of place errs the same way in each. */
FOG_INLINE void FOG_FN(doubt_shade)(FOG_FN(beam) *beam, const fog_mask applies,
                                    const FOG_FN(shade) *shade, const fog_real unshaded) {
    const fog_real light = fog_min(unshaded * FOG_FN(quick_exp)(-shade->least), FOG_LIT(1.0));
    FOG_FN(doubt)(beam, applies, fog_mul_add(light, shade->slack, beam->doubt));
}
