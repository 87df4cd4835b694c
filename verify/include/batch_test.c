/* The public array functions, which choose their own back end. */
#include "support/near.h"

#include <fogmath/batch.h>

enum { COUNT = 37 };

Test(batch, best_backend_is_the_first_that_is_supported) {
    const fog_backend *first = NULL;
    for (size_t i = fog_backend_count(); i-- > 0;) {
        cr_assert_eq(fog_backend_named(fog_backend_at(i)->name), fog_backend_at(i));
        first = fog_backend_at(i)->is_supported() ? fog_backend_at(i) : first;
    }
    cr_assert_eq(fog_backend_best(), first);
    cr_assert_str_eq(fog_backend_at(fog_backend_count() - 1)->name, "portable");
    cr_assert_null(fog_backend_at(fog_backend_count()));
    cr_assert_null(fog_backend_named("mmx"));
}

#define ASSERT_RUNS_BEST(type, name, ...)                                                          \
    do {                                                                                           \
        type chosen[COUNT], best[COUNT];                                                           \
        fog_batch_##name(chosen, __VA_ARGS__, COUNT);                                              \
        fog_backend_best()->name(best, __VA_ARGS__, COUNT);                                        \
        cr_assert_arr_eq((void *)chosen, (void *)best, sizeof best, #name);                        \
    } while (0)

Test(batch, each_function_runs_the_best_backend) {
    float a[COUNT], b[COUNT], c[COUNT];
    uint8_t codes[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        a[i] = (float)i / COUNT;
        b[i] = 0.5F - a[i];
        c[i] = 1 + 3 * (float)i;
        codes[i] = (uint8_t)(7 * i);
    }
    const fog_layer layer = {0.02F, 0.1F, 0, FOG_PROFILE_EXPONENTIAL};
    const fog_depth_range range = {0.1F, 1000, FOG_DEPTH_ENCODING_STANDARD};
    ASSERT_RUNS_BEST(float, transmittance, a);
    ASSERT_RUNS_BEST(float, opacity, a);
    ASSERT_RUNS_BEST(float, optical_depth, layer, a, b, c);
    ASSERT_RUNS_BEST(float, ray_transmittance, layer, a, b, c);
    ASSERT_RUNS_BEST(float, fade_transmittance, fog_fade_exp2(0.02F), c);
    ASSERT_RUNS_BEST(float, fade_opacity, fog_fade_exp2(0.02F), c);
    ASSERT_RUNS_BEST(float, view_depth, range, a);
    ASSERT_RUNS_BEST(float, stored_depth, range, c);
    ASSERT_RUNS_BEST(float, radial_distance, c, a, b);
    ASSERT_RUNS_BEST(float, srgb_encode, a);
    ASSERT_RUNS_BEST(float, srgb_decode, a);
    ASSERT_RUNS_BEST(float, srgb8_decode, codes);
    ASSERT_RUNS_BEST(uint8_t, srgb8_encode, a);
    ASSERT_RUNS_BEST(uint8_t, srgb8_encode_dithered, a, a);
}

Test(batch, codes_convert_in_place) {
    float buffer[256];
    uint8_t *const codes = (uint8_t *)buffer;
    for (size_t i = 0; i < 256; i++) {
        codes[i] = (uint8_t)i;
    }
    fog_batch_srgb8_decode(buffer, codes, 256);
    fog_batch_srgb8_encode(codes, buffer, 256);
    for (size_t i = 0; i < 256; i++) {
        cr_assert_eq(codes[i], i);
    }
}

/* Wide enough for several of the pass's blocks and a tail. */
enum { WIDTH = 1037, HEIGHT = 5, PIXELS = WIDTH * HEIGHT };
static float color[PIXELS][3], depth[PIXELS], fogged[PIXELS + WIDTH][3];

static fog_pass wide_pass(void) {
    static const fog_layer layers[] = {{0.02F, 0.1F, 0, FOG_PROFILE_EXPONENTIAL},
                                       {0.05F, 0.2F, 3, FOG_PROFILE_RAMP},
                                       {0.01F, 0.3F, -2, FOG_PROFILE_CAPPED}};
    for (size_t i = 0; i < PIXELS; i++) {
        color[i][i % 3] = 1 + (float)(i % 7);
        depth[i] = i % 11 == 0 ? NAN : 1 + (float)(i % 53);
    }
    memset(fogged, 0, sizeof fogged);
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = WIDTH;
    pass.height = HEIGHT;
    pass.input = fog_image_interleaved(color, FOG_FORMAT_FLOAT, 3, WIDTH);
    pass.depth = fog_image_interleaved(depth, FOG_FORMAT_FLOAT, 1, WIDTH);
    pass.output = fog_image_interleaved(fogged, FOG_FORMAT_FLOAT, 3, WIDTH);
    pass.layers = layers;
    pass.layer_count = 3;
    pass.color = (fog_rgb){0.5F, 0.5F, 0.5F};
    return pass;
}

static void assert_fogged_as_scalar(const fog_pass *pass) {
    for (size_t i = 0; i < PIXELS; i++) {
        const float t = fog_pass_transmittance(pass, i % WIDTH, i / WIDTH, depth[i]);
        for (size_t c = 0; c < 3; c++) {
            ASSERT_ABSOLUTE(fogged[i][c], t * color[i][c] + (1 - t) * 0.5, 2e-5);
        }
    }
}

Test(batch, row_ranges_add_up_to_the_frame_and_stop_at_its_end) {
    const fog_pass pass = wide_pass();
    cr_assert_null(fog_pass_validate(&pass));
    fog_batch_pass(&pass, 2, SIZE_MAX);
    fog_batch_pass(&pass, HEIGHT, 1);
    fog_batch_pass(&pass, 0, 0);
    cr_assert(fogged[2 * WIDTH - 1][0] == 0 && fogged[0][0] == 0 && fogged[PIXELS][0] == 0);
    fog_batch_pass(&pass, 0, 2);
    assert_fogged_as_scalar(&pass);
}

/* The accuracy table has look-at cameras with Y up. These have matrices, and a tilted up axis. */
Test(batch, pass_follows_oblique_and_orthographic_matrices_on_every_backend) {
    const float view[16] = {0.8F,   0,    0.6F,  0, 0.36F, 0.8F, -0.48F, 0,
                            -0.48F, 0.6F, 0.64F, 0, 1,     -4,   2,      1};
    const float oblique[16] = {1.2F, 0,     0.01F,  0,  0, 2, -0.02F, 0,
                               0.1F, -0.2F, -1.05F, -1, 0, 0, -2,     0};
    const float orthographic[16] = {0.05F, 0, 0,      0, 0,    0.1F, 0,      0,
                                    0,     0, -0.01F, 0, 0.2F, 0,    -0.01F, 1};
    for (size_t i = 0; i < fog_backend_count() * 18; i++) {
        fog_pass pass = wide_pass();
        cr_assert_null(fog_camera_from_matrices(&pass.camera, view, i % 2 ? oblique : orthographic,
                                                FOG_CLIP_DIRECT3D, FOG_ORIGIN_TOP_LEFT));
        for (size_t p = 0; p < PIXELS; p++) {
            depth[p] = isnan(depth[p]) ? 1 : depth[p] / 56;
        }
        pass.up = (fog_vec3){1, 2, -2};
        pass.distance = (fog_distance)(i / 2 % 3);
        pass.sky = (fog_sky)(i / 6 % 3);
        if (fog_backend_at(i / 18)->is_supported()) {
            fog_backend_at(i / 18)->pass(&pass, 0, HEIGHT);
            assert_fogged_as_scalar(&pass);
        }
    }
}

/* One interleaved value: a float in linear light, or a code. */
static double value_at(const void *pixels, fog_format format, size_t index) {
    return format == FOG_FORMAT_FLOAT ? (double)((const float *)pixels)[index]
                                      : (double)((const uint8_t *)pixels)[index];
}

static void assert_converted_as_scalar(const fog_pass *pass, size_t channels) {
    const bool reads_codes = pass->input.format == FOG_FORMAT_SRGB8,
               writes_codes = pass->output.format == FOG_FORMAT_SRGB8;
    for (size_t i = 0; i < PIXELS * channels; i++) {
        const size_t x = i / channels % WIDTH, y = i / channels / WIDTH;
        const double given =
            value_at(pass->input.channels[0], pass->input.format, i) / (reads_codes ? 255 : 1);
        const double t = fog_pass_transmittance(pass, x, y, depth[i / channels]);
        const double mixed = t * (reads_codes ? fog_srgb_decode_d(given) : given) + (1 - t) * 0.5;
        const bool is_alpha = i % channels == 3;
        const double noise =
            pass->dither && !is_alpha ? fog_dither_noise((uint32_t)x, (uint32_t)y) - 0.5 : 0;
        const double code = 255 * (is_alpha ? given : fog_srgb_encode_d(mixed)) + noise;
        ASSERT_ABSOLUTE(value_at(pass->output.channels[0], pass->output.format, i),
                        writes_codes ? code
                        : is_alpha   ? given
                                     : mixed,
                        writes_codes ? 0.51 : 2e-5);
    }
}

Test(batch, wide_frames_keep_colour_alpha_and_dither_in_step_in_every_format) {
    static float floats[4 * PIXELS], written[4 * PIXELS];
    static uint8_t codes[4 * PIXELS];
    for (size_t i = 0; i < sizeof codes; i++) {
        codes[i] = (uint8_t)(i * 37 % 251);
        floats[i] = (float)codes[i] / 250;
    }
    for (size_t i = 0; i < fog_backend_count() * 16; i++) {
        const size_t channels = 3 + i % 2;
        fog_pass pass = wide_pass();
        pass.input = i & 2 ? fog_image_interleaved(codes, FOG_FORMAT_SRGB8, channels, WIDTH)
                           : fog_image_interleaved(floats, FOG_FORMAT_FLOAT, channels, WIDTH);
        pass.output = fog_image_interleaved(written, i & 4 ? FOG_FORMAT_SRGB8 : FOG_FORMAT_FLOAT,
                                            channels, WIDTH);
        pass.dither = i & 8;
        if (fog_backend_at(i / 16)->is_supported()) {
            fog_backend_at(i / 16)->pass(&pass, 0, HEIGHT);
            assert_converted_as_scalar(&pass, channels);
        }
    }
}
