/* One fog with its look, and how well it accounts for what was seen. */
#ifndef FOGMATH_FIT_MODEL_H
#define FOGMATH_FIT_MODEL_H

#include "fit/look.h"
#include "fit/medium.h"

/* One ray, with the colour at its end before and after the fog. A sky pixel's ray ends at the far
 * plane. A bare transmittance is what is seen of white through black fog. */
typedef struct {
    check_ray ray;
    fit_color clear, seen;
    bool is_sky;
} fit_sight;

enum { FIT_MOST_SIGHTS = 12000 };

/* In random order, with surfaces before sky. */
typedef struct {
    fit_sight sights[FIT_MOST_SIGHTS];
    size_t count, surface_count;
    bool has_color;     /* or else the sights are bare transmittances */
    bool is_clipped;    /* to 0..1, by its file */
    double noise;       /* half a step of what was seen, after sRGB encoding */
    bool has_open_lens; /* the rays are for a guess at the field of view, which is to be found */
    bool keeps_length;  /* and another one would change view depth, not length */
    double view_slope;  /* the slope of the view axis */
    double fovy;        /* that guess, in degrees */
    double units_per_metre;
} fit_data;

typedef enum {
    FIT_DENSITY,
    FIT_START,
    FIT_END,
    FIT_FALLOFF,
    FIT_BASE,
    FIT_MAX_OPACITY,
    FIT_FOVY,
    FIT_NUMBERS
} fit_number;

/* The scene's key for each. */
extern const scene_key fit_keys[FIT_NUMBERS];

typedef struct {
    fog_law law;
    bool has_height;
    fog_profile profile;
    fog_distance distance;
    int32_t look;                /* for fit_look_at */
    bool has_start, has_ceiling; /* a start distance, and a maximum opacity */
    fog_sky sky;

    double numbers[FIT_NUMBERS];
    uint32_t open;   /* a bit for each number that is fitted */
    fit_color color; /* as it is blended */
    bool has_open_color;

    double misfit; /* the mean logarithm of the error, in units of the noise */
    /* Each open number's standard error, as a share of it or of its usual size, and the other
     * number that it trades against most. */
    double doubt[FIT_NUMBERS];
    fit_number partner[FIT_NUMBERS];
} fit_model;

/* The ray that the model takes a sight to have. */
check_ray fit_model_ray(const fit_model *model, const fit_data *data, const fit_sight *sight);

double fit_model_transmittance(const fit_model *model, const fit_data *data,
                               const fit_sight *sight);

/* The fog's colour in linear light, as a file shows it where no tone curve follows. */
fit_color fit_model_fog_color(const fit_model *model);

/* What would be seen. */
fit_color fit_model_color(const fit_model *model, const fit_data *data, const fit_sight *sight);

/* The transmittance that a sight shows, given the look and the fog's colour; NaN if its own colour
 * is too like the fog's to tell, or if what was seen is no blend of the two. */
double fit_measured_transmittance(fit_look look, fit_color color, const fit_sight *sight);

/* `misfit`, over some of the sights. */
double fit_model_misfit(const fit_model *model, const fit_data *data, size_t first, size_t count);

/* Fits the open numbers to the first `count` surfaces: from where they are or, with `from_scratch`,
 * from the best of a grid. Stray sights, as on a silhouette, are given little weight. */
void fit_model_settle(fit_model *model, const fit_data *data, size_t count, bool from_scratch);

#endif
