/* One ray in each lane, and the fog that it has passed so far. */

/* A height profile's x is start - rate * t along the ray. */
typedef struct {
    fog_real start, rate;
} FOG_FN(descent);

typedef struct {
    const fog_impl_scene_plan *plan;
    size_t channels; /* of extinction: 1 if it is grey, or else 3 */
    bool is_first;   /* of the turns that lamps take; the others have no light but theirs */
    bool has_sun;
    FOG_FN(path) ray;
    fog_real slope, t, end;
    FOG_FN(descent) layers[FOG_IMPL_PLANNED_LAYERS];
    fog_real sun_phase, layer_sun_phase[FOG_IMPL_PLANNED_LAYERS];
    fog_real ambient[3];
    fog_real
        brightest; /* the most light that a unit of opacity can hold, less the lamps'; from 1 */
    fog_real lamplight; /* the same, of the lamps */
    fog_real stride;    /* the width of the next panel to try */
    fog_real through[3], light[3];
    fog_real doubt;   /* the worst error that rounding may have made */
    fog_mask is_open; /* the ray was cut short at FOG_IMPL_FAR, in fog that may go on */
} FOG_FN(beam);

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

FOG_INLINE fog_real FOG_FN(peak)(const fog_real *color) {
    return fog_max(color[0], fog_max(color[1], color[2]));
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

/* Notes what floats may miss of a profile with no end: its x is a difference, it is capped, and a
 * ray that hardly leaves it is cut short. */
FOG_INLINE void FOG_FN(doubt_profile)(FOG_FN(beam) *beam, const fog_impl_stuff *stuff,
                                      const FOG_FN(descent) descent) {
    const fog_real travel = fog_min(fog_abs(descent.start), fog_abs(descent.rate) * beam->end);
    const fog_real deepest = FOG_LIT(stuff->profile == FOG_PROFILE_EXPONENTIAL ? 30.0 : 1e30);
    beam->doubt = fog_max(
        fog_select(fog_less(descent.start, deepest), FOG_LIT(FOG_IMPL_SLIP) * travel, FOG_LIT(1.0)),
        beam->doubt);
    beam->is_open = fog_or(beam->is_open, fog_less(descent.rate, FOG_LIT(1e3 / FOG_IMPL_FAR)));
}

/* Puts a stretch of fog behind what the beam has passed. */
FOG_INLINE void FOG_FN(extend)(FOG_FN(beam) *beam, const size_t c, const fog_real through,
                               const fog_real light) {
    beam->light[c] = fog_mul_add(beam->through[c], light, beam->light[c]);
    beam->through[c] = beam->through[c] * through;
}

/* Where a turn of the last try leaves the next: an error goes as about the fifth power of a width.
 */
FOG_INLINE fog_real FOG_FN(stride_factor)(const fog_real strain) {
    return fog_clamp(FOG_LIT(0.8) / fog_sqrt(fog_sqrt(strain)), FOG_LIT(0.125), FOG_LIT(6.0));
}
