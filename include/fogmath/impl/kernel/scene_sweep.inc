/* Rays through a scene, one in each lane, front to back. Volumes become terms as the rays near them
 * and are dropped once passed, so a step costs no more for those that are elsewhere. */

/* So few candidates are not worth putting in order. */
#define FOG_IMPL_FEW 14

/* A ray with more steps than this, besides a few for each volume, is left to the scalar tracer. */
#define FOG_IMPL_STEPS 4096

/* Fog is dazzling where a unit of its opacity holds more light than this. */
#define FOG_IMPL_DAZZLING 64.0

typedef struct {
    FOG_FN(term) store[FOG_IMPL_TERMS];
    FOG_FN(term) *terms[FOG_IMPL_TERMS]; /* the first `count` are in use */
    size_t count;
    size_t next;     /* the first candidate that has not been looked at */
    bool is_crowded; /* rays were stopped for want of terms */
} FOG_FN(front);

/* Where the rays' next pieces end, and which of those lie in no volume. */
typedef struct {
    fog_real cut;
    fog_mask is_clear;
    bool is_solid; /* every volume that they lie in is uniform, and none carves */
} FOG_FN(survey);

FOG_INLINE void FOG_FN(survey_term)(FOG_FN(survey) *survey, const FOG_FN(term) *term,
                                    const fog_real t) {
    survey->cut = fog_min(FOG_FN(term_cut)(term, t), survey->cut);
    survey->is_clear = fog_and(survey->is_clear, fog_or(fog_less(t, term->chord.enter),
                                                        fog_less_equal(term->chord.leave, t)));
    survey->is_solid = survey->is_solid &&
                       (term->planned.is_solid || !fog_any(FOG_FN(span_holds)(term->chord, t)));
}

FOG_INLINE void FOG_FN(survey_volumes)(FOG_FN(survey) *survey, FOG_FN(front) *front,
                                       FOG_FN(beam) *beam, fog_impl_run_volumes *list,
                                       const fog_mask is_live) {
    for (size_t i = 0; i < front->count;) {
        if (fog_any(fog_and(is_live, fog_less(beam->t, front->terms[i]->chord.leave)))) {
            FOG_FN(survey_term)(survey, front->terms[i++], beam->t);
        } else {
            FOG_FN(term) *passed = front->terms[i];
            front->terms[i] = front->terms[--front->count];
            front->terms[front->count] = passed;
        }
    }
    for (; front->next < list->count; front->next++) {
        const fog_impl_candidate *candidate = &list->candidates[front->next];
        const fog_real nearest = FOG_LIT(candidate->nearest);
        if (!fog_any(fog_and(is_live, fog_less(nearest, survey->cut)))) {
            return;
        }
        /* Rays that are ahead wait there for the others, which keeps the terms few. */
        if (front->count == FOG_IMPL_TERMS ||
            (front->count > 0 && fog_any(fog_and(fog_less(beam->t, survey->cut),
                                                 fog_less_equal(survey->cut, nearest))))) {
            survey->cut = fog_min(survey->cut, nearest);
            return;
        }
        if (FOG_FN(open_term)(front->terms, front->count, beam, list, candidate)) {
            FOG_FN(survey_term)(survey, front->terms[front->count++], beam->t);
        }
    }
}

FOG_INLINE void FOG_FN(survey_shadows)(FOG_FN(survey) *survey, FOG_FN(beam) *beam) {
    const FOG_FN(source) sun = {beam->plan->sun_direction, false};
    const FOG_FN(span) rest = {beam->t, beam->end};
    fog_real cut = survey->cut;
    FOG_FN(cut_at_shadows)(&beam->shadows, &cut, beam, sun, &rest);
    const fog_real shaded =
        FOG_FN(only_if)(beam->shadows.is_shaded, FOG_LIT(beam->plan->layer_count > 0));
    survey->cut = cut;
    survey->is_clear = fog_and(survey->is_clear, fog_less(shaded, FOG_LIT(1.0)));
}

/* Whether the layers' fog from here to `cut` is too thin to show. */
FOG_INLINE fog_mask FOG_FN(layers_are_spent)(const FOG_FN(beam) *beam, const fog_real cut) {
    fog_real depth = FOG_LIT(0.0);
    for (size_t i = 0; i < beam->plan->layer_count; i++) {
        const fog_impl_stuff *stuff = &beam->plan->layers[i].stuff;
        const fog_real mean = FOG_FN(mean_factor)(
            stuff->profile, FOG_FN(level_along)(stuff, beam->layers[i], beam->t),
            FOG_FN(level_along)(stuff, beam->layers[i], cut));
        depth = fog_mul_add(FOG_LIT(stuff->thickest), mean, depth);
    }
    return fog_less(depth * (cut - beam->t) * (beam->brightest + beam->lamplight),
                    FOG_LIT(beam->plan->tolerance / 64.0f));
}

/* Takes one step in the lanes that are clear of volumes or, if there are none, in the others. That
 * keeps them together. */
FOG_INLINE void FOG_FN(take_step)(FOG_FN(beam) *beam, FOG_FN(front) *front,
                                  fog_impl_run_volumes *list, const fog_mask is_live) {
    const fog_impl_scene_plan *plan = beam->plan;
    FOG_FN(survey) survey = {beam->end, is_live, beam->takes_solids};
    for (size_t i = 0; i < plan->layer_count; i++) {
        survey.cut =
            FOG_FN(next_knee)(survey.cut, &plan->layers[i].stuff, beam->layers[i], beam->t);
    }
    if (list->count > 0) {
        FOG_FN(survey_volumes)(&survey, front, beam, list, is_live);
        survey.cut = fog_min(survey.cut, beam->end);
    }
    if (beam->has_sun && list->caster_count > 0) {
        FOG_FN(survey_shadows)(&survey, beam);
    }
    FOG_FN(lit_piece) piece;
    const fog_mask moves = fog_less(beam->t, survey.cut);
    fog_mask is_simple = fog_and(moves, survey.is_clear);
    if (!plan->is_one_material && fog_any(is_simple)) {
        is_simple = fog_and(is_simple, FOG_FN(layers_are_spent)(beam, survey.cut));
    }
    if (fog_any(is_simple)) {
        const fog_real leave = fog_select(is_simple, survey.cut, beam->t);
        if (plan->layer_count > 0 && plan->is_one_material) {
            FOG_FN(pass_layers)(beam, &piece, &leave);
        }
        beam->t = leave;
    } else if (!fog_any(moves)) {
        front->is_crowded = front->count == FOG_IMPL_TERMS;
        FOG_FN(give_up)(beam, is_live);
    } else if (!survey.is_solid ||
               !FOG_FN(pass_solids)(beam, front->terms, front->count, &survey.cut)) {
        FOG_FN(try_panel)(beam, &piece, front->terms, front->count, &survey.cut);
    }
}

/* The light so far, less what ordinary fog could hold. Only its changes have a meaning. */
FOG_INLINE fog_real FOG_FN(dazzle)(const FOG_FN(beam) *beam) {
    return fog_mul_add(FOG_LIT(FOG_IMPL_DAZZLING),
                       beam->through[0] + beam->through[1] + beam->through[2],
                       beam->light[0] + beam->light[1] + beam->light[2]);
}

/* The ends of a step are rounded. In ordinary fog that only trades light with the next one, but a
 * dazzling sliver, such as the foot of a ramp beside a lamp, may be all the light that there is. */
FOG_INLINE void FOG_FN(doubt_step)(FOG_FN(beam) *beam, const fog_real from, const fog_real dazzle) {
    const fog_real gain = fog_max(FOG_FN(dazzle)(beam) - dazzle, FOG_LIT(0.0));
    const fog_real share = FOG_LIT(2.0 / 3.0 * FOG_IMPL_SLIP) * beam->t / (beam->t - from);
    beam->light_doubt = beam->light_doubt + FOG_FN(only_if)(fog_less(from, beam->t), gain * share);
}

/* Traces one vector of a run's rays. Those that nothing more could show through end in darkness.
 * Returns false, and stores nothing, if fewer lanes would have room for them. */
FOG_INLINE bool FOG_FN(sweep_rays)(fog_impl_run *run, const size_t i, FOG_FN(beam) *beam,
                                   FOG_FN(front) *front, fog_impl_run_volumes *list) {
    const fog_impl_scene_plan *plan = beam->plan;
    FOG_FN(aim_beam)(beam, run, i);
    front->count = front->next = 0;
    front->is_crowded = false;
    if (list->count > FOG_IMPL_FEW) {
        FOG_FN(order_candidates)(list, beam);
    }
    const fog_mask is_endless = fog_less_equal(FOG_LIT(FOG_IMPL_FAR), beam->end);
    const fog_real dark =
        FOG_LIT(plan->tolerance / (32.0f * list->reserve)) / (beam->brightest + beam->lamplight);
    const bool may_dazzle =
        fog_any(fog_less(FOG_LIT(FOG_IMPL_DAZZLING), beam->brightest + beam->lamplight));
    for (size_t steps = 0;; steps++) {
        const fog_mask is_live = fog_less(beam->t, beam->end);
        if (!fog_any(is_live)) {
            break;
        }
        const fog_mask is_dark = fog_and(is_live, fog_less(FOG_FN(peak)(beam->through), dark));
        if (steps > FOG_IMPL_STEPS + 16 * list->count) {
            FOG_FN(give_up)(beam, is_live);
        } else if (fog_any(is_dark)) {
            beam->end = fog_select(is_dark, FOG_LIT(0.0), beam->end);
            for (size_t c = 0; c < 3; c++) {
                beam->through[c] = fog_select(is_dark, FOG_LIT(0.0), beam->through[c]);
            }
        } else {
            const fog_real from = beam->t, dazzle = may_dazzle ? FOG_FN(dazzle)(beam) : from;
            FOG_FN(take_step)(beam, front, list, is_live);
            if (may_dazzle) {
                FOG_FN(doubt_step)(beam, from, dazzle);
            }
        }
    }
    if (FOG_LANES > 8 && front->is_crowded) {
        return false;
    }
    FOG_FN(doubt)(beam, fog_and(is_endless, beam->is_open),
                  FOG_FN(peak)(beam->through) / dark * FOG_LIT(plan->tolerance / 8.0f));
    const fog_real light = beam->light[0] + beam->light[1] + beam->light[2];
    beam->doubt =
        fog_max(beam->light_doubt / fog_max(FOG_LIT(1.0 / 3.0) * light, FOG_LIT(1.0)), beam->doubt);
    const fog_mask is_sure = fog_and(fog_less(beam->doubt, FOG_LIT(0.4f * plan->tolerance)),
                                     fog_less(light, FOG_LIT(1e30)));
    const fog_real doubt = fog_select(is_sure, FOG_LIT(0.0), FOG_LIT(1.0));
    run->has_doubt = run->has_doubt || fog_any(fog_less(FOG_LIT(0.0), doubt));
    FOG_FN(store)(run->doubt + i, doubt, FOG_LANES);
    FOG_IMPL_UNROLL_4
    for (size_t c = 0; c < 3; c++) {
        if (beam->is_first) {
            FOG_FN(store)(run->span.through[c] + i, beam->through[c], FOG_LANES);
        }
        FOG_FN(store)(run->span.light[c] + i, fog_max(beam->light[c], FOG_LIT(0.0)), FOG_LANES);
    }
    return true;
}

FOG_INLINE fog_real FOG_FN(squared_gap)(const FOG_FN(triple) a, const fog_impl_vector b) {
    const FOG_FN(triple) gap = {a.x - FOG_LIT(b.x), a.y - FOG_LIT(b.y), a.z - FOG_LIT(b.z)};
    return fog_min(FOG_FN(triple_dot)(gap, gap), FOG_LIT(1e38));
}

FOG_INLINE fog_impl_fan FOG_FN(fan_of)(const fog_impl_run *run) {
    const size_t count = run->span.count;
    fog_impl_fan fan;
    fan.origin = fog_impl_vector_at(run->origin, count / 2);
    fan.direction = fog_impl_vector_at(run->direction, count / 2);
    fan.normal = fog_impl_unit(fog_impl_cross(fog_impl_vector_at(run->direction, 0),
                                              fog_impl_vector_at(run->direction, count - 1)));
    const FOG_FN(triple) normal = {FOG_LIT(fan.normal.x), FOG_LIT(fan.normal.y),
                                   FOG_LIT(fan.normal.z)};
    fog_real spread = FOG_LIT(0.0), flare = FOG_LIT(0.0), warp = FOG_LIT(0.0);
    for (size_t i = 0; i < count; i += FOG_LANES) {
        const FOG_FN(triple) direction = FOG_FN(load_triple)(run->direction, i);
        spread =
            fog_max(FOG_FN(squared_gap)(FOG_FN(load_triple)(run->origin, i), fan.origin), spread);
        flare = fog_max(FOG_FN(squared_gap)(direction, fan.direction), flare);
        warp = fog_max(fog_abs(FOG_FN(triple_dot)(direction, normal)), warp);
    }
    fan.spread = 1.00001 * sqrt(FOG_FN(greatest_lane)(spread));
    fan.flare = sqrt(FOG_FN(greatest_lane)(flare)) + 1e-5;
    fan.warp = FOG_FN(greatest_lane)(warp) + 1e-5;
    return fan;
}

/* Fills in a run's fog, with the lamps that the plan holds. Returns false if it cannot. */
FOG_KERNEL bool FOG_FN(trace_run)(fog_impl_run *run, const fog_impl_scene_plan *plan) {
    fog_impl_run_volumes list;
    list.count = list.caster_count = 0;
    list.is_grey = plan->is_grey;
    list.carves = false;
    list.glow = plan->glow;
    list.reserve = 1.0f;
    if (plan->scene->volume_count > 0) {
        const fog_impl_fan fan = FOG_FN(fan_of)(run);
        if (!fog_impl_list_volumes(&list, plan, &fan)) {
            return false;
        }
    }
    if (list.count + list.caster_count == 0 && plan->all_lamps == 0 && plan->is_one_material &&
        plan->layer_count > 0 && FOG_FN(pass_run_of_layers)(run, plan)) {
        return true;
    }
    FOG_FN(front) front;
    for (size_t i = 0; i < FOG_IMPL_TERMS; i++) {
        front.terms[i] = &front.store[i];
    }
    FOG_FN(beam) beam;
    beam.plan = plan;
    beam.list = &list;
    beam.sun_phase = beam.layer_sun_phase[0] = FOG_LIT(0.0);
    FOG_FN(set_all)(&beam.none, FOG_LIT(0.0));
    beam.channels = list.is_grey ? 1 : 3;
    beam.is_first = plan->first_lamp == 0;
    beam.has_sun = beam.is_first && plan->has_sun;
    beam.takes_solids =
        list.is_grey && plan->is_one_material && !plan->has_sun && plan->all_lamps == 0;
    for (size_t i = 0; i < run->span.count; i += FOG_LANES) {
        if (!FOG_FN(sweep_rays)(run, i, &beam, &front, &list)) {
            return false;
        }
    }
    return true;
}

#undef FOG_IMPL_TERMS
#undef FOG_IMPL_FEW
#undef FOG_IMPL_STEPS
#undef FOG_IMPL_DAZZLING
