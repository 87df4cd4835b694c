/* The result of `fogmath convert`, as text and as JSON. */
#include "base/json.h"
#include "convert/convert.h"
#include "engines/list.h"
#include "engines/names.h"
#include "fit/medium.h"

#include <fogmath/fogmath.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *meaning;
} matches[] = {
    [ENGINE_MATCH_EXACT] = {"exact", "both stand for the same fog, and the pictures match"},
    [ENGINE_MATCH_CLOSE] = {"close", "what is lost is too small to see"},
    [ENGINE_MATCH_NOMINAL] = {"nominal",
                              "the settings stand for the same fog, but the pictures differ"},
    [ENGINE_MATCH_FITTED] = {"fitted",
                             "no exact one exists, so the values are a least-squares fit"},
};

typedef struct {
    char text[8];
} hex_color;

static hex_color hex_of(fog_rgb color) {
    hex_color hex;
    snprintf(hex.text, sizeof hex.text, "#%02x%02x%02x", fog_srgb8_encode(color.r),
             fog_srgb8_encode(color.g), fog_srgb8_encode(color.b));
    return hex;
}

/* The colour's numbers as they are typed into the engine. */
static void typed_color(const engine_setup *setup, double typed[3]) {
    const fog_rgb color = setup->settings.color;
    const double linear[3] = {color.r, color.g, color.b};
    for (size_t i = 0; i < 3; i++) {
        typed[i] = setup->engine->color_is_srgb ? fog_srgb_encode_d(linear[i]) : linear[i];
    }
}

/* The result where that is physical, and otherwise the fog that the source renders. */
static engine_medium physical_medium(const engine_conversion *conversion) {
    const engine_setup *to = &conversion->to;
    return conversion->to_physical ? to->engine->medium(&to->settings) : conversion->medium;
}

static void print_values(const engine_setup *to, bool are_default) {
    const char *heading = are_default ? "Left at their defaults\n" : "";
    for (size_t i = 0; i < to->engine->parameter_count; i++) {
        const engine_parameter *parameter = &to->engine->parameters[i];
        const number_text text = engine_value_text(parameter, to->settings.values[i]);
        if ((strcmp(text.text, engine_value_text(parameter, parameter->initial).text) == 0) ==
            are_default) {
            printf("%s  %-32s%s\n", heading, parameter->name, text.text);
            heading = "";
        }
    }
}

static void print_settings(const engine_setup *to) {
    const engine_model *engine = to->engine;
    printf("Settings for %s\n", engine->title);
    print_values(to, false);
    double typed[3];
    typed_color(to, typed);
    printf("  %-32s%.4g, %.4g, %.4g %s  (%s)\n", engine->color_name, typed[0], typed[1], typed[2],
           engine->color_is_srgb ? "in sRGB" : "in linear light", hex_of(to->settings.color).text);
    print_values(to, true);
}

static void print_visibility(const engine_conversion *conversion) {
    const char *source = engine_named(conversion->from_name) != NULL
                             ? conversion->from.engine->title
                             : "the fog that was given";
    printf("\nVisibility: %.7g m at %g%% contrast, looking level from height %g m\n",
           conversion->visibility, 100 * conversion->contrast, conversion->height);
    if (fabs(conversion->visibility / conversion->source_visibility - 1) > 1e-6) {
        printf("  That is for these settings; for %s it is %.7g m\n", source,
               conversion->source_visibility);
    } else if (engine_name_among(conversion->to_name, "visibility")) {
        printf("  That is for %s\n", source);
    } else {
        printf("  That is for these settings and for %s alike\n", source);
    }
}

static void print_flags(const engine_medium *medium, fog_rgb color) {
    check_medium fog = {0};
    check_medium_take(&fog, medium);
    printf("Physical fog, in metres, as flags\n %s", check_medium_flags(&fog).text);
    printf(" --color-linear %.4g,%.4g,%.4g\n", color.r, color.g, color.b);
}

static void print_match(const engine_conversion *conversion) {
    const engine_range range = conversion->range;
    const engine_ray worst = conversion->centre.worst;
    printf("\nMatch: %s; %s\n", matches[conversion->match].name,
           matches[conversion->match].meaning);
    printf("  Over heights from %g to %g m and distances from %g to %g m (--range):\n",
           range.lowest, range.highest, range.nearest, range.farthest);
    printf("  pictures differ by up to %.3g codes on surfaces, and %.3g in the sky\n",
           round(10 * conversion->surface_codes) / 10, round(10 * conversion->sky_codes) / 10);
    printf("  remaining error in transmittance %.2g at most, %.2g RMS\n", conversion->centre.max,
           conversion->centre.rms);
    if (conversion->centre.max > 1.0 / 255) {
        printf("  worst from height %.4g m at slope %.4g, over %.4g m\n", worst.height, worst.slope,
               worst.ray_length);
    }
    if (conversion->corner.max != conversion->centre.max) {
        printf("  %.2g at most in the corner of a 16:9 view 75 degrees high\n",
               conversion->corner.max);
    }
}

static json_t *losses_json(const engine_conversion *conversion) {
    json_t *list = json_array();
    for (size_t i = 0; i < conversion->loss_count; i++) {
        json_array_append_new(list, io_json_text(conversion->losses[i]));
    }
    return list;
}

void engine_conversion_print(const engine_conversion *conversion) {
    if (conversion->to_physical) {
        const engine_medium medium = physical_medium(conversion);
        print_flags(&medium, conversion->to.settings.color);
    } else {
        print_settings(&conversion->to);
    }
    print_visibility(conversion);
    print_match(conversion);
    json_t *losses = losses_json(conversion);
    json_t *notes = engine_explain(conversion);
    for (size_t i = 0; i < json_array_size(losses); i++) {
        printf("%s  - %s\n", i == 0 ? "\nNo counterpart\n" : "",
               json_string_value(json_array_get(losses, i)));
    }
    for (size_t i = 0; i < json_array_size(notes); i++) {
        printf("%s  - %s\n", i == 0 ? "\nDifferences\n" : "",
               json_string_value(json_object_get(json_array_get(notes, i), "text")));
    }
    json_decref(losses);
    json_decref(notes);
}

static json_t *settings_json(const engine_setup *setup) {
    const engine_model *engine = setup->engine;
    json_t *settings = engine_settings_json(engine, &setup->settings);
    double typed[3];
    typed_color(setup, typed);
    json_object_set_new(settings, engine->color_name,
                        json_pack("[fff]", typed[0], typed[1], typed[2]));
    if (engine->color_alias != NULL) {
        json_object_set(settings, engine->color_alias,
                        json_object_get(settings, engine->color_name));
    }
    return settings;
}

static json_t *layer_json(fog_layer_d layer) {
    return json_pack("{s:o, s:o, s:o, s:s}", "density", io_json_number(layer.density), "falloff",
                     io_json_number(layer.falloff), "base", io_json_number(layer.base), "profile",
                     scene_choice_name(SCENE_PROFILE, layer.profile).text);
}

/* Under the names of the fog flags. */
static json_t *medium_json(const engine_medium *medium) {
    const fog_fade_d fade = medium->fade;
    const bool is_exp = fade.law == FOG_LAW_EXP;
    json_t *object =
        layer_json(is_exp ? medium->layers[0] : (fog_layer_d){.density = fade.density});
    json_t *layers = json_array();
    for (size_t i = is_exp ? 1 : 0; i < medium->layer_count; i++) {
        json_array_append_new(layers, layer_json(medium->layers[i]));
    }
    json_object_update_new(object, json_pack("{s:o, s:s, s:f, s:f}", "layers", layers, "law",
                                             scene_choice_name(SCENE_LAW, fade.law).text, "start",
                                             fade.start, "max_opacity", fade.max_opacity));
    if (engine_law_has_end(fade.law)) {
        json_object_set_new(object, "end", io_json_number(fade.end));
    }
    return object;
}

json_t *engine_conversion_json(const engine_conversion *conversion) {
    const engine_medium medium = physical_medium(conversion);
    const engine_range range = conversion->range;
    const engine_ray worst = conversion->centre.worst;
    const fog_rgb color = engine_color(conversion->to.engine, &conversion->to.settings);
    json_t *object =
        json_pack("{s:s, s:s, s:o, s:s, s:[fff], s:o, s:o, s:f, s:f, s:s}", "from",
                  conversion->from_name, "to", conversion->to_name, "settings",
                  conversion->to_physical ? medium_json(&medium) : settings_json(&conversion->to),
                  "color", hex_of(color).text, "color_linear", color.r, color.g, color.b,
                  "physical", medium_json(&medium), "visibility",
                  io_json_number(conversion->visibility), "contrast", conversion->contrast,
                  "height", conversion->height, "match", matches[conversion->match].name);
    json_object_update_new(
        object, json_pack("{s:{s:[ff], s:[ff]}, s:o, s:o, s:o, s:{s:f, s:f, s:f}, s:o, s:o}",
                          "ranges", "height", range.lowest, range.highest, "length", range.nearest,
                          range.farthest, "max_error", io_json_number(conversion->centre.max),
                          "rms_error", io_json_number(conversion->centre.rms), "corner_max_error",
                          io_json_number(conversion->corner.max), "worst", "height", worst.height,
                          "slope", worst.slope, "length", worst.ray_length, "no_counterpart",
                          losses_json(conversion), "differences", engine_explain(conversion)));
    json_object_update_new(object, json_pack("{s:o, s:f, s:f}", "source_visibility",
                                             io_json_number(conversion->source_visibility),
                                             "max_code_error", conversion->surface_codes,
                                             "sky_code_error", conversion->sky_codes));
    return object;
}
