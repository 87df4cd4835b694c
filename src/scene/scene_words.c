/* The vocabulary: every setting's name, default and help, and how its text is read. */
#include "scene/scene.h"

#include "base/number.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PROFILES "exponential|capped|ramp"

static void *field(io_scene *scene, const scene_word *word) {
    return (char *)scene + word->offset;
}

/* A copy that lasts as long as the scene. */
static const char *keep(io_scene *scene, const char *text, size_t length) {
    json_t *copy = json_stringn_nocheck(text, length);
    if (json_array_append_new(scene->strings, copy) != 0) {
        abort();
    }
    return json_string_value(copy);
}

static bool read_between(const char *text, double least, double most, const char *rule,
                         double *value, io_error *error) {
    if (!number_parse(text, value, error)) {
        return false;
    }
    return (*value >= least && *value <= most) || io_fail(error, "'%s' must be %s", text, rule);
}

static bool read_finite(const char *text, double *value, io_error *error) {
    return read_between(text, -DBL_MAX, DBL_MAX, "finite", value, error);
}

static bool read_amount(const char *text, double *value, io_error *error) {
    return read_between(text, 0.0, DBL_MAX, "finite, and 0 or more", value, error);
}

static bool parse_finite(io_scene *scene, const scene_word *word, const char *text,
                         io_error *error) {
    return read_finite(text, field(scene, word), error);
}

static bool parse_amount(io_scene *scene, const scene_word *word, const char *text,
                         io_error *error) {
    return read_amount(text, field(scene, word), error);
}

static bool parse_scale(io_scene *scene, const scene_word *word, const char *text,
                        io_error *error) {
    return read_between(text, FLT_MIN, FLT_MAX, "finite and above 0", field(scene, word), error);
}

static bool parse_length(io_scene *scene, const scene_word *word, const char *text,
                         io_error *error) {
    return read_between(text, 0.0, INFINITY, "0 or more", field(scene, word), error);
}

static bool parse_fraction(io_scene *scene, const scene_word *word, const char *text,
                           io_error *error) {
    return read_between(text, 0.0, 1.0, "from 0 to 1", field(scene, word), error);
}

static bool parse_slope(io_scene *scene, const scene_word *word, const char *text,
                        io_error *error) {
    return read_between(text, -1.0, 1.0, "from -1 to 1", field(scene, word), error);
}

static bool parse_angle(io_scene *scene, const scene_word *word, const char *text,
                        io_error *error) {
    return read_between(text, DBL_MIN, nextafter(180.0, 0.0), "between 0 and 180 degrees",
                        field(scene, word), error);
}

static bool parse_choice(io_scene *scene, const scene_word *word, const char *text,
                         io_error *error) {
    return number_parse_choice(text, word->value, field(scene, word), error);
}

static bool parse_vector(io_scene *scene, const scene_word *word, const char *text,
                         io_error *error) {
    return number_parse_list(text, field(scene, word), 3, error);
}

static bool parse_matrix(io_scene *scene, const scene_word *word, const char *text,
                         io_error *error) {
    return number_parse_list(text, field(scene, word), 16, error);
}

static bool parse_linear_color(io_scene *scene, const scene_word *word, const char *text,
                               io_error *error) {
    if (!parse_vector(scene, word, text, error)) {
        return false;
    }
    for (int channel = 0; channel < 3; channel++) {
        if (scene->color[channel] < 0.0 || scene->color[channel] > FLT_MAX) {
            return io_fail(error, "'%s' must be 0 or more, and fit in floats", text);
        }
    }
    return true;
}

static bool parse_hex_color(io_scene *scene, const scene_word *word, const char *text,
                            io_error *error) {
    (void)word;
    return number_parse_color(text, scene->color, error);
}

/* Splits the first `length` characters of `text`, which read NAME=VALUE. */
static bool read_pair(io_scene *scene, const char *text, size_t length, scene_setting *pair,
                      io_error *error) {
    const size_t equals = strcspn(text, "=");
    const size_t blanks = strspn(text, " ");
    if (equals >= length || blanks == equals) {
        io_fail(error, "'%.*s' is not of the form NAME=VALUE", (int)length, text);
        return false;
    }
    pair->name = keep(scene, text + blanks, equals - blanks);
    pair->value = keep(scene, text + equals + 1, length - equals - 1);
    return true;
}

static bool read_layer_part(scene_setting part, fog_layer_d *layer, scene_typed_layer *typed,
                            io_error *error) {
    int32_t which = 0;
    if (!number_parse_choice(part.name, "density|falloff|base|profile", &which, error)) {
        return false;
    }
    bool valid = false;
    if (which == 0) {
        typed->density = part.value;
        valid = read_amount(part.value, &layer->density, error);
    } else if (which == 1) {
        typed->falloff = part.value;
        valid = read_finite(part.value, &layer->falloff, error);
    } else if (which == 2) {
        typed->base = part.value;
        valid = read_finite(part.value, &layer->base, error);
    } else {
        valid = number_parse_choice(part.value, PROFILES, &layer->profile, error);
    }
    return valid || io_fail(error, "%s: %s", part.name, error->text);
}

static bool parse_layer(io_scene *scene, const scene_word *word, const char *text,
                        io_error *error) {
    if (scene->layer_count == SCENE_MOST_LAYERS) {
        return io_fail(error, "more than %d layers", SCENE_MOST_LAYERS);
    }
    fog_layer_d layer = {0.0, 0.0, 0.0, FOG_PROFILE_EXPONENTIAL};
    scene_typed_layer typed = {NULL, "0", "0"};
    for (const char *rest = text; *rest != '\0';) {
        const size_t length = strcspn(rest, ",");
        scene_setting part;
        if (!read_pair(scene, rest, length, &part, error) ||
            !read_layer_part(part, &layer, &typed, error)) {
            return false;
        }
        rest += length + (rest[length] == ',');
    }
    if (typed.density == NULL) {
        return io_fail(error, "a layer needs a density, as in %s", word->value);
    }
    scene->layers[scene->layer_count] = layer;
    scene->typed_layers[scene->layer_count++] = typed;
    return true;
}

static bool parse_setting(io_scene *scene, const scene_word *word, const char *text,
                          io_error *error) {
    scene_setting pair;
    if (!read_pair(scene, text, strlen(text), &pair, error)) {
        return false;
    }
    size_t index = 0;
    while (index < scene->setting_count && strcmp(scene->settings[index].name, pair.name) != 0) {
        index++;
    }
    if (index == SCENE_MOST_SETTINGS) {
        return io_fail(error, "more than %d of %s", SCENE_MOST_SETTINGS, word->value);
    }
    scene->settings[index] = pair;
    scene->setting_count += index == scene->setting_count;
    return true;
}

#define AT(group, member) SCENE_GROUP_##group, offsetof(io_scene, member)

const scene_word scene_words[SCENE_KEY_COUNT] = {
    [SCENE_DENSITY] = {"density", "N", NULL, "extinction at the base height, in 1/length",
                       AT(FOG, density), parse_amount},
    [SCENE_FALLOFF] = {"falloff", "N", "0", "how fast the fog thins with height, in 1/length",
                       AT(FOG, falloff), parse_finite},
    [SCENE_BASE] = {"base", "N", "0", "the height that the profile is measured from", AT(FOG, base),
                    parse_finite},
    [SCENE_PROFILE] = {"profile", PROFILES, "exponential", "how extinction varies with height",
                       AT(FOG, profile), parse_choice},
    [SCENE_LAYER] = {"layer", "density=N,falloff=N,base=N,profile=NAME", NULL,
                     "one more layer of height fog; may be repeated", AT(FOG, layers), parse_layer},
    [SCENE_LAW] = {"law", "exp|exp2|linear|smoothstep", "exp", "how fog grows with distance",
                   AT(FOG, law), parse_choice},
    [SCENE_START] = {"start", "N", "0", "the distance at which fog begins", AT(FOG, start),
                     parse_finite},
    [SCENE_END] = {"end", "N", NULL, "where linear and smoothstep fog are opaque", AT(FOG, end),
                   parse_amount},
    [SCENE_MAX_OPACITY] = {"max-opacity", "N", "1", "the most that fog may hide",
                           AT(FOG, max_opacity), parse_fraction},
    [SCENE_COLOR] = {"color", "'#rrggbb'", "#ffffff", "the fog's colour, in sRGB",
                     SCENE_GROUP_RAY | AT(LOOK, color), parse_hex_color},
    [SCENE_COLOR_LINEAR] = {"color-linear", "R,G,B", NULL, "the fog's colour, in linear light",
                            SCENE_GROUP_RAY | AT(LOOK, color), parse_linear_color},
    [SCENE_DISTANCE] = {"distance", "radial|planar|horizontal", "radial",
                        "which length of a ray the fog sees", SCENE_GROUP_RAY | AT(LOOK, distance),
                        parse_choice},
    [SCENE_SKY] = {"sky", "fog|clear|far", "fog",
                   "fog the sky to infinity, not at all, or to --far", AT(LOOK, sky), parse_choice},
    [SCENE_BLEND] = {"blend", "linear|srgb", "linear", "blend in linear light, or after encoding",
                     AT(LOOK, blend), parse_choice},
    [SCENE_HEIGHT] = {"height", "N", "0", "the height that the ray starts at", AT(RAY, height),
                      parse_finite},
    [SCENE_SLOPE] = {"slope", "N", "0", "its rise per unit length, from -1 to 1", AT(RAY, slope),
                     parse_slope},
    [SCENE_LENGTH] = {"length", "N|inf", NULL, "its length", AT(RAY, length), parse_length},
    [SCENE_EYE] = {"eye", "X,Y,Z", "0,0,0", "where the camera is", AT(PLACE, eye), parse_vector},
    [SCENE_TARGET] = {"target", "X,Y,Z", NULL, "the point that it looks at", AT(PLACE, target),
                      parse_vector},
    [SCENE_UP] = {"up", "X,Y,Z", "0,1,0", "its up direction, and the axis of height", AT(PLACE, up),
                  parse_vector},
    [SCENE_FOVY] = {"fovy", "DEGREES", NULL, "the vertical field of view", AT(LENS, fovy),
                    parse_angle},
    [SCENE_NEAR] = {"near", "N", NULL, "the near plane", AT(LENS, near_plane), parse_finite},
    [SCENE_FAR] = {"far", "N|inf", NULL, "the far plane; depth there is sky", AT(LENS, far_plane),
                   parse_length},
    [SCENE_VIEW] = {"view", "M0,...,M15", NULL, "the world-to-view matrix, column by column",
                    AT(LENS, view), parse_matrix},
    [SCENE_PROJECTION] = {"projection", "M0,...,M15", NULL,
                          "the projection matrix, column by column", AT(LENS, projection),
                          parse_matrix},
    [SCENE_CLIP] = {"clip", "opengl|direct3d|vulkan", "opengl", "the clip space of --projection",
                    AT(LENS, clip), parse_choice},
    [SCENE_ORIGIN] = {"origin", "top-left|bottom-left", "top-left",
                      "bottom-left if the image was saved upside down", AT(LENS, origin),
                      parse_choice},
    [SCENE_DEPTH_ENCODING] = {"depth-encoding",
                              "linear|radial|standard|reversed|ndc|orthographic|orthographic-"
                              "reversed|log|log-ratio|log-offset",
                              "linear", "what the depth image holds", AT(DEPTH, depth_encoding),
                              parse_choice},
    [SCENE_DEPTH_SCALE] = {"depth-scale", "N", NULL, "multiplies stored depth; a PNG's white is 1",
                           AT(DEPTH, depth_scale), parse_scale},
    [SCENE_SET] = {"set", "NAME=VALUE", NULL,
                   "a setting under the engine's own name; may be repeated", AT(ENGINE, settings),
                   parse_setting},
};

bool scene_set(io_scene *scene, scene_key key, const char *text, io_error *error) {
    if (!scene_words[key].parse(scene, &scene_words[key], text, error)) {
        return false;
    }
    scene->typed[key] = keep(scene, text, strlen(text));
    scene->given[key] = true;
    return true;
}
