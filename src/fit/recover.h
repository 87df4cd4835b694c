/* Recovering the simplest fog that accounts for what was seen. */
#ifndef FOGMATH_FIT_RECOVER_H
#define FOGMATH_FIT_RECOVER_H

#include "fit/model.h"

#include <jansson.h>
#include <stdio.h>

enum { FIT_MOST_ALTERNATIVES = 6, FIT_MOST_NOTES = 12 };

typedef struct {
    fit_model best, alternatives[FIT_MOST_ALTERNATIVES]; /* which fit as well */
    size_t alternative_count;
    double max_error, mean_error, max_codes, mean_codes; /* in the worst channel of a sight */
    struct {
        char text[256];
    } notes[FIT_MOST_NOTES]; /* what the data cannot tell, and what a scene file cannot say */
    size_t note_count;
} fit_result;

/* Whatever `fixed` gives is not fitted, and neither is `tone` unless it is negative. Fails if the
 * data has too little fog or depth to tell anything. */
bool fit_recover(fit_result *result, const fit_data *data, const io_scene *fixed, int32_t tone,
                 io_error *error);

/* A new scene file's object: the fog, and the camera that `fixed` gives. */
json_t *fit_scene_json(const fit_model *model, const fit_data *data, const io_scene *fixed);

/* A copy of `fixed` that has the fog, in metres. */
io_scene fit_scene(const fit_model *model, const fit_data *data, const io_scene *fixed);

/* The fog as flags, each with a space before it. */
check_command fit_flags(const fit_model *model, const fit_data *data);

void fit_print(FILE *out, const char *subject, const fit_result *result, const fit_data *data);
json_t *fit_json(const char *subject, const fit_result *result, const fit_data *data,
                 const io_scene *fixed);

#endif
