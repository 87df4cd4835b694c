/* Scenes on lanes: arrays of rays, and the post pass. */

#include "../formula/piece.inc"

#include "../formula/lamp.inc"

#include "scene_beam.inc"

#include "scene_terms.inc"

#include "scene_shadows.inc"

#include "scene_lamps.inc"

#include "scene_layers.inc"

#include "scene_solids.inc"

#include "scene_panel.inc"

#include "scene_sweep.inc"

#if FOG_LANES > 1
#include "planet_scene.inc"
#endif

/* On a planet, one lane is the scalar tracer. */
FOG_INLINE void FOG_FN(fog_run)(fog_impl_run *run, fog_impl_scene_plan *plan) {
    if (!fog_impl_is_finite((double)plan->scene->planet_radius)) {
        fog_impl_fog_run(run, plan, FOG_FN(trace_run), FOG_IMPL_ROOMIER_KERNEL);
        return;
    }
#if FOG_LANES > 1
    fog_impl_fog_run(run, plan, FOG_FN(trace_planet_run), NULL);
#else
    fog_impl_fog_run(run, plan, NULL, NULL);
#endif
}

#undef FOG_IMPL_ROOMIER_KERNEL

FOG_KERNEL void FOG_FN(batch_scene_segments)(fog_segment *out, const fog_scene *scene,
                                             const fog_ray *rays, const size_t count) {
    fog_impl_scene_plan plan;
    FOG_IMPL_LINE_ALIGNED fog_impl_run run;
    fog_impl_plan_scene(&plan, scene, fog_impl_make_vector(0.0, 0.0, 0.0));
    fog_impl_open_run(&run, scene, count);
    for (size_t first = 0; first < count; first += run.span.count) {
        run.rays = rays + first;
        run.span.count = count - first < FOG_IMPL_SPAN ? count - first : FOG_IMPL_SPAN;
        fog_impl_load_rays(&run, plan.up, FOG_LANES);
        FOG_FN(fog_run)(&run, &plan);
        for (size_t i = 0; i < run.span.count; i++) {
            out[first + i].transmittance = fog_impl_color_at(run.span.through, i);
            out[first + i].in_scatter = fog_impl_color_at(run.span.light, i);
        }
    }
}

/* A vector that is linear along a row, at the pixels of some steps. */
FOG_INLINE FOG_FN(triple) FOG_FN(along_row)(const fog_impl_vector at_centre,
                                            const fog_impl_vector per_step, const fog_real steps) {
    const FOG_FN(triple) v = {
        FOG_FN(along_line)(fog_impl_make_line(at_centre.x, per_step.x), steps),
        FOG_FN(along_line)(fog_impl_make_line(at_centre.y, per_step.y), steps),
        FOG_FN(along_line)(fog_impl_make_line(at_centre.z, per_step.z), steps)};
    return v;
}

FOG_INLINE void FOG_FN(store_triple)(float (*planes)[FOG_IMPL_SPAN], const size_t i,
                                     const FOG_FN(triple) v) {
    FOG_FN(store)(planes[0] + i, v.x, FOG_LANES);
    FOG_FN(store)(planes[1] + i, v.y, FOG_LANES);
    FOG_FN(store)(planes[2] + i, v.z, FOG_LANES);
}

/* Gives a run the places and directions of its span's rays, with heights along the scene's `up`. */
FOG_KERNEL void FOG_FN(aim_run)(fog_impl_run *run, const fog_impl_vector up) {
    const fog_pass *pass = run->pass;
    const fog_impl_basis *origin = &pass->camera.impl.origin, *step = &pass->camera.impl.step;
    const double y = fog_impl_pixel_centre(run->span.row, pass->height),
                 per_step = 1.0 / (double)pass->width;
    const fog_impl_vector ahead = fog_impl_advance(step->z, y, step->y),
                          turn = fog_impl_scale(step->x, per_step);
    const fog_impl_vector place = fog_impl_scale(origin->y, y),
                          shift = fog_impl_scale(origin->x, per_step);
    const fog_impl_line rise = fog_impl_make_line(fog_impl_dot(ahead, up), fog_impl_dot(turn, up));
    const fog_impl_line height =
        fog_impl_make_line(fog_impl_dot(place, up), fog_impl_dot(shift, up));
    const bool is_orthographic = pass->camera.impl.is_orthographic;
    const size_t count = run->span.count;
    run->has_doubt = false;
    fog_real steps = FOG_FN(first_steps)(&run->span, pass);
    for (size_t i = 0; i < count; i += FOG_LANES) {
        const FOG_FN(triple) way = FOG_FN(along_row)(ahead, turn, steps);
        const fog_real shrink = FOG_LIT(1.0) / fog_sqrt(FOG_FN(triple_dot)(way, way));
        const FOG_FN(triple) shrinks = {shrink, shrink, shrink};
        FOG_FN(store_triple)(run->direction, i, FOG_FN(triple_times)(way, shrinks));
        FOG_FN(store)(run->span.slope + i, FOG_FN(along_line)(rise, steps) * shrink, FOG_LANES);
        FOG_FN(store)(run->doubt + i, FOG_LIT(0.0), FOG_LANES);
        if (is_orthographic) {
            FOG_FN(store_triple)(run->origin, i, FOG_FN(along_row)(place, shift, steps));
            FOG_FN(store)(run->span.height + i, FOG_FN(along_line)(height, steps), FOG_LANES);
        }
        steps = steps + FOG_LIT(2 * FOG_LANES);
    }
    for (size_t i = count; i % FOG_LANES != 0; i++) {
        run->span.ray_length[i] = 0.0f;
    }
}

/* Puts the pass's fade behind a run's fog, and holds the two to its max_opacity. */
FOG_KERNEL void FOG_FN(fade_run)(fog_impl_run *run) {
    const fog_pass *pass = run->pass;
    const fog_fade_d fade = fog_impl_widen_fade(pass->fade);
    const fog_real one = FOG_LIT(1.0), limit = fog_saturate(FOG_LIT(fade.max_opacity));
    fog_impl_span *span = &run->span;
    for (size_t i = 0; i < span->count; i += FOG_LANES) {
        const fog_real ray_length = FOG_FN(load)(span->ray_length + i, FOG_LANES);
        const fog_real behind = fog_select(fog_less(FOG_LIT(0.0), ray_length),
                                           FOG_FN(law_value)(fade, false, ray_length), one);
        for (size_t c = 0; c < 3; c++) {
            const fog_real color = fog_impl_has_color_image(pass)
                                       ? FOG_FN(load)(run->ambient[c] + i, FOG_LANES)
                                       : FOG_LIT(fog_impl_rgb_channel(&pass->color, c));
            const fog_real front = FOG_FN(load)(span->through[c] + i, FOG_LANES);
            const fog_real light = fog_mul_add(front * (one - behind), color,
                                               FOG_FN(load)(span->light[c] + i, FOG_LANES));
            const fog_real opacity = one - front * behind;
            const fog_mask is_limited = fog_less(limit, opacity);
            FOG_FN(store)(span->through[c] + i, fog_select(is_limited, one - limit, front * behind),
                          FOG_LANES);
            FOG_FN(store)(span->light[c] + i,
                          fog_select(is_limited, light * (limit / opacity), light), FOG_LANES);
        }
    }
}

/* One vector of interleaved floats, from the three planes of its pixels. Alpha takes `for_alpha`.
 */
FOG_INLINE fog_real FOG_FN(interleave)(const FOG_FN(triple) planes, const fog_impl_packing *packing,
                                       const size_t j, const fog_real for_alpha) {
    const fog_real channel = FOG_FN(load)(packing->channel + j, FOG_LANES);
    const fog_real red_or_green =
        fog_select(fog_less(channel, FOG_LIT(0.5)), FOG_FN(spread)(planes.x, packing->pixel + j),
                   FOG_FN(spread)(planes.y, packing->pixel + j));
    const fog_real blue_or_alpha = fog_select(
        fog_less(channel, FOG_LIT(2.5)), FOG_FN(spread)(planes.z, packing->pixel + j), for_alpha);
    return fog_select(fog_less(channel, FOG_LIT(1.5)), red_or_green, blue_or_alpha);
}

/* blend_packed, by the span's `through` and `light`. */
FOG_KERNEL void FOG_FN(blend_packed_channels)(fog_impl_span *span, const fog_pass *pass,
                                              const fog_impl_packing *packing) {
    const fog_impl_span *fog = span;
    const unsigned char *from = fog_impl_span_address(&pass->input, packing->first_channel, span);
    unsigned char *to = fog_impl_packed_target(span, pass, packing);
    const size_t count = span->count, channel_count = packing->channel_count;
    const bool streams = span->streams;
    FOG_IMPL_EACH(i, n, count, {
        const FOG_FN(triple) through = FOG_FN(load_triple)(fog->through, i);
        const FOG_FN(triple) light = FOG_FN(load_triple)(fog->light, i);
        for (size_t j = 0; j < n * channel_count; j += FOG_LANES) {
            const size_t lanes = n == FOG_LANES || n * channel_count - j > FOG_LANES
                                     ? FOG_LANES
                                     : n * channel_count - j;
            const size_t offset = (i * channel_count + j) * sizeof(float);
            const fog_real seen =
                FOG_FN(blend_channel)(FOG_FN(load)(from + offset, lanes),
                                      FOG_FN(interleave)(through, packing, j, FOG_LIT(1.0)),
                                      FOG_FN(interleave)(light, packing, j, FOG_LIT(0.0)));
            FOG_FN(write_out)(to + offset, seen, lanes, streams);
        }
    });
    if (pass->output.format == FOG_FORMAT_SRGB8) {
        FOG_FN(encode_packed)(span, pass, packing);
    }
}

FOG_KERNEL void FOG_FN(batch_scene_pass)(const fog_pass *pass, const fog_scene *scene,
                                         const size_t first_row, const size_t row_count) {
    const FOG_FN(depth_reader) reader = FOG_FN(prepare_depth_reader)(&pass->camera);
    FOG_IMPL_LINE_ALIGNED fog_impl_pass_plan plan;
    FOG_IMPL_LINE_ALIGNED fog_impl_run run;
    fog_impl_scene_plan scene_plan;
    fog_impl_span *span = &run.span;
    fog_impl_plan_pass(&plan, pass, FOG_LANES);
    fog_impl_plan_scene(&scene_plan, scene, pass->camera.impl.origin.z);
    fog_impl_open_run(&run, scene, pass->width);
    run.pass = pass;
    for (span->row = first_row; span->row < pass->height && span->row - first_row < row_count;
         span->row++) {
        plan.rays = fog_impl_plan_row(pass, span->row);
        for (span->column = 0; span->column < pass->width; span->column += span->count) {
            fog_impl_plan_span(&plan, span);
            if (fog_impl_has_color_image(pass)) {
                fog_impl_read_colors(run.ambient, span, pass, 0.0f);
            }
            FOG_FN(span_rays)(span, &plan, &reader);
            FOG_FN(aim_run)(&run, scene_plan.up);
            FOG_FN(fog_run)(&run, &scene_plan);
            if (plan.has_fade) {
                FOG_FN(fade_run)(&run);
            }
            if (plan.packing.channel_count > 0) {
                FOG_FN(blend_packed_channels)(span, pass, &plan.packing);
            } else {
                FOG_FN(blend_channels)(span, pass);
            }
        }
    }
    if (plan.may_stream) {
        FOG_FN(finish_streams)();
    }
}
