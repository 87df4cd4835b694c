/* A captured frame against the exact fog, pixel by pixel. */
#ifndef FOGMATH_CHECK_COMPARISON_H
#define FOGMATH_CHECK_COMPARISON_H

#include "check/pixel.h"
#include "fit/findings.h"

typedef struct {
    float transmittance;
    float error, code_error; /* NaN where the fogged pixel is */
    bool is_edge;            /* fog changes so abruptly here that antialiasing would show */
    bool is_excused;         /* past the tolerance, but by no more than antialiasing explains */
} check_cell;

typedef struct {
    const check_capture *capture;
    check_cell *cells; /* row by row */
    size_t count, nan_count, wrong_count, excused_count;
    size_t worst; /* the index of the cell with the largest error */
    double max_error, mean_error, max_code_error, mean_code_error;
    bool excuses_edges;  /* false if nearly every pixel is one */
    bool is_antialiased; /* the frame without fog has mixed pixels on its silhouettes */
    bool has_outlines;   /* and each was fogged by one depth, which draws a line around objects */
} check_comparison;

/* Beyond the frame's border, the nearest cell. */
static inline check_cell *check_cell_at(const check_comparison *comparison, int32_t x,
                                        int32_t row) {
    const io_image *clear = comparison->capture->clear;
    return &comparison->cells[(size_t)check_clamped(row, clear->height) * (size_t)clear->width +
                              (size_t)check_clamped(x, clear->width)];
}

/* By depth alone: whether the pixel is beside a step, and so may hold two surfaces. */
bool check_is_on_silhouette(const check_capture *capture, int32_t x, int32_t row);

/* The error that antialiasing could add at a pixel, if the fog were as the hypothesis has it. */
double check_sampling_error(const check_comparison *comparison, const check_hypothesis *hypothesis,
                            size_t index);

/* Marks the edges, and excuses what antialiasing explains there. */
void check_excuse_edges(check_comparison *comparison);

/* Call check_comparison_free whether or not it succeeds. */
bool check_compare(const check_capture *capture, check_comparison *comparison, io_error *error);
void check_comparison_free(check_comparison *comparison);

static inline bool check_comparison_passes(const check_comparison *comparison) {
    return comparison->nan_count == 0 && comparison->wrong_count == 0;
}

static inline check_pixel check_comparison_pixel(const check_capture *capture,
                                                 const check_hypothesis *hypothesis, size_t index) {
    const size_t width = (size_t)capture->clear->width;
    return check_pixel_at(capture, hypothesis, (int32_t)(index % width), (int32_t)(index / width));
}

check_findings check_comparison_diagnose(const check_comparison *comparison);

/* The errors as colours, and the caption that explains them. Small frames are enlarged. */
bool check_comparison_write_map(const check_comparison *comparison, const char *path,
                                io_error *error);
void check_comparison_print_caption(FILE *out, const check_comparison *comparison);

/* `subject` names the fogged frame. */
void check_comparison_print(FILE *out, const char *subject, const check_comparison *comparison,
                            const check_findings *findings);
json_t *check_comparison_json(const char *subject, const check_comparison *comparison,
                              const check_findings *findings);

#endif
