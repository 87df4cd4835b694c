#include "exact/fog_exact.h"
#include "image/image.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <png.h>
#include <string.h>

enum { SIDE = 9 };

typedef struct {
    int type, bits;
    bool interlaced, linear;
} png_form;

static uint32_t code_at(png_form form, int32_t x, int32_t row, int32_t channel) {
    return (uint32_t)(2749 * x + 7013 * row + 331 * channel) % (1u << form.bits);
}

/* Palette entry i is the colour (i, i + 1, i + 2), with the alpha i + 3. */
static void add_palette(png_structp png, png_infop info) {
    png_color colors[16];
    png_byte alphas[16];
    for (int i = 0; i < 16; i++) {
        colors[i] = (png_color){(png_byte)i, (png_byte)(i + 1), (png_byte)(i + 2)};
        alphas[i] = (png_byte)(i + 3);
    }
    png_set_PLTE(png, info, colors, 16);
    png_set_tRNS(png, info, alphas, 16, NULL);
}

static const char *write_png(png_form form) {
    FILE *file = fopen(scratch_path("a.png"), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, form.bits, form.type, form.interlaced, 0, 0);
    if (form.type == PNG_COLOR_TYPE_PALETTE) {
        add_palette(png, info);
    }
    if (form.linear) {
        png_set_gAMA(png, info, 1.0);
    }
    png_byte bytes[SIDE][SIDE * 8];
    png_bytep rows[SIDE];
    const int32_t channels = png_get_channels(png, info);
    for (int32_t row = 0; row < SIDE; row++) {
        png_bytep next = rows[row] = bytes[row];
        for (int32_t i = 0; i < SIDE * channels; i++) {
            const uint32_t code = code_at(form, i / channels, row, i % channels);
            if (form.bits == 16) {
                *next++ = (png_byte)(code >> 8);
            }
            *next++ = (png_byte)code;
        }
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return scratch_path("a.png");
}

static double expected_sample(png_form form, int32_t x, int32_t row, int32_t channel) {
    const int32_t stored = form.type & PNG_COLOR_MASK_COLOR ? channel : channel / 3;
    const double value = form.type == PNG_COLOR_TYPE_PALETTE
                             ? (code_at(form, x, row, 0) + (double)channel) / 255.0
                             : code_at(form, x, row, stored) / (exp2(form.bits) - 1.0);
    return channel == 3 || form.linear ? value : fog_exact_srgb_decode(value);
}

static io_image color_of(const char *path) {
    io_image image;
    io_error error;
    cr_assert(image_read_color(path, NULL, &image, &error), "%s", error.text);
    return image;
}

static void expect_png(const char *path, png_form form) {
    io_image image = color_of(path);
    const bool alpha = form.type == PNG_COLOR_TYPE_PALETTE || (form.type & PNG_COLOR_MASK_ALPHA);
    cr_assert_eq(image.channels, 3 + alpha);
    double worst = 0.0;
    for (int32_t i = 0; i < SIDE * SIDE * image.channels; i++) {
        const int32_t pixel = i / image.channels;
        worst = fmax(worst, fabs(image.pixels[i] - expected_sample(form, pixel % SIDE, pixel / SIDE,
                                                                   i % image.channels)));
    }
    cr_assert_lt(worst, 1e-7, "type %d, %d bits", form.type, form.bits);
    image_free(&image);
}

static void expect_refusal(const char *path, const char *cause) {
    io_image image;
    io_error error;
    cr_assert_not(image_read_color(path, NULL, &image, &error));
    cr_assert_not_null(strstr(error.text, cause), "%s", error.text);
}

Test(png, every_form_loads_as_linear_light_and_survives_a_round_trip) {
    static const int forms[][2] = {{PNG_COLOR_TYPE_GRAY, 1},        {PNG_COLOR_TYPE_GRAY, 4},
                                   {PNG_COLOR_TYPE_GRAY, 16},       {PNG_COLOR_TYPE_GRAY_ALPHA, 8},
                                   {PNG_COLOR_TYPE_GRAY_ALPHA, 16}, {PNG_COLOR_TYPE_PALETTE, 4},
                                   {PNG_COLOR_TYPE_RGB, 8},         {PNG_COLOR_TYPE_RGB, 16},
                                   {PNG_COLOR_TYPE_RGBA, 8},        {PNG_COLOR_TYPE_RGBA, 16}};
    for (size_t i = 0; i < 2 * sizeof forms / sizeof forms[0]; i++) {
        const png_form form = {forms[i / 2][0], forms[i / 2][1], i % 2, false};
        const char *path = write_png(form);
        expect_png(path, form);
        io_image image = color_of(path);
        io_error error;
        cr_assert(image_write_as(
            path, &image, (image_encoding){.format = IMAGE_PNG, .storage = image.storage}, &error));
        expect_png(path, form);
        image_free(&image);
    }
}

Test(png, a_file_marked_as_linear_is_not_decoded) {
    const png_form form = {PNG_COLOR_TYPE_RGB, 16, .linear = true};
    expect_png(write_png(form), form);
}

Test(png, depth_is_not_decoded_as_srgb) {
    const png_form form = {.type = PNG_COLOR_TYPE_GRAY, .bits = 16};
    io_image image;
    io_error error;
    cr_assert(image_read_depth(write_png(form), (image_depth_choice){0}, &image, &error));
    cr_assert_eq(*image_pixel(&image, 2, 3), (float)(code_at(form, 2, 3, 0) / 65535.0));
    image_free(&image);
}

Test(png, a_file_cut_anywhere_is_refused) {
    write_png((png_form){.type = PNG_COLOR_TYPE_RGB, .bits = 16});
    for (size_t i = 0; i < 4; i++) {
        run_ok("head -c %d a.png > cut.png", (int[]){4, 20, 60, -4}[i]);
        expect_refusal(scratch_path("cut.png"), "truncated");
    }
}

Test(png, dither_keeps_the_local_mean_of_a_dark_ramp) {
    enum { WIDTH = 512, BLOCK = 32 };
    io_image ramp;
    io_error error;
    cr_assert(image_create(&ramp, WIDTH, BLOCK, 3, &error));
    for (int32_t i = 0; i < WIDTH * BLOCK * 3; i++) {
        const int32_t block = i / 3 % WIDTH / BLOCK;
        ramp.pixels[i] = 0.01f * (float)block / 15.0f;
    }
    cr_assert(image_write_as(scratch_path("a.png"), &ramp,
                             (image_encoding){IMAGE_PNG, IMAGE_8_BIT, true, NULL, NULL}, &error));
    io_image codes;
    cr_assert(image_read_depth(scratch_path("a.png"), (image_depth_choice){0}, &codes, &error));
    for (int32_t left = 0; left < WIDTH; left += BLOCK) {
        double sum = 0.0;
        for (int32_t i = 0; i < BLOCK * BLOCK; i++) {
            sum += *image_pixel(&codes, left + i % BLOCK, i / BLOCK);
        }
        cr_assert_float_eq(sum / (BLOCK * BLOCK),
                           fog_exact_srgb_encode(*image_pixel(&ramp, left, 0)), 0.02 / 255.0);
    }
    image_free(&ramp);
    image_free(&codes);
}

#define WRITE(text) scratch_write_bytes("a.pfm", text, sizeof(text) - 1)

static void expect_floats(const char *path, const float *expected, size_t count) {
    io_image image = color_of(path);
    cr_assert_eq((size_t)image.width * (size_t)image.height * 3, count);
    cr_assert_arr_eq(image.pixels, expected, count * sizeof(float));
    image_free(&image);
}

Test(pfm, both_byte_orders_load_with_the_last_row_on_top) {
    const float grey[] = {2.0f, 2.0f, 2.0f, 1.0f, 1.0f, 1.0f};
    expect_floats(WRITE("Pf\n1 2\n-1.0\n\0\0\x80\x3f\0\0\0\x40"), grey, 6);
    expect_floats(WRITE("Pf\n1 2\n1.0\n\x3f\x80\0\0\x40\0\0\0"), grey, 6);
    expect_floats(WRITE("Pf\r\n1 2\r\n-1\r\n\0\0\x80\x3f\0\0\0\x40"), grey, 6);
    expect_floats(WRITE("PF 1 1 1 \x3f\x80\0\0\x40\0\0\0\xc0\0\0\0"), (float[]){1.0f, 2.0f, -2.0f},
                  3);
}

Test(pfm, a_first_byte_that_looks_like_a_blank_is_data) {
    const float value = 0x1.000014p0f;
    expect_floats(WRITE("Pf\n1 1\n-1\n\n\0\x80\x3f"), (float[]){value, value, value}, 3);
}

Test(pfm, writing_drops_alpha_and_pads_to_the_display_window) {
    float pixels[] = {1.0f, 2.0f, 3.0f, 0.5f, 4.0f, 5.0f, 6.0f, 0.5f};
    const io_image image = {2, 1, 4, pixels, .x = 11, .y = 20, .display = {10, 20, 2, 2}};
    io_error error;
    cr_assert(image_write(scratch_path("a.PFM"), &image, &error));
    expect_floats(scratch_path("a.PFM"), (float[12]){0.0f, 0.0f, 0.0f, 1.0f, 2.0f, 3.0f}, 12);
}

Test(pfm, bad_files_are_refused_with_their_cause) {
    expect_refusal(WRITE(""), "empty");
    expect_refusal(WRITE("P6\n1 1\n255\nabc"), "not an EXR, PFM, PNG");
    expect_refusal(WRITE("PF\n1 1"), "truncated");
    expect_refusal(WRITE("PF\n1 2\n-1\n123456789012345"), "truncated, after 1 of 2 rows");
    expect_refusal(WRITE("PF\n1 x\n-1\n"), "'x' is not a number");
    expect_refusal(WRITE("PF\n0 1\n-1\n"), "no pixels");
    expect_refusal(WRITE("PF\n1 1\n0\n123456789012"), "scale is 0");
    expect_refusal(WRITE("PF\n16385 16384\n-1\n"), "too large");
    expect_refusal(WRITE("PF\n4294967297 4294967297\n-1\n"), "too large");
    expect_refusal(scratch_path("absent.pfm"), "No such file");
    expect_refusal(scratch_path(""), "Is a directory");
}
