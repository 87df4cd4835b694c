/* `plot depth` and `plot srgb`. */
#include "exact/fog_exact.h"
#include "plot/plot.h"

#include <fogmath/fogmath.h>
#include <string.h>

enum { POINTS = 161, NEIGHBOURS = 256 };

/* The value that comes back from a buffer of this many bits, or from a float one if `bits` is 0.
 * Clip space is float, and OpenGL's -1..1 is moved to 0..1 before it is stored. */
static double through_buffer(fog_depth_range_d range, double view_depth, int bits) {
    const bool is_ndc = range.encoding == FOG_DEPTH_ENCODING_NDC;
    const bool is_distance = range.encoding <= FOG_DEPTH_ENCODING_RADIAL;
    const double span = is_distance && bits > 0 ? range.far_plane : 1;
    const float clip = (float)(fog_stored_depth_d(range, view_depth) / span);
    const double window = is_ndc ? 0.5f * clip + 0.5f : clip;
    const double levels = ldexp(1, bits) - 1;
    const double stored = bits > 0 ? round(window * levels) / levels : window;
    return span * (is_ndc ? 2 * stored - 1 : stored);
}

/* Rounding error is a sawtooth, so each point is the worst of many around it. */
static check_figure_point worst_depth_near(fog_depth_range_d range, const check_figure_axis *axis,
                                           size_t index, int bits) {
    check_figure_point worst = {.x = check_figure_value(axis, (double)index / (POINTS - 1))};
    for (int i = 0; i < NEIGHBOURS; i++) {
        const double position = ((double)index + 2.0 * i / NEIGHBOURS - 1) / (POINTS - 1);
        const double exact = check_figure_value(axis, fmin(fmax(position, 0), 1));
        const double result = fog_view_depth_d(range, through_buffer(range, exact, bits));
        const double error = fmin(fabs(result - exact) / exact, 1e30);
        worst =
            error >= worst.error ? (check_figure_point){worst.x, 0, result, exact, error} : worst;
    }
    return worst;
}

static void add_depth_panel(check_figure *figure, check_panel layout, const io_scene *scene,
                            fog_depth_range_d range, int bits) {
    const struct {
        const char *name;
        fog_depth_encoding encoding;
    } encodings[] = {{"standard", FOG_DEPTH_ENCODING_STANDARD},
                     {"reversed", FOG_DEPTH_ENCODING_REVERSED},
                     {"ndc (-1 to 1)", FOG_DEPTH_ENCODING_NDC},
                     {scene->typed[SCENE_DEPTH_ENCODING], range.encoding}};
    const bool adds_own =
        scene->given[SCENE_DEPTH_ENCODING] &&
        (range.encoding < FOG_DEPTH_ENCODING_STANDARD || range.encoding > FOG_DEPTH_ENCODING_NDC);
    check_panel *panel = check_figure_add_panel(figure, layout);
    for (size_t e = 0; e < 3 + (size_t)adds_own; e++) {
        check_series *series = check_figure_add_series(panel, encodings[e].name, CHECK_STYLE_LINE);
        range.encoding = encodings[e].encoding;
        for (size_t i = 0; i < POINTS; i++) {
            check_figure_add_point(figure, series, worst_depth_near(range, &panel->x, i, bits));
        }
    }
}

bool check_plot_depth(check_figure *figure, const io_scene *scene, double tolerance,
                      io_error *error) {
    const fog_depth_range_d range = {
        scene->given[SCENE_NEAR] ? scene->near_plane : 0.1,
        scene->given[SCENE_FAR] ? scene->far_plane : 1e5,
        scene->given[SCENE_DEPTH_ENCODING] ? scene->depth_encoding : FOG_DEPTH_ENCODING_STANDARD};
    const char *problem = fog_depth_range_validate_d(
        (fog_depth_range_d){range.near_plane, range.far_plane, FOG_DEPTH_ENCODING_STANDARD});
    if (problem != NULL || (problem = fog_depth_range_validate_d(range)) != NULL) {
        return io_fail(error, "--near %g and --far %g: %s", range.near_plane, range.far_plane,
                       problem);
    }
    if (isinf(range.far_plane) && range.encoding <= FOG_DEPTH_ENCODING_RADIAL) {
        return io_fail(error, "distance in a fixed-point buffer needs a finite --far");
    }
    /* A relative error r in distance changes exp(-tau) by r tau exp(-tau), which is at most r/e. */
    check_panel panel = {.x = {"view depth (m)", range.near_plane,
                               isinf(range.far_plane) ? 1e7 * range.near_plane : range.far_plane, 0,
                               CHECK_SCALE_LOG},
                         .value = {"relative error in distance", 1e-8, 1, 0, CHECK_SCALE_LOG},
                         .threshold = M_E * tolerance,
                         .threshold_label = "can show in fog"};
    const struct {
        const char *title;
        int bits;
    } buffers[] = {{"16-bit buffer", 16}, {"24-bit buffer", 24}, {"float buffer", 0}};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) {
        panel.title = buffers[i].title;
        add_depth_panel(figure, panel, scene, range, buffers[i].bits);
    }
    snprintf(figure->title, sizeof figure->title, "Error in distance, by depth buffer");
    snprintf(figure->note, sizeof figure->note,
             "Worst error from storing depth, with the near plane at %g and the far plane at %g",
             range.near_plane, range.far_plane);
    figure->x_name = "view_depth";
    figure->result_name = "recovered";
    return true;
}

/* Each takes the position along the axis, and returns what is displayed, from 0 to 1. */
static double encode_exactly(double code) {
    return fog_srgb_encode((float)fog_exact_srgb_decode(code));
}

static double encode_by_power(double code) {
    return pow(fog_exact_srgb_decode(code), 1 / 2.2);
}

static double encode_by_root(double code) {
    return sqrt(fog_exact_srgb_decode(code));
}

static double encode_without_toe(double code) {
    return fmax(1.055 * pow(fog_exact_srgb_decode(code), 1 / 2.4) - 0.055, 0);
}

static double decode_exactly(double code) {
    return fog_exact_srgb_encode(fog_srgb_decode((float)code));
}

static double decode_by_power(double code) {
    return fog_exact_srgb_encode(pow(code, 2.2));
}

static double decode_by_square(double code) {
    return fog_exact_srgb_encode(code * code);
}

static double decode_without_toe(double code) {
    return fog_exact_srgb_encode(pow((code + 0.055) / 1.055, 2.4));
}

static check_figure_point in_codes(double x, double shown, double exact) {
    return (check_figure_point){x, 0, 255 * shown, 255 * exact, 255 * fabs(shown - exact)};
}

static void add_shortcuts(check_figure *figure, check_panel layout, bool decodes) {
    const struct {
        const char *name;
        double (*encode)(double), (*decode)(double);
    } shortcuts[] = {{"gamma 2", encode_by_root, decode_by_square},
                     {"fogmath", encode_exactly, decode_exactly},
                     {"gamma 2.2", encode_by_power, decode_by_power},
                     {"no toe", encode_without_toe, decode_without_toe}};
    layout.title = decodes ? "Decoding shortcuts" : "Encoding shortcuts";
    layout.x = (check_figure_axis){"correct 8-bit code", 0, 255, 0, CHECK_SCALE_LINEAR};
    check_panel *panel = check_figure_add_panel(figure, layout);
    for (size_t s = 0; s < sizeof shortcuts / sizeof *shortcuts; s++) {
        check_series *series = check_figure_add_series(panel, shortcuts[s].name, CHECK_STYLE_LINE);
        for (int code = 0; code <= 255; code += code < 30 ? 1 : 3) {
            const double shown =
                (decodes ? shortcuts[s].decode : shortcuts[s].encode)(code / 255.0);
            check_figure_add_point(figure, series, in_codes(code, shown, code / 255.0));
        }
    }
}

static void add_blends(check_figure *figure, check_panel layout) {
    const struct {
        const char *name;
        double surface, fog; /* encoded */
    } scenes[] = {{"white/black", 0, 1}, {"grey/black", 0, 0.5}, {"white/grey", 0.5, 1}};
    layout.title = "Encoded blend, fog/surface";
    layout.x = (check_figure_axis){"fog opacity (0 to 1)", 0, 1, 0, CHECK_SCALE_LINEAR};
    check_panel *panel = check_figure_add_panel(figure, layout);
    for (size_t s = 0; s < sizeof scenes / sizeof *scenes; s++) {
        check_series *series = check_figure_add_series(panel, scenes[s].name, CHECK_STYLE_LINE);
        const double surface = scenes[s].surface, fog = scenes[s].fog;
        for (int i = 0; i <= 100; i++) {
            const double opacity = i / 100.0;
            const double exact =
                fog_exact_srgb_encode((1 - opacity) * fog_exact_srgb_decode(surface) +
                                      opacity * fog_exact_srgb_decode(fog));
            check_figure_add_point(figure, series,
                                   in_codes(opacity, surface + opacity * (fog - surface), exact));
        }
    }
}

void check_plot_srgb(check_figure *figure) {
    const check_panel layout = {.value = {"error (8-bit codes)", 0, 80, 0, CHECK_SCALE_LINEAR},
                                .threshold = 1};
    add_shortcuts(figure, layout, false);
    add_shortcuts(figure, layout, true);
    add_blends(figure, layout);
    snprintf(figure->title, sizeof figure->title,
             "Blending in the wrong space costs far more than any sRGB shortcut");
    snprintf(figure->note, sizeof figure->note,
             "Error on the display, against the exact sRGB curve and blending in linear light");
    figure->x_name = "input";
    figure->result_name = "code";
}
