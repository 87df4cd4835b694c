/* What a known engine computes for fog, and what its settings mean physically.
 *
 * Every length here, in rays, settings and media alike, is in the engine's own unit. */
#ifndef FOGMATH_ENGINES_ENGINE_H
#define FOGMATH_ENGINES_ENGINE_H

#include "engines/medium.h"

enum { ENGINE_MAX_PARAMETERS = 17 };

#define ENGINE_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ENGINE_BIT(index) (1U << (index))

/* One setting, under the engine's own name. */
typedef struct {
    const char *name, *unit; /* the unit is "" for a plain number */
    double initial;
    double minimum, maximum;    /* the limits that `--set` enforces */
    double low, high;           /* the values met in ordinary scenes */
    const char *const *choices; /* NULL, or the values 0, 1, ... as "name alias alias", then NULL */
} engine_parameter;

typedef struct {
    double values[ENGINE_MAX_PARAMETERS]; /* in the order of the engine's parameters */
    fog_rgb color;                        /* linear light */
    double far_plane;                     /* the camera's, which a few settings are measured from */
} engine_settings;

/* `ray_length` and `view_depth` are finite. `far_plane` may be infinite. */
typedef struct {
    double height, slope, ray_length, view_depth, near_plane, far_plane;
} engine_ray;

/* The ways in which an engine departs from a plain integral. `convert` explains each. */
enum {
    ENGINE_TRAIT_PLANAR = 1 << 0,          /* measures view depth */
    ENGINE_TRAIT_BASE_2 = 1 << 1,          /* density and falloff are powers of 2 */
    ENGINE_TRAIT_ENDPOINT_HEIGHT = 1 << 2, /* height fog looks only at the surface's height */
    ENGINE_TRAIT_START_RESCALES = 1 << 3,  /* the start distance scales the whole integral */
    ENGINE_TRAIT_SLOPE_FLOOR = 1 << 4,     /* level rays are treated as sloping */
    ENGINE_TRAIT_ENCODED_BLEND = 1 << 5,   /* blends sRGB-encoded values */
    ENGINE_TRAIT_PER_CHANNEL = 1 << 6,     /* fog differs by colour channel */
    ENGINE_TRAIT_LEVEL_NAN = 1 << 7,       /* divides by slope and by falloff */
    ENGINE_TRAIT_GAMMA_BLEND = 1 << 8, /* takes encoded values to the power 2.2 for linear light */
    ENGINE_TRAIT_CLEAR_SKY = 1 << 9,   /* fogs in its materials, so not where nothing is drawn */
    ENGINE_TRAIT_SKY_COLOR = 1 << 10 /* takes the fog's colour from the sky, not from the setting */
};

typedef struct {
    const char *name, *title;
    const char *aliases; /* further names, apart by spaces */
    const char *source;  /* where the formula was read */
    const char *caveat;  /* what is second-hand or unconfirmed, or NULL */
    const char *run;     /* the release that the browser tests hold the model to, or NULL */
    const char *unit;    /* "m" or "cm"; NULL where the scene chooses, which counts as metres */
    double units_per_metre;
    char up_axis; /* 'Y' or 'Z' */
    /* Cells of the side-by-side table. */
    const char *distance, *height_fog, *departure;
    /* A fault of its own, or NULL: the id of its finding, and a sentence each on it and its cure.
     */
    const char *fault_id, *fault, *remedy;

    /* A formula with no product behind it has no settings of its own to start from: its parameters
     * are the fog flags, and `check` sweeps them as it does for a user's function. */
    bool follows_flags;
    const engine_parameter *parameters;
    size_t parameter_count;
    uint32_t fitted;         /* a bit for each parameter that `convert` may adjust */
    uint32_t documented;     /* and for each whose `low` and `high` are its maker's range */
    uint32_t traits;         /* those that hold in every mode */
    const char *unmodelled;  /* settings that the model leaves out, apart by spaces, or NULL */
    const char *sky_setting; /* the parameter that acts on the sky alone, or NULL */
    const char *color_name;
    const char *color_alias; /* its name in earlier releases, or NULL */
    const char *color_mode;  /* the parameter whose first choice makes the colour count, or NULL */
    const char *color_gain;  /* the parameter that multiplies the colour, or NULL */
    bool color_is_srgb;      /* whether the colour's numbers are typed encoded */
    double initial_color[3]; /* as typed */

    /* The engine's arithmetic in float, NaN and all; and the same model without its rounding. */
    float (*transmittance)(const engine_settings *settings, const engine_ray *ray);
    double (*precise_transmittance)(const engine_settings *settings, const engine_ray *ray);

    /* What the settings stand for; and the settings that stand for a medium, or the nearest that a
     * direct mapping gives. `adopt` leaves alone the settings that the medium says nothing of. */
    engine_medium (*medium)(const engine_settings *settings);
    void (*adopt)(engine_settings *settings, const engine_medium *medium);

    /* Optional. The transmittance of the sky, where the engine has a rule for it; and the effect
     * on colour, where that is not a blend toward the fog's colour by one transmittance. */
    float (*sky_transmittance)(const engine_settings *settings, const engine_ray *ray);
    void (*segment)(const engine_settings *settings, const engine_ray *ray, fog_segment *fog);
    /* Optional. The traits that depend on the settings. */
    uint32_t (*mode_traits)(const engine_settings *settings);
    /* Optional. Gives the settings that the user has not fixed the values that the others imply. */
    void (*settle)(engine_settings *settings, const bool *is_set);
} engine_model;

/* The choices of a parameter that is a switch. */
extern const char *const engine_booleans[];

/* The index of a parameter, under any spelling of its name, or -1. */
int engine_parameter_index(const engine_model *engine, const char *name);

engine_settings engine_defaults(const engine_model *engine);
uint32_t engine_traits(const engine_model *engine, const engine_settings *settings);

/* From the numbers that are typed to linear light. */
fog_rgb engine_linear_color(const double typed[3], bool is_srgb);

/* The colour that thick fog has, with the engine's gain applied. Where that would come from
 * the sky, the default colour stands in. */
fog_rgb engine_color(const engine_model *engine, const engine_settings *settings);

/* What `check` compares a ray with: the engine's medium, with its artistic controls
 * folded in, so that `fade` and `layers` say everything and the fog flags can reproduce it. */
engine_medium engine_reference(const engine_model *engine, const engine_settings *settings,
                               const engine_ray *ray);

/* What the engine does to the colour seen along a ray, given its transmittance. NaN and values
 * outside 0..1 pass through, as they do in a shader. */
fog_segment engine_segment(const engine_model *engine, const engine_settings *settings,
                           const engine_ray *ray, float transmittance);

/* The part of a position or a direction that lies along `up`, which may have any length. */
double engine_height_along(fog_vec3 up, fog_vec3 vector);

#endif
