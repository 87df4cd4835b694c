#include "fit/medium.h"

#include "base/number.h"
#include "exact/fog_exact.h"

#include <fogmath/fogmath.h>

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool check_medium_of_scene(check_medium *medium, const io_scene *scene, io_error *error) {
    if (scene->layer_count >= CHECK_MAX_LAYERS) {
        return io_fail(error, "at most %d extra layers can be checked", CHECK_MAX_LAYERS - 1);
    }
    const size_t main_layers = scene->law == FOG_LAW_EXP ? 1 : 0;
    *medium = (check_medium){
        .fade = {scene->law == FOG_LAW_EXP2 ? scene->density : 0, scene->start, scene->end,
                 scene->max_opacity, scene->law},
        .distance = scene->distance,
        .planet_radius = scene->planet_radius,
        .layer_count = main_layers + scene->layer_count,
        .layers = {{scene->density, scene->falloff, scene->base, scene->profile}},
    };
    memcpy(&medium->layers[main_layers], scene->layers, scene->layer_count * sizeof(fog_layer_d));
    return scene_check_planet(scene, error);
}

void check_medium_take(check_medium *medium, const engine_medium *source) {
    medium->fade = source->fade;
    if (engine_is_planet(source->planet_radius)) {
        medium->planet_radius = source->planet_radius;
    }
    medium->layer_count = source->layer_count;
    memcpy(medium->layers, source->layers, sizeof source->layers);
}

const char *check_medium_name(const check_medium *medium) {
    static const char *const by_profile[] = {"the exact integral of exponential height fog",
                                             "the exact integral of capped height fog",
                                             "the exact integral of a height ramp"};
    static const char *const by_law[] = {"", "the exp2 law", "the linear law",
                                         "the smoothstep law"};
    const bool by_height = medium->fade.law == FOG_LAW_EXP;
    if (engine_is_planet(medium->planet_radius) && medium->layer_count > 0) {
        return "the exact integral of the fog on its planet";
    }
    if (medium->layer_count > (by_height ? 1 : 0)) {
        return "the exact result for the fog and its layers";
    }
    return by_height ? by_profile[medium->layers[0].profile] : by_law[medium->fade.law];
}

const char *check_distance_words(fog_distance distance) {
    static const char *const words[] = {"", ", on view depth", ", on horizontal distance"};
    return words[distance];
}

double check_ray_distance(check_ray ray, fog_distance distance) {
    if (distance == FOG_DISTANCE_HORIZONTAL) {
        const double run = sqrt(fmax((1 - ray.slope) * (1 + ray.slope), 0));
        return run > 0 ? run * ray.ray_length : 0;
    }
    return distance == FOG_DISTANCE_PLANAR ? ray.view_depth : ray.ray_length;
}

double check_medium_exact(const check_medium *medium, check_ray ray) {
    if (engine_is_planet(medium->planet_radius)) {
        const double reach = check_ray_distance(ray, medium->distance);
        const double depth = fog_exact_planet_optical_depth(medium->layers, medium->layer_count,
                                                            medium->planet_radius, ray.height,
                                                            ray.slope, medium->fade.start, reach);
        return fmax(fog_exact_fade_transmittance(medium->fade, reach) *
                        fog_exact_transmittance(depth),
                    1 - medium->fade.max_opacity);
    }
    return fog_exact_combined_transmittance(medium->fade, medium->layers, medium->layer_count,
                                            ray.height, ray.slope,
                                            check_ray_distance(ray, medium->distance));
}

double check_medium_transmittance(const check_medium *medium, check_ray ray) {
    return engine_fog_transmittance(medium->fade, medium->layers, medium->layer_count,
                                    medium->planet_radius, ray.height, ray.slope,
                                    check_ray_distance(ray, medium->distance));
}

static void __attribute__((format(printf, 2, 3)))
append(check_command *command, const char *format, ...) {
    const size_t used = strlen(command->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command->text + used, sizeof command->text - used, format, arguments);
    va_end(arguments);
}

static void append_flag(check_command *command, const char *name, double value, double initial) {
    if (value != initial) {
        append(command, " --%s %s", name, number_format(value).text);
    }
}

static void append_fog(check_command *command, const check_medium *medium) {
    const fog_fade_d fade = medium->fade;
    size_t next_layer = 0;
    if (fade.law == FOG_LAW_EXP) {
        const fog_layer_d layer = medium->layer_count > 0 ? medium->layers[0] : (fog_layer_d){0};
        next_layer = 1;
        append_flag(command, "density", layer.density, NAN);
        append_flag(command, "falloff", layer.falloff, 0);
        append_flag(command, "base", layer.base, 0);
        if (layer.profile != FOG_PROFILE_EXPONENTIAL) {
            append(command, " --profile %s", scene_choice_name(SCENE_PROFILE, layer.profile).text);
        }
    } else {
        const bool by_density = fade.law == FOG_LAW_EXP2;
        append(command, " --law %s", scene_choice_name(SCENE_LAW, fade.law).text);
        append_flag(command, by_density ? "density" : "end", by_density ? fade.density : fade.end,
                    NAN);
    }
    if (engine_is_planet(medium->planet_radius)) {
        append_flag(command, "planet-radius", medium->planet_radius, INFINITY);
    }
    append_flag(command, "start", fade.start, 0);
    append_flag(command, "max-opacity", fade.max_opacity, 1);
    for (; next_layer < medium->layer_count; next_layer++) {
        const fog_layer_d layer = medium->layers[next_layer];
        append(command, " --layer density=%s,falloff=%s,base=%s,profile=%s",
               number_format(layer.density).text, number_format(layer.falloff).text,
               number_format(layer.base).text,
               scene_choice_name(SCENE_PROFILE, layer.profile).text);
    }
}

/* The shortest decimal that is the same float: 0.02 for 0.019999999552965164. */
static double shortened(double value) {
    return strtod(number_format_float((float)value).text, NULL);
}

static check_medium shortened_medium(check_medium medium) {
    const fog_fade_d fade = medium.fade;
    medium.fade = (fog_fade_d){shortened(fade.density), shortened(fade.start), shortened(fade.end),
                               shortened(fade.max_opacity), fade.law};
    for (size_t i = 0; i < medium.layer_count; i++) {
        const fog_layer_d layer = medium.layers[i];
        medium.layers[i] = (fog_layer_d){shortened(layer.density), shortened(layer.falloff),
                                         shortened(layer.base), layer.profile};
    }
    return medium;
}

check_command check_medium_flags(const check_medium *medium) {
    const check_medium brief = shortened_medium(*medium);
    check_command flags = {""};
    append_fog(&flags, &brief);
    return flags;
}

static check_command command_of(const check_medium *medium, check_ray ray) {
    check_command command = {"fogmath eval"};
    append_fog(&command, medium);
    append_flag(&command, "height", ray.height, 0);
    append_flag(&command, "slope", ray.slope, 0);
    append_flag(&command, "length", ray.ray_length, NAN);
    return command;
}

check_command check_medium_command(const check_medium *medium, check_ray ray) {
    const double exact = check_medium_exact(medium, ray);
    ray.ray_length = check_ray_distance(ray, medium->distance);
    check_medium brief = shortened_medium(*medium);
    brief.distance = FOG_DISTANCE_RADIAL;
    const check_ray brief_ray = {shortened(ray.height), shortened(ray.slope),
                                 shortened(ray.ray_length), NAN};
    return fabs(check_medium_exact(&brief, brief_ray) - exact) <= 1e-7
               ? command_of(&brief, brief_ray)
               : command_of(medium, ray);
}

check_command check_scene_command(const io_scene *scene, fog_ray ray) {
    check_command command = {"fogmath eval"};
    append(&command, scene->path != NULL ? " --scene '" : "");
    for (const char *c = scene->path; c != NULL && *c != '\0'; c++) {
        append(&command, *c == '\'' ? "%c\\''" : "%c", *c);
    }
    append(&command, scene->path != NULL ? "'" : "");
    for (scene_key key = SCENE_DENSITY; key <= SCENE_COLOR_LINEAR; key++) {
        if (scene->flagged[key] && scene->typed[key] != NULL) {
            append(&command, " --%s '%s'", scene_words[key].name, scene->typed[key]);
        }
    }
    const fog_vec3 o = ray.origin, d = ray.direction;
    append(&command, " --eye %.9g,%.9g,%.9g --target %.12g,%.12g,%.12g --length %.9g", o.x, o.y,
           o.z, (double)o.x + d.x, (double)o.y + d.y, (double)o.z + d.z, ray.ray_length);
    return command;
}
