/* Carrying fog from one engine's settings to another's. Lengths here are in metres. */
#ifndef FOGMATH_CONVERT_CONVERT_H
#define FOGMATH_CONVERT_CONVERT_H

#include "convert/fit.h"
#include "engines/medium.h"

enum { ENGINE_MOST_NOTES = 24 };

typedef enum {
    ENGINE_MATCH_EXACT,   /* both stand for the same fog, and render it */
    ENGINE_MATCH_CLOSE,   /* something is lost, but too little to see in the range */
    ENGINE_MATCH_NOMINAL, /* the medium that the source stands for, and departs from */
    ENGINE_MATCH_FITTED
} engine_match;

typedef struct {
    const char *id;
    char text[480];
} engine_note;

typedef struct {
    /* Given. Settings that are fixed in `to` stay so. NaN in `range` or `height` asks for a
     * default. */
    engine_setup from, to;
    engine_range range;
    double contrast, height; /* of the level view that visibility is stated for */
    bool to_physical; /* a medium that the settings stand for is the answer, whatever is rendered */

    /* Found, with the settings of `to`. */
    engine_medium medium; /* what the source renders */
    double visibility;
    engine_match match;
    engine_residual centre, corner;
    const char *losses[ENGINE_MOST_LOSSES + 2]; /* what has no counterpart */
    size_t loss_count;
    engine_note differences[ENGINE_MOST_NOTES];
    size_t difference_count;
} engine_conversion;

/* Physical units are the settings of the engine `fogmath`. As a source it takes a scene's fog flags
 * or, if `visibility` is not NaN, the fog in which a view falls to the conversion's contrast at
 * that distance, in a law that the target has. */
bool engine_convert_from_physical(engine_conversion *conversion, const io_scene *scene,
                                  double visibility, io_error *error);

/* The target is the fog flags: a real medium, or with `keeps_law` any of the laws. */
bool engine_convert_to_physical(engine_conversion *conversion, bool keeps_law, io_error *error);

bool engine_convert(engine_conversion *conversion, io_error *error);

/* Fills in `differences`. engine_convert calls it. */
void engine_explain(engine_conversion *conversion);

#endif
