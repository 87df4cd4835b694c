/* What the fog under test gives for one ray. */
#ifndef FOGMATH_RUNNERS_TYPES_H
#define FOGMATH_RUNNERS_TYPES_H

typedef enum {
    CHECK_LIGHT_NONE,     /* the subject gives a transmittance alone */
    CHECK_LIGHT_OWN,      /* it fogs a colour, with a fog colour of its own */
    CHECK_LIGHT_ARBITRARY /* the same, but unbound inputs chose that colour, so any is right */
} check_light_kind;

/* The third shade that code is asked to fog, after white and black. */
#define CHECK_GREY 0.25

/* What fog does to one ray, in red, green and blue. Any number may be NaN. Fog that blends in
 * linear light has on_grey = CHECK_GREY * transmittance + light. */
typedef struct {
    double transmittance[3]; /* the result on white, less that on black */
    double light[3];         /* the result on black */
    double on_grey[3];
    check_light_kind light_kind; /* with CHECK_LIGHT_NONE, `light` and `on_grey` are 0 */
} check_answer;

#endif
