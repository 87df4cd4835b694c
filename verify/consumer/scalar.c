#include "consumer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int32_t failures;

void expect_close(const double value, const double expected, const double relative_tolerance,
                  const char *what) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const volatile uint64_t exponent = (bits >> 52) & 0x7ffU;
    if (exponent == 0x7ffU || fabs(value - expected) > relative_tolerance * fabs(expected)) {
        printf("\n%s is %.17g, not %.17g\n", what, value, expected);
        failures++;
    }
}

double textbook_optical_depth(const fog_layer layer, const double height, const double slope,
                              const double ray_length) {
    const double falloff = (double)layer.falloff;
    return (double)layer.density * exp(falloff * ((double)layer.base - height)) *
           (1.0 - exp(-falloff * slope * ray_length)) / (falloff * slope);
}

/* The compiler must not know the answers. */
static float unknown(const float value) {
    const volatile float stored = value;
    return stored;
}

static void check_layers(void) {
    const fog_layer haze = {0.03125f, 0.125f, 0.0f, FOG_PROFILE_EXPONENTIAL};
    const fog_layer capped = {0.5f, 1.0f, 0.0f, FOG_PROFILE_CAPPED};
    const fog_layer ramp = {0.5f, 0.25f, 0.0f, FOG_PROFILE_RAMP};
    const double rising = textbook_optical_depth(haze, 2.0, 0.25, 100.0);
    EXPECT_CLOSE(fog_optical_depth(haze, unknown(2.0f), 0.25f, 100.0f), rising);
    EXPECT_CLOSE(fog_ray_transmittance(haze, unknown(2.0f), 0.25f, 100.0f), exp(-rising));
    EXPECT_CLOSE(fog_optical_depth(haze, 0.0f, unknown(0.0f), 64.0f), 2.0);
    EXPECT_CLOSE(fog_optical_depth(haze, unknown(8000.0f), -1.0f, 8000.0f), 0.25);
    EXPECT_CLOSE(fog_optical_depth(capped, unknown(-2.0f), 1.0f, 4.0f), 1.5 - 0.5 * exp(-2.0));
    EXPECT_CLOSE(fog_optical_depth(ramp, unknown(2.0f), -1.0f, 8.0f), 2.0);
    EXPECT_CLOSE(fog_distance_at_optical_depth(haze, unknown(2.0f), 0.25f, (float)rising), 100.0);
#ifndef __FAST_MATH__
    EXPECT_CLOSE(fog_optical_depth(haze, 0.0f, 0.5f, unknown(INFINITY)), 0.5);
    EXPECT_CLOSE(fog_ray_transmittance(haze, 0.0f, 0.0f, unknown(INFINITY)), 0.0);
#endif
}

static void check_doubles(void) {
    const fog_layer_d haze = {0.03125, 0.125, 0.0, FOG_PROFILE_EXPONENTIAL};
    const double one = (double)unknown(1.0f);
    expect_close(fog_transmittance_d(one), 0.36787944117144233, 1e-14, "transmittance_d");
    expect_close(fog_optical_depth_d(haze, 8.0, one * 1e-18, 32.0), 0.36787944117144233, 1e-14,
                 "optical_depth_d");
    expect_close(fog_srgb_decode_d(one * 0.5), 0.21404114048223244, 1e-14, "srgb_decode_d");
}

static void check_laws_depth_and_color(void) {
    const fog_depth_range reversed = {1.0f, 101.0f, FOG_DEPTH_ENCODING_REVERSED};
    const fog_rgb red = {1.0f, 0.0f, 0.0f};
    const fog_rgb grey = {0.5f, 0.5f, 0.5f};
    const fog_segment segment = fog_segment_from_color(unknown(0.25f), grey);
    EXPECT_CLOSE(fog_opacity(unknown(1e-10f)), 1e-10);
    EXPECT_CLOSE(fog_fade_transmittance(fog_fade_exp2(0.5f), unknown(3.0f)), exp(-2.25));
    EXPECT_CLOSE(fog_fade_opacity(fog_fade_smoothstep(2.0f, 6.0f), unknown(3.0f)), 0.15625);
    EXPECT_CLOSE(fog_view_depth(reversed, unknown(0.5f)), 101.0 / 51.0);
    EXPECT_CLOSE(fog_blend(FOG_SURFACE_OPAQUE, red, 1.0f, segment).r, 0.625);
    EXPECT(fog_srgb8_encode(unknown(0.5f)) == 188);
    EXPECT(fog_depth_range_validate(reversed) == NULL);
}

/* A ray through the middle of a ball, first with a hard edge, and then with a soft one that takes
 * quadrature. A smoothstep averages one half, so each end loses half of the edge's width. */
static void check_volumes(void) {
    const fog_ray ray = {{0.0f, 0.0f, 5.0f}, {0.0f, 0.0f, -1.0f}, unknown(10.0f), 10.0f};
    fog_volume ball;
    fog_volume_defaults(&ball);
    ball.shape = FOG_SHAPE_ELLIPSOID;
    fog_scene scene;
    fog_scene_defaults(&scene);
    scene.volumes = &ball;
    scene.volume_count = 1;
    scene.tolerance = 1e-6f;
    EXPECT(fog_scene_validate(&scene) == NULL);
    EXPECT_CLOSE(fog_volume_chord(&ball, ray).enter, 4.0);
    EXPECT_CLOSE(fog_scene_segment(&scene, ray).transmittance.g, exp(-2.0));
    ball.soft_edge = 0.5f;
    EXPECT_CLOSE(fog_scene_segment(&scene, ray).in_scatter.g, 1.0 - exp(-1.5));
    EXPECT_CLOSE(fog_henyey_greenstein(unknown(0.5f), 1.0f), 1.5 / 3.14159265358979324);
}

int main(void) {
    const float optical_depth[] = {unknown(0.0f), 1.0f};
    float transmittance[2];
    fog_batch_transmittance(transmittance, optical_depth, 2);
    EXPECT_CLOSE(transmittance[1], exp(-1.0));
    check_layers();
    check_doubles();
    check_laws_depth_and_color();
    check_volumes();
    check_backends();
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
