/* One ray in each lane, and the fog that it has passed so far. */

/* A height profile's x is start - rate * t along the ray. */
typedef struct {
    fog_real start, rate;
} FOG_FN(descent);

/* The volumes' shadows from one source, as far as rays have got: the next edge of each, and whether
 * it falls on them until there. */
typedef struct {
    fog_real edges[FOG_IMPL_PLANNED_VOLUMES];
    fog_mask falls[FOG_IMPL_PLANNED_VOLUMES], is_shaded;
    uint32_t casting; /* a bit for each that falls on any ray */
    bool is_started;
} FOG_FN(shadows);

typedef struct {
    FOG_FN(path) ray;
    fog_real slope, t, end;
    FOG_FN(descent) layers[FOG_IMPL_PLANNED_LAYERS];
    fog_real steepest; /* of their rates */
    fog_real sun_phase, layer_sun_phase[FOG_IMPL_PLANNED_LAYERS];
    fog_real ambient[3];
    fog_real
        brightest; /* the most light that a unit of opacity can hold, less the lamps'; from 1 */
    fog_real lamplight;      /* the same, of the lamps */
    fog_real lamp_gap2;      /* the least squared distance to one */
    fog_real stride;         /* the width of the next panel to try */
    FOG_FN(shadows) shadows; /* in the sun */
    fog_real through[3], light[3];
    fog_real doubt;        /* the worst error that rounding may have made */
    fog_real light_doubt;  /* another, which is not yet a share of the light */
    fog_real carved_doubt; /* what that becomes if the volumes so far are carved */
    FOG_FN(samples) none;  /* zeros, from which sums start */
    fog_mask is_open;      /* the ray was cut short at FOG_IMPL_FAR, in fog that may go on */
    const fog_impl_scene_plan *plan;
    const fog_impl_run_volumes *list;
    size_t channels; /* of extinction: 1 if it is grey, or else 3 */
    bool is_first;   /* of the turns that lamps take; the others have no light but theirs */
    bool has_sun;
    bool takes_solids; /* whether the scene allows pass_solids */
} FOG_FN(beam);

/* sum = base + factor * f */
FOG_INLINE void FOG_FN(add_scaled)(FOG_FN(samples) *sum, const FOG_FN(samples) *base,
                                   const fog_real factor, const FOG_FN(samples) *f) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        sum->at[j] = fog_mul_add(f->at[j], factor, base->at[j]);
    }
}

FOG_INLINE void FOG_FN(multiply)(FOG_FN(samples) *product, const FOG_FN(samples) *f,
                                 const FOG_FN(samples) *g) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        product->at[j] = f->at[j] * g->at[j];
    }
}

/* An assignment would go through narrower registers, and stall the loads that follow. */
FOG_INLINE void FOG_FN(copy)(FOG_FN(samples) *to, const FOG_FN(samples) *f) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        to->at[j] = f->at[j];
    }
}

FOG_INLINE void FOG_FN(set_all)(FOG_FN(samples) *f, const fog_real value) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        f->at[j] = value;
    }
}

FOG_INLINE void FOG_FN(transmit)(FOG_FN(samples) *through, const FOG_FN(samples) *depth) {
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        through->at[j] = FOG_FN(quick_exp)(-depth->at[j]);
    }
}

FOG_INLINE fog_real FOG_FN(greatest_sample)(const FOG_FN(samples) *f) {
    return fog_max(fog_max(fog_max(f->at[0], f->at[1]), fog_max(f->at[2], f->at[3])),
                   fog_max(fog_max(f->at[4], f->at[5]), f->at[6]));
}

FOG_INLINE FOG_FN(triple) FOG_FN(triple_of)(const float *v) {
    const FOG_FN(triple) lanes = {FOG_LIT(v[0]), FOG_LIT(v[1]), FOG_LIT(v[2])};
    return lanes;
}

FOG_INLINE FOG_FN(triple) FOG_FN(way_to)(const FOG_FN(beam) *beam, const float *place) {
    const FOG_FN(triple) offset = {FOG_LIT(place[0]) - beam->ray.origin.x,
                                   FOG_LIT(place[1]) - beam->ray.origin.y,
                                   FOG_LIT(place[2]) - beam->ray.origin.z};
    return offset;
}

FOG_INLINE fog_real FOG_FN(height_of)(const FOG_FN(beam) *beam, const FOG_FN(triple) v) {
    const fog_impl_vector up = beam->plan->up;
    const FOG_FN(triple) axis = {FOG_LIT(up.x), FOG_LIT(up.y), FOG_LIT(up.z)};
    return FOG_FN(triple_dot)(v, axis);
}

FOG_INLINE fog_real FOG_FN(peak)(const fog_real *color) {
    return fog_max(color[0], fog_max(color[1], color[2]));
}

FOG_INLINE double FOG_FN(greatest_lane)(const fog_real x) {
    float lanes[FOG_LANES];
    FOG_FN(store)(lanes, x, FOG_LANES);
    float greatest = lanes[0];
    for (size_t i = 1; i < FOG_LANES; i++) {
        greatest = lanes[i] > greatest ? lanes[i] : greatest;
    }
    return (double)greatest;
}

FOG_INLINE fog_real FOG_FN(only_if)(const fog_mask holds, const fog_real x) {
    return fog_select(holds, x, FOG_LIT(0.0));
}

/* A NaN counts as the worst doubt. */
FOG_INLINE void FOG_FN(doubt)(FOG_FN(beam) *beam, const fog_mask applies, const fog_real error) {
    beam->doubt = fog_max(FOG_FN(only_if)(applies, fog_min(error, FOG_LIT(1.0))), beam->doubt);
}

/* Leaves lanes to the scalar tracer. */
FOG_INLINE void FOG_FN(give_up)(FOG_FN(beam) *beam, const fog_mask lanes) {
    FOG_FN(doubt)(beam, lanes, FOG_LIT(1.0));
    beam->end = fog_select(lanes, FOG_LIT(0.0), beam->end);
}

FOG_INLINE FOG_FN(level) FOG_FN(level_along)(const fog_impl_stuff *stuff,
                                             const FOG_FN(descent) descent, const fog_real t) {
    const FOG_FN(level) uniform = {FOG_LIT(0.0), FOG_LIT(1.0)};
    return stuff->falloff == 0.0f
               ? uniform
               : FOG_FN(level_at)(stuff->profile, fog_mul_add(-descent.rate, t, descent.start));
}

/* A profile's factor where its x is start - rate * t. */
FOG_KERNEL void FOG_FN(sample_profile)(FOG_FN(samples) *factor, const fog_impl_stuff *stuff,
                                       const FOG_FN(descent) *descent, const FOG_FN(samples) *t) {
    const fog_real start = descent->start, rate = -descent->rate;
    if (stuff->falloff == 0.0f) {
        FOG_FN(set_all)(factor, FOG_LIT(1.0));
    } else if (stuff->profile == FOG_PROFILE_RAMP) {
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            factor->at[j] =
                FOG_FN(level_at)(FOG_PROFILE_RAMP, fog_mul_add(rate, t->at[j], start)).factor;
        }
    } else {
        FOG_IMPL_UNROLL_8
        for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
            factor->at[j] =
                FOG_FN(level_at)(stuff->profile, fog_mul_add(rate, t->at[j], start)).factor;
        }
    }
}

/* Lowers `cut` to a profile's next knee beyond t. */
FOG_INLINE fog_real FOG_FN(next_knee)(const fog_real cut, const fog_impl_stuff *stuff,
                                      const FOG_FN(descent) descent, const fog_real t) {
    if (stuff->profile == FOG_PROFILE_EXPONENTIAL) {
        return cut;
    }
    const fog_real pace = FOG_LIT(1.0) / descent.rate;
    const fog_real at_base = FOG_FN(sooner)(cut, descent.start * pace, t);
    return stuff->profile == FOG_PROFILE_RAMP
               ? FOG_FN(sooner)(at_base, (descent.start - FOG_LIT(1.0)) * pace, t)
               : at_base;
}

/* What floats may miss of a profile along a ray: its x is a difference, and it is capped. */
FOG_INLINE fog_real FOG_FN(profile_doubt)(const fog_impl_stuff *stuff,
                                          const FOG_FN(descent) descent, const fog_real end) {
    const fog_real travel = fog_min(fog_abs(descent.start), fog_abs(descent.rate) * end);
    const fog_real deepest = FOG_LIT(stuff->profile == FOG_PROFILE_EXPONENTIAL ? 30.0 : 1e15);
    return fog_select(fog_less(descent.start, deepest), FOG_LIT(FOG_IMPL_SLIP) * travel,
                      FOG_LIT(1.0));
}

/* Whether there may be more of a profile's fog beyond FOG_IMPL_FAR. */
FOG_INLINE fog_mask FOG_FN(hardly_thins)(const FOG_FN(descent) descent) {
    return fog_less(descent.rate, FOG_LIT(1e3 / FOG_IMPL_FAR));
}

FOG_INLINE void FOG_FN(doubt_profile)(FOG_FN(beam) *beam, const fog_impl_stuff *stuff,
                                      const FOG_FN(descent) descent) {
    beam->doubt = fog_max(FOG_FN(profile_doubt)(stuff, descent, beam->end), beam->doubt);
    beam->is_open = fog_or(beam->is_open, FOG_FN(hardly_thins)(descent));
}

/* Puts a stretch of fog behind what the beam has passed. */
FOG_INLINE void FOG_FN(extend)(FOG_FN(beam) *beam, const size_t c, const fog_real through,
                               const fog_real light) {
    beam->light[c] = fog_mul_add(beam->through[c], light, beam->light[c]);
    beam->through[c] = beam->through[c] * through;
}

/* From one panel's width to the next's. A strain is an error over its allowance, and goes as about
 * the fourth power of the width. */
FOG_INLINE fog_real FOG_FN(stride_factor)(const fog_real strain) {
    return fog_clamp(FOG_LIT(0.8) / fog_sqrt(fog_sqrt(strain)), FOG_LIT(0.125), FOG_LIT(6.0));
}

/* The worse of two strains, where a NaN is the worst. */
FOG_INLINE fog_real FOG_FN(worse)(const fog_real strain, const fog_real so_far) {
    return fog_max(fog_min(strain, FOG_LIT(1e30)), so_far);
}

FOG_INLINE FOG_FN(triple)
    FOG_FN(load_triple)(const float (*planes)[FOG_IMPL_SPAN], const size_t i) {
    const FOG_FN(triple) v = {FOG_FN(load)(planes[0] + i, FOG_LANES),
                              FOG_FN(load)(planes[1] + i, FOG_LANES),
                              FOG_FN(load)(planes[2] + i, FOG_LANES)};
    return v;
}

FOG_INLINE fog_real FOG_FN(scene_start)(const fog_impl_scene_plan *plan) {
    return fog_clamp(FOG_LIT(plan->scene->start), FOG_LIT(0.0), FOG_LIT(0.5 * FOG_IMPL_FAR));
}

FOG_INLINE fog_real FOG_FN(ray_end)(const fog_impl_run *run, const size_t i) {
    return fog_clamp(FOG_FN(load)(run->span.ray_length + i, FOG_LANES), FOG_LIT(0.0),
                     FOG_LIT(FOG_IMPL_FAR));
}

FOG_INLINE FOG_FN(descent)
    FOG_FN(descent_of)(const fog_impl_stuff *layer, const fog_impl_run *run, const size_t i) {
    const fog_real gap =
        FOG_FN(keep)(FOG_LIT(layer->base) - FOG_FN(load)(run->span.height + i, FOG_LANES));
    const FOG_FN(descent) descent = {
        FOG_LIT(layer->falloff) * (gap - FOG_FN(load)(run->height_low + i, FOG_LANES)),
        FOG_LIT(layer->falloff) * FOG_FN(load)(run->span.slope + i, FOG_LANES)};
    return descent;
}

/* A phase function toward the sun. Its turn is half the squared chord between the two directions.
 */
FOG_INLINE fog_real FOG_FN(sun_phase)(const fog_impl_scene_plan *plan,
                                      const FOG_FN(triple) direction, const fog_phase phase,
                                      const float anisotropy) {
    const FOG_FN(path) both = {direction, FOG_FN(triple_of)(plan->sun_direction)};
    const FOG_FN(triple) chord = FOG_FN(path_at)(both, FOG_LIT(anisotropy < 0.0f ? 1.0 : -1.0));
    const fog_real turn = FOG_LIT(0.5) * FOG_FN(triple_dot)(chord, chord);
    return FOG_FN(phase_of_turns)(phase, anisotropy, turn, turn);
}

FOG_INLINE void FOG_FN(aim_at_sun)(FOG_FN(beam) *beam) {
    const fog_impl_scene_plan *plan = beam->plan;
    fog_real most = FOG_FN(sun_phase)(plan, beam->ray.direction, FOG_PHASE_HENYEY_GREENSTEIN,
                                      plan->scene->anisotropy);
    beam->sun_phase = most;
    for (size_t i = 0; i < plan->layer_count; i++) {
        const fog_impl_planned_layer *layer = &plan->layers[i];
        beam->layer_sun_phase[i] =
            layer->has_own_phase
                ? FOG_FN(sun_phase)(plan, beam->ray.direction, layer->phase, layer->anisotropy)
                : beam->sun_phase;
        most = fog_max(beam->layer_sun_phase[i], most);
    }
    beam->brightest = fog_mul_add(most, FOG_LIT(fog_impl_peak_of(plan->sunlight)), beam->brightest);
}

/* Starts a beam on a vector of a run's rays. */
FOG_INLINE void FOG_FN(aim_beam)(FOG_FN(beam) *beam, const fog_impl_run *run, const size_t i) {
    const fog_impl_scene_plan *plan = beam->plan;
    const fog_real zero = FOG_LIT(0.0);
    beam->ray.origin = FOG_FN(load_triple)(run->origin, i);
    beam->ray.direction = FOG_FN(load_triple)(run->direction, i);
    beam->slope = FOG_FN(load)(run->span.slope + i, FOG_LANES);
    beam->t = FOG_FN(scene_start)(plan);
    beam->end = FOG_FN(ray_end)(run, i);
    beam->doubt = FOG_FN(load)(run->doubt + i, FOG_LANES);
    beam->light_doubt = beam->carved_doubt = zero;
    beam->is_open = fog_less(zero, zero);
    beam->shadows.is_started = false;
    beam->shadows.casting = 0;
    fog_real steepest = FOG_LIT(8.0 / FOG_IMPL_FAR);
    for (size_t j = 0; j < plan->layer_count; j++) {
        const fog_impl_stuff *stuff = &plan->layers[j].stuff;
        beam->layers[j] = FOG_FN(descent_of)(stuff, run, i);
        FOG_FN(doubt_profile)(beam, stuff, beam->layers[j]);
        steepest = fog_max(fog_abs(beam->layers[j].rate), steepest);
    }
    beam->steepest = steepest;
    beam->stride = FOG_LIT(4.0) / steepest;
    FOG_IMPL_UNROLL_4
    for (size_t c = 0; c < 3; c++) {
        beam->ambient[c] = beam->is_first ? FOG_FN(load)(run->ambient[c] + i, FOG_LANES) : zero;
        beam->light[c] = beam->is_first ? zero : FOG_FN(load)(run->span.light[c] + i, FOG_LANES);
        beam->through[c] = FOG_LIT(1.0);
    }
    beam->brightest = FOG_FN(peak)(beam->ambient) + FOG_LIT(beam->list->glow);
    if (beam->has_sun) {
        FOG_FN(aim_at_sun)(beam);
    }
    beam->brightest = fog_max(beam->brightest, FOG_LIT(1.0));
    beam->lamplight = zero;
    beam->lamp_gap2 = FOG_LIT(1e30);
    for (size_t j = 0; j < plan->lamp_count; j++) {
        const fog_impl_planned_lamp *lamp = &plan->lamps[j];
        const FOG_FN(flyby) flyby = FOG_FN(flyby_of)(FOG_FN(way_to)(beam, lamp->position),
                                                     beam->ray.direction, FOG_LIT(lamp->radius));
        const fog_real past = fog_clamp(flyby.closest, beam->t, beam->end) - flyby.closest;
        const fog_real gap2 = fog_mul_add(past, past, flyby.miss * flyby.miss);
        beam->lamplight =
            beam->lamplight + FOG_LIT(fog_impl_peak_of(lamp->intensity) * plan->peak_phase) / gap2;
        beam->lamp_gap2 = fog_min(gap2, beam->lamp_gap2);
    }
    if (plan->lamp_count > 0) { /* their walks round the profiles again */
        beam->doubt = FOG_LIT(2.0) * beam->doubt;
    }
}
