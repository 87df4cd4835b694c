/* What makes a figure fit for a paper, and the heat maps of a frame. */
#include "image/image.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <fogmath/srgb.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_in(const char *file, const char *text) {
    cr_assert_not_null(strstr(scratch_read(file), text), "%s lacks '%s'", file, text);
}

static io_image picture(const char *name) {
    io_image image;
    io_error error;
    cr_assert(image_read_color(scratch_path(name), NULL, &image, &error), "%s", error.text);
    return image;
}

static uint32_t code_at(const io_image *image, int32_t x, int32_t row) {
    uint32_t code = 0;
    for (int c = 0; c < 3; c++) {
        code = code << 8 | (uint32_t)lround(255 * fog_srgb_encode_d(image_pixel(image, x, row)[c]));
    }
    return code;
}

Test(paper, a_size_is_kept_in_pixels_and_in_print) {
    const struct {
        const char *size;
        int32_t width, height;
    } cases[] = {{"640x400", 640, 400}, {"4x2.5in", 1200, 750}, {"101.6x63.5mm", 1200, 750}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        run_ok("fogmath plot textbook --x slope --size %s -o p.png", cases[i].size);
        io_image image = picture("p.png");
        cr_assert(image.width == cases[i].width && image.height == cases[i].height, "%s",
                  cases[i].size);
        image_free(&image);
    }
    run_ok(
        "fogmath plot srgb --size 360x288pt -o p.pdf && grep -aq 'MediaBox . 0 0 360 288 ' p.pdf");
    run_ok("fogmath plot textbook --size 12.7cm -o p.svg");
    expect_in("p.svg", "width=\"480\"");
    run_refused("12x8cm", "fogmath plot srgb --size 4x3ft -o p.svg");
    run_refused("must be from", "fogmath plot srgb --size 12x8 -o p.svg");
    run_refused("no room", "fogmath plot textbook --size 200x100 -o p.svg");
}

Test(paper, one_column_moves_a_long_note_to_the_caption_and_wraps_the_upright_label) {
    const run_result result = run_ok("fogmath plot godot textbook --x height=-20:200 --size "
                                     "8.5x6cm -o p.svg && ! grep -q 'own settings' p.svg");
    cr_expect_not_null(strstr(result.err, "caption: At density"), "%s", result.err);
    expect_in("p.svg", ">absolute error in<");
}

Test(paper, labels_follow_the_subjects_as_they_were_typed) {
    scratch_write("rays.csv", "density,length,transmittance\n0.01,100,0.5\n");
    run_ok("fogmath plot textbook --samples=rays.csv fogmath --x length=1:100 --label 'A \"b\"' "
           "--label Rows -o p.svg");
    expect_in("p.csv", "error\n\"A \"\"b\"\"\",1,");
    expect_in("p.csv", "\n\"Rows\",100,0.5,");
    expect_in("p.svg", ">fogmath<");
    run_refused("once for each", "fogmath plot textbook --label a --label b -o p.svg");
}

Test(paper, the_theme_for_paper_has_only_black_text) {
    run_ok("fogmath plot textbook --x slope --theme paper -o p.svg && grep -q font-family p.svg &&"
           " ! grep -o 'fill=\"[^\"]*\" font-family' p.svg | grep -v 'rgb(0,0,0)\\|black'");
}

Test(paper, each_reference_has_its_own_entry) {
    run_ok("fogmath plot textbook godot fogmath --x length --show values -o p.svg");
    expect_in("p.svg", ">exact for textbook, fogmath<");
    expect_in("p.svg", ">exact for godot<");
    run_ok("fogmath plot textbook fogmath --x length --show values -o p.svg");
    expect_in("p.svg", ">exact<");
}

Test(paper, a_full_disk_leaves_the_old_picture) {
    scratch_write("p.svg", "earlier");
    scratch_write("rays.csv", "density,length,transmittance\n0.01,100,0.5\n");
    scratch_write("gnuplot", "#!/bin/sh\nhead -c 300000 /dev/zero 2>/dev/null\nexit 0\n");
    run_refused("cannot write p.svg", "chmod +x gnuplot; trap '' XFSZ; ulimit -f 200; "
                                      "PATH=$PWD:$PATH fogmath plot --samples rays.csv -o p.svg");
    cr_assert_str_eq(scratch_read("p.svg"), "earlier");
}

/* Five bands of black surface in white fog: right, wrong, NaN, right, and far beyond a blurred
 * edge. */
static void write_frame(void) {
    enum { WIDTH = 40, HEIGHT = 8 };
    const char *const names[] = {"clear.pfm", "depth.pfm", "fogged.pfm"};
    for (size_t image = 0; image < 3; image++) {
        FILE *file = fopen(scratch_path(names[image]), "wb");
        fprintf(file, "Pf\n%d %d\n-1\n", WIDTH, HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH;
            const float depth = x < 32 ? 100 : 300, opacity = 1 - expf(-0.01f * depth);
            const float values[] = {0, depth,
                                    x / 8 == 1   ? opacity + 0.25f
                                    : x / 8 == 2 ? NAN
                                    : x == 31    ? 0.75f
                                                 : opacity};
            fwrite(&values[image], sizeof(float), 1, file);
        }
        fclose(file);
    }
}

#define FRAME                                                                                      \
    "--frame fogged.pfm --clear clear.pfm --depth depth.pfm --density 0.01 --distance planar "     \
    "--fovy 60 "

Test(paper, the_two_heat_maps_have_the_same_colours) {
    write_frame();
    run_shell("fogmath check " FRAME "-o map.png");
    run_ok("fogmath plot " FRAME "--size 996 -o plot.png");
    io_image map = picture("map.png"), plot = picture("plot.png");
    const int32_t columns[] = {4, 12, 20, 31};
    const uint32_t expected[] = {0xdfeaf4, 0xc24e1b, 0x000000, 0x8c8c8c};
    for (size_t i = 0; i < 4; i++) {
        /* The plot's frame is 800 pixels wide, and starts at 76. */
        const uint32_t codes[] = {code_at(&map, columns[i] * map.width / 40, 0),
                                  code_at(&plot, 76 + columns[i] * 800 / 39, plot.height - 120)};
        for (int shift = 0; shift < 48; shift += 8) {
            const int have = (int)(codes[shift / 24] >> shift % 24 & 255),
                      want = (int)(expected[i] >> shift % 24 & 255);
            cr_assert_leq(abs(have - want), 2, "column %d is %06x and %06x", columns[i], codes[0],
                          codes[1]);
        }
    }
    image_free(&map);
    image_free(&plot);
    expect_in("plot.csv", "\"fogged.pfm: silhouette\",31,0,0.11");
    expect_in("plot.csv", "\"fogged.pfm\",31,0,0\n");
}

Test(paper, a_frames_values_are_the_transmittance_that_it_shows) {
    write_frame();
    run_ok("fogmath plot " FRAME "--show values --label mine -o p.svg");
    expect_in("p.csv", "series,column,row,transmittance,exact,error\n");
    expect_in("p.csv", "\"mine\",12,0,0.11787");
    expect_in("p.csv", "\"exact\",12,0,0.36787");
    expect_in("p.csv", "\"mine\",36,0,0.04978");
}

/* A frame this wide has two pixels across each cell. */
Test(paper, a_silhouette_does_not_hide_a_wrong_pixel_in_its_cell) {
    enum { WIDTH = 600 };
    const char *const names[] = {"clear.pfm", "depth.pfm", "fogged.pfm"};
    for (size_t image = 0; image < 3; image++) {
        FILE *file = fopen(scratch_path(names[image]), "wb");
        fprintf(file, "Pf\n%d 1\n-1\n", WIDTH);
        for (int x = 0; x < WIDTH; x++) {
            const float depth = x < 32 ? 100 : 300, opacity = 1 - expf(-0.01f * depth);
            const float values[] = {0, depth, x == 30 ? opacity - 0.5f : x == 31 ? 0.75f : opacity};
            fwrite(&values[image], sizeof(float), 1, file);
        }
        fclose(file);
    }
    run_ok("fogmath plot " FRAME "-o p.csv && grep -q '^.fogged.pfm.,30,0,0.[45]' p.csv");
}
