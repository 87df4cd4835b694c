#include "fit/hypothesis.h"

#include <fogmath/fogmath.h>

#include <math.h>

#define ASSUMES(name) check_assumes(hypothesis, CHECK_FORM_##name)

/* The stretch of a ray that the fog is summed over. */
typedef struct {
    double height, slope, start, length;
} stretch;

static stretch assumed_stretch(const check_hypothesis *hypothesis, const check_medium *medium,
                               check_ray ray) {
    const bool is_planar =
        ASSUMES(PLANAR) || ASSUMES(PLANAR_TO_SURFACE) || ASSUMES(PLANAR_FROM_NEAR);
    const fog_distance distance = is_planar             ? FOG_DISTANCE_PLANAR
                                  : ASSUMES(RADIAL)     ? FOG_DISTANCE_RADIAL
                                  : ASSUMES(HORIZONTAL) ? FOG_DISTANCE_HORIZONTAL
                                                        : medium->distance;
    stretch path = {ray.height, ray.slope, medium->fade.start, check_ray_distance(ray, distance)};
    if (ASSUMES(PLANAR_TO_SURFACE) && path.length > 0 && isfinite(path.length)) {
        path.slope *= ray.ray_length / path.length;
    }
    if (ASSUMES(PLANAR_FROM_NEAR)) {
        path.length = fmax(path.length - hypothesis->near_plane, 0);
    }
    if (ASSUMES(FLIPPED_SLOPE) || ASSUMES(FLIPPED_WORLD)) {
        path.slope = -path.slope;
    }
    if (ASSUMES(FLIPPED_WORLD)) {
        path.height = -path.height;
    }
    if (ASSUMES(START_IGNORED) || (ASSUMES(START_SWITCHES) && path.length > path.start)) {
        path.start = 0;
    }
    return path;
}

static fog_layer_d assumed_layer(const check_hypothesis *hypothesis, fog_layer_d layer) {
    layer.density *= hypothesis->scale;
    if (ASSUMES(BASE_2_FALLOFF) || ASSUMES(BASE_2_BOTH) || ASSUMES(BASE_2_THRICE)) {
        layer.falloff *= layer.profile == FOG_PROFILE_RAMP ? 1 : M_LN2;
    }
    if (ASSUMES(FLIPPED_FALLOFF)) {
        layer.falloff = -layer.falloff;
    }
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
    return fmax(path.length - fmax(path.start, 0), 0);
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
    return fog_layers_optical_depth_d(&layer, 1, path.height, path.slope, path.start, path.length);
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

static double through_fog(const check_hypothesis *hypothesis, const check_medium *medium,
                          stretch path) {
    const fog_fade_d fade = medium->fade;
    double transmittance = 1;
    double depth = 0;
    if (fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP) {
        transmittance = fog_fade_transmittance_d((fog_fade_d){0, path.start, fade.end, 1, fade.law},
                                                 path.length);
    } else {
        depth = times(fade.density * hypothesis->scale, span_of(path));
        depth *= fade.law == FOG_LAW_EXP2 && !ASSUMES(BASE_2_FOR_SQUARE) ? depth : 1;
    }
    double column = 0;
    for (size_t i = 0; i < medium->layer_count; i++) {
        const fog_layer_d layer = assumed_layer(hypothesis, medium->layers[i]);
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
    transmittance = fmax(transmittance * attenuation(hypothesis, depth), 1 - fade.max_opacity);
    /* Godot, the source of the two column forms, takes whichever of its two fogs is thicker. */
    return column > 0 ? fmin(transmittance, attenuation(hypothesis, column)) : transmittance;
}

static fog_layer_d other_layer(const check_hypothesis *hypothesis, fog_layer_d layer) {
    if (ASSUMES(UNIFORM)) {
        return (fog_layer_d){.density = layer.density};
    }
    if (ASSUMES(OTHER_PROFILE)) {
        layer.profile =
            layer.profile == FOG_PROFILE_EXPONENTIAL ? FOG_PROFILE_CAPPED : FOG_PROFILE_EXPONENTIAL;
    }
    layer.base = ASSUMES(BASE_IGNORED) ? 0 : layer.base;
    layer.falloff *= ASSUMES(OTHER_FALLOFF) ? hypothesis->setting : 1;
    return layer;
}

static check_medium other_fog(const check_hypothesis *hypothesis, check_medium medium) {
    fog_fade_d *fade = &medium.fade;
    for (size_t i = 0; i < medium.layer_count; i++) {
        medium.layers[i] = other_layer(hypothesis, medium.layers[i]);
    }
    if (ASSUMES(UNIFORM_EXP2) && fade->law == FOG_LAW_EXP) {
        fade->law = FOG_LAW_EXP2;
        fade->density = medium.layers[0].density;
        medium.layer_count = 0;
    } else if (ASSUMES(OTHER_POWER) && fade->law == FOG_LAW_EXP2) {
        fade->law = FOG_LAW_EXP;
    } else if (ASSUMES(OTHER_EASING) && fade->law >= FOG_LAW_LINEAR) {
        fade->law = fade->law == FOG_LAW_LINEAR ? FOG_LAW_SMOOTHSTEP : FOG_LAW_LINEAR;
    }
    fade->start = ASSUMES(OTHER_START) ? hypothesis->setting : fade->start;
    fade->max_opacity = ASSUMES(OTHER_MAX_OPACITY) ? hypothesis->setting : fade->max_opacity;
    return medium;
}

static double with_mistakes(const check_hypothesis *hypothesis, const check_medium *medium,
                            check_ray ray) {
    const stretch path = assumed_stretch(hypothesis, medium, ray);
    if (isnan(path.length)) {
        return NAN;
    }
    const double transmittance = through_fog(hypothesis, medium, path);
    return ASSUMES(ENCODED_BLACK_FOG)   ? fog_srgb_decode_d(transmittance)
           : ASSUMES(ENCODED_WHITE_FOG) ? 1 - fog_srgb_decode_d(1 - transmittance)
                                        : transmittance;
}

double check_predict(const check_hypothesis *hypothesis, const check_medium *medium,
                     check_ray ray) {
    if (!check_assumes_other_fog(hypothesis)) {
        return with_mistakes(hypothesis, medium, ray);
    }
    if (ASSUMES(SOLID) || ASSUMES(NO_FOG)) {
        return ASSUMES(NO_FOG);
    }
    const check_medium other = other_fog(hypothesis, *medium);
    const double transmittance = with_mistakes(hypothesis, &other, ray);
    return ASSUMES(INVERTED) ? 1 - transmittance : transmittance;
}
