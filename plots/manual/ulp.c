/* The error of each function in ULP, along one argument, under the envelope that its condition
 * number gives: the error of a perfect function whose argument had been rounded once. */
#include "support/ulp.h"
#include "base/random.h"
#include "exact/fog_exact.h"
#include "figures.h"

#include <fogmath/batch.h>

enum { BINS = 48, SAMPLES = 512 };

typedef struct {
    float scalar, vector;
    double exact;
} answers;

/* Each evaluates the library at the float nearest to `x`, and the reference at `x` itself. */
typedef answers function(double x);

static answers transmittance(double x) {
    answers got = {fog_transmittance((float)x), (float)x, fog_exact_transmittance(x)};
    fog_batch_transmittance(&got.vector, &got.vector, 1);
    return got;
}

static answers opacity(double x) {
    answers got = {fog_opacity((float)x), (float)x, fog_exact_opacity(x)};
    fog_batch_opacity(&got.vector, &got.vector, 1);
    return got;
}

static answers by_law(fog_fade fade, double x) {
    const fog_fade_d wide = {fade.density, fade.start, fade.end, fade.max_opacity, fade.law};
    answers got = {fog_fade_opacity(fade, (float)x), (float)x, fog_exact_fade_opacity(wide, x)};
    fog_batch_fade_opacity(&got.vector, fade, &got.vector, 1);
    return got;
}

static answers exp2_law(double x) {
    return by_law(fog_fade_exp2(0.02f), x);
}

static answers smoothstep_law(double x) {
    return by_law(fog_fade_smoothstep(10, 100), x);
}

static fog_layer_d widened(fog_layer layer) {
    return (fog_layer_d){layer.density, layer.falloff, layer.base, layer.profile};
}

static answers by_height(fog_profile profile, double x) {
    const fog_layer layer = {0.02f, 0.1f, 3, profile};
    const float height = (float)x, slope = -0.3f, length = 100;
    answers got = {fog_optical_depth(layer, height, slope, length), 0,
                   fog_exact_optical_depth(widened(layer), x, slope, length)};
    fog_batch_optical_depth(&got.vector, layer, &height, &slope, &length, 1);
    return got;
}

static answers exponential(double x) {
    return by_height(FOG_PROFILE_EXPONENTIAL, x);
}

static answers capped(double x) {
    return by_height(FOG_PROFILE_CAPPED, x);
}

static answers ramp(double x) {
    return by_height(FOG_PROFILE_RAMP, x);
}

static answers ray(double x) {
    const fog_layer layer = {0.02f, 0.1f, 0, FOG_PROFILE_EXPONENTIAL};
    const float height = 2, slope = (float)x, length = 100;
    answers got = {fog_ray_transmittance(layer, height, slope, length), 0,
                   fog_exact_ray_transmittance(widened(layer), height, x, length)};
    fog_batch_ray_transmittance(&got.vector, layer, &height, &slope, &length, 1);
    return got;
}

static answers by_depth(fog_depth_encoding encoding, double x) {
    const fog_depth_range range = {0.1f, 1000, encoding};
    const fog_depth_range_d wide = {range.near_plane, range.far_plane, encoding};
    answers got = {fog_view_depth(range, (float)x), (float)x, fog_exact_view_depth(wide, x)};
    fog_batch_view_depth(&got.vector, range, &got.vector, 1);
    return got;
}

static answers standard_depth(double x) {
    return by_depth(FOG_DEPTH_ENCODING_STANDARD, x);
}

static answers reversed_depth(double x) {
    return by_depth(FOG_DEPTH_ENCODING_REVERSED, x);
}

static answers srgb_encode(double x) {
    answers got = {fog_srgb_encode((float)x), (float)x, fog_exact_srgb_encode(x)};
    fog_batch_srgb_encode(&got.vector, &got.vector, 1);
    return got;
}

static answers srgb_decode(double x) {
    answers got = {fog_srgb_decode((float)x), (float)x, fog_exact_srgb_decode(x)};
    fog_batch_srgb_decode(&got.vector, &got.vector, 1);
    return got;
}

static const struct {
    const char *title;
    function *evaluate;
    check_figure_axis x;
} functions[] = {
    {"transmittance", transmittance, {"optical depth", 0.01, 80, 0, CHECK_SCALE_LOG}},
    {"opacity", opacity, {"optical depth", 1e-6, 10, 0, CHECK_SCALE_LOG}},
    {"exp2 law", exp2_law, {"distance (m)", 0.1, 200, 0, CHECK_SCALE_LOG}},
    {"smoothstep law", smoothstep_law, {"distance (m)", 10.1, 100, 0, CHECK_SCALE_LINEAR}},
    {"exponential layer", exponential, {"height (m)", -300, 300, 0, CHECK_SCALE_LINEAR}},
    {"capped layer", capped, {"height (m)", -300, 300, 0, CHECK_SCALE_LINEAR}},
    {"ramp layer", ramp, {"height (m)", -10, 32.9, 0, CHECK_SCALE_LINEAR}},
    {"ray transmittance", ray, {"slope", 1e-9, 1, 0, CHECK_SCALE_LOG}},
    {"view depth, standard", standard_depth, {"stored depth", 0, 0.999, 0, CHECK_SCALE_LINEAR}},
    {"view depth, reversed", reversed_depth, {"stored depth", 1e-6, 1, 0, CHECK_SCALE_LOG}},
    {"sRGB encode", srgb_encode, {"linear value", 1e-4, 1, 0, CHECK_SCALE_LOG}},
    {"sRGB decode", srgb_decode, {"encoded value", 0, 1, 0, CHECK_SCALE_LINEAR}},
};

static void keep_worst(check_figure_point *worst, double result, double exact, double error) {
    if (error >= worst->error) {
        *worst = (check_figure_point){worst->x, 0, result, exact, error};
    }
}

static void add_bin(check_figure *figure, check_panel *panel, function *evaluate, int bin,
                    check_random *random) {
    const double middle = check_figure_value(&panel->x, (double)bin / (BINS - 1));
    check_figure_point worst[] = {{.x = middle}, {.x = middle}, {.x = middle}};
    for (int i = 0; i < SAMPLES; i++) {
        const double position = (bin + check_random_unit(random)) / BINS;
        const double x = (float)check_figure_value(&panel->x, position);
        const answers got = evaluate(x);
        const double moved = evaluate(x + (double)ulp_size(x, false) / 2).exact;
        keep_worst(&worst[0], got.vector, got.exact, ulp_error_float(got.vector, got.exact));
        keep_worst(&worst[1], got.scalar, got.exact, ulp_error_float(got.scalar, got.exact));
        keep_worst(&worst[2], moved, got.exact, 0.5 + ulp_error(moved, got.exact, false));
    }
    for (size_t i = 0; i < panel->series_count; i++) {
        check_figure_add_point(figure, &panel->series[i], worst[i]);
    }
}

bool figure_ulp(check_figure *figure, io_error *error) {
    (void)error;
    check_random random = {1};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        check_panel *panel = check_figure_add_panel(
            figure, (check_panel){.title = functions[i].title,
                                  .x = functions[i].x,
                                  .value = {"error (ULP)", 0.1, 100, 0, CHECK_SCALE_LOG}});
        check_figure_add_series(panel, "vector", CHECK_STYLE_LINE);
        check_figure_add_series(panel, "scalar", CHECK_STYLE_LINE);
        check_figure_add_series(panel, "condition number", CHECK_STYLE_ENVELOPE);
        for (int bin = 0; bin < BINS; bin++) {
            add_bin(figure, panel, functions[i].evaluate, bin, &random);
        }
    }
    snprintf(figure->title, sizeof figure->title,
             "The error stays flat where the problem itself grows sensitive");
    snprintf(figure->note, sizeof figure->note,
             "Worst of %d random floats in each bin; opacity for the laws, and optical depth for "
             "the layers. Grey is the error of a perfect function whose argument was rounded once.",
             SAMPLES);
    figure->x_name = "argument";
    figure->result_name = "result";
    return true;
}
