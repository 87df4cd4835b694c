#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_in(const char *file, const char *text) {
    cr_assert_not_null(strstr(scratch_read(file), text), "%s lacks '%s'", file, text);
}

/* A number in the row of `file` that starts with `start`, counting from the first after that. */
static double cell(const char *file, const char *start, int index) {
    const char *row = strstr(scratch_read(file), start);
    cr_assert_not_null(row, "%s has no row %s", file, start);
    row += strlen(start);
    for (int i = 0; i < index; i++) {
        row = strchr(row, ',') + 1;
    }
    return strtod(row, NULL);
}

Test(plot, contenders_are_overlaid_with_their_nan_and_the_threshold) {
    run_ok("fogmath plot textbook fogmath --x slope=-1e-3:1e-3 -o p.svg");
    expect_in("p.csv", "series,slope,transmittance,exact,error\n");
    cr_assert(isnan(cell("p.csv", "\"textbook\",0,", 0)));
    cr_assert_float_eq(cell("p.csv", "\"fogmath\",0,", 0), exp(-1.6374615), 1e-6);
    cr_assert_float_eq(cell("p.csv", "\"fogmath\",0.001,", 1), exp(-1.6293014), 1e-6);
    expect_in("p.svg", ">NaN<");
    expect_in("p.svg", "visible: 1/255");
    expect_in("p.svg", "height 2 m");
    run_ok("fogmath plot fogmath --x slope=-1e-3:1e-3 -o p.svg && ! grep NaN p.svg");
}

Test(plot, zero_is_sampled_wherever_it_lies_in_the_range) {
    run_ok("fogmath plot textbook --x slope=-0.3:0.77 --y falloff=-0.01:1 -o p.csv");
    expect_in("p.csv", "series,slope,falloff,transmittance,exact,error\n");
    cr_assert(isnan(cell("p.csv", "\"textbook\",0,1,", 2)));
    cr_assert(isnan(cell("p.csv", "\"textbook\",0.77,0,", 2)));
}

Test(plot, each_format_is_what_its_name_says) {
    run_ok("fogmath plot textbook --x pitch --y height -o p.PNG && head -c 4 p.PNG | grep -q PNG");
    run_ok("fogmath plot textbook --show values -o p.pdf && head -c 4 p.pdf | grep -q %%PDF");
}

Test(plot, a_log_axis_has_even_ratios) {
    run_ok("fogmath plot fogmath --x length=1:10000:log --falloff 0 --density 0.01 -o p.csv");
    cr_assert_float_eq(cell("p.csv", "\"fogmath\",100,", 0), exp(-1), 1e-6);
    cr_assert_float_eq(cell("p.csv", "\"fogmath\",10,", 0), exp(-0.1), 1e-6);
}

Test(plot, the_automatic_axis_is_the_one_that_shows_the_mistake) {
    run_ok("fogmath plot textbook -o p.csv");
    expect_in("p.csv", "series,slope,");
    run_ok("fogmath plot planar-depth -o p.csv");
    expect_in("p.csv", "series,angle,");
}

Test(plot, an_error_outside_the_ordinary_scene_is_found) {
    scratch_write(
        "fog.c",
        "float transmittance(fog_probe p) {\n"
        "    return p.base < -20 && p.eye.y < -20 ? 2 : expf(-p.density * p.ray_length);\n}\n");
    run_ok("fogmath plot --c fog.c --falloff 0 -o p.csv && grep -q ',2,' p.csv");
}

Test(plot, engines_of_different_units_share_an_axis_in_metres) {
    run_ok("fogmath plot unreal fogmath --x length=1:100 --density 0.02 --falloff 0.1 --height 2 "
           "--slope 0 -o p.csv");
    cr_assert_float_eq(cell("p.csv", "\"unreal\",100,", 0), exp(-1.6374615), 1e-5);
    run_ok("fogmath plot unreal --x length -o p.svg");
    expect_in("p.svg", "ray length (cm)");
}

Test(plot, an_engines_own_setting_can_be_an_axis) {
    run_ok("fogmath plot godot --x fog_density=0:0.01 --length 50 -o p.csv");
    cr_assert_float_eq(cell("p.csv", "\"godot\",0.01,", 0), 1 - 0.3934693403, 1e-3);
}

Test(plot, choosing_an_axis_leaves_the_engines_settings_alone) {
    run_ok("fogmath plot godot --length 50 -o p.csv");
    cr_assert_float_eq(cell("p.csv", "\"godot\",0,", 0), 1 - 0.3934693403, 1e-3);
}

Test(plot, samples_are_drawn_and_never_overwritten) {
    const char *const samples = "density,length,transmittance\n0.01,100,0.5\n0.01,inf,nan\n";
    scratch_write("rays.csv", samples);
    run_ok("fogmath plot --samples rays.csv --x length -o rays.svg");
    cr_assert_float_eq(cell("rays.plot.csv", "\"rays.csv\",100,", 2), 0.5 - exp(-1), 1e-8);
    expect_in("rays.svg", ">NaN<");
    run_refused("left alone", "fogmath plot --samples rays.csv -o rays.csv");
    cr_assert_str_eq(scratch_read("rays.csv"), samples);
}

Test(plot, a_frame_becomes_a_map_of_its_pixels) {
    const float black[] = {0, 0}, depth[] = {100, 100}, fogged[] = {0.5f, NAN};
    const float *const images[] = {black, depth, fogged};
    const char *const names[] = {"clear.pfm", "depth.pfm", "fogged.pfm"};
    for (size_t i = 0; i < 3; i++) {
        FILE *file = fopen(scratch_path(names[i]), "wb");
        fputs("Pf\n2 1\n-1\n", file);
        fwrite(images[i], sizeof(float), 2, file);
        fclose(file);
    }
    run_ok("fogmath plot --frame fogged.pfm --clear clear.pfm --depth depth.pfm --density 0.01 "
           "--color-linear 1,1,1 --distance planar --fovy 60 -o p.svg");
    cr_assert_float_eq(cell("p.csv", "\"fogged.pfm\",0,0,", 0), 0.5 - exp(-1), 1e-5);
    cr_assert(isnan(cell("p.csv", "\"fogged.pfm\",1,0,", 0)));
}

/* In uniform fog, measuring view depth is nearly the whole error. */
Test(plot, godots_grid_is_drawn_by_cause) {
    run_ok("fogmath plot godot-volumetric -o p.csv");
    const double total = cell("p.csv", "\"in all\",", 3);
    cr_assert_gt(total, 0.02);
    cr_assert_float_eq(cell("p.csv", "\"planar depth\",", 3), total, 0.1 * total);
    cr_assert_lt(cell("p.csv", "\"packing\",", 3), 1e-3);
}

/* Half a step of a standard buffer is z / (near * 2^(bits + 1)) of the distance. */
Test(plot, depth_errors_follow_the_buffers_steps) {
    run_ok("fogmath plot depth --near 0.1 --far 1000 -o p.svg");
    cr_assert_float_eq(cell("p.csv", "\"16-bit buffer: standard\",10,", 2), 100 / 131072.0, 6e-5);
    cr_assert_lt(cell("p.csv", "\"float buffer: reversed\",1000,", 2), 1e-7);
    cr_assert_gt(cell("p.csv", "\"float buffer: standard\",1000,", 2), 1e-4);
}

Test(plot, blending_encoded_values_is_60_codes_off) {
    run_ok("fogmath plot srgb -o p.svg");
    cr_assert_eq(lround(cell("p.csv", "white/black\",0.5,", 0)), 128);
    cr_assert_eq(lround(cell("p.csv", "white/black\",0.5,", 1)), 188);
}

Test(plot, titles_and_file_names_stay_text) {
    scratch_write("=`touch ran`'\",.csv", "density,length,transmittance\n1,1,0.5\n");
    scratch_write("title", "a `touch ran` \"; system 'touch ran' @x_y^2 <b>&amp; é \\");
    run_ok("fogmath plot --samples =*.csv --title \"$(cat title)\" -o '|touch ran `touch ran`.svg'"
           " && mv '|'*.svg p.svg && mv '|'*.csv p.csv");
    cr_assert_not(scratch_exists("ran"));
    expect_in("p.svg", "a `touch ran` \"; system 'touch ran' @x_y^2 &lt;b>&amp;amp; é \\<");
    expect_in("p.svg", ">=`touch ran`'\",.csv<");
    expect_in("p.csv", "\n\"'=`touch ran`'\"\",.csv\",");
    run_ok("fogmath plot srgb --title '&#x ]]>' -o p.svg && ! grep -e '&#x' -e ']]><' p.svg");
}

Test(plot, without_gnuplot_the_data_is_still_written) {
    scratch_write("p.svg", "earlier");
    run_refused("gnuplot", "PATH=. \"$FOGMATH\" plot textbook -o p.svg");
    expect_in("p.csv", "\"textbook\",");
    cr_assert_str_eq(scratch_read("p.svg"), "earlier");
}

Test(plot, bad_requests_are_refused_by_name) {
    const char *const cases[][2] = {{"textbook", "-o"},
                                    {"textbook -o p.gif", "p.gif"},
                                    {"-o p.svg", "nothing to plot"},
                                    {"textbook --x slop -o p.svg", "slop"},
                                    {"textbook --x slope=0:2 -o p.svg", "from -1 to 1"},
                                    {"textbook --x slope=1:1 -o p.svg", "empty"},
                                    {"textbook --x length=1:inf -o p.svg", "finite"},
                                    {"textbook --x slope --y pitch -o p.svg", "both"},
                                    {"depth textbook -o p.svg", "alone"},
                                    {"depth --near 2 --far 1 -o p.svg", "--near"},
                                    {"srgb --x slope -o p.svg", "--x"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        run_refused(cases[i][1], "fogmath plot %s", cases[i][0]);
    }
    cr_assert_not(scratch_exists("p.svg") || scratch_exists("p.csv"));
}

Test(plot, json_names_the_files_written) {
    const json_t *files = run_json(run_ok("fogmath plot srgb -o p.svg --json"));
    cr_expect_str_eq(json_string_value(json_object_get(files, "output")), "p.svg");
    cr_expect_str_eq(json_string_value(json_object_get(files, "data")), "p.csv");
}
