/* Every key of a scene: its name, default, help, range and field. */
#include "scene/keys.h"

#include "image/image.h"

#include <float.h>
#include <math.h>

#define NUMBERS(count_, least_, most_, rule_)                                                      \
    { .count = (count_), .least = (least_), .most = (most_), .rule = (rule_) }
#define COLORS(form_, most_, rule_)                                                                \
    { .form = SCENE_FORM_##form_, .count = 3, .most = (most_), .rule = (rule_) }

static const scene_kind finite_number = NUMBERS(1, -DBL_MAX, DBL_MAX, "finite");
static const scene_kind amount = NUMBERS(1, 0, DBL_MAX, "finite, and 0 or more");
static const scene_kind scale = NUMBERS(1, FLT_MIN, FLT_MAX, "finite and above 0");
static const scene_kind reach = NUMBERS(1, 0, INFINITY, "0 or more");
static const scene_kind fraction = NUMBERS(1, 0, 1, "from 0 to 1");
static const scene_kind cosine = NUMBERS(1, -1, 1, "from -1 to 1");
static const scene_kind asymmetry = NUMBERS(1, -0.99999997, 0.99999997, "between -1 and 1");
static const scene_kind view_angle = NUMBERS(1, DBL_MIN, 180 - 3e-14, "between 0 and 180 degrees");
static const scene_kind half_angle = NUMBERS(1, 1e-30, 180, "above 0, and at most 180 degrees");
static const scene_kind radius = NUMBERS(1, FLT_MIN, INFINITY, "above 0");
static const scene_kind tolerance = NUMBERS(1, 1e-6, 0.1, "from 1e-6 to 0.1");
static const scene_kind version = NUMBERS(1, 1, 1, "1, the only version that this fogmath reads");
static const scene_kind vector = NUMBERS(3, -DBL_MAX, DBL_MAX, "finite");
static const scene_kind extent = NUMBERS(3, FLT_TRUE_MIN, DBL_MAX, "above 0");
static const scene_kind matrix = NUMBERS(16, -DBL_MAX, DBL_MAX, "finite");
static const scene_kind tiles = NUMBERS(2, 1, IMAGE_MOST_SIDE, "from 1 to 65536");
static const scene_kind texels = NUMBERS(3, 1, IMAGE_MOST_SIDE, "from 1 to 65536");
static const scene_kind linear = COLORS(NUMBERS, FLT_MAX, "0 or more, and fit in a float");
static const scene_kind srgb = COLORS(SRGB, 1, "from 0 to 1");
static const scene_kind color = COLORS(COLOR, FLT_MAX, "0 or more, and fit in a float");
static const scene_kind albedo = COLORS(COLOR, 1, "from 0 to 1");
static const scene_kind layer_color = {
    SCENE_FORM_COLOR, 3, 0, FLT_MAX, "0 or more, and fit in a float", .finish = scene_color_layer};
static const scene_kind spot_axis = {SCENE_FORM_NUMBERS,       3, -DBL_MAX, DBL_MAX, "finite",
                                     .finish = scene_mark_spot};
static const scene_kind choice = {.form = SCENE_FORM_CHOICE};
static const scene_kind yes_or_no = {.form = SCENE_FORM_SWITCH};
static const scene_kind text = {.form = SCENE_FORM_TEXT};
static const scene_kind path = {.form = SCENE_FORM_PATH};
static const scene_kind json = {.form = SCENE_FORM_JSON};
static const scene_kind settings = {.form = SCENE_FORM_SETTINGS};

#define OBJECT(keys_, finish_)                                                                     \
    .kind = &(const scene_kind) {                                                                  \
        .form = SCENE_FORM_OBJECT, .keys = (keys_), .finish = (finish_)                            \
    }
#define ITEMS(keys_, type, finish_)                                                                \
    .kind = &(const scene_kind) {                                                                  \
        .form = SCENE_FORM_ITEMS, .keys = (keys_), .record_size = sizeof(type),                    \
        .finish = (finish_)                                                                        \
    }
#define AT(member, kind_)                                                                          \
    .kind = &(kind_), .offset = offsetof(RECORD, member), .size = sizeof((RECORD *)0)->member
#define IN(group_) .group = SCENE_GROUP_##group_

#define PROFILES "exponential|capped|ramp"
#define BOOLEAN "false|true"

#define RECORD scene_layer
static const scene_word layer_keys[] = {
    {"density", "N", NULL, "extinction at the base height", AT(layer.density, amount),
     .required = true},
    {"falloff", "N", "0", "how fast it thins with height", AT(layer.falloff, finite_number)},
    {"base", "N", "0", "the height that the profile is from", AT(layer.base, finite_number)},
    {"profile", PROFILES, "exponential", "how it varies with height", AT(layer.profile, choice)},
    {"extinction", "COLOR", "1", "in place of the scene's", AT(material.extinction, color),
     IN(FILE), .inherits = "extinction"},
    {"albedo", "COLOR", "1", "in place of the scene's", AT(material.albedo, albedo), IN(FILE),
     .inherits = "albedo", .without = "color"},
    {"emission", "COLOR", "0", "its glow where thick", AT(material.emission, color), IN(FILE),
     .without = "color"},
    {"color", "COLOR", NULL, "short for albedo 0 and this emission",
     AT(material.emission, layer_color), IN(FILE)},
    {"phase", "henyey-greenstein|rayleigh", "henyey-greenstein", "how it spreads light",
     AT(material.phase, choice), IN(FILE)},
    {"anisotropy", "N", "0", "in place of the scene's", AT(material.anisotropy, asymmetry),
     IN(FILE), .inherits = "anisotropy"},
    {0},
};
#undef RECORD

#define RECORD scene_light
static const scene_word light_keys[] = {
    {"position", "X,Y,Z", NULL, "where it is", AT(spot.light.position, vector), .required = true},
    {"color", "COLOR", "1", "its colour", AT(spot.light.intensity, color)},
    {"intensity", "N", "1", "its irradiance at distance 1", AT(strength, amount)},
    {"radius", "N", "0", "softens it at close range", AT(spot.light.radius, amount)},
    {"direction", "X,Y,Z", NULL, "the way that a spot shines", AT(spot.direction, spot_axis),
     .with = "angle"},
    {"angle", "DEGREES", NULL, "half the angle of its cone", AT(spot.angle, half_angle),
     .with = "direction"},
    {"inner_angle", "DEGREES", NULL, "where it is at full strength, if not at angle",
     AT(spot.inner_angle, amount), .with = "angle", .inherits = "angle"},
    {0},
};
#undef RECORD

#define RECORD scene_volume
static const scene_word texture_keys[] = {
    {"file", "FILE", NULL, "an image of slices", AT(texture_file, path), .with = "slices"},
    {"slices", "X,Y", NULL, "how many lie across and down it", AT(texture_slices, tiles),
     .with = "file"},
    {"channel", "NAME", NULL, "its channel, if it is in colour", AT(texture_channel, text),
     .with = "file"},
    {"values", "N,...", NULL, "the texels, X fastest", &json, offsetof(RECORD, texture_values),
     .with = "size", .without = "file"},
    {"size", "X,Y,Z", NULL, "how many there are each way", AT(texture_size, texels),
     .with = "values"},
    {"repeat", BOOLEAN, "false", "whether it tiles", AT(volume.texture_repeats, yes_or_no)},
    {"scale", "X,Y,Z", "1,1,1", "it is read at uvw * scale + offset",
     AT(volume.texture_scale, vector)},
    {"offset", "X,Y,Z", "0,0,0", "in whole textures", AT(volume.texture_offset, vector)},
    {0},
};

static const scene_word fog_material_keys[] = {
    {"density", "N", "1", "extinction", AT(volume.material.density, finite_number)},
    {"albedo", "COLOR", "1", "the share that scatters", AT(volume.material.albedo, albedo)},
    {"emission", "COLOR", "0", "its glow where thick", AT(volume.material.emission, color)},
    {"height_falloff", "N", "0", "halvings per length above the centre",
     AT(volume.falloff, amount)},
    {"edge_fade", "N", "0.1", "the exponent of its edge", AT(volume.edge_fade, amount)},
    {"density_texture", "{...}", NULL, "factors on density",
     OBJECT(texture_keys, scene_load_texture)},
    {0},
};

#define OWN .without = "fog_material"
static const scene_word volume_keys[] = {
    {"shape", "box|ellipsoid|cylinder|cone|world", NULL, "its shape", AT(volume.shape, choice),
     .required = true},
    {"name", "TEXT", NULL, "for your own use", AT(name, text)},
    {"visible", BOOLEAN, "true", "false hides it", AT(visible, yes_or_no)},
    {"size", "X,Y,Z", "2,2,2", "its full extent", AT(volume.size, extent)},
    {"transform", "M0,...,M15", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1", "local to world",
     AT(volume.transform, matrix)},
    {"position", "X,Y,Z", "0,0,0", "its centre", &vector, offsetof(RECORD, volume.transform[12]),
     sizeof(fog_vec3), .without = "transform"},
    {"rotation", "X,Y,Z", "0,0,0", "degrees about Z, then X, then Y", AT(rotation, vector),
     .without = "transform"},
    {"density", "N", "1", "negative carves", AT(volume.material.density, finite_number), OWN},
    {"extinction", "COLOR", "1", "a factor by channel", AT(volume.material.extinction, color), OWN},
    {"albedo", "COLOR", "1", "the share that scatters", AT(volume.material.albedo, albedo), OWN},
    {"emission", "COLOR", "0", "its glow where thick", AT(volume.material.emission, color), OWN},
    {"profile", PROFILES, "exponential", "as a layer's", AT(volume.profile, choice), OWN},
    {"falloff", "N", "0", "as a layer's", AT(volume.falloff, finite_number), OWN},
    {"base", "N", "0", "a height above its centre", AT(volume.base, finite_number), OWN},
    {"soft_edge", "N", "0", "the width of a smooth edge", AT(volume.soft_edge, amount), OWN},
    {"edge_fade", "N", "0", "the exponent of Godot's edge", AT(volume.edge_fade, amount), OWN},
    {"density_texture", "{...}", NULL, "factors on density",
     OBJECT(texture_keys, scene_load_texture), OWN},
    {"fog_material", "{...}", NULL, "a Godot FogMaterial, for the keys from density on",
     OBJECT(fog_material_keys, scene_mark_fog_material)},
    {0},
};
#undef RECORD

#define RECORD io_scene
static const scene_word sun_keys[] = {
    {"direction", "X,Y,Z", NULL, "toward it", AT(lighting.sun.direction, vector), .required = true},
    {"color", "COLOR", "1", "its colour", AT(lighting.sun.irradiance, color)},
    {"irradiance", "N", "1", "its strength outside the fog", AT(sun_strength, amount)},
    {0},
};

const scene_word scene_words[SCENE_KEY_COUNT + 1] = {
    [SCENE_VERSION] = {"version", "1", "1", "the file's format", AT(version, version), IN(FILE)},
    [SCENE_EXTINCTION] = {"extinction", "COLOR", "1", "a factor on the layers, by channel",
                          AT(lighting.layer_extinction, color), IN(FILE)},
    [SCENE_ALBEDO] = {"albedo", "COLOR", "1", "the share of the layers that scatters",
                      AT(lighting.layer_albedo, albedo), IN(FILE)},
    [SCENE_ANISOTROPY] = {"anisotropy", "N", "0", "positive is brightest toward a light",
                          AT(lighting.anisotropy, asymmetry), IN(FILE)},
    [SCENE_SHADOWS] = {"shadows", BOOLEAN, "true", "whether layers dim the sun and the lights",
                       AT(lighting.shadows, yes_or_no), IN(FILE)},
    [SCENE_VOLUME_SHADOWS] = {"volume_shadows", BOOLEAN, "false", "whether volumes dim them too",
                              AT(lighting.volume_shadows, yes_or_no), IN(FILE)},
    [SCENE_QUADRATURE_TOLERANCE] = {"quadrature_tolerance", "N", "1e-4",
                                    "the error that apply allows",
                                    AT(lighting.tolerance, tolerance), IN(FILE)},
    [SCENE_SUN] = {"sun", "{...}", NULL, "light from one direction", OBJECT(sun_keys, NULL),
                   IN(FILE)},
    [SCENE_LIGHTS] = {"lights", "[{...}]", NULL, "lamps",
                      ITEMS(light_keys, scene_light, scene_add_light), IN(FILE)},
    [SCENE_VOLUMES] = {"volumes", "[{...}]", NULL, "local fog",
                       ITEMS(volume_keys, scene_volume, scene_add_volume), IN(FILE)},
    [SCENE_DENSITY] = {"density", "N", NULL, "extinction at the base height, in 1/length",
                       AT(density, amount), IN(FOG)},
    [SCENE_FALLOFF] = {"falloff", "N", "0", "how fast the fog thins with height, in 1/length",
                       AT(falloff, finite_number), IN(FOG)},
    [SCENE_BASE] = {"base", "N", "0", "the height that the profile is measured from",
                    AT(base, finite_number), IN(FOG)},
    [SCENE_PROFILE] = {"profile", PROFILES, "exponential", "how extinction varies with height",
                       AT(profile, choice), IN(FOG)},
    [SCENE_LAYER] = {"layer", "density=N,KEY=VALUE,...", NULL,
                     "one more layer of height fog; may be repeated",
                     ITEMS(layer_keys, scene_layer, scene_add_layer), IN(FOG)},
    [SCENE_LAW] = {"law", "exp|exp2|linear|smoothstep", "exp", "how fog grows with distance",
                   AT(law, choice), IN(FOG)},
    [SCENE_START] = {"start", "N", "0", "the distance at which fog begins",
                     AT(start, finite_number), IN(FOG)},
    [SCENE_END] = {"end", "N", NULL, "where linear and smoothstep fog are opaque", AT(end, amount),
                   IN(FOG)},
    [SCENE_MAX_OPACITY] = {"max-opacity", "N", "1", "the most that fog may hide",
                           AT(max_opacity, fraction), IN(FOG)},
    [SCENE_PLANET_RADIUS] = {"planet-radius", "N|inf", "inf",
                             "curves the ground; the centre is this far below the origin",
                             AT(planet_radius, radius), IN(PLANET)},
    [SCENE_COLOR] = {"color", "'#rrggbb'", "#ffffff", "the fog's colour, in sRGB", AT(color, srgb),
                     IN(LOOK) | SCENE_GROUP_RAY, .without = "color-linear"},
    [SCENE_COLOR_LINEAR] = {"color-linear", "R,G,B", NULL, "the fog's colour, in linear light",
                            AT(color, linear), IN(LOOK) | SCENE_GROUP_RAY},
    [SCENE_DISTANCE] = {"distance", "radial|planar|horizontal", "radial",
                        "which length of a ray the fog sees", AT(distance, choice),
                        IN(LOOK) | SCENE_GROUP_RAY},
    [SCENE_SKY] = {"sky", "fog|clear|far", "fog",
                   "fog the sky to infinity, not at all, or to --far", AT(sky, choice), IN(LOOK)},
    [SCENE_BLEND] = {"blend", "linear|srgb", "linear", "blend in linear light, or after encoding",
                     AT(blend, choice), IN(LOOK)},
    [SCENE_HEIGHT] = {"height", "N", "0", "the height that the ray starts at",
                      AT(height, finite_number), IN(RAY)},
    [SCENE_SLOPE] = {"slope", "N", "0", "its rise per unit length, from -1 to 1", AT(slope, cosine),
                     IN(RAY)},
    [SCENE_LENGTH] = {"length", "N|inf", NULL, "its length", AT(length, reach), IN(RAY)},
    [SCENE_EYE] = {"eye", "X,Y,Z", "0,0,0", "where the camera is", AT(eye, vector), IN(PLACE)},
    [SCENE_TARGET] = {"target", "X,Y,Z", NULL, "the point that it looks at", AT(target, vector),
                      IN(PLACE)},
    [SCENE_UP] = {"up", "X,Y,Z", "0,1,0", "its up direction, and the axis of height",
                  AT(up, vector), IN(PLACE)},
    [SCENE_FOVY] = {"fovy", "DEGREES", NULL, "the vertical field of view", AT(fovy, view_angle),
                    IN(LENS)},
    [SCENE_NEAR] = {"near", "N", NULL, "the near plane", AT(near_plane, finite_number), IN(LENS)},
    [SCENE_FAR] = {"far", "N|inf", NULL, "the far plane; depth there is sky", AT(far_plane, reach),
                   IN(LENS)},
    [SCENE_VIEW] = {"view", "M0,...,M15", NULL, "the world-to-view matrix, column by column",
                    AT(view, matrix), IN(LENS)},
    [SCENE_PROJECTION] = {"projection", "M0,...,M15", NULL,
                          "the projection matrix, column by column", AT(projection, matrix),
                          IN(LENS)},
    [SCENE_CLIP] = {"clip", "opengl|direct3d|vulkan", "opengl", "the clip space of --projection",
                    AT(clip, choice), IN(LENS)},
    [SCENE_ORIGIN] = {"origin", "top-left|bottom-left", "top-left",
                      "bottom-left if the image was saved upside down", AT(origin, choice),
                      IN(LENS)},
    [SCENE_DEPTH_ENCODING] = {"depth-encoding",
                              "linear|radial|standard|reversed|ndc|orthographic|orthographic-"
                              "reversed|log|log-ratio|log-offset",
                              "linear", "what the depth image holds", AT(depth_encoding, choice),
                              IN(DEPTH)},
    [SCENE_COLOR_IMAGE] = {"color-image", "FILE", NULL,
                           "the fog's colour at each pixel, in place of --color",
                           AT(color_image, path), IN(DEPTH)},
    [SCENE_DEPTH_SCALE] = {"depth-scale", "N", NULL, "multiplies stored depth; a PNG's white is 1",
                           AT(depth_scale, scale), IN(DEPTH)},
    [SCENE_SET] = {"set", "NAME=VALUE", NULL,
                   "a setting under the engine's own name; may be repeated", &settings, IN(ENGINE)},
};
