/* Where a term has a jump or a kink along a ray, or may have. Each function lowers `end` to the
 * first such distance beyond `t`. */
#ifndef FOGMATH_TRACE_CUTS_H
#define FOGMATH_TRACE_CUTS_H

#include "term.h"

FOG_IMPL_INLINE double fog_impl_sooner(const double end, const double cut, const double t) {
    return fog_impl_wide_sooner(end, cut, t);
}

FOG_IMPL_INLINE double fog_impl_span_cut(const double end, const fog_impl_interval span,
                                         const double t) {
    return fog_impl_sooner(fog_impl_sooner(end, span.enter, t), span.leave, t);
}

/* Along one axis: the planes of texel centres, where trilinear filtering has a kink, and the sides
 * of a world volume's size, where a texture that does not repeat stops. */
static inline double fog_impl_texel_cut(double end, const fog_volume *volume, const double origin,
                                        const double direction, const float scale,
                                        const float offset, const uint32_t count, const double t) {
    const double first = ((0.5 + 0.5 * origin) * (double)scale + (double)offset) * count - 0.5;
    const double speed = 0.5 * direction * (double)scale * count;
    if (count == 1 || speed == 0.0) {
        return end;
    }
    double here = floor(first + speed * t + 0.5), next = here + (speed > 0.0 ? 1.0 : -1.0);
    if (!volume->texture_repeats) {
        here = fog_impl_clamp(here, 0.0, count - 1.0);
        next = fog_impl_clamp(next, 0.0, count - 1.0);
        if (volume->shape == FOG_SHAPE_WORLD) {
            end = fog_impl_span_cut(end, fog_impl_wide_slab_span(origin, direction), t);
        }
    }
    return fog_impl_sooner(fog_impl_sooner(end, (here - first) / speed, t), (next - first) / speed,
                           t);
}

/* A texture that repeats has no last texel. So texels are passed over in stretches on which the
 * profile's optical depth is below `faint`. */
static inline double fog_impl_texture_cut(const double end, const fog_impl_term *term,
                                          const fog_impl_view *view, const double faint,
                                          const double t) {
    const fog_volume *const v = term->volume;
    const fog_impl_wide_triple o = term->path.origin, d = term->path.direction;
    const fog_vec3 scale = v->texture_scale, offset = v->texture_offset;
    double cut = fog_impl_texel_cut(end, v, o.x, d.x, scale.x, offset.x, v->texture.width, t);
    cut = fog_impl_texel_cut(cut, v, o.y, d.y, scale.y, offset.y, v->texture.height, t);
    cut = fog_impl_texel_cut(cut, v, o.z, d.z, scale.z, offset.z, v->texture.depth, t);
    while (v->texture_repeats && cut < end) {
        const fog_impl_interval longer = {t, fog_impl_least(t + 4.0 * (cut - t), end)};
        if (!(fabs(fog_impl_term_depth(term, view, longer)) *
                  fog_impl_rgb_peak(term->material.extinction) <
              faint)) {
            break;
        }
        cut = longer.leave;
    }
    return cut;
}

/* Nothing is known of a callback, so it is asked at least 64 times across its volume's diagonal, or
 * by the fourth root of a tolerance above 1e-4 fewer. In a world volume the stride also grows with
 * distance, so that a ray to the sky ends. */
static inline double fog_impl_callback_stride(const fog_impl_term *term, const fog_impl_view *view,
                                              const double t) {
    const fog_impl_wide_triple h = fog_impl_as_triple(fog_impl_half_size(term->volume->size));
    const fog_impl_wide_triple local = fog_impl_wide_triple_times(h, term->path.direction);
    const double speed2 = fog_impl_wide_triple_dot(local, local);
    const double share = 0.25 * sqrt(sqrt(fog_impl_greatest(1e4 * view->tolerance, 1.0)));
    const double radius =
        speed2 > 0.0 ? sqrt(fog_impl_wide_triple_dot(h, h) / speed2) : FOG_IMPL_ENDLESS;
    if (term->shape != FOG_SHAPE_WORLD) {
        return share * radius;
    }
    return t < 2.5e8 * radius ? share * fog_impl_greatest(radius, t) : FOG_IMPL_ENDLESS;
}

static inline double fog_impl_shaped_cut(double end, const fog_impl_term *term,
                                         const fog_impl_view *view, const double faint,
                                         const double t) {
    const fog_volume *const v = term->volume;
    if (fog_impl_volume_has_edge(v)) {
        end = term->core.enter < term->core.leave ? fog_impl_span_cut(end, term->core, t) : end;
        if (v->edge_fade > 0.0f || !fog_impl_interval_holds(term->core, t)) {
            end = fog_impl_wide_next_ridge(end, term->ridges, t);
        }
    }
    if (v->callback != NULL) {
        end = fog_impl_sooner(end, t + fog_impl_callback_stride(term, view, t), t);
    }
    return fog_impl_has_texture(v->texture) ? fog_impl_texture_cut(end, term, view, faint, t) : end;
}

/* For a term whose chord ends beyond `t`. */
FOG_IMPL_INLINE double fog_impl_term_cut(double end, const fog_impl_term *term,
                                         const fog_impl_view *view, const double faint,
                                         const double t) {
    if (t < term->chord.enter) {
        return fog_impl_least(end, term->chord.enter);
    }
    end = fog_impl_least(end, term->chord.leave);
    const double rate = fog_impl_term_rate(term, view);
    if (rate != 0.0 && term->layer.profile != FOG_PROFILE_EXPONENTIAL) {
        end = fog_impl_sooner(end, fog_impl_term_x0(term) / rate, t);
        if (term->layer.profile == FOG_PROFILE_RAMP) {
            end = fog_impl_sooner(end, (fog_impl_term_x0(term) - 1.0) / rate, t);
        }
    }
    return (term->kinds & FOG_IMPL_SHAPED) != 0 ? fog_impl_shaped_cut(end, term, view, faint, t)
                                                : end;
}

#endif
