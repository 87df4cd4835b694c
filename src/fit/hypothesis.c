#include "fit/hypothesis.h"

#include <fogmath/fogmath.h>

#include <math.h>
#include <string.h>

#define ASSUMES(name) check_assumes(hypothesis, CHECK_FORM_##name)
#define NUMBER(name, index) check_number(hypothesis, CHECK_FORM_##name, index)

/* The stretch of a ray that the fog is summed over. */
typedef struct {
    double height, slope, start, length;
} stretch;

bool check_names(const check_hypothesis *hypothesis, const char *id) {
    for (int32_t i = 0; i < hypothesis->count; i++) {
        if (strcmp(check_mistakes[hypothesis->terms[i].form].id, id) == 0) {
            return true;
        }
    }
    return false;
}

check_hypothesis check_hypothesis_with(check_hypothesis hypothesis, check_form form) {
    check_term *term = &hypothesis.terms[hypothesis.count++];
    term->form = form;
    for (int32_t i = 0; i < CHECK_MOST_NUMBERS; i++) {
        term->numbers[i] = check_mistakes[form].numbers[i].first;
    }
    hypothesis.places[form] = (uint8_t)hypothesis.count;
    return hypothesis;
}

check_medium check_equivalent_medium(double transmittance, check_ray *ray) {
    if (isinf(ray->ray_length)) {
        ray->ray_length = ray->view_depth = 1e9;
    }
    const double depth = fmin(-log(transmittance), 1e3);
    return (check_medium){
        .fade = {.max_opacity = 1},
        .layer_count = 1,
        .layers = {{.density = ray->ray_length > 0 ? depth / ray->ray_length : 0}}};
}

static double assumed_length(const check_hypothesis *hypothesis, const check_medium *medium,
                             check_ray ray) {
    if (ASSUMES(PLANAR) || ASSUMES(PLANAR_TO_SURFACE) || ASSUMES(PLANAR_FROM_NEAR)) {
        return isnan(ray.view_depth) ? NAN : fmax(ray.view_depth - NUMBER(PLANAR_FROM_NEAR, 0), 0);
    }
    if (ASSUMES(VERTEX) && isfinite(ray.ray_length)) {
        /* The middle of a level square, on the diagonal that its two triangles share. */
        const double half = NUMBER(VERTEX, 0) / 2,
                     run = check_ray_distance(ray, FOG_DISTANCE_HORIZONTAL);
        const double square = ray.ray_length * ray.ray_length + 2 * half * half;
        return (sqrt(square + 2 * half * run) + sqrt(square - 2 * half * run)) / 2;
    }
    if (ASSUMES(CYLINDER)) {
        return fmax(check_ray_distance(ray, FOG_DISTANCE_HORIZONTAL),
                    fabs(ray.slope) * ray.ray_length);
    }
    return check_ray_distance(ray, ASSUMES(RADIAL)       ? FOG_DISTANCE_RADIAL
                                   : ASSUMES(HORIZONTAL) ? FOG_DISTANCE_HORIZONTAL
                                                         : medium->distance);
}

static stretch assumed_stretch(const check_hypothesis *hypothesis, const check_medium *medium,
                               check_ray ray) {
    stretch path = {ray.height, ray.slope * NUMBER(SLOPE, 0),
                    ASSUMES(START) ? NUMBER(START, 0) : medium->fade.start,
                    assumed_length(hypothesis, medium, ray) * NUMBER(LENGTH, 0)};
    if ((ASSUMES(PLANAR_TO_SURFACE) || ASSUMES(SLOPE_OF_VIEW_RAY)) && ray.view_depth != 0 &&
        isfinite(ray.ray_length)) {
        path.slope *= ray.ray_length / ray.view_depth;
    }
    if (ASSUMES(SLOPE_OF_OFFSET)) {
        path.slope *= fmin(ray.ray_length, 1e9);
    }
    if (ASSUMES(CUT) && path.length > NUMBER(CUT, 0)) {
        path.length = NUMBER(CUT, 0);
    }
    if (ASSUMES(FLIPPED_SLOPE) || ASSUMES(FLIPPED_WORLD)) {
        path.slope = -path.slope;
    }
    path.height *= ASSUMES(CAMERA_AT_ZERO)                             ? 0
                   : ASSUMES(FLIPPED_WORLD) || ASSUMES(CAMERA_NEGATED) ? -1
                                                                       : 1;
    if (ASSUMES(START_IGNORED) || (ASSUMES(START_SWITCHES) && path.length > path.start)) {
        path.start = 0;
    }
    return path;
}

static double assumed_scale(const check_hypothesis *hypothesis) {
    return NUMBER(SCALE, 0) * (1 + hypothesis->excess);
}

static fog_layer_d assumed_layer(const check_hypothesis *hypothesis, fog_layer_d layer) {
    layer.density *= assumed_scale(hypothesis);
    if (ASSUMES(UNIFORM)) {
        return (fog_layer_d){.density = layer.density};
    }
    if (ASSUMES(OTHER_PROFILE) && layer.falloff != 0) {
        layer.profile = (layer.profile + (fog_profile)NUMBER(OTHER_PROFILE, 0)) % 3;
    }
    if (ASSUMES(BASE_2_FALLOFF) || ASSUMES(BASE_2_BOTH) || ASSUMES(BASE_2_THRICE)) {
        layer.falloff *= layer.profile == FOG_PROFILE_RAMP ? 1 : M_LN2;
    }
    layer.falloff *= ASSUMES(FLIPPED_FALLOFF) ? -NUMBER(FALLOFF, 0) : NUMBER(FALLOFF, 0);
    layer.base = ASSUMES(BASE_IGNORED)   ? 0
                 : ASSUMES(BASE_NEGATED) ? -layer.base
                                         : layer.base + NUMBER(BASE, 0);
    return layer;
}

/* A product in which zero wins over infinity. */
static double times(double left, double right) {
    return left == 0 || right == 0 ? 0 : left * right;
}

static double height_at(stretch path, double distance) {
    return path.height + times(path.slope, distance);
}

static double span_of(stretch path) {
    return fmax(path.length - path.start, 0);
}

static double layer_depth(const check_hypothesis *hypothesis, fog_layer_d layer, stretch path) {
    const double span = span_of(path);
    if (ASSUMES(START_FROM_EYE)) {
        path = (stretch){path.height, path.slope, 0, span};
    }
    const double surface = height_at(path, path.length);
    if (ASSUMES(AT_SURFACE) || ASSUMES(AT_SURFACE_CAPPED) || ASSUMES(AT_SURFACE_SQUARED)) {
        const double cap = ASSUMES(AT_SURFACE_CAPPED) ? layer.density : INFINITY;
        const double depth = times(fmin(fog_extinction_d(layer, surface), cap), span);
        return ASSUMES(AT_SURFACE_SQUARED) ? depth * depth : depth;
    }
    if (ASSUMES(AT_CAMERA) || ASSUMES(AT_MIDDLE)) {
        const double distance = ASSUMES(AT_CAMERA) ? 0 : path.length / 2;
        return times(fog_extinction_d(layer, height_at(path, distance)), span);
    }
    if (ASSUMES(SURFACE_COLUMN) && layer.falloff != 0) {
        return fog_optical_depth_d(layer, surface, copysign(1, layer.falloff), INFINITY);
    }
    if (ASSUMES(START_RESCALES) && span < path.length) {
        return times(fog_optical_depth_d(layer, path.height, path.slope, path.length),
                     span / path.length);
    }
    const double depth = fog_optical_depth_d(layer, height_at(path, path.start), path.slope, span);
    return ASSUMES(CLAMPED_QUOTIENT)
               ? fmin(depth, times(fog_extinction_d(layer, height_at(path, path.start)), span))
               : depth;
}

/* From an optical depth, by the assumed exponential or the lack of one. */
static double attenuation(const check_hypothesis *hypothesis, double depth) {
    if (ASSUMES(BASE_2_DEPTH) || ASSUMES(BASE_2_BOTH) || ASSUMES(BASE_2_FOR_SQUARE)) {
        depth *= M_LN2;
    } else if (ASSUMES(BASE_2_THRICE)) {
        depth *= M_LN2 * M_LN2;
    } else if (ASSUMES(BASE_2_CONVERTED)) {
        depth *= M_LOG2E;
    }
    return ASSUMES(OPACITY) ? fmax(1 - depth, 0) : exp(-depth);
}

/* Uniform fog of the layer's density, whose opacity is then scaled by the profile at the surface.
 */
static double weighted_by_surface(const check_hypothesis *hypothesis, fog_layer_d layer,
                                  stretch path) {
    const double depth = times(layer.density, span_of(path));
    const double opacity =
        1 - attenuation(hypothesis, ASSUMES(SURFACE_WEIGHT) ? depth : depth * depth);
    layer.density = 1;
    const double weight = fog_extinction_d(layer, height_at(path, path.length));
    return 1 - opacity * fmin(weight, 1);
}

/* A law that is fitted takes the place of all of the fog. */
static bool has_fitted_law(const check_hypothesis *hypothesis, fog_fade_d *fade) {
    for (fog_law law = FOG_LAW_EXP; law <= FOG_LAW_SMOOTHSTEP; law++) {
        const check_form form = (check_form)(CHECK_FORM_LAW_EXP + law);
        if (check_assumes(hypothesis, form)) {
            const double first = check_number(hypothesis, form, 0);
            *fade = (fog_fade_d){
                first, law >= FOG_LAW_LINEAR ? check_number(hypothesis, form, 1) : fade->start,
                first, fade->max_opacity, law};
            return true;
        }
    }
    return false;
}

static double through_fog(const check_hypothesis *hypothesis, const check_medium *medium,
                          stretch path) {
    fog_fade_d fade = {
        medium->fade.density, path.start, ASSUMES(END) ? NUMBER(END, 0) : medium->fade.end,
        ASSUMES(MAX_OPACITY) ? NUMBER(MAX_OPACITY, 0) : medium->fade.max_opacity, medium->fade.law};
    const size_t layer_count = has_fitted_law(hypothesis, &fade) ? 0 : medium->layer_count;
    double transmittance = 1;
    double depth = 0;
    if (fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP) {
        const fog_law other = fade.law == FOG_LAW_LINEAR ? FOG_LAW_SMOOTHSTEP : FOG_LAW_LINEAR;
        transmittance = fog_fade_transmittance_d(
            (fog_fade_d){0, fade.start, fade.end, 1, ASSUMES(OTHER_EASING) ? other : fade.law},
            path.length * assumed_scale(hypothesis));
    } else {
        depth = times(fade.density * assumed_scale(hypothesis), span_of(path));
        depth *= fade.law == FOG_LAW_EXP2 && !ASSUMES(BASE_2_FOR_SQUARE) && !ASSUMES(OTHER_POWER)
                     ? depth
                     : 1;
    }
    double column = 0;
    for (size_t i = 0; i < layer_count; i++) {
        fog_layer_d layer = assumed_layer(hypothesis, medium->layers[i]);
        if (i > 0 || fade.law != FOG_LAW_EXP) {
            layer.density *= ASSUMES(LAYERS_IGNORED) ? 0 : NUMBER(LAYERS_SCALE, 0);
        }
        if (ASSUMES(SURFACE_WEIGHT) || ASSUMES(SURFACE_WEIGHT_SQUARED)) {
            transmittance *= weighted_by_surface(hypothesis, layer, path);
        } else if (ASSUMES(SURFACE_COLUMN) && layer.falloff != 0) {
            column += layer_depth(hypothesis, layer, path);
        } else if (ASSUMES(SURFACE_BELOW_BASE)) {
            depth += times(layer.density, span_of(path));
            column += fmax(times(layer.falloff, layer.base - height_at(path, path.length)), 0);
        } else {
            depth += layer_depth(hypothesis, layer, path);
        }
    }
    depth *= ASSUMES(OTHER_POWER) && fade.law == FOG_LAW_EXP ? depth : 1;
    transmittance = fmax(transmittance * attenuation(hypothesis, depth), 1 - fade.max_opacity);
    /* Godot, the source of the two column forms, takes whichever of its two fogs is thicker. */
    return column > 0 ? fmin(transmittance, attenuation(hypothesis, column)) : transmittance;
}

double check_predict(const check_hypothesis *hypothesis, const check_medium *medium,
                     check_ray ray) {
    if (ASSUMES(SOLID) || ASSUMES(NO_FOG)) {
        return ASSUMES(NO_FOG);
    }
    if (engine_is_planet(medium->planet_radius) && !ASSUMES(FLAT_GROUND)) {
        check_medium uniform =
            check_equivalent_medium(check_medium_transmittance(medium, ray), &ray);
        return check_predict(hypothesis, &uniform, ray);
    }
    const stretch path = assumed_stretch(hypothesis, medium, ray);
    if (isnan(path.length + path.slope)) {
        return NAN;
    }
    double transmittance = through_fog(hypothesis, medium, path);
    transmittance = ASSUMES(POWER) ? pow(transmittance, NUMBER(POWER, 0)) : transmittance;
    return ASSUMES(ENCODED_BLACK_FOG)   ? fog_srgb_decode_d(transmittance)
           : ASSUMES(ENCODED_WHITE_FOG) ? 1 - fog_srgb_decode_d(1 - transmittance)
           : ASSUMES(INVERTED)          ? 1 - transmittance
                                        : transmittance;
}
