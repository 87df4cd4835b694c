/* Uniform volumes in layers of one material, under ambient light alone. Transmittance has a closed
 * form there, and the rule only shares the opacity out between the two. */

/* Where a piece's optical depth is below the first, and no layer's x changes by more than the
 * second, those shares are good to 1e-5. */
#define FOG_IMPL_SOLID_DEPTH 5.0
#define FOG_IMPL_SOLID_CHANGE 2.5

/* The uniform volumes that rays are in at their t. */
typedef struct {
    fog_real extinction, source[3];
} FOG_FN(solid);

FOG_INLINE FOG_FN(solid)
    FOG_FN(sum_solids)(const FOG_FN(beam) *beam, FOG_FN(term) *const *terms, const size_t count) {
    const fog_real zero = FOG_LIT(0.0);
    FOG_FN(solid) sum = {zero, {zero, zero, zero}};
    for (size_t i = 0; i < count; i++) {
        const fog_impl_stuff *stuff = &terms[i]->planned.stuff;
        const fog_real present =
            FOG_FN(only_if)(FOG_FN(span_holds)(terms[i]->chord, beam->t), FOG_LIT(1.0));
        sum.extinction = fog_mul_add(present, FOG_LIT(stuff->extinction[0]), sum.extinction);
        FOG_IMPL_UNROLL_4
        for (size_t c = 0; c < 3; c++) {
            const fog_real source = fog_mul_add(FOG_LIT(stuff->scattering[c]), beam->ambient[c],
                                                FOG_LIT(stuff->emission[c]));
            sum.source[c] = fog_mul_add(present, source, sum.source[c]);
        }
    }
    return sum;
}

/* Carries a grey beam from its t to `leave`, in the lanes where that is a gentle enough piece.
 * Returns whether there were any. */
FOG_KERNEL bool FOG_FN(pass_solids)(FOG_FN(beam) *beam, FOG_FN(term) *const *terms,
                                    const size_t count, const fog_real *leave) {
    const fog_impl_scene_plan *plan = beam->plan;
    const fog_real zero = FOG_LIT(0.0), width = fog_max(*leave - beam->t, zero);
    const FOG_FN(solid) solid = FOG_FN(sum_solids)(beam, terms, count);
    FOG_FN(samples) along, layered, depth, through;
    FOG_IMPL_UNROLL_8
    for (size_t j = 0; j < FOG_IMPL_POINTS; j++) {
        along.at[j] = width * FOG_LIT(fog_impl_lobatto_nodes[j]);
    }
    FOG_FN(set_all)(&layered, zero);
    FOG_FN(add_scaled)(&depth, &layered, solid.extinction, &along);
    for (size_t i = 0; i < plan->layer_count; i++) {
        const fog_impl_stuff *stuff = &plan->layers[i].stuff;
        const fog_real rate = beam->layers[i].rate;
        const FOG_FN(descent) descent = {fog_mul_add(-rate, beam->t, beam->layers[i].start), rate};
        FOG_FN(samples) x, factor, path;
        FOG_FN(set_all)(&x, descent.start);
        FOG_FN(add_scaled)(&x, &x, -rate, &along);
        FOG_FN(sample_profile)(&factor, stuff, &descent, &along);
        const FOG_FN(level) first = {x.at[0], factor.at[0]};
        FOG_FN(add_paths)(&path, &beam->none, &along, stuff, &first, &x, &factor);
        FOG_FN(add_scaled)(&depth, &depth, FOG_LIT(stuff->extinction[0]), &path);
        FOG_FN(add_scaled)(&layered, &layered, FOG_LIT(stuff->extinction[0]), &factor);
    }
    const fog_real whole = depth.at[FOG_IMPL_LAST_POINT];
    const fog_mask is_gentle =
        fog_and(fog_less(whole, FOG_LIT(FOG_IMPL_SOLID_DEPTH)),
                fog_less(width * beam->steepest, FOG_LIT(FOG_IMPL_SOLID_CHANGE)));
    const fog_mask moves = fog_and(fog_less(zero, width), is_gentle);
    if (!fog_any(moves)) {
        return false;
    }
    FOG_FN(transmit)(&through, &depth);
    const fog_real per_solid = FOG_FN(integral_to)(&through, FOG_IMPL_LAST_POINT);
    const fog_real kept = fog_select(moves, through.at[FOG_IMPL_LAST_POINT], FOG_LIT(1.0));
    FOG_FN(multiply)(&layered, &layered, &through);
    const fog_real of_layers = FOG_FN(integral_to)(&layered, FOG_IMPL_LAST_POINT) + FOG_LIT(1e-30);
    const fog_real scale =
        FOG_FN(only_if)(moves, FOG_FN(opacity_from)(whole, kept) /
                                   fog_mul_add(solid.extinction, per_solid, of_layers));
    const FOG_FN(tinted_stretch) layers = {kept, scale * of_layers, zero};
    FOG_IMPL_UNROLL_4
    for (size_t c = 0; c < 3; c++) {
        const fog_real light = plan->layer_count > 0
                                   ? FOG_FN(stretch_light)(layers, plan, c, beam->ambient[c], zero)
                                   : zero;
        FOG_FN(extend)(beam, c, kept, fog_mul_add(scale, per_solid * solid.source[c], light));
    }
    beam->t = fog_select(moves, *leave, beam->t);
    return true;
}

#undef FOG_IMPL_SOLID_DEPTH
#undef FOG_IMPL_SOLID_CHANGE
