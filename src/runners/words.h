/* The words that --call and --uniform may use, and their values for one ray. */
#ifndef FOGMATH_RUNNERS_WORDS_H
#define FOGMATH_RUNNERS_WORDS_H

#include "runners/code.h"
#include "runners/token.h"

#include <stdio.h>

/* Every name that is written around the user's code starts with this. */
#define CHECK_PREFIX "fog_check_"

typedef struct {
    float density, falloff, base, start, end, height, slope, ray_length, view_depth, planet_radius;
    float eye[3], direction[3], position[3], view_position[3];

    float near_plane, far_plane, screen_uv[2], screen_size[2];
    float stored_depth;                              /* by the lens's own convention */
    float depths[FOG_DEPTH_ENCODING_LOG_OFFSET + 1]; /* in each encoding */
    float view_matrix[16], inverse_view_matrix[16];  /* column by column */
    float projection_matrix[16], inverse_projection_matrix[16];
} check_values;

/* The surface lies on the screen's middle row, as far to the right as its view depth says. The
 * values from `near_plane` on take longer, and are left out if `lens` is NULL. */
check_values check_values_of(const check_probe *probe, const check_lens *lens);

typedef struct {
    const char *name;
    size_t offset; /* in check_values */
    int32_t width; /* floats */
} check_word;

static inline bool check_word_needs_lens(check_word word) {
    return word.offset >= offsetof(check_values, near_plane);
}

/* `color` is a word too, but has no place here, since it differs between runs of one ray. */
enum { CHECK_WORD_COUNT = 31 };
extern const check_word check_vocabulary[CHECK_WORD_COUNT];

/* The floats in the word that the token is, with CHECK_PREFIX; 3 for `color`; 0 for no word. */
int32_t check_word_width(const check_token *token);

/* Writes the --call, or with an `index` below their count that --uniform, on one line. Its words
 * take CHECK_PREFIX, which keeps them apart from the code's own names and macros. */
void check_write_expression(FILE *out, const check_code *code, size_t index);

/* The same as text, for the caller to free. With no --call, that is the call to transmittance. */
char *check_expression_of(const check_code *code, size_t index);

/* Whether the --call or a --uniform has this word. */
bool check_code_uses(const check_code *code, const char *word);

#endif
