/* A term is one layer or volume as one ray meets it. */
#ifndef FOGMATH_TRACE_TERM_H
#define FOGMATH_TRACE_TERM_H

#include "view.h"
#include "volume.h"

enum {
    FOG_IMPL_UNEVEN = 1, /* its density changes from place to place */
    FOG_IMPL_SHAPED = 2, /* by more than a height profile */
    FOG_IMPL_TINTED = 4, /* its extinction differs by channel */
    FOG_IMPL_CARVES = 8,
    FOG_IMPL_GLOWS = 16
};

/* What picks the way to integrate a layer or volume, and is the same for every ray. */
typedef struct {
    double strength; /* a bound on its extinction and emission where its profile is 1 */
    int32_t kinds;
} fog_impl_traits;

FOG_IMPL_INLINE fog_impl_traits fog_impl_traits_of(const fog_material *material,
                                                   const fog_layer layer, const bool is_shaped) {
    const fog_rgb tint = material->extinction;
    const double glow = fog_impl_rgb_peak(material->emission);
    const bool has_profile = layer.falloff != 0.0f || layer.profile == FOG_PROFILE_RAMP;
    const fog_impl_traits traits = {
        fabs((double)layer.density) * fog_impl_rgb_peak(tint) * (1.0 + glow),
        (has_profile || is_shaped ? FOG_IMPL_UNEVEN : 0) | (is_shaped ? FOG_IMPL_SHAPED : 0) |
            (tint.r != tint.g || tint.g != tint.b ? FOG_IMPL_TINTED : 0) |
            (layer.density < 0.0f ? FOG_IMPL_CARVES : 0) | (glow > 0.0 ? FOG_IMPL_GLOWS : 0)};
    return traits;
}

typedef struct {
    const fog_material *material;
    fog_impl_traits traits;
    const fog_volume *shaped; /* the volume, if an edge, texture or callback shapes its density */
    fog_layer layer;          /* signed density and height profile */
    double height;            /* of the ray's origin, measured as the layer's base is */
    fog_impl_interval chord;
    fog_impl_interval core;            /* the part of the chord where only the profile applies */
    fog_impl_vector origin, direction; /* the ray in local space; set only if `shaped` */
} fog_impl_term;

FOG_IMPL_INLINE bool fog_impl_interval_holds(const fog_impl_interval span, const double t) {
    return span.enter <= t && t < span.leave;
}

FOG_IMPL_INLINE bool fog_impl_profile_is_known(const fog_profile profile) {
    return profile >= FOG_PROFILE_EXPONENTIAL && profile <= FOG_PROFILE_RAMP;
}

/* Whether the density is the same all along the chord, and is the layer's. */
FOG_IMPL_INLINE bool fog_impl_term_is_solid(const fog_impl_term *term) {
    return (term->traits.kinds & FOG_IMPL_UNEVEN) == 0;
}

/* Returns whether the ray meets any of the layer's fog. */
FOG_IMPL_INLINE bool fog_impl_term_of_layer(fog_impl_term *term, const fog_impl_view *view,
                                            const fog_layer layer) {
    term->material = &view->layer_material;
    term->traits = fog_impl_traits_of(term->material, layer, false);
    term->shaped = NULL;
    term->layer = layer;
    term->height = view->height;
    term->chord = view->bounds;
    term->core = view->bounds;
    return layer.density > 0.0f && fog_impl_profile_is_known(layer.profile);
}

/* The chord of a smaller copy of the shape that lies wholly past the soft edge. For a box and the
 * round shapes its surface is exactly where the edge ends. */
static inline fog_impl_interval fog_impl_term_inner_span(const fog_impl_term *term) {
    const fog_volume *const volume = term->shaped;
    const fog_impl_vector h = fog_impl_half_size(volume->size);
    const double width = (double)volume->soft_edge;
    const double thinnest = fog_impl_least(h.x, h.z);
    fog_impl_vector inner = fog_impl_make_vector(h.x - width, h.y - width, h.z - width);
    fog_impl_vector origin = term->origin;
    if (volume->shape == FOG_SHAPE_ELLIPSOID) {
        inner = fog_impl_scale(h, 1.0 - width / fog_impl_least(thinnest, h.y));
    } else if (volume->shape == FOG_SHAPE_CYLINDER) {
        inner = fog_impl_scale(h, 1.0 - width / thinnest);
        inner.y = h.y - width;
    } else if (volume->shape == FOG_SHAPE_CONE) {
        const double drop = width * hypot(fog_impl_greatest(h.x, h.z), 2.0 * h.y) / thinnest;
        inner = fog_impl_scale(h, 1.0 - (drop + width) / (2.0 * h.y));
        origin.y += 0.5 * (drop - width);
    }
    return inner.x > 0.0 && inner.y > 0.0 && inner.z > 0.0
               ? fog_impl_bounded_span(volume->shape, inner, origin, term->direction, term->chord)
               : fog_impl_wide_span_if(false, 0.0, 0.0);
}

FOG_IMPL_INLINE bool fog_impl_volume_has_detail(const fog_volume *volume) {
    return volume->callback != NULL || fog_impl_has_texture(volume->texture) ||
           (volume->edge_fade > 0.0f && volume->shape != FOG_SHAPE_WORLD);
}

/* What all rays from one origin share about a volume. */
typedef struct {
    const fog_volume *volume;
    fog_impl_traits traits;
    fog_layer layer;
    fog_shape shape;     /* unknown, if the volume holds no fog */
    fog_impl_frame unit; /* from the world to where a bounded shape fills [-1, 1]^3 */
    fog_impl_vector unit_origin;
    double height; /* of the origin, above the centre */
} fog_impl_target;

FOG_IMPL_INLINE void fog_impl_target_open(fog_impl_target *target, const fog_volume *volume) {
    const bool holds_fog = volume->callback != NULL || (volume->material.density != 0.0f &&
                                                        fog_impl_profile_is_known(volume->profile));
    const fog_impl_frame frame = fog_impl_frame_of(volume);
    const bool is_bounded =
        frame.is_invertible && fog_impl_shape_is_bounded(volume->shape, volume->size);
    const fog_impl_vector h =
        is_bounded ? fog_impl_half_size(volume->size) : fog_impl_make_vector(1.0, 1.0, 1.0);
    target->volume = volume;
    target->layer = fog_impl_volume_layer(volume);
    target->traits =
        fog_impl_traits_of(&volume->material, target->layer,
                           fog_impl_volume_has_detail(volume) || fog_impl_volume_has_edge(volume));
    target->shape =
        holds_fog && (is_bounded || volume->shape == FOG_SHAPE_WORLD) ? volume->shape : -1;
    target->unit = frame;
    target->unit.rows[0] = fog_impl_scale(frame.rows[0], 1.0 / h.x);
    target->unit.rows[1] = fog_impl_scale(frame.rows[1], 1.0 / h.y);
    target->unit.rows[2] = fog_impl_scale(frame.rows[2], 1.0 / h.z);
}

FOG_IMPL_INLINE void fog_impl_target_aim(fog_impl_target *target, const fog_impl_view *view) {
    const fog_impl_vector offset = fog_impl_minus(view->origin, target->unit.center);
    target->unit_origin = fog_impl_frame_direction(&target->unit, offset);
    target->height = fog_impl_dot(view->up, offset);
}

static inline void fog_impl_term_shape(fog_impl_term *term, const fog_impl_view *view,
                                       const fog_volume *volume) {
    const fog_impl_frame frame = fog_impl_frame_of(volume);
    term->shaped = volume;
    term->origin = fog_impl_frame_point(&frame, view->origin);
    term->direction = fog_impl_frame_direction(&frame, view->direction);
    if (fog_impl_volume_has_edge(volume) && volume->soft_edge > 0.0f) {
        term->core = fog_impl_term_inner_span(term);
    }
}

/* Returns whether the ray meets any of the volume's fog, and sets the term only then. */
FOG_IMPL_INLINE bool fog_impl_term_of_volume(fog_impl_term *term, const fog_impl_view *view,
                                             const fog_impl_target *target) {
    const fog_volume *const volume = target->volume;
    const fog_impl_interval chord =
        target->shape < 0 || target->shape == FOG_SHAPE_WORLD
            ? fog_impl_wide_span_if(target->shape == FOG_SHAPE_WORLD, view->bounds.enter,
                                    view->bounds.leave)
            : fog_impl_unit_span(target->shape, target->unit_origin,
                                 fog_impl_frame_direction(&target->unit, view->direction),
                                 view->bounds);
    if (!(chord.enter < chord.leave)) {
        return false;
    }
    term->material = &volume->material;
    term->shaped = NULL;
    term->traits = target->traits;
    term->layer = target->layer;
    term->height = target->height;
    term->chord = chord;
    term->core = chord;
    if ((target->traits.kinds & FOG_IMPL_SHAPED) != 0) {
        fog_impl_term_shape(term, view, volume);
    }
    return true;
}

/* Whether the profile alone gives the density on the piece of the chord that begins at `t`. */
FOG_IMPL_INLINE bool fog_impl_term_is_plain(const fog_impl_term *term, const double t) {
    return term->shaped == NULL ||
           (fog_impl_interval_holds(term->core, t) && !fog_impl_volume_has_detail(term->shaped));
}

/* The signed optical depth that the profile gives over a part of the chord. */
FOG_IMPL_INLINE double fog_impl_term_depth(const fog_impl_term *term, const fog_impl_view *view,
                                           const fog_impl_interval part) {
    if (fog_impl_term_is_solid(term)) {
        return (double)term->layer.density * (part.leave - part.enter);
    }
    fog_layer layer = term->layer;
    layer.density = fabsf(layer.density);
    const double depth =
        fog_impl_layer_depth(layer, term->height, view->slope, part.enter, part.leave);
    return term->layer.density < 0.0f ? -depth : depth;
}

/* The profile's x = falloff * (base - height) is x0 - rate * t. */
FOG_IMPL_INLINE double fog_impl_term_rate(const fog_impl_term *term, const fog_impl_view *view) {
    return (double)term->layer.falloff * view->slope;
}

FOG_IMPL_INLINE double fog_impl_term_x0(const fog_impl_term *term) {
    return (double)term->layer.falloff * ((double)term->layer.base - term->height);
}

/* The lesser of `end` and a boundary, if that is beyond `t`. */
FOG_IMPL_INLINE double fog_impl_sooner(const double end, const double boundary, const double t) {
    return boundary > t && boundary < end ? boundary : end;
}

/* The next plane of texel centres along one axis, where trilinear filtering has a kink. */
static inline double fog_impl_next_texel(const double end, const double origin,
                                         const double direction, const float size,
                                         const uint32_t count, const double t) {
    if (!(size > 0.0f) || direction == 0.0) {
        return end;
    }
    const double first = (0.5 + origin / (double)size) * count - 0.5;
    const double speed = direction / (double)size * count;
    const double nearest = floor(first + speed * t + 0.5);
    const double here = fog_impl_clamp(nearest, 0.0, count - 1.0);
    const double next = fog_impl_clamp(nearest + (speed > 0.0 ? 1.0 : -1.0), 0.0, count - 1.0);
    return fog_impl_sooner(fog_impl_sooner(end, (here - first) / speed, t), (next - first) / speed,
                           t);
}

/* Nothing is known of a callback, so it is asked at least 64 times across its volume's diagonal.
 * In a world volume the stride also grows with distance, so that a ray to the sky ends. */
static inline double fog_impl_term_callback_stride(const fog_impl_term *term, const double t) {
    const fog_impl_vector size = fog_impl_widen_vector(term->shaped->size);
    const double speed2 = fog_impl_dot(term->direction, term->direction);
    const double stride =
        speed2 > 0.0 ? 0.125 * sqrt(fog_impl_dot(size, size) / speed2) : FOG_IMPL_ENDLESS;
    if (term->shaped->shape != FOG_SHAPE_WORLD) {
        return stride;
    }
    return t < 1e9 * stride ? fog_impl_greatest(stride, 0.25 * t) : FOG_IMPL_ENDLESS;
}

static inline double fog_impl_term_shaped_end(const fog_impl_term *term, const double t,
                                              double end) {
    const fog_volume *const v = term->shaped;
    if (term->core.enter < term->core.leave) {
        end = fog_impl_sooner(fog_impl_sooner(end, term->core.enter, t), term->core.leave, t);
    }
    if (fog_impl_has_texture(v->texture)) {
        const fog_impl_vector o = term->origin, d = term->direction;
        end = fog_impl_next_texel(end, o.x, d.x, v->size.x, v->texture.width, t);
        end = fog_impl_next_texel(end, o.y, d.y, v->size.y, v->texture.height, t);
        end = fog_impl_next_texel(end, o.z, d.z, v->size.z, v->texture.depth, t);
    }
    if (v->callback != NULL) {
        end = fog_impl_sooner(end, t + fog_impl_term_callback_stride(term, t), t);
    }
    return end;
}

/* Lowers `end` to the first distance beyond `t` at which the term has a known jump or kink. */
FOG_IMPL_INLINE double fog_impl_term_end(const fog_impl_term *term, const fog_impl_view *view,
                                         const double t, double end) {
    if (!fog_impl_interval_holds(term->chord, t)) {
        return term->chord.enter < term->chord.leave ? fog_impl_sooner(end, term->chord.enter, t)
                                                     : end;
    }
    end = fog_impl_least(end, term->chord.leave);
    const double rate = fog_impl_term_rate(term, view);
    if (rate != 0.0 && term->layer.profile != FOG_PROFILE_EXPONENTIAL) {
        end = fog_impl_sooner(end, fog_impl_term_x0(term) / rate, t);
        if (term->layer.profile == FOG_PROFILE_RAMP) {
            end = fog_impl_sooner(end, (fog_impl_term_x0(term) - 1.0) / rate, t);
        }
    }
    return term->shaped != NULL ? fog_impl_term_shaped_end(term, t, end) : end;
}

/* Adds the term's material at `t`, on the piece of its chord that begins at `from`. */
FOG_IMPL_INLINE void fog_impl_term_sample(fog_impl_mixture *mixture, const fog_impl_term *term,
                                          const fog_impl_view *view, const double from,
                                          const double t) {
    const double height = term->height + view->slope * t;
    if (fog_impl_term_is_plain(term, from)) {
        fog_impl_mixture_add(mixture, term->material, fog_impl_signed_density(term->layer, height));
        return;
    }
    fog_material material;
    const double density = fog_impl_volume_shade(
        &material, term->shaped, fog_impl_advance(term->origin, t, term->direction),
        fog_impl_advance(view->origin, t, view->direction), height, view->scene->time);
    fog_impl_mixture_add(mixture, &material, density);
}

#endif
