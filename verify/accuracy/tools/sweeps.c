#include "accuracy/tools/sweeps.h"

#define DEFINE_RUN(name)                                                                           \
    static void run_##name(float *out, const fog_backend *backend, fog_depth_range range,          \
                           const float *in) {                                                      \
        (void)range;                                                                               \
        if (backend != NULL) {                                                                     \
            backend->name(out, in, SWEEP_BLOCK);                                                   \
            return;                                                                                \
        }                                                                                          \
        for (size_t i = 0; i < SWEEP_BLOCK; i++) {                                                 \
            out[i] = fog_##name(in[i]);                                                            \
        }                                                                                          \
    }

DEFINE_RUN(transmittance)
DEFINE_RUN(opacity)
DEFINE_RUN(srgb_encode)
DEFINE_RUN(srgb_decode)

static void run_srgb8_encode(float *out, const fog_backend *backend, fog_depth_range range,
                             const float *in) {
    (void)range;
    uint8_t codes[SWEEP_BLOCK];
    if (backend != NULL) {
        backend->srgb8_encode(codes, in, SWEEP_BLOCK);
    }
    for (size_t i = 0; i < SWEEP_BLOCK; i++) {
        out[i] = (float)(backend != NULL ? codes[i] : fog_srgb8_encode(in[i]));
    }
}

static void run_view_depth(float *out, const fog_backend *backend, fog_depth_range range,
                           const float *in) {
    if (backend != NULL) {
        backend->view_depth(out, range, in, SWEEP_BLOCK);
        return;
    }
    for (size_t i = 0; i < SWEEP_BLOCK; i++) {
        out[i] = fog_view_depth(range, in[i]);
    }
}

/* Most bit patterns are tiny, huge or negative, and need no call to libm. */
static double grown(double x) {
    return fabs(x) < 1e-8 ? x + x * x / 2 : x < -200 ? -1 : expm1(x);
}

static double screen_transmittance(fog_depth_range range, double in) {
    (void)range;
    return in <= 0 ? 1 : in > 200 ? 0 : in < 1e-7 ? 1 - in : exp(-in);
}

static double screen_opacity(fog_depth_range range, double in) {
    (void)range;
    return in <= 0 ? 0 : -grown(-in);
}

static double screen_srgb_encode(fog_depth_range range, double in) {
    (void)range;
    return in <= 0           ? 0
           : in >= 1         ? 1
           : in <= 0.0031308 ? 12.92 * in
                             : 1.055 * pow(in, 1 / 2.4) - 0.055;
}

static double screen_srgb_decode(fog_depth_range range, double in) {
    (void)range;
    return in <= 0 ? 0 : in >= 1 ? 1 : in <= 0.04045 ? in / 12.92 : pow((in + 0.055) / 1.055, 2.4);
}

static double screen_srgb8_encode(fog_depth_range range, double in) {
    return 255 * screen_srgb_encode(range, in);
}

static double screen_view_depth(fog_depth_range range, double in) {
    const double n = range.near_plane, f = range.far_plane;
    switch (range.encoding) {
    case FOG_DEPTH_ENCODING_STANDARD:
        return 1 / ((1 - in) / n + in / f);
    case FOG_DEPTH_ENCODING_REVERSED:
        return 1 / (in / n + (1 - in) / f);
    case FOG_DEPTH_ENCODING_NDC:
        return 2 / ((1 - in) / n + (1 + in) / f);
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC:
        return n + in * (f - n);
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED:
        return f * (1 - in) + n * in;
    case FOG_DEPTH_ENCODING_LOG:
        return grown(in * log(1 + f));
    case FOG_DEPTH_ENCODING_LOG_RATIO:
        return n + n * grown(in * log(f / n));
    default:
        return n + grown(in * log(1 + f - n));
    }
}

#define EVERY_FLOAT(word, name)                                                                    \
    {                                                                                              \
        .row = (word), .run = run_##name, .screen = screen_##name, .most = INFINITY,               \
        .is_signed = true                                                                          \
    }
#define STORED(word, encoding, near, far)                                                          \
    {                                                                                              \
        "view-depth-" word, {near, far, FOG_DEPTH_ENCODING_##encoding}, run_view_depth,            \
            screen_view_depth, 1, FOG_DEPTH_ENCODING_##encoding == FOG_DEPTH_ENCODING_NDC          \
    }

const sweep sweeps[] = {
    EVERY_FLOAT("transmittance", transmittance),
    EVERY_FLOAT("opacity", opacity),
    EVERY_FLOAT("srgb-encode", srgb_encode),
    EVERY_FLOAT("srgb-decode", srgb_decode),
    EVERY_FLOAT("srgb8-encode", srgb8_encode),
    STORED("standard", STANDARD, 0.1F, 1000),
    STORED("standard", STANDARD, 0.3F, INFINITY),
    STORED("reversed", REVERSED, 0.1F, 1000),
    STORED("reversed", REVERSED, 0.01F, 1e7F),
    STORED("reversed", REVERSED, 0.1F, INFINITY),
    STORED("ndc", NDC, 0.1F, 1000),
    STORED("orthographic", ORTHOGRAPHIC, -100, 700),
    STORED("orthographic-reversed", ORTHOGRAPHIC_REVERSED, 0.1F, 1000),
    STORED("log", LOG, 0.1F, 1e7F),
    STORED("log-ratio", LOG_RATIO, 0.1F, 1e7F),
    STORED("log-offset", LOG_OFFSET, 0.1F, 1e7F),
};

const size_t sweep_count = sizeof sweeps / sizeof sweeps[0];
