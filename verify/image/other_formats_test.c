/* The formats that are only read, in files that their own libraries write, or that are spelt out.
 */
#include "exact/fog_exact.h"
#include "image/image.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdio.h>

#include <jpeglib.h>
#include <math.h>
#include <stb_image_write.h>
#include <string.h>
#include <tiffio.h>

enum { WIDTH = 21, HEIGHT = 18 };

static int32_t code_at(int32_t x, int32_t row, int32_t channel) {
    return 10 + 3 * x + 5 * row + 20 * channel;
}

static io_image load(const char *name, bool as_color) {
    io_image image;
    io_error error;
    cr_assert(as_color
                  ? image_read_color(scratch_path(name), NULL, &image, &error)
                  : image_read_depth(scratch_path(name), (image_depth_choice){0}, &image, &error),
              "%s", error.text);
    return image;
}

static void expect_codes(const char *name, bool as_color, double white, double tolerance) {
    io_image image = load(name, as_color);
    cr_assert(image.width == WIDTH && image.height == HEIGHT &&
              image.channels == (as_color ? 3 : 1));
    double worst = 0.0;
    for (int32_t i = 0; i < WIDTH * HEIGHT * image.channels; i++) {
        const int32_t pixel = i / image.channels;
        const double stored =
            as_color && white > 1.0 ? fog_exact_srgb_encode(image.pixels[i]) : image.pixels[i];
        worst = fmax(worst, fabs(stored * white -
                                 code_at(pixel % WIDTH, pixel / WIDTH, i % image.channels)));
    }
    cr_assert_leq(worst, tolerance, "%s is off by %g", name, worst);
    image_free(&image);
}

static void expect_refusal(const char *name, const char *cause) {
    io_image image;
    io_error error;
    cr_assert_not(image_read_color(scratch_path(name), NULL, &image, &error), "%s", name);
    cr_assert_not_null(strstr(error.text, cause), "%s", error.text);
}

static void expect_cuts_to_be_refused(const char *name) {
    for (int32_t percent = 33; percent < 100; percent += 31) {
        run_ok("head -c $(($(wc -c < %s) * %d / 100)) %s > cut", name, percent, name);
        expect_refusal("cut", "truncated");
    }
}

static void put_sample(uint8_t *to, int32_t bytes, int32_t code) {
    const union {
        uint8_t byte;
        uint16_t word;
        float real;
        double wide;
    } forms[] = {[1] = {.byte = (uint8_t)code},
                 [2] = {.word = (uint16_t)code},
                 [4] = {.real = (float)code},
                 [8] = {.wide = code}};
    memcpy(to, &forms[bytes], (size_t)bytes);
}

static double white_of(int32_t bytes) {
    return bytes == 1 ? 255.0 : bytes == 2 ? 65535.0 : 1.0;
}

static void write_tiff(int32_t channels, int32_t bytes, bool tiled, bool planar, bool big_endian) {
    TIFF *tiff = TIFFOpen(scratch_path("a.tif"), big_endian ? "wb" : "wl");
    const int32_t across = tiled ? 16 : WIDTH, down = tiled ? 16 : 6,
                  together = planar ? 1 : channels;
    const int32_t fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, WIDTH},
        {TIFFTAG_IMAGELENGTH, HEIGHT},
        {TIFFTAG_SAMPLESPERPIXEL, channels},
        {TIFFTAG_BITSPERSAMPLE, 8 * bytes},
        {TIFFTAG_SAMPLEFORMAT, bytes > 2 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
        {TIFFTAG_PHOTOMETRIC, channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
        {TIFFTAG_PLANARCONFIG, planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
        {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
        {tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, down},
        {tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH, across}};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        TIFFSetField(tiff, (uint32_t)fields[i][0], fields[i][1]);
    }
    const int32_t columns = tiled ? 2 : 1, each = tiled ? 4 : 3, count = across * down * together;
    for (int32_t block = 0; block < each * channels / together; block++) {
        uint8_t samples[16 * 16 * 3 * 8];
        for (int32_t i = 0; i < count; i++) {
            put_sample(samples + (ptrdiff_t)i * bytes, bytes,
                       code_at(block % columns * across + i / together % across,
                               block % each / columns * down + i / together / across,
                               block / each + i % together));
        }
        (tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, (uint32_t)block, samples,
                                                               (tmsize_t)count * bytes);
    }
    TIFFClose(tiff);
}

Test(tiff, every_layout_and_sample_type_loads) {
    for (int32_t bytes = 1; bytes <= 8; bytes *= 2) {
        for (int32_t form = 0; form < 16; form++) {
            write_tiff(form & 1 ? 3 : 1, bytes, form & 2, form & 4, form & 8);
            expect_codes("a.tif", form & 1, white_of(bytes), 1e-4);
        }
    }
    expect_cuts_to_be_refused("a.tif");
}

static void write_jpeg(const char *profile) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    FILE *file = fopen(scratch_path("a.jpg"), "wb");
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_icc_profile(&jpeg, (const JOCTET *)profile, (unsigned)strlen(profile));
    for (int32_t row = 0; row < HEIGHT; row++) {
        JSAMPLE samples[WIDTH * 3];
        for (int32_t i = 0; i < WIDTH * 3; i++) {
            samples[i] = (JSAMPLE)code_at(i / 3, row, i % 3);
        }
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){samples}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

Test(jpeg, colour_is_srgb_and_another_profile_gets_a_warning) {
    write_jpeg("sRGB IEC61966-2.1");
    expect_codes("a.jpg", true, 255.0, 2.001);
    expect_cuts_to_be_refused("a.jpg");
    cr_assert_str_empty(io_warnings());
    write_jpeg("Display P3");
    expect_codes("a.jpg", true, 255.0, 2.001);
    cr_assert_not_null(strstr(io_warnings(), "colour profile"));
}

Test(hdr, colour_is_linear_and_a_cut_is_refused) {
    float samples[WIDTH * HEIGHT * 3];
    for (int32_t i = 0; i < WIDTH * HEIGHT * 3; i++) {
        samples[i] = (float)code_at(i / 3 % WIDTH, i / 3 / WIDTH, i % 3);
    }
    cr_assert(stbi_write_hdr(scratch_path("a.hdr"), WIDTH, HEIGHT, 3, samples));
    expect_codes("a.hdr", true, 1.0, 0.0);
    expect_cuts_to_be_refused("a.hdr");
    scratch_write("large.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 20000\n");
    expect_refusal("large.hdr", "too large");
}

static void write_npy(const char *type, bool by_column, const char *shape, int32_t channels) {
    FILE *file = fopen(scratch_path("a.npy"), "wb");
    char header[128];
    snprintf(header, sizeof header, "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }", type,
             by_column ? "True" : "False", shape);
    fprintf(file, "\x93NUMPY%c%c%c%c%-117s\n", 1, 0, 118, 0, header);
    const int32_t bytes = type[2] - '0';
    for (int32_t i = 0; i < WIDTH * HEIGHT * channels; i++) {
        uint8_t sample[8];
        put_sample(sample, bytes,
                   by_column ? code_at(i / HEIGHT % WIDTH, i % HEIGHT, i / HEIGHT / WIDTH)
                             : code_at(i / channels % WIDTH, i / channels / WIDTH, i % channels));
        for (int32_t k = 0; k < bytes; k++) {
            fputc(sample[type[0] == '>' ? bytes - 1 - k : k], file);
        }
    }
    fclose(file);
}

Test(npy, every_order_and_sample_type_loads) {
    static const char *const types[] = {"|u1", "<u2", ">u2", "<f4", ">f4", "<f8"};
    for (int32_t form = 0; form < 24; form++) {
        write_npy(types[form / 4], form & 2, form & 1 ? "18, 21, 3" : "18, 21", form & 1 ? 3 : 1);
        expect_codes("a.npy", form & 1, white_of(types[form / 4][2] - '0'), 1e-4);
    }
    expect_cuts_to_be_refused("a.npy");
    write_npy("<f2", false, "18, 21", 1); /* the codes, as bits, are subnormal halves */
    expect_codes("a.npy", false, 0x1p24, 0.0);
    write_npy("<i4", false, "18, 21", 1);
    expect_refusal("a.npy", "without a sign");
    write_npy("<f4", false, "3, 18, 21", 3);
    expect_refusal("a.npy", "shape must be");
}

Test(pfm, comments_are_passed_over) {
    static const char bytes[] =
        "Pf\n# made by a renderer 7 8\n#\n1 1\n# little-endian\n-1.0\n\0\0\x20\x41";
    scratch_write_bytes("a.pfm", bytes, sizeof bytes - 1);
    io_image image = load("a.pfm", false);
    cr_assert(image.width == 1 && image.height == 1 && image.pixels[0] == 10.0f);
    image_free(&image);
}
