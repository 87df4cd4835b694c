/* The settings that every subcommand shares, from flags or from the same keys in a JSON file. */
#ifndef FOGMATH_SCENE_SCENE_H
#define FOGMATH_SCENE_SCENE_H

#include "base/number.h"

#include <fogmath/fogmath.h>

/* The keys at the top of a scene, in the order that a file's are read. */
typedef enum {
    SCENE_VERSION,
    SCENE_EXTINCTION,
    SCENE_ALBEDO,
    SCENE_ANISOTROPY,
    SCENE_SHADOWS,
    SCENE_VOLUME_SHADOWS,
    SCENE_QUADRATURE_TOLERANCE,
    SCENE_SUN,
    SCENE_LIGHTS,
    SCENE_VOLUMES,
    SCENE_DENSITY,
    SCENE_FALLOFF,
    SCENE_BASE,
    SCENE_PROFILE,
    SCENE_LAYER,
    SCENE_LAW,
    SCENE_START,
    SCENE_END,
    SCENE_MAX_OPACITY,
    SCENE_PLANET_RADIUS,
    SCENE_COLOR,
    SCENE_COLOR_LINEAR,
    SCENE_DISTANCE,
    SCENE_SKY,
    SCENE_BLEND,
    SCENE_HEIGHT,
    SCENE_SLOPE,
    SCENE_LENGTH,
    SCENE_EYE,
    SCENE_TARGET,
    SCENE_UP,
    SCENE_FOVY,
    SCENE_NEAR,
    SCENE_FAR,
    SCENE_VIEW,
    SCENE_PROJECTION,
    SCENE_CLIP,
    SCENE_ORIGIN,
    SCENE_DEPTH_ENCODING,
    SCENE_COLOR_IMAGE,
    SCENE_DEPTH_SCALE,
    SCENE_SET,
    SCENE_KEY_COUNT
} scene_key;

/* A subcommand names the groups that it reads, as a sum of these. */
enum {
    SCENE_GROUP_FOG = 1,     /* density to max-opacity */
    SCENE_GROUP_LOOK = 2,    /* color to blend */
    SCENE_GROUP_RAY = 4,     /* height, slope, length */
    SCENE_GROUP_PLACE = 8,   /* eye, target, up */
    SCENE_GROUP_LENS = 16,   /* fovy to origin */
    SCENE_GROUP_DEPTH = 32,  /* depth-encoding to depth-scale */
    SCENE_GROUP_ENGINE = 64, /* set */
    SCENE_GROUP_FILE = 128,  /* version to volumes, which have no flags */
    SCENE_GROUP_PLANET = 256 /* planet-radius */
};

enum { SCENE_MOST_LAYERS = 64, SCENE_MOST_SETTINGS = 64 };

/* One `--set NAME=VALUE`. A JSON list arrives as "1,2,3", and a boolean as "true" or "false". */
typedef struct {
    const char *name, *value;
} scene_setting;

/* The first member of each struct that keys are read into. It keeps the text of every value, by
 * the value's place in the struct, since 0.1 is neither a float nor a double. */
typedef struct {
    const char **texts;
} scene_record;

/* Where the text of a record's number begins; NULL if no key set it. */
static inline const char *scene_decimal(const scene_record *record, const void *number) {
    return record->texts[(size_t)((const char *)number - (const char *)record) / sizeof(float)];
}

typedef struct {
    const void **items;
    size_t count;
} scene_list;

/* The items of a scene. Each holds the header's struct, and what that has no place for. */
typedef struct {
    scene_record record;
    fog_layer_d layer;
    fog_layer_material material;
} scene_layer;

typedef struct {
    scene_record record;
    fog_spot_light spot; /* the intensity is the colour alone, and the angles are in degrees */
    float strength;
    bool is_spot;
} scene_light;

typedef struct {
    scene_record record;
    fog_volume volume; /* not yet rotated; a FogMaterial's falloff is in base 2 */
    fog_vec3 rotation; /* degrees */
    bool visible, has_fog_material;
    const char *name, *texture_file, *texture_channel;
    float texture_slices[2], texture_size[3];
    struct json_t *texture_values;
} scene_volume;

/* A field holds its default unless `given` says otherwise. A copy made by assignment may have its
 * numbers changed, and lives as long as the original. */
typedef struct {
    scene_record record;
    double version;
    fog_scene lighting; /* the file's own keys; the sun's irradiance is its colour alone */
    float sun_strength;
    bool has_volumes;
    scene_list lights, volumes, layer_items; /* of scene_light, scene_volume and scene_layer */

    double density, falloff, base;
    fog_profile profile;
    fog_law law;
    fog_layer_d layers[SCENE_MOST_LAYERS]; /* the extra ones, from --layer */
    size_t layer_count;
    double start, end, max_opacity;
    double planet_radius;

    double color[3]; /* linear light, whichever of the two keys gave it */
    fog_distance distance;
    fog_sky sky;
    fog_blend_space blend;

    double height, slope, length;

    double eye[3], target[3], up[3];
    double fovy; /* degrees */
    double near_plane, far_plane;
    double view[16], projection[16];
    fog_clip clip;
    fog_origin origin;
    fog_depth_encoding depth_encoding;
    double depth_scale;
    const char *color_image;

    bool is_centered; /* by scene_centered, which sets the next two */
    double anchor[3], vertical[3];

    scene_setting settings[SCENE_MOST_SETTINGS]; /* each name once, with its last value */
    size_t setting_count;

    bool given[SCENE_KEY_COUNT];        /* by a flag or by the file */
    bool flagged[SCENE_KEY_COUNT];      /* by a flag */
    const char *typed[SCENE_KEY_COUNT]; /* the text of a number, vector or choice; or NULL */
    size_t typed_length;                /* of all numbers together */

    const char *path;           /* of the scene file, or NULL */
    struct json_t *document;    /* its contents, or NULL */
    struct scene_block *memory; /* all that the fields above point to */
} io_scene;

/* One row of the table in keys.c, which drives flags, files, --help and validation. */
typedef struct {
    const char *name;     /* without dashes; NULL ends a table */
    const char *value;    /* what to type; for a choice, "first|second" in the enum's order */
    const char *fallback; /* the default, or NULL */
    const char *help;
    const struct scene_kind *kind;
    size_t offset, size; /* of the field in its record */
    uint32_t group;
    bool required;
    const char *with, *without; /* a key that must stand beside it, and one that must not */
    const char *inherits; /* the key, beside it or else at the top, whose value it defaults to */
} scene_word;

extern const scene_word scene_words[SCENE_KEY_COUNT + 1];

/* How a choice is typed: "exp2" for SCENE_LAW and FOG_LAW_EXP2. */
static inline number_text scene_choice_name(scene_key key, int32_t value) {
    return number_format_choice(scene_words[key].value, value);
}

void scene_init(io_scene *scene);
void scene_free(io_scene *scene);

/* Reads a scene file. Call it before scene_set_flag, so that flags override the file. */
bool scene_read(io_scene *scene, const char *path, io_error *error);

/* Takes one flag's value. Layers and engine settings add to those that are already there. */
bool scene_set_flag(io_scene *scene, scene_key key, const char *text, io_error *error);

/* The same for a value from elsewhere. The caller adds the value's place to the error. */
bool scene_set(io_scene *scene, scene_key key, const char *text, io_error *error);

/* The rules that hold for every subcommand, once all settings are in. */
bool scene_validate(const io_scene *scene, io_error *error);

/* Fails with "--NAME is required `purpose`" unless the key was given. */
bool scene_require(const io_scene *scene, scene_key key, const char *purpose, io_error *error);

/* Whether there is more than fog of one colour: volumes, lights, or the keys that go with them. */
static inline bool scene_has_volumes(const io_scene *scene) {
    return scene->has_volumes;
}

/* Whether there is a sun, and uniform fog whose endless shadow puts it out; and if so, why. */
bool scene_hides_sun(const io_scene *scene, io_error *warning);

/* The fog that the settings describe, in the terms of fog_combined_transmittance_d. Height fog from
 * --falloff or --profile is layers[0], and leaves the fade with no density of its own. */
typedef struct {
    fog_fade_d fade;
    fog_layer_d layers[SCENE_MOST_LAYERS + 1];
    size_t layer_count;
} scene_fog;

/* Fails if a value that the law needs is missing, or if settings contradict each other. */
bool scene_get_fog(const io_scene *scene, scene_fog *fog, io_error *error);

/* Fails on what a planet cannot have: a negative falloff, volumes, or lamps. */
bool scene_check_planet(const io_scene *scene, io_error *error);

#endif
