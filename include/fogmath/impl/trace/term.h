/* A term is one layer or volume as one ray meets it. */
#ifndef FOGMATH_TRACE_TERM_H
#define FOGMATH_TRACE_TERM_H

#include "view.h"

enum {
    FOG_IMPL_UNEVEN = 1,   /* its density changes from place to place */
    FOG_IMPL_SHAPED = 2,   /* by more than a height profile */
    FOG_IMPL_DETAILED = 4, /* and by more than a soft edge */
    FOG_IMPL_TINTED = 8,   /* its extinction differs by channel */
    FOG_IMPL_CARVES = 16,
    FOG_IMPL_GLOWS = 32,
    FOG_IMPL_SCATTERS = 64,
    FOG_IMPL_LOCAL = 128, /* it is a volume */
    FOG_IMPL_ASKS = 256   /* it has a callback */
};

typedef struct {
    /* The same for every ray. */
    const fog_volume *volume; /* NULL for a layer */
    fog_shape shape;          /* unknown, if it holds no fog */
    int32_t kinds;
    fog_layer layer; /* signed density and height profile */
    fog_material material;
    fog_phase phase;
    float anisotropy;
    float strength;          /* a bound on its extinction and emission where its profile is 1 */
    fog_impl_vector rows[3]; /* of the volume's unit frame */

    double height;           /* of the ray's origin, measured as the layer's base is */
    fog_impl_wide_path path; /* the ray, in the unit frame */
    fog_impl_interval chord;
    fog_impl_interval core; /* the part of the chord that is past the soft edge */
    fog_impl_wide_ridges ridges;
} fog_impl_term;

/* A scene's items are its layers, and then its volumes. */
FOG_IMPL_INLINE size_t fog_impl_item_count(const fog_scene *scene) {
    return scene->layer_count + scene->volume_count;
}

FOG_IMPL_INLINE bool fog_impl_interval_holds(const fog_impl_interval span, const double t) {
    return span.enter <= t && t < span.leave;
}

FOG_IMPL_INLINE bool fog_impl_profile_is_known(const fog_profile profile) {
    return profile >= FOG_PROFILE_EXPONENTIAL && profile <= FOG_PROFILE_RAMP;
}

static inline void fog_impl_term_open_layer(fog_impl_term *term, const fog_scene *scene,
                                            const size_t index) {
    const fog_layer layer = scene->layers[index];
    const fog_layer_material own = fog_impl_layer_material(scene, index);
    const fog_material material = {layer.density, own.extinction, own.albedo, own.emission};
    term->volume = NULL;
    term->shape =
        layer.density > 0.0f && fog_impl_profile_is_known(layer.profile) ? FOG_SHAPE_WORLD : -1;
    term->kinds = 0;
    term->layer = layer;
    term->material = material;
    term->phase = own.phase;
    term->anisotropy = own.anisotropy;
}

static inline void fog_impl_term_open_volume(fog_impl_term *term, const fog_scene *scene,
                                             const fog_volume *volume) {
    const fog_impl_frame unit = fog_impl_unit_frame(volume);
    const bool has_edge = fog_impl_volume_has_edge(volume), asks = volume->callback != NULL;
    const bool holds_fog =
        asks || (volume->material.density != 0.0f && fog_impl_profile_is_known(volume->profile));
    const bool has_room =
        volume->shape == FOG_SHAPE_WORLD ||
        (unit.is_invertible && fog_impl_shape_is_bounded(volume->shape, volume->size));
    const bool has_detail =
        asks || fog_impl_has_texture(volume->texture) || (has_edge && volume->edge_fade > 0.0f);
    term->volume = volume;
    term->shape = holds_fog && has_room ? volume->shape : -1;
    term->kinds = FOG_IMPL_LOCAL | (has_detail ? FOG_IMPL_DETAILED : 0) |
                  (has_detail || has_edge ? FOG_IMPL_SHAPED | FOG_IMPL_UNEVEN : 0) |
                  (asks ? FOG_IMPL_ASKS | FOG_IMPL_SCATTERS : 0);
    term->layer = fog_impl_volume_layer(volume);
    term->material = volume->material;
    term->phase = FOG_PHASE_HENYEY_GREENSTEIN;
    term->anisotropy = scene->anisotropy;
    memcpy(term->rows, unit.rows, sizeof unit.rows);
}

/* Does the work that depends on the scene alone. */
static inline void fog_impl_term_open(fog_impl_term *term, const fog_impl_view *view,
                                      const size_t item) {
    const fog_scene *const scene = view->scene;
    if (item < scene->layer_count) {
        fog_impl_term_open_layer(term, scene, item);
    } else {
        fog_impl_term_open_volume(term, scene, &scene->volumes[item - scene->layer_count]);
    }
    if (view->is_shadow) {
        const fog_rgb black = {0.0f, 0.0f, 0.0f};
        term->material.albedo = term->material.emission = black;
    }
    const fog_rgb tint = term->material.extinction;
    const double glow = fog_impl_rgb_peak(term->material.emission);
    const bool has_profile = term->layer.falloff != 0.0f || term->layer.profile == FOG_PROFILE_RAMP;
    term->strength = fog_impl_finite_float(fabs((double)term->layer.density) *
                                           fog_impl_rgb_peak(tint) * (1.0 + glow));
    term->kinds |= (has_profile ? FOG_IMPL_UNEVEN : 0) |
                   (tint.r != tint.g || tint.g != tint.b ? FOG_IMPL_TINTED : 0) |
                   (term->layer.density < 0.0f ? FOG_IMPL_CARVES : 0) |
                   (glow > 0.0 ? FOG_IMPL_GLOWS : 0) |
                   (fog_impl_rgb_peak(term->material.albedo) > 0.0 ? FOG_IMPL_SCATTERS : 0);
}

FOG_IMPL_INLINE fog_impl_wide_triple fog_impl_term_turn(const fog_impl_term *term,
                                                        const fog_impl_vector v) {
    const fog_impl_wide_triple turned = {fog_impl_dot(term->rows[0], v),
                                         fog_impl_dot(term->rows[1], v),
                                         fog_impl_dot(term->rows[2], v)};
    return turned;
}

/* Does the work that rays from one origin share. */
FOG_IMPL_INLINE void fog_impl_term_place(fog_impl_term *term, const fog_impl_view *view) {
    term->height = view->height;
    if (term->volume != NULL) {
        const fog_impl_vector offset =
            fog_impl_minus(view->origin, fog_impl_transform_column(term->volume, 3));
        term->path.origin = fog_impl_term_turn(term, offset);
        term->height = fog_impl_dot(view->up, offset);
    }
}

FOG_IMPL_INLINE fog_impl_wide_form fog_impl_term_form(const fog_impl_term *term) {
    return fog_impl_wide_shape_form(term->shape,
                                    fog_impl_as_triple(fog_impl_half_size(term->volume->size)));
}

/* A core that is still being closed in on is sought again, from where the last search stopped. */
static inline void fog_impl_term_find_ridges(fog_impl_term *term) {
    const fog_impl_wide_form form = fog_impl_term_form(term);
    const double width = (double)term->volume->soft_edge;
    term->ridges = fog_impl_wide_shape_ridges(term->shape, form, term->path, term->chord);
    for (int32_t round = 0; width > 0.0 && round < 4; round++) {
        const fog_impl_interval core = term->core =
            fog_impl_wide_shape_core(term->shape, form, term->path, width, term->core);
        const double first = fog_impl_wide_shape_inset(
            term->shape, form, fog_impl_wide_path_at(term->path, core.enter));
        const double last = fog_impl_wide_shape_inset(
            term->shape, form, fog_impl_wide_path_at(term->path, core.leave));
        if (!(core.enter < core.leave) || fog_impl_least(first, last) > 0.99999 * width) {
            break;
        }
    }
}

/* Returns whether the ray meets any of the term's fog. */
FOG_IMPL_INLINE bool fog_impl_term_aim(fog_impl_term *term, const fog_impl_view *view) {
    if (term->volume != NULL) {
        term->path.direction = fog_impl_term_turn(term, view->direction);
    }
    term->chord = term->core =
        term->shape == FOG_SHAPE_WORLD ? view->bounds
        : term->shape < 0              ? fog_impl_wide_span_if(false, 0.0, 0.0)
                                       : fog_impl_wide_span_overlap(
                                             fog_impl_wide_shape_span(term->shape, term->path), view->bounds);
    if (!(term->chord.enter < term->chord.leave)) {
        return false;
    }
    if ((term->kinds & FOG_IMPL_SHAPED) != 0 && fog_impl_volume_has_edge(term->volume)) {
        fog_impl_term_find_ridges(term);
    }
    return true;
}

/* Whether the profile alone gives the density on the piece of the chord that begins at `t`. */
FOG_IMPL_INLINE bool fog_impl_term_is_plain(const fog_impl_term *term, const double t) {
    return (term->kinds & FOG_IMPL_DETAILED) == 0 && fog_impl_interval_holds(term->core, t);
}

/* The signed density that the profile gives at `t`. */
FOG_IMPL_INLINE double fog_impl_term_profile(const fog_impl_term *term, const fog_impl_view *view,
                                             const double t) {
    return fog_impl_signed_density(term->layer, term->height + view->slope * t, view->is_carved);
}

/* The same, integrated over a part of the chord. */
FOG_IMPL_INLINE double fog_impl_term_depth(const fog_impl_term *term, const fog_impl_view *view,
                                           const fog_impl_interval part) {
    if ((term->kinds & FOG_IMPL_UNEVEN) == 0) {
        return (double)term->layer.density * (part.leave - part.enter);
    }
    fog_layer layer = term->layer;
    layer.density = fabsf(layer.density);
    const double depth =
        view->is_carved
            ? fog_impl_least(fog_impl_double_layer_optical_depth(fog_impl_widen_layer(layer),
                                                                 term->height, view->slope,
                                                                 part.enter, part.leave),
                             FOG_IMPL_CAP)
            : fog_impl_layer_depth(layer, term->height, view->slope, part.enter, part.leave);
    return term->layer.density < 0.0f ? -depth : depth;
}

/* The profile's x = falloff * (base - height) is x0 - rate * t. */
FOG_IMPL_INLINE double fog_impl_term_rate(const fog_impl_term *term, const fog_impl_view *view) {
    return (double)term->layer.falloff * view->slope;
}

FOG_IMPL_INLINE double fog_impl_term_x0(const fog_impl_term *term) {
    return (double)term->layer.falloff * ((double)term->layer.base - term->height);
}

/* The factors of a shaped term's density at a point of its chord, and their product or what a
 * callback has made of that. */
typedef struct {
    double profile, inset, texel, density;
} fog_impl_sample;

/* Adds a term that is not plain to a mixture. */
FOG_IMPL_INLINE fog_impl_sample fog_impl_term_sample(fog_impl_mixture *mixture,
                                                     const fog_impl_term *term,
                                                     const fog_impl_wide_form *form,
                                                     const fog_impl_view *view, const double t,
                                                     const double phase) {
    const fog_volume *const volume = term->volume;
    const fog_impl_wide_triple p = fog_impl_wide_path_at(term->path, t);
    fog_impl_sample s;
    s.profile = fog_impl_term_profile(term, view, t);
    s.inset = term->shape == FOG_SHAPE_WORLD ? FOG_IMPL_ENDLESS
                                             : fog_impl_wide_shape_inset(term->shape, *form, p);
    s.texel = fog_impl_texture_factor(volume, p);
    s.density = fog_impl_clamp(s.profile * fog_impl_edge_factor(volume, s.inset) * s.texel,
                               -FOG_IMPL_CAP, FOG_IMPL_CAP);
    if (volume->callback == NULL) {
        fog_impl_mixture_add(mixture, &term->material, s.density, phase);
        return s;
    }
    const fog_material material =
        fog_impl_volume_ask(volume, s.density, p, s.inset,
                            fog_impl_advance(view->origin, t, view->direction), view->scene->time);
    s.density = (double)material.density;
    fog_impl_mixture_add(mixture, &material, s.density, phase);
    return s;
}

#endif
