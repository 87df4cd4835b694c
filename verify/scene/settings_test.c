/* Flags and scene files, which every subcommand reads in the same way. */
#include "scene/scene.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <string.h>

static double optical_depth(const char *scene, const char *flags) {
    scratch_write("a.json", scene);
    return run_number(run_json(run_ok("fogmath eval --json %s --scene a.json", flags)),
                      "optical_depth");
}

static void expect_bad_scene(const char *scene, const char *cause) {
    scratch_write("a.json", scene);
    run_refused(cause, "fogmath eval --scene a.json");
}

Test(settings, help_shows_an_example_that_runs) {
    run_ok("fogmath --help | grep '^  fogmath eval --' | sh -e | grep transmittance");
    run_ok("fogmath eval -h | grep '^  fogmath eval --' | sh -e | grep transmittance");
    cr_assert(strstr(run_ok("fogmath apply --help").out, "Example:\n  fogmath apply"));
    cr_assert_str_eq(run_ok("fogmath --version").out, "fogmath " FOG_VERSION_STRING "\n");
}

Test(settings, the_manual_names_every_flag_of_eval_and_apply) {
    const run_result missing = run_ok(
        "{ fogmath eval -h; fogmath apply -h; } | grep -oE -e '--[a-z-]+' | sort -u | "
        "while read -r flag; do grep -qe \"$flag\" \"$ROOT/docs/command.md\" || echo $flag; done");
    cr_assert_str_empty(missing.out, "%s", missing.out);
}

Test(settings, a_bad_command_line_gets_one_line_with_its_cause) {
    static const char *const cases[][2] = {
        {"", "no command"},
        {"evaluate", "unknown command 'evaluate'"},
        {"eval --dens 1", "unknown flag --dens; write --density"},
        {"eval --dens=1", "unknown flag --dens;"},
        {"eval --d 1", "unknown flag --d;"},
        {"eval --thickness 1", "unknown flag --thickness"},
        {"eval -density 1", "unknown flag -density"},
        {"eval --density", "--density needs a value"},
        {"eval --density --length 1", "--density needs a value"},
        {"eval --json=1", "--json takes no value"},
        {"eval --density 0,5", "--density: '0,5' is not a number"},
        {"eval --density nan", "not a number"},
        {"eval --density inf", "finite"},
        {"eval --density -1", "0 or more"},
        {"eval --density '1\n2'", "not a number"},
        {"eval --slope 1.5", "from -1 to 1"},
        {"eval --law cubic", "exp|exp2|linear|smoothstep"},
        {"eval --color '#12345'", "#rrggbb"},
        {"eval --color '#123456' --color-linear 1,1,1", "not both"},
        {"eval --eye 1,2", "3 numbers"},
        {"eval --layer falloff=1", "\"density\" is required"},
        {"eval --layer density=1,width=2", "unknown key \"width\""},
        {"eval --near 5 --far 5", "less than --far"},
        {"eval stray", "unexpected argument 'stray'"},
        {"eval --scene absent.json", "absent.json: No such file"},
        {"eval $(seq -f '--layer density=%g' 65)", "more than 64 layers"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run_refused(cases[i][1], "fogmath %s", cases[i][0]);
    }
}

Test(settings, a_flag_that_the_subcommand_does_not_read_is_pointed_out) {
    cr_assert_str_eq(run_ok("fogmath eval --density=1 --length=1 --fovy 60").err,
                     "fogmath: warning: --fovy has no effect on eval\n");
    cr_assert_str_eq(run_ok("fogmath eval --density=1 --length=1 --end 2").err,
                     "fogmath: warning: --end has no effect on the exp law\n");
}

Test(settings, output_that_cannot_be_written_is_an_error) {
    run_refused("cannot write standard output", "fogmath eval --density 1 --length 1 >&-");
}

Test(settings, flags_override_the_file_and_add_to_its_layers) {
    const char *scene =
        "{\"version\": 1, \"density\": 2, \"target\": [0, 0, 3], \"layers\": [{\"density\": 1}]}";
    cr_assert_eq(optical_depth(scene, ""), 9.0);
    cr_assert_eq(optical_depth(scene, "--density 4"), 15.0);
    cr_assert_eq(optical_depth(scene, "--layer density=10"), 39.0);
    cr_assert_eq(optical_depth(scene, "--slope 1 --length 1"), 3.0);
}

Test(settings, a_file_as_people_save_it_reads_the_same) {
    cr_assert_eq(
        optical_depth("\xEF\xBB\xBF{\r\n\t\"density\": 2,\r\n\t\"length\": 3\r\n}\r\n", ""), 6.0);
    cr_assert_eq(optical_depth("{\"version\": \"1\", \"law\": \" Exp \", \"density\": \"2\", "
                               "\"target\": \"3, 0, 0\", \"max_opacity\": 1}",
                               ""),
                 6.0);
}

Test(settings, a_bad_file_gets_one_line_that_names_the_place) {
    expect_bad_scene("{\"densty\": 1}", "a.json: unknown key \"densty\"");
    expect_bad_scene("{\"density\": \"thick\"}", "\"density\": 'thick' is not a number");
    expect_bad_scene("{\"density\": null}", "'null' is not a number");
    expect_bad_scene("{\"layer\": [{\"density\": 1}, {\"density\": true}]}",
                     "layer[1]: \"density\"");
    expect_bad_scene("{\"density\": 1,\n\"density\": 2}", "line 2: duplicate");
    expect_bad_scene("{\"max-opacity\": 1, \"max_opacity\": 0}", "given twice");
    expect_bad_scene("{\"color\": \"#000000\", \"color-linear\": [1, 1, 1]}", "not both");
    expect_bad_scene("{\"version\": 2}", "'2' must be 1");
    expect_bad_scene("{\n\"density\": 1,", "line 2");
    expect_bad_scene("\xFF\xFE{", "UTF-8");
    expect_bad_scene("[]", "one JSON object");
}

Test(settings, an_engines_settings_keep_their_text_and_the_last_value_wins) {
    io_scene scene;
    io_error error;
    scene_init(&scene);
    cr_assert(scene_read(
        &scene, scratch_write("a.json", "{\"set\": {\"tint\": [1, 0.5, 0], \"on\": true}}"),
        &error));
    cr_assert(scene_set_flag(&scene, SCENE_SET, "on=a=b", &error));
    cr_assert_eq(scene.setting_count, 2);
    cr_assert_str_eq(scene.settings[0].value, "1,0.5,0");
    cr_assert_str_eq(scene.settings[1].value, "a=b");
    scene_free(&scene);
}
