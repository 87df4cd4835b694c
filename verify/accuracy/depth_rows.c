/* Rows for depth buffers. */
#include "accuracy/domains.h"
#include "accuracy/exact.h"

static bool is_orthographic(double encoding) {
    return encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC ||
           encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED;
}

static bool contains_planes(const double *in) {
    const double near = in[DEPTH_NEAR], far = in[DEPTH_FAR];
    const bool near_fits = is_orthographic(in[DEPTH_ENCODING])
                               ? domain_zero_or_within(fabs(near), 1e-4, 1e4)
                               : domain_within(near, 1e-4, 1e4);
    return near_fits && (domain_within(far, fmax(1.01 * near, 1e-4), 1e12) ||
                         (far == INFINITY && in[DEPTH_ENCODING] <= FOG_DEPTH_ENCODING_NDC));
}

static void draw_planes(accuracy_draw *d, double *in) {
    const double near = draw_bits(d, 1e-4, 1e4);
    const bool is_behind = is_orthographic(d->variant) && draw_chance(d, 0.4);
    in[DEPTH_NEAR] = is_behind ? (draw_chance(d, 0.5) ? 0 : -near) : near;
    in[DEPTH_FAR] = draw_chance(d, 0.15)
                        ? INFINITY
                        : draw_round(d, near * draw_bits(d, 1, draw_chance(d, 0.3) ? 1e16 : 1e5));
    in[DEPTH_ENCODING] = d->variant;
}

/* Includes the value at which an orthographic view depth passes through 0. */
static void draw_stored(accuracy_draw *d, double *in) {
    draw_planes(d, in);
    const double zero = in[DEPTH_NEAR] / (in[DEPTH_NEAR] - in[DEPTH_FAR]);
    const double values[] = {
        draw_signed(d, 0, INFINITY),
        draw_bits(d, 0, 1),
        draw_bits(d, 1e-8, 1),
        draw_near(d, 1),
        draw_near(d, d->variant == FOG_DEPTH_ENCODING_ORTHOGRAPHIC ? zero : 1 - zero),
        draw_choice(d, 2)};
    in[DEPTH_VALUE] = draw_chance(d, 0.4) ? draw_uniform(d, 0, 1) : values[draw_choice(d, 6)];
    if (is_orthographic(d->variant) && in[DEPTH_NEAR] < 0 && draw_chance(d, 0.7)) {
        in[DEPTH_VALUE] = d->variant == FOG_DEPTH_ENCODING_ORTHOGRAPHIC ? zero : 1 - zero;
    }
    in[DEPTH_VALUE] *= d->variant == FOG_DEPTH_ENCODING_NDC ? check_random_sign(&d->random) : 1;
}

static void draw_view_depth(accuracy_draw *d, double *in) {
    draw_planes(d, in);
    const double near = in[DEPTH_NEAR], far = fmin(in[DEPTH_FAR], 1e30);
    const double values[] = {draw_signed(d, 0, INFINITY), draw_near(d, near),
                             draw_near(d, far),           draw_uniform(d, near, far),
                             draw_bits(d, 1e-5, far),     near * draw_bits(d, 1, 100)};
    in[DEPTH_VALUE] = values[draw_choice(d, 6)];
}

#define PLANES                                                                                     \
    "near plane 1e-4 to 1e4, or for orthographic depth also 0 or down to -1e4; far plane from "    \
    "1.01 times that to 1e12, or infinite for perspective depth"

const accuracy_domain stored_domain = {"every stored value; " PLANES, DEPTH_INPUTS " stored",
                                       draw_stored, contains_planes};
static const accuracy_domain view_depths = {"every view depth; the same planes",
                                            DEPTH_INPUTS " view_depth", draw_view_depth,
                                            contains_planes};

static long double convert(void (*function)(mpfr_ptr, fog_exact_depth_range, mpfr_srcptr),
                           const double *in) {
    exact_work w = exact_begin();
    function(w.result, real_depth_range(&w.pool, input_range_d(in)),
             real_of(&w.pool, in[DEPTH_VALUE]));
    return exact_end(&w);
}

static long double exact_view_depth(const double *in) {
    return convert(fog_exact_view_depth_mpfr, in);
}

static long double exact_stored_depth(const double *in) {
    return convert(fog_exact_stored_depth_mpfr, in);
}

static bool contains_radial(const double *in) {
    return fabs(in[1]) <= 1e4 && fabs(in[2]) <= 1e4;
}

static void draw_radial(accuracy_draw *d, double *in) {
    in[0] = draw_chance(d, 0.1) ? draw_signed(d, 0, INFINITY) : draw_bits(d, 1e-3, 1e6);
    for (size_t i = 1; i < 3; i++) {
        in[i] = draw_chance(d, 0.7) ? draw_uniform(d, -2, 2) : draw_signed(d, 1e-30, 1e4);
    }
}

static const accuracy_domain radials = {"every view depth; tangents to 1e4",
                                        "view_depth tan_x tan_y", draw_radial, contains_radial};

static long double exact_radial(const double *in) {
    return fmax(in[0], 0) * hypotl(1, hypotl(in[1], in[2]));
}

#define VIEW_DEPTH(encoding, word)                                                                 \
    {                                                                                              \
        .name = "view-depth-" word, .quantity = "`fog_view_depth`, " word,                         \
        .domain = &stored_domain, .variant = FOG_DEPTH_ENCODING_##encoding, .bounds = {1, 4, 4},   \
        .exact = exact_view_depth, .call = "view_depth", .slowness = 2                             \
    }
#define STORED_DEPTH(encoding, word, ...)                                                          \
    {                                                                                              \
        .name = "stored-depth-" word, .quantity = "`fog_stored_depth`, " word,                     \
        .domain = &view_depths, .variant = FOG_DEPTH_ENCODING_##encoding,                          \
        .exact = exact_stored_depth, .call = "stored_depth", .slowness = 2, __VA_ARGS__            \
    }

static const accuracy_row rows[] = {
    VIEW_DEPTH(STANDARD, "standard"),
    VIEW_DEPTH(REVERSED, "reversed"),
    VIEW_DEPTH(NDC, "ndc"),
    VIEW_DEPTH(ORTHOGRAPHIC, "orthographic"),
    VIEW_DEPTH(ORTHOGRAPHIC_REVERSED, "orthographic-reversed"),
    VIEW_DEPTH(LOG, "log"),
    VIEW_DEPTH(LOG_RATIO, "log-ratio"),
    VIEW_DEPTH(LOG_OFFSET, "log-offset"),
    STORED_DEPTH(STANDARD, "standard", .bounds = {1, 4, 4}),
    STORED_DEPTH(REVERSED, "reversed", .bounds = {1, 4, 4}),
    STORED_DEPTH(NDC, "ndc", .unit = ACCURACY_ABSOLUTE, .bounds = {4e-8, 5e-7, 9e-16}),
    STORED_DEPTH(ORTHOGRAPHIC, "orthographic", .bounds = {1, 3, 3}),
    STORED_DEPTH(ORTHOGRAPHIC_REVERSED, "orthographic-reversed", .bounds = {1, 3, 3}),
    STORED_DEPTH(LOG, "log", .bounds = {1, 4, 4}),
    STORED_DEPTH(LOG_RATIO, "log-ratio", .bounds = {1, 4, 4}),
    STORED_DEPTH(LOG_OFFSET, "log-offset", .bounds = {1, 4, 5}),
    {.name = "radial-distance",
     .quantity = "`fog_radial_distance`",
     .domain = &radials,
     .bounds = {1, 3},
     .exact = exact_radial,
     .call = "radial_distance"},
};

const accuracy_group depth_rows = {.title = "Depth",
                                   .note = "Linear and radial depth pass through unchanged.",
                                   ACCURACY_ROWS(rows)};
