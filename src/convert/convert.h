/* Carrying fog from one engine's settings to another's. Lengths here are in metres. */
#ifndef FOGMATH_CONVERT_CONVERT_H
#define FOGMATH_CONVERT_CONVERT_H

#include "convert/fit.h"

typedef enum {
    ENGINE_MATCH_EXACT,   /* both stand for the same fog, and their pictures match */
    ENGINE_MATCH_CLOSE,   /* something is lost, but too little to see in the range */
    ENGINE_MATCH_NOMINAL, /* both stand for the same fog, but the pictures differ */
    ENGINE_MATCH_FITTED
} engine_match;

typedef struct {
    /* Given. Settings that are fixed in `to` stay so. NaN in `range` or `height` asks for a
     * default. */
    engine_setup from, to;
    const char *from_name, *to_name; /* an engine's, "physical" or "visibility" */
    engine_range range;
    double contrast, height; /* of the level view that visibility is stated for */
    bool to_physical; /* a medium that the settings stand for is the answer, whatever is rendered */

    /* Found, with the settings of `to`. */
    engine_medium medium;                 /* what the source renders */
    double visibility, source_visibility; /* of the result, and of the source */
    double surface_codes, sky_codes;      /* how far apart the pictures are */
    engine_match match;
    engine_residual centre, corner;
    const char *losses[ENGINE_MOST_LOSSES + SCENE_MOST_SETTINGS + 4]; /* what has no counterpart */
    size_t loss_count;
} engine_conversion;

/* Physical units are the settings of the engine `fogmath`. As a source it takes a scene's fog flags
 * or, if `visibility` is not NaN, the fog in which a view falls to the conversion's contrast at
 * that distance, in a law that the target has. */
bool engine_convert_from_physical(engine_conversion *conversion, const io_scene *scene,
                                  double visibility, io_error *error);

/* The source is the engine `from_name`, with a scene's settings and fog flags. */
bool engine_convert_from_engine(engine_conversion *conversion, const io_scene *given,
                                io_error *error);

/* The target is the fog flags: a real medium, or with `keeps_law` any of the laws. */
bool engine_convert_to_physical(engine_conversion *conversion, bool keeps_law, io_error *error);

bool engine_convert(engine_conversion *conversion, io_error *error);

/* Why the two sides' numbers differ: a new list of objects with an "id" and a "text". */
struct json_t *engine_explain(const engine_conversion *conversion);

void engine_conversion_print(const engine_conversion *conversion);
struct json_t *engine_conversion_json(const engine_conversion *conversion);

#endif
