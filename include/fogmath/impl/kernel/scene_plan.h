/* What the scene kernels need of a scene's layers and lamps, worked out once for many rays. Places
 * are measured from an anchor that is kept in double. */
#ifndef FOGMATH_KERNEL_SCENE_PLAN_H
#define FOGMATH_KERNEL_SCENE_PLAN_H

#include "../trace/scene.h"
#include "pass_plan.h"

/* Light adds up, so more lamps than this are taken in turns. */
enum { FOG_IMPL_PLANNED_LAYERS = 6, FOG_IMPL_PLANNED_LAMPS = 16 };

/* Longer rays stop here, where fog that the kernels accept has either ended or hidden the rest. */
#define FOG_IMPL_FAR 1e12

/* How far rounding may move a point, for each unit of its distance from the ray's origin. */
#define FOG_IMPL_SLIP 1.5e-7

/* A layer or a volume. The three arrays are per unit length, where its profile is 1. Their sign
 * is in `carves`. */
typedef struct {
    float falloff, base;
    fog_profile profile;
    float extinction[3], scattering[3], emission[3];
    float thinnest, thickest; /* the size of its extinction */
    float albedo[3], glow[3];
    bool carves, glows;
} fog_impl_stuff;

FOG_IMPL_INLINE void fog_impl_rgb_to_array(float *out, const fog_rgb color) {
    out[0] = color.r;
    out[1] = color.g;
    out[2] = color.b;
}

FOG_IMPL_INLINE float fog_impl_peak_of(const float *color) {
    const float most = color[0] > color[1] ? color[0] : color[1];
    return most > color[2] ? most : color[2];
}

FOG_IMPL_INLINE bool fog_impl_is_moderate(const double x, const double least, const double most) {
    return fog_impl_is_finite(x) && (x == 0.0 || (x >= least && x <= most));
}

/* Whether floats can hold a layer or a volume of a material. */
static inline bool fog_impl_stuff_fits(const fog_material *material, const fog_layer layer) {
    bool fits = fog_impl_is_moderate(fabs((double)layer.falloff), 0.0, 1e6) &&
                fog_impl_is_moderate(fabs((double)layer.density), 1e-12, 1e6) &&
                fog_impl_is_finite((double)layer.base) &&
                fog_impl_rgb_within(material->albedo, 1.0f) &&
                fog_impl_rgb_within(material->emission, 1e12f);
    for (size_t c = 0; c < 3; c++) {
        const double tint = (double)fog_impl_rgb_channel(&material->extinction, c);
        fits = fits && fog_impl_is_moderate(fabs((double)layer.density) * tint, 1e-9, 1e6);
    }
    return fits;
}

FOG_IMPL_INLINE void fog_impl_plan_stuff(fog_impl_stuff *stuff, const fog_material *material,
                                         const fog_layer layer) {
    stuff->falloff = layer.falloff;
    stuff->base = layer.base;
    stuff->profile = layer.profile;
    fog_impl_rgb_to_array(stuff->albedo, material->albedo);
    fog_impl_rgb_to_array(stuff->glow, material->emission);
    stuff->carves = layer.density < 0.0f;
    stuff->glows = fog_impl_peak_of(stuff->glow) > 0.0f;
    stuff->thinnest = FLT_MAX;
    stuff->thickest = 0.0f;
    FOG_IMPL_UNROLL_8
    for (size_t c = 0; c < 3; c++) {
        const float extinction =
            fabsf(layer.density) * fog_impl_rgb_channel(&material->extinction, c);
        stuff->extinction[c] = extinction;
        stuff->scattering[c] = extinction * stuff->albedo[c];
        stuff->emission[c] = extinction * stuff->glow[c];
        stuff->thinnest = extinction < stuff->thinnest ? extinction : stuff->thinnest;
        stuff->thickest = extinction > stuff->thickest ? extinction : stuff->thickest;
    }
}

FOG_IMPL_INLINE bool fog_impl_holds_fog(const fog_layer layer) {
    return layer.density != 0.0f && layer.profile >= FOG_PROFILE_EXPONENTIAL &&
           layer.profile <= FOG_PROFILE_RAMP &&
           (layer.profile != FOG_PROFILE_RAMP || layer.falloff != 0.0f);
}

FOG_IMPL_INLINE bool fog_impl_stuff_is_grey(const fog_impl_stuff *stuff) {
    return stuff->extinction[0] == stuff->extinction[1] &&
           stuff->extinction[0] == stuff->extinction[2];
}

typedef struct {
    fog_impl_stuff stuff;
    fog_phase phase;
    float anisotropy;
    bool has_own_phase; /* that is not the volumes' */
    float to_sun;       /* from its level_column to a length, on the way to the sun */
    float weight;       /* its density, if all the layers are of one material */
} fog_impl_planned_layer;

typedef struct {
    float position[3], intensity[3], radius;
    float x[FOG_IMPL_PLANNED_LAYERS], factor[FOG_IMPL_PLANNED_LAYERS]; /* its level in each layer */
    bool is_spot;
    float axis[3], versine, inner_versine;
} fog_impl_planned_lamp;

typedef struct {
    const fog_scene *scene;
    fog_impl_vector anchor, up;
    bool fits; /* whether the kernels can take the scene */
    float tolerance;
    fog_impl_planned_layer layers[FOG_IMPL_PLANNED_LAYERS];
    size_t layer_count;
    float tint[3];                 /* the first layer's extinction for each unit of density */
    bool is_grey, is_one_material; /* of the layers */
    bool is_one_phase;             /* they all have the volumes' phase function */
    float glow, peak_phase; /* their brightest emission, and the most of any phase function */
    bool has_sun;
    float sun_direction[3], sunlight[3], sun_slope;
    fog_impl_planned_lamp lamps[FOG_IMPL_PLANNED_LAMPS];
    size_t first_lamp, lamp_count, all_lamps;
    float crowd;       /* how far the rule's errors over many lamps cancel */
    float lamp_stride; /* the u of a lamp's first panel */
} fog_impl_scene_plan;

FOG_IMPL_INLINE void fog_impl_vector_to_array(float *out, const fog_impl_vector v) {
    out[0] = fog_impl_finite_float(v.x);
    out[1] = fog_impl_finite_float(v.y);
    out[2] = fog_impl_finite_float(v.z);
}

/* A float direction cannot find the top of too narrow a peak. */
static inline void fog_impl_plan_phase(fog_impl_scene_plan *plan, const float anisotropy) {
    const double slack = 1.0 - fabs((double)anisotropy);
    plan->fits = plan->fits && (slack * (double)plan->tolerance >= 1.5e-6 ||
                                (!plan->has_sun && plan->all_lamps == 0));
    plan->peak_phase = (float)fog_impl_greatest(
        0.08 * (2.0 - slack) / fog_impl_greatest(slack * slack, 1e-8), (double)plan->peak_phase);
}

/* A layer that never ends toward the sun puts it out, in each channel that it dims at all. */
static inline void fog_impl_plan_sun_shadow(fog_impl_scene_plan *plan,
                                            fog_impl_planned_layer *layer) {
    const double thinning = (double)layer->stuff.falloff * (double)plan->sun_slope;
    layer->to_sun = 0.0f;
    if (!plan->scene->shadows || !plan->has_sun) {
        return;
    }
    plan->fits = plan->fits && (layer->stuff.falloff == 0.0f || fabs(thinning) > 1e-12);
    if (thinning > 1e-12) {
        layer->to_sun = (float)(1.0 / thinning);
        return;
    }
    for (size_t c = 0; c < 3; c++) {
        plan->sunlight[c] = layer->stuff.extinction[c] > 0.0f ? 0.0f : plan->sunlight[c];
    }
}

static inline bool fog_impl_is_first_material(const fog_impl_scene_plan *plan,
                                              const fog_impl_planned_layer *layer,
                                              const fog_rgb tint) {
    const fog_impl_planned_layer *first = plan->layers;
    bool is_same = layer->phase == first->phase && layer->anisotropy == first->anisotropy;
    for (size_t c = 0; c < 3; c++) {
        is_same = is_same && fabsf(fog_impl_rgb_channel(&tint, c)) == plan->tint[c] &&
                  layer->stuff.albedo[c] == first->stuff.albedo[c] &&
                  layer->stuff.glow[c] == first->stuff.glow[c];
    }
    return is_same;
}

static inline void fog_impl_plan_layer(fog_impl_scene_plan *plan, const size_t index) {
    const fog_layer given = plan->scene->layers[index];
    if (!(given.density > 0.0f) || !fog_impl_holds_fog(given)) {
        return;
    }
    if (plan->layer_count == FOG_IMPL_PLANNED_LAYERS) {
        plan->fits = false;
        return;
    }
    const fog_layer_material own = fog_impl_layer_material(plan->scene, index);
    const fog_material material = {1.0f, own.extinction, own.albedo, own.emission};
    fog_impl_planned_layer *layer = &plan->layers[plan->layer_count++];
    plan->fits = plan->fits && fog_impl_stuff_fits(&material, given);
    fog_impl_plan_stuff(&layer->stuff, &material, given);
    layer->stuff.base =
        fog_impl_finite_float((double)given.base - fog_impl_dot(plan->anchor, plan->up));
    layer->phase = own.phase;
    layer->anisotropy = own.phase == FOG_PHASE_RAYLEIGH ? 0.0f : own.anisotropy;
    layer->has_own_phase =
        own.phase == FOG_PHASE_RAYLEIGH || own.anisotropy != plan->scene->anisotropy;
    layer->weight = given.density;

    for (size_t c = 0; layer == plan->layers && c < 3; c++) {
        plan->tint[c] = fabsf(fog_impl_rgb_channel(&own.extinction, c));
    }
    fog_impl_plan_phase(plan, layer->anisotropy);
    fog_impl_plan_sun_shadow(plan, layer);
    plan->is_grey = plan->is_grey && fog_impl_stuff_is_grey(&layer->stuff);
    plan->is_one_phase = plan->is_one_phase && !layer->has_own_phase;
    plan->is_one_material =
        plan->is_one_material && fog_impl_is_first_material(plan, layer, own.extinction);
    plan->glow = fmaxf(plan->glow, fog_impl_peak_of(layer->stuff.glow));
}

static inline float fog_impl_planned_versine(const float angle) {
    const double sine = sin(0.5 * fog_impl_clamp((double)angle, 0.0, 3.141592653589793));
    return (float)(2.0 * sine * sine);
}

/* Spots follow the point lights. */
static inline void fog_impl_plan_lamp(fog_impl_scene_plan *plan, fog_impl_planned_lamp *lamp,
                                      const size_t index) {
    const fog_scene *scene = plan->scene;
    lamp->is_spot = index >= scene->light_count;
    const fog_spot_light *spot = lamp->is_spot ? &scene->spots[index - scene->light_count] : NULL;
    const fog_point_light *light = spot != NULL ? &spot->light : &scene->lights[index];
    const fog_impl_vector position =
        fog_impl_minus(fog_impl_widen_vector(light->position), plan->anchor);
    fog_impl_vector_to_array(lamp->position, position);
    fog_impl_rgb_to_array(lamp->intensity, light->intensity);
    lamp->radius = light->radius;
    plan->fits =
        plan->fits && fog_impl_rgb_within(light->intensity, 1e20f) &&
        fog_impl_is_moderate(fog_impl_norm(position) + fabs((double)light->radius), 0.0, 1e9);
    for (size_t i = 0; i < plan->layer_count; i++) {
        const fog_impl_stuff *layer = &plan->layers[i].stuff;
        const double x =
            (double)layer->falloff * ((double)layer->base - fog_impl_dot(position, plan->up));
        lamp->x[i] = fog_impl_finite_float(x);
        lamp->factor[i] = (float)(layer->profile == FOG_PROFILE_RAMP
                                      ? fog_impl_clamp(x, 0.0, 1.0)
                                      : exp(fog_impl_least(
                                            x, layer->profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0)));
    }
    if (spot != NULL) {
        fog_impl_vector_to_array(lamp->axis, fog_impl_direction(spot->direction));
        lamp->versine = fog_impl_planned_versine(spot->angle);
        lamp->inner_versine = fminf(fog_impl_planned_versine(spot->inner_angle), lamp->versine);
        plan->fits = plan->fits && fog_impl_norm(fog_impl_widen_vector(spot->direction)) > 0.0;
    }
}

static inline void fog_impl_plan_lamps(fog_impl_scene_plan *plan, const size_t first) {
    const size_t rest = plan->all_lamps - first;
    plan->first_lamp = first;
    plan->lamp_count = rest < FOG_IMPL_PLANNED_LAMPS ? rest : (size_t)FOG_IMPL_PLANNED_LAMPS;
    for (size_t i = 0; i < plan->lamp_count; i++) {
        fog_impl_plan_lamp(plan, &plan->lamps[i], first + i);
    }
}

static inline void fog_impl_plan_scene(fog_impl_scene_plan *plan, const fog_scene *scene,
                                       const fog_impl_vector anchor) {
    const fog_impl_vector to_sun = fog_impl_direction(scene->sun.direction);
    plan->scene = scene;
    plan->anchor = anchor;
    plan->up = fog_impl_direction(scene->up);
    plan->tolerance = (float)fog_impl_clamp((double)scene->tolerance, 1e-6, 0.1);
    plan->all_lamps = scene->light_count + scene->spot_count;
    fog_impl_vector_to_array(plan->sun_direction, to_sun);
    fog_impl_rgb_to_array(plan->sunlight, scene->sun.irradiance);
    plan->sun_slope = (float)fog_impl_dot(plan->up, to_sun);
    plan->has_sun = fog_impl_peak_of(plan->sunlight) > 0.0f;
    plan->fits = plan->tolerance >= 0.999e-4f && fog_impl_rgb_within(scene->ambient, 1e12f) &&
                 fog_impl_rgb_within(scene->sun.irradiance, 1e12f) && fog_impl_norm(to_sun) > 0.0;
    plan->layer_count = 0;
    plan->is_grey = plan->is_one_material = plan->is_one_phase = true;
    plan->glow = plan->tint[0] = plan->tint[1] = plan->tint[2] = 0.0f;
    plan->peak_phase = 0.12f;
    fog_impl_plan_phase(plan, scene->anisotropy);
    for (size_t i = 0; i < scene->layer_count; i++) {
        fog_impl_plan_layer(plan, i);
    }
    plan->has_sun = fog_impl_peak_of(plan->sunlight) > 0.0f;
    plan->crowd = sqrtf(0.1f * (float)plan->all_lamps);
    plan->lamp_stride = fminf(2.6f * sqrtf(sqrtf(sqrtf(plan->tolerance))), 2.0f);
    fog_impl_plan_lamps(plan, 0);
    if (fog_impl_is_finite((double)scene->planet_radius)) { /* its kernel has a plan of its own */
        plan->fits = true;
        plan->all_lamps = 0;
    }
}

#endif
