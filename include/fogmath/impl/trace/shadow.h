/* Where the volumes' shadows change along a ray. As in cuts.h, each function lowers `end`. */
#ifndef FOGMATH_TRACE_SHADOW_H
#define FOGMATH_TRACE_SHADOW_H

#include "bundle.h"
#include "source.h"

/* How many times to cut the shadow of a shaped volume, for each half of its size. What a carver
 * leaves of other volumes has edges of its own, so it is cut like a callback. */
static inline double fog_impl_shadow_fineness(const fog_volume *v) {
    const double fineness = (v->callback != NULL || v->material.density < 0.0f ? 4.0 : 1.0) +
                            0.125 * (double)v->edge_fade + 0.25 * fog_impl_texels_across(v);
    return fog_impl_clamp(fineness, 1.0, 1024.0);
}

/* At the edges and corners of a volume's shadow, and within it by strides that follow its detail.
 * As the point moves, the way to a lamp sweeps through the volume more slowly the further off it
 * is. */
static inline double fog_impl_shadow_cut(double end, const fog_impl_source *source,
                                         const fog_impl_view *view, const fog_volume *volume,
                                         const double t) {
    const fog_impl_vector offset =
        fog_impl_minus(fog_impl_transform_column(volume, 3), view->origin);
    const fog_impl_vector normal = fog_impl_cross(view->direction, source->toward);
    const bool is_world = volume->shape == FOG_SHAPE_WORLD;
    if (!is_world && fabs(fog_impl_dot(normal, offset)) >
                         1.001 * fog_impl_volume_radius(volume) * fog_impl_norm(normal)) {
        return end;
    }
    fog_impl_term term;
    fog_impl_term_open_volume(&term, view->scene, volume);
    const double nearness = source->is_lamp ? 1.0 : 0.0;
    const fog_impl_wide_path path = {fog_impl_term_turn(&term, fog_impl_scale(offset, -1.0)),
                                     fog_impl_term_turn(&term, view->direction)};
    const fog_impl_wide_triple light =
        fog_impl_term_turn(&term, fog_impl_advance(source->toward, -nearness, offset));
    for (int32_t i = 0;
         !is_world && term.shape >= 0 && i < fog_impl_wide_shadow_equation_count(term.shape); i++) {
        end = fog_impl_span_cut(
            end, fog_impl_wide_shadow_edges(term.shape, i, path, light, nearness), t);
    }
    const bool has_detail =
        (term.kinds & FOG_IMPL_SHAPED) != 0 || (!is_world && volume->material.density < 0.0f);
    if (!has_detail ||
        !(is_world || fog_impl_wide_shadow_falls(term.shape, path, light, nearness, t))) {
        return end;
    }
    const fog_impl_wide_triple way =
        fog_impl_wide_shadow_heading(fog_impl_wide_path_at(path, t), light, nearness);
    const fog_impl_wide_triple sweep = fog_impl_wide_triple_cross(path.direction, way);
    const double way2 = fog_impl_wide_triple_dot(way, way);
    const double lever =
        source->is_lamp ? sqrt(fog_impl_wide_triple_dot(light, light)) + 2.0 : FOG_IMPL_ENDLESS;
    const double speed = sqrt(fog_impl_wide_triple_dot(sweep, sweep) / way2) *
                         fog_impl_least(lever / sqrt(way2), 1.0);
    /* The sweep quickens as a lamp comes closer. */
    const double calm = source->is_lamp ? 0.5 * hypot(source->flyby.closest - t, source->flyby.miss)
                                        : FOG_IMPL_ENDLESS;
    const double stride = fog_impl_least(1.0 / (speed * fog_impl_shadow_fineness(volume)), calm);
    return fog_impl_sooner(end, t + (is_world ? fog_impl_greatest(stride, t / 16.0) : stride), t);
}

static inline double fog_impl_shadows_cut(double end, const fog_impl_source *source,
                                          const fog_impl_view *view, const double t) {
    for (size_t i = 0; i < view->scene->volume_count; i++) {
        end = fog_impl_shadow_cut(end, source, view, &view->scene->volumes[i], t);
    }
    return end;
}

#endif
