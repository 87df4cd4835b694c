/* What a renderer does to colour around its fog: where it blends, and the curves that follow. */
#ifndef FOGMATH_FIT_LOOK_H
#define FOGMATH_FIT_LOOK_H

#include <fogmath/pass_types.h>

typedef enum { FIT_TONE_NONE, FIT_TONE_REINHARD, FIT_TONE_ACES, FIT_TONE_ACES_FIT } fit_tone;
#define FIT_TONES "none|reinhard|aces|aces-fit"

typedef struct {
    fog_blend_space blend;
    fit_tone tone;
    bool has_gamma;    /* it encodes with a power of 1/2.2, where its files are read as sRGB */
    bool clear_is_raw; /* the frame without fog went through neither */
} fit_look;

/* The looks that are tried. The first is the physical one, and the second blends in sRGB. */
enum { FIT_PLAIN_LOOKS = 2, FIT_LOOKS = 16 };
fit_look fit_look_at(int32_t index);

typedef struct {
    double c[3];
} fit_color;

/* From a fogged colour, as read from its file, to the numbers that were blended; and back. */
fit_color fit_look_undo(fit_look look, fit_color seen);
fit_color fit_look_apply(fit_look look, fit_color blended);

/* The first of those for a colour without fog. */
fit_color fit_look_undo_clear(fit_look look, fit_color clear);

/* The sRGB curve and its inverse, continued outside 0 to 1. */
double fit_encode(double linear);
double fit_decode(double encoded);

/* The curves, as a phrase: "the aces tone curve and a power of 1/2.2". */
typedef struct {
    char text[96];
} fit_phrase;
fit_phrase fit_look_curves(fit_look look);

#endif
