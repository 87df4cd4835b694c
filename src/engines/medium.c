#include "engines/medium.h"

#include <float.h>
#include <fogmath/fogmath.h>
#include <math.h>

static engine_medium clear_air(const char *words) {
    return (engine_medium){.fade = {.max_opacity = 1, .law = FOG_LAW_EXP},
                           .strength = 1,
                           .curve = 1,
                           .cutoff = INFINITY,
                           .density_scale = 1,
                           .words = words};
}

engine_medium engine_medium_of_layer(fog_layer_d layer, const char *words) {
    engine_medium medium = clear_air(words);
    medium.layers[medium.layer_count++] = layer;
    return medium;
}

engine_medium engine_medium_of_law(fog_law law, double density, double start, double end,
                                   const char *words) {
    if (law == FOG_LAW_EXP) {
        return engine_medium_of_layer((fog_layer_d){.density = density}, words);
    }
    engine_medium medium = clear_air(words);
    medium.fade.law = law;
    if (law == FOG_LAW_EXP2) {
        medium.fade.density = density;
    } else {
        medium.fade.start = start;
        medium.fade.end = end;
    }
    return medium;
}

fog_layer_d engine_medium_main_layer(const engine_medium *medium) {
    const fog_fade_d fade = medium->fade;
    if (fade.law == FOG_LAW_EXP) {
        return medium->layers[0];
    }
    if (fade.law == FOG_LAW_EXP2) {
        return (fog_layer_d){.density = fade.density};
    }
    return (fog_layer_d){.density = 2 * M_LN2 / fmax(fade.end - fade.start, 1e-6)};
}

/* A reshaped law becomes the linear law that is as opaque at this one distance. */
engine_medium engine_medium_at(engine_medium medium, double ray_length) {
    if (ray_length > medium.cutoff) {
        return engine_medium_of_layer((fog_layer_d){.density = 0}, medium.words);
    }
    if (medium.strength == 1 && medium.curve == 1 && !medium.layers_from_camera) {
        return medium;
    }
    if (medium.fade.law == FOG_LAW_EXP) {
        medium.fade.density = medium.layers[0].density;
        medium.layer_count = 0;
    }
    const double shaped = pow(fog_fade_opacity_d(medium.fade, ray_length), medium.curve);
    const double end = ray_length / fmin(medium.strength * shaped, 1);
    medium.fade = end > 0 && end < FLT_MAX ? fog_fade_linear_d(0, end) : fog_fade_exp_d(0);
    medium.strength = 1;
    medium.curve = 1;
    medium.layers_from_camera = false;
    return medium;
}

double engine_fog_transmittance(fog_fade_d fade, const fog_layer_d *layers, size_t count,
                                double radius, double height, double slope, double ray_length) {
    if (!engine_is_planet(radius)) {
        return fog_combined_transmittance_d(fade, layers, count, height, slope, ray_length);
    }
    double depth = 0;
    for (size_t i = 0; i < count; i++) {
        depth +=
            fog_impl_planet_layer_depth(layers[i], radius, height, slope, fade.start, ray_length);
    }
    return fog_impl_double_combined_transmittance(fade, exp(-depth), ray_length);
}

double engine_medium_transmittance(const engine_medium *medium, double height, double slope,
                                   double ray_length) {
    const engine_medium plain = engine_medium_at(*medium, ray_length);
    return engine_fog_transmittance(plain.fade, plain.layers, plain.layer_count,
                                    plain.planet_radius, height, slope, ray_length);
}

double engine_medium_visibility(const engine_medium *medium, double height, double contrast) {
    double clear = 0;
    double hidden = fmin(medium->cutoff, 1e18);
    if (engine_medium_transmittance(medium, height, 0, hidden) > contrast) {
        return INFINITY;
    }
    for (int step = 0; step < 160; step++) {
        const double middle = (clear + hidden) / 2;
        if (engine_medium_transmittance(medium, height, 0, middle) > contrast) {
            clear = middle;
        } else {
            hidden = middle;
        }
    }
    return hidden;
}

engine_medium engine_medium_thickened(engine_medium medium, double factor) {
    medium.fade.density *= factor;
    for (size_t i = 0; i < medium.layer_count; i++) {
        medium.layers[i].density *= factor;
    }
    return medium;
}

engine_medium engine_medium_rescaled(engine_medium medium, double factor) {
    medium.fade.start *= factor;
    medium.fade.end *= factor;
    medium.cutoff *= factor;
    medium.planet_radius *= factor;
    for (size_t i = 0; i < medium.layer_count; i++) {
        medium.layers[i].falloff /= factor;
        medium.layers[i].base *= factor;
    }
    return engine_medium_thickened(medium, 1 / factor);
}

static bool differ(double a, double b) {
    return a != b && !(fabs(a - b) <= 1e-9 * fmin(fabs(a), fabs(b)));
}

static bool is_uniform(fog_layer_d layer) {
    const bool is_overhead =
        layer.profile != FOG_PROFILE_EXPONENTIAL && layer.base >= ENGINE_OVERHEAD;
    return is_overhead || (layer.falloff == 0 && layer.profile != FOG_PROFILE_RAMP);
}

/* Sums the uniform layers, and gathers the others. */
static double split_layers(const engine_medium *medium, fog_layer_d *varying, size_t *count) {
    double uniform = medium->fade.density;
    *count = 0;
    for (size_t i = 0; i < medium->layer_count; i++) {
        const fog_layer_d layer = medium->layers[i];
        if (is_uniform(layer)) {
            uniform += layer.density;
        } else if (layer.density > 0) {
            varying[(*count)++] = layer;
        }
    }
    return uniform;
}

static const char *lost_in_layers(const engine_medium *wanted, const engine_medium *got) {
    fog_layer_d want[ENGINE_MAX_LAYERS];
    fog_layer_d have[ENGINE_MAX_LAYERS];
    size_t want_count;
    size_t have_count;
    const double want_uniform = split_layers(wanted, want, &want_count);
    const double have_uniform = split_layers(got, have, &have_count);
    if (have_count != want_count) {
        return have_count > want_count ? "fog that is the same at every height"
               : have_count == 0       ? "the change of fog with height"
                                       : "the further layers of height fog";
    }
    for (size_t i = 0; i < want_count; i++) {
        if (want[i].profile != have[i].profile || differ(want[i].falloff, have[i].falloff) ||
            differ(want[i].base, have[i].base) || differ(want[i].density, have[i].density)) {
            return "this height profile";
        }
    }
    if (wanted->fade.law != got->fade.law || !differ(want_uniform, have_uniform)) {
        return NULL;
    }
    return want_count > 0 ? "uniform fog on top of height fog" : "this density";
}

size_t engine_medium_losses(const engine_medium *wanted, const engine_medium *got,
                            const char *losses[ENGINE_MOST_LOSSES]) {
    static const char *const laws[] = {"the exp law", "the exp2 law", "the linear law",
                                       "the smoothstep law"};
    const fog_fade_d want = wanted->fade;
    const fog_fade_d have = got->fade;
    const bool has_end = engine_law_has_end(want.law);
    const char *const candidates[ENGINE_MOST_LOSSES] = {
        want.law != have.law ? laws[want.law] : NULL,
        lost_in_layers(wanted, got),
        differ(want.start, have.start) ? "the start distance" : NULL,
        has_end && want.law == have.law && differ(want.end, have.end) ? "the end distance" : NULL,
        want.max_opacity < 1 && differ(want.max_opacity, have.max_opacity) ? "the limit on opacity"
                                                                           : NULL,
        wanted->strength != 1 && differ(wanted->strength, got->strength) ? "the factor on opacity"
                                                                         : NULL,
        differ(wanted->curve, got->curve) ? "the curve on opacity" : NULL,
        differ(wanted->cutoff, got->cutoff) ? "the cutoff distance" : NULL,
    };
    size_t count = 0;
    for (size_t i = 0; i < ENGINE_MOST_LOSSES; i++) {
        if (candidates[i] != NULL) {
            losses[count++] = candidates[i];
        }
    }
    return count;
}
