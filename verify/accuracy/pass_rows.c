/* Rows for the post pass, from the camera's settings to the stored pixel. */
#include "accuracy/domains.h"
#include "exact/fog_exact.h"

#include <fogmath/pass.h>
#include <fogmath/srgb.h>

/* Fog far below the eye, or near the horizon, changes faster with a ray's slope and length than a
 * float resolves them. The pass is compared with the exact results for all rays this near to the
 * pixel's. The group's note states the figures. */
static const double SLOPE_SLACK = 4e-7, LENGTH_SLACK = 1e-6, OFFSET_SLACK = 2e-7;

/* The options that a row's variant fixes. The others are drawn. */
enum { ROW_OPTIONS = FRAME_SRGB8_OUT | FRAME_DITHER | FRAME_SRGB_BLEND };

static bool has_option(const double *in, int32_t option) {
    return ((int32_t)in[FRAME_OPTIONS] & option) != 0;
}

static bool is_sky(const double *in) {
    const fog_depth_range_d range = input_range_d(in);
    if (in[DEPTH_VALUE] >= 1e10) {
        return true;
    }
    if (range.encoding <= FOG_DEPTH_ENCODING_RADIAL) {
        return in[DEPTH_VALUE] == 0 || in[DEPTH_VALUE] == range.far_plane;
    }
    return in[DEPTH_VALUE] == fog_exact_stored_depth(range, range.far_plane);
}

/* A perspective camera unprojects standard and reversed depth, even before the near plane. */
static long double exact_surface_depth(const double *in) {
    const long double stored = in[DEPTH_VALUE];
    const bool is_reversed = in[DEPTH_ENCODING] == FOG_DEPTH_ENCODING_REVERSED;
    const long double farness = is_reversed ? 1 - stored : stored;
    return farness < 0 && in[FRAME_LENS] != FRAME_ORTHOGRAPHIC &&
                   (is_reversed || in[DEPTH_ENCODING] == FOG_DEPTH_ENCODING_STANDARD)
               ? 1 / ((1 - farness) / in[DEPTH_NEAR] + farness / in[DEPTH_FAR])
               : fog_exact_view_depth(input_range_d(in), in[DEPTH_VALUE]);
}

/* An orthographic ray starts `offset` above the middle of its row. */
typedef struct {
    pixel_aim aim;
    long double height, offset;
} pixel_ray;

static pixel_ray exact_ray(const double *in) {
    const long double u = (in[VIEW_U] + 0.5L) / FRAME_COLUMNS, v = (in[VIEW_V] + 0.5L) / FRAME_ROWS;
    if (in[FRAME_LENS] == FRAME_LOOK_AT) {
        return (pixel_ray){exact_pixel_aim(in, u, v), in[VIEW_HEIGHT], 0};
    }
    const long double x = (2 * u - 1) / in[FRAME_SCALE],
                      slant = -in[FRAME_SHEAR] * x / in[FRAME_SCALE];
    const long double y =
        (in[VIEW_ORIGIN] == FOG_ORIGIN_TOP_LEFT ? 1 - 2 * v : 2 * v - 1) / in[FRAME_SCALE] + slant;
    const long double square = powl(in[FRAME_COSINE], 2) + powl(in[FRAME_SINE], 2);
    const long double cosine = in[FRAME_COSINE] / square, sine = in[FRAME_SINE] / square;
    const long double eye = sine * in[FRAME_SHIFT_Z] - cosine * in[FRAME_SHIFT_Y];
    const bool spreads = in[FRAME_LENS] == FRAME_PERSPECTIVE;
    const long double rise = sine + (spreads ? cosine * y : 0);
    const long double level = spreads ? hypotl(x, sine * y - cosine) : fabsl(cosine);
    const long double stretch = hypotl(rise, level);
    return (pixel_ray){{rise / stretch, level / stretch, stretch},
                       spreads ? eye : eye + cosine * y,
                       spreads ? 0 : cosine * slant};
}

static bool contains_matrices(const double *in) {
    return fabs(hypot(in[FRAME_COSINE], in[FRAME_SINE]) - 1) < 0.01 &&
           hypot(in[FRAME_SHIFT_Y], in[FRAME_SHIFT_Z]) <= 1e4 &&
           domain_within(in[FRAME_SCALE], in[FRAME_LENS] == FRAME_PERSPECTIVE ? 0.5 : 1e-3, 20) &&
           fabs(in[FRAME_SHEAR]) <= in[FRAME_SCALE];
}

static void draw_matrices(accuracy_draw *d, double *in) {
    const double pitch = draw_chance(d, 0.2) ? 0 : draw_signed(d, 1e-3, 1.5);
    in[FRAME_LENS] = draw_choice(d, 3);
    in[FRAME_SCALE] = draw_bits(d, in[FRAME_LENS] == FRAME_PERSPECTIVE ? 0.5 : 1e-3, 20);
    in[FRAME_SHEAR] = draw_chance(d, 0.5) ? 0 : in[FRAME_SCALE] * draw_uniform(d, -1, 1);
    in[FRAME_COSINE] = cos(pitch);
    in[FRAME_SINE] = sin(pitch);
    in[FRAME_SHIFT_Y] = -cos(pitch) * in[VIEW_HEIGHT];
    in[FRAME_SHIFT_Z] = sin(pitch) * in[VIEW_HEIGHT];
}

static bool contains_frame(const double *in) {
    const double *const layer = in + FRAME_LAYER, *const fade = in + FRAME_FADE;
    const double view_depth = fog_exact_view_depth(input_range_d(in), in[DEPTH_VALUE]);
    const bool is_code = has_option(in, FRAME_SRGB8_IN);
    return contains_matrices(in) && stored_domain.contains(in) && in[DEPTH_NEAR] >= 0.01 &&
           (is_sky(in) ||
            domain_within(view_depth, in[DEPTH_NEAR], 0.999 * fmin(in[DEPTH_FAR], 1e5))) &&
           fabs(in[VIEW_HEIGHT]) <= 1e4 &&
           domain_within(hypot(in[VIEW_TARGET], in[VIEW_TARGET + 2]), 0.01, 1e4) &&
           domain_within(in[VIEW_FOVY], 0.1, 2.5) &&
           domain_zero_or_within(layer[RAY_DENSITY], 1e-6, 10) &&
           domain_zero_or_within(fabs(layer[RAY_FALLOFF]), 1e-4, 2) &&
           fabs(layer[RAY_BASE]) <= 1e4 && domain_zero_or_within(fade[FADE_DENSITY], 1e-6, 10) &&
           domain_zero_or_within(fade[FADE_START], 1e-3, 1e5) &&
           domain_within(fade[FADE_END], fade[FADE_START] + 0.01, 1e6) &&
           domain_within(fade[FADE_MAX_OPACITY], 0, 1) &&
           domain_within(in[FRAME_SURFACE_COLOR], 0, is_code ? 255 : 1) &&
           domain_within(in[FRAME_FOG_COLOR], 0, 1);
}

static void draw_camera(accuracy_draw *d, double *in, double reach) {
    in[DEPTH_ENCODING] = draw_choice(d, FOG_DEPTH_ENCODING_LOG_OFFSET + 1);
    in[DEPTH_NEAR] = draw_bits(d, 0.01, 1);
    in[DEPTH_FAR] = draw_chance(d, 0.2) ? INFINITY : draw_round(d, reach * draw_bits(d, 1.1, 10));
    in[DEPTH_VALUE] =
        fog_exact_stored_depth(input_range_d(in), draw_chance(d, 0.25) ? in[DEPTH_FAR] : reach);
    if (in[DEPTH_ENCODING] <= FOG_DEPTH_ENCODING_RADIAL && draw_chance(d, 0.1)) {
        in[DEPTH_VALUE] = 0;
    }
    in[VIEW_HEIGHT] = draw_signed(d, 0.1, 1e4);
    in[VIEW_TARGET] = draw_uniform(d, -10, 10);
    in[VIEW_TARGET + 1] = in[VIEW_HEIGHT] + (draw_chance(d, 0.2) ? 0 : draw_signed(d, 0.01, 100));
    in[VIEW_TARGET + 2] = draw_uniform(d, -10, 10);
    in[VIEW_FOVY] = draw_uniform(d, 0.1, 2.5);
    in[VIEW_ORIGIN] = draw_choice(d, 2);
    in[VIEW_U] = draw_choice(d, FRAME_COLUMNS);
    in[VIEW_V] = draw_choice(d, FRAME_ROWS);
}

/* The fog is scaled to the pixel's distance, so that most pixels are partly fogged. */
static void draw_frame(accuracy_draw *d, double *in) {
    const double reach = draw_bits(d, 2, 1e5);
    draw_camera(d, in, reach);
    draw_matrices(d, in);
    double *const layer = in + FRAME_LAYER, *const fade = in + FRAME_FADE;
    layer[RAY_DENSITY] = draw_chance(d, 0.15) ? 0 : draw_bits(d, 0.1, 30) / reach;
    layer[RAY_FALLOFF] =
        draw_chance(d, 0.05) ? 0 : draw_bits(d, 0.1, 300) / reach * (draw_chance(d, 0.1) ? -1 : 1);
    layer[RAY_BASE] = (double)exact_ray(in).height + reach * draw_signed(d, 1e-3, 1);
    layer[RAY_PROFILE] = draw_choice(d, 3);
    fade[FADE_DENSITY] = draw_chance(d, 0.6) ? 0 : draw_bits(d, 0.05, 2) / reach;
    fade[FADE_START] = draw_chance(d, 0.6) ? 0 : draw_uniform(d, 0, reach);
    fade[FADE_END] = fade[FADE_START] + reach * draw_bits(d, 0.5, 8);
    fade[FADE_MAX_OPACITY] = draw_chance(d, 0.8) ? 1 : draw_uniform(d, 0, 1);
    fade[FADE_LAW] = draw_chance(d, 0.4) ? FOG_LAW_EXP : draw_choice(d, 4);
    in[FRAME_DISTANCE] = draw_choice(d, 3);
    in[FRAME_SKY] = draw_choice(d, 3);
    /* Each option is off more often than on, so that the usual layouts, which have their own code,
     * come up. */
    const int32_t some = draw_choice(d, FRAME_OPTION_COUNT);
    const int32_t options =
        some & (draw_chance(d, 0.5) ? some : draw_choice(d, FRAME_OPTION_COUNT));
    in[FRAME_OPTIONS] =
        (options & ~(ROW_OPTIONS | FRAME_CHANNEL_BITS)) | d->variant | draw_choice(d, 3);
    in[FRAME_SURFACE_COLOR] =
        has_option(in, FRAME_SRGB8_IN) ? draw_choice(d, 256) : draw_uniform(d, 0, 1);
    in[FRAME_FOG_COLOR] = draw_uniform(d, 0, 1);
}

static const accuracy_domain frames = {
    "cameras from a target, and from perspective and orthographic matrices; every depth encoding, "
    "law, profile, measure of distance, sky, layout and input format; "
    "heights to 1e4, surfaces to 1e5, falloff to 2 and colours to 1",
    VIEW_INPUTS " #column #row density falloff base #profile " FADE_INPUTS
                " #distance #sky surface_color fog_color #options #lens scale shear cosine sine "
                "shift_y shift_z",
    draw_frame, contains_frame};

/* `clearer` is 1 for the clearest ray within the slack, and -1 for the thickest. Transmittance
 * falls with length, and with slope and height in the direction in which the fog thickens. */
static double transmittance_nearby(const double *in, pixel_ray ray, double clearer) {
    const pixel_aim aim = ray.aim;
    const double upward = clearer * copysign(1, in[FRAME_LAYER + RAY_FALLOFF]);
    const bool shows_sky = is_sky(in);
    if (shows_sky && in[FRAME_SKY] == FOG_SKY_CLEAR) {
        return 1;
    }
    const bool is_radial = !shows_sky && in[DEPTH_ENCODING] == FOG_DEPTH_ENCODING_RADIAL;
    const long double depth = shows_sky ? (in[FRAME_SKY] == FOG_SKY_FOG ? INFINITY : in[DEPTH_FAR])
                                        : exact_surface_depth(in);
    const long double radial = is_radial ? depth : depth * aim.stretch;
    const long double shares[] = {[FOG_DISTANCE_RADIAL] = 1,
                                  [FOG_DISTANCE_PLANAR] = 1 / aim.stretch,
                                  [FOG_DISTANCE_HORIZONTAL] = aim.level_share};
    const long double length =
        isinf(radial) ? radial
                      : radial * (shares[(size_t)in[FRAME_DISTANCE]] - clearer * LENGTH_SLACK);
    fog_layer_d layer = input_layer_d(in + FRAME_LAYER);
    layer.base = (double)(layer.base - ray.height - upward * OFFSET_SLACK * fabsl(ray.offset));
    return fog_exact_combined_transmittance(input_fade_d(in + FRAME_FADE), &layer, 1, 0,
                                            (double)aim.slope + upward * SLOPE_SLACK,
                                            (double)length);
}

/* The stored value, as a real number: a dithered code is centred on where it was rounded from. */
static double pixel_for(const double *in, double transmittance) {
    const double given = in[FRAME_SURFACE_COLOR], fog = in[FRAME_FOG_COLOR];
    const double surface =
        has_option(in, FRAME_SRGB8_IN) ? fog_exact_srgb_decode(floor(given) / 255) : given;
    const double value =
        has_option(in, FRAME_SRGB_BLEND)
            ? fog_exact_srgb_decode(transmittance * fog_exact_srgb_encode(surface) +
                                    (1 - transmittance) * fog_exact_srgb_encode(fog))
            : transmittance * surface + (1 - transmittance) * fog;
    const double shift = has_option(in, FRAME_DITHER)
                             ? fog_dither_noise((uint32_t)in[VIEW_U], (uint32_t)in[VIEW_V]) - 0.5
                             : 0;
    return has_option(in, FRAME_SRGB8_OUT) ? 255 * fog_exact_srgb_encode(value) + shift : value;
}

static double transmittance_itself(const double *in, double transmittance) {
    (void)in;
    return transmittance;
}

static double error_of(const double *in, double result, double (*outcome)(const double *, double)) {
    const pixel_ray ray = exact_ray(in);
    const double clearest = outcome(in, transmittance_nearby(in, ray, 1));
    const double thickest = outcome(in, transmittance_nearby(in, ray, -1));
    return fmax(0, fmax(result - fmax(clearest, thickest), fmin(clearest, thickest) - result));
}

static double transmittance_error(const double *in, double result, bool is_double) {
    (void)is_double;
    return error_of(in, result, transmittance_itself);
}

static double pixel_error(const double *in, double result, bool is_double) {
    (void)is_double;
    return error_of(in, result, pixel_for);
}

#define PASS(word, text, options, bound)                                                           \
    {                                                                                              \
        .name = "pass-" word, .quantity = "`fog_batch_pass`, " text, .domain = &frames,            \
        .variant = (options), .unit = ACCURACY_ABSOLUTE, .bounds = {0, bound},                     \
        .error = pixel_error, .call = "pass_pixel", .slowness = 5                                  \
    }

static const accuracy_row rows[] = {
    {.name = "pass-transmittance",
     .quantity = "`fog_pass_transmittance`",
     .domain = &frames,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {1e-7},
     .error = transmittance_error,
     .call = "pass_transmittance",
     .slowness = 5},
    PASS("float", "to float", 0, 3e-7),
    PASS("float-srgb-blend", "to float, blended in sRGB", FRAME_SRGB_BLEND, 6e-7),
    PASS("srgb8", "to 8 bits, in codes", FRAME_SRGB8_OUT, 0.501),
    PASS("srgb8-dither", "to 8 bits, dithered and blended in sRGB, in codes",
         FRAME_SRGB8_OUT | FRAME_DITHER | FRAME_SRGB_BLEND, 0.501),
};

const accuracy_group pass_rows = {
    .title = "The post pass",
    .note = "A pixel's ray is itself a rounded result. Error is therefore the distance to the "
            "nearest exact result among the rays whose slope is within 4e-7 of the pixel's, and "
            "whose length differs by at most 1e-6 of the distance to the surface. An orthographic "
            "ray's height may also differ by 2e-7 of its offset from the middle of its row.",
    ACCURACY_ROWS(rows)};
