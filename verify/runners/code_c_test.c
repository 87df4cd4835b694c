#include "runner_support.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTION(body)                                                                             \
    "#include <stdio.h>\n#include <stdlib.h>\nfloat transmittance(fog_probe p) {\n" body           \
    "\nreturn expf(-p.density * p.ray_length);\n}\n"

Test(code_c, every_field_of_the_probe_arrives) {
    runner_expect_uniform_fog(
        "fog.c",
        FUNCTION("if (p.falloff != 0.25f || p.base != 3 || p.start != 5 || p.end != 7 ||"
                 "    p.view_depth != p.ray_length / 2 || p.eye.x != 1 || p.eye.y != 2 ||"
                 "    p.eye.z != -4 || p.direction.y != 0.6f || p.direction.z != -0.8f) return 9;"),
        PLAIN);
}

Test(code_c, the_library_can_be_included_without_being_installed) {
    runner_expect_uniform_fog("fog.c",
                              "#include <fogmath/fogmath.h>\n"
                              "static inline float transmittance(fog_probe p) {\n"
                              "    return fog_transmittance(p.density * p.ray_length);\n}\n",
                              PLAIN);
}

Test(code_c, the_rest_of_a_program_may_stand_in_the_file) {
    runner_expect_uniform_fog(
        "fog.c", FUNCTION("") "void draw_frame(void);\nint main(void) { draw_frame(); }\n", PLAIN);
}

Test(code_c, folders_and_definitions_reach_the_compiler_as_text) {
    setenv("CC", "clang", 1);
    scratch_write("beside.h", "");
    run_ok("mkdir 'a b' && echo '#define ONE 1' > 'a b/one.h'");
    runner_expect_uniform_fog(
        "it's \"$(exit)\" `exit`.c",
        "#include <one.h>\n#include \"beside.h\"\n" FUNCTION("p.density *= TWO - ONE;"),
        (check_code){.include_folders = WORDS(scratch_path("a b")),
                     .definitions = WORDS("TWO=(1 + 1)")});
}

Test(code_c, printing_goes_to_stderr_and_changes_no_answer) {
    const runner_outcome outcome = runner_try("fog.c", FUNCTION("puts(\"here\");"), PLAIN);
    cr_assert_eq(outcome.status, CHECK_STATUS_OK);
    cr_assert_lt(outcome.worst, 1e-6);
    cr_assert_not_null(strstr(outcome.log, "here\n"));
}

Test(code_c, a_compile_error_has_the_users_line) {
    runner_expect_failure(runner_try("fog.c", FUNCTION("oops;"), PLAIN), CHECK_STATUS_BAD_INPUT,
                          "fog.c:4:");
    runner_expect_failure(runner_try("fog.c", "int other;\n", PLAIN), CHECK_STATUS_BAD_INPUT,
                          "float transmittance(fog_probe p)");
}

Test(code_c, a_missing_compiler_is_named) {
    setenv("CC", scratch_path("no-compiler"), 1);
    runner_expect_failure(runner_try("fog.c", FUNCTION(""), PLAIN), CHECK_STATUS_BAD_INPUT,
                          "no-compiler");
}

Test(code_c, a_crash_is_reported_with_its_ray) {
    const runner_outcome outcome =
        runner_try("fog.c", FUNCTION("if (p.ray_length > 999) abort();"), PLAIN);
    runner_expect_failure(outcome, CHECK_STATUS_BROKEN, "crashed");
    runner_expect_failure(outcome, CHECK_STATUS_BROKEN, "--length 999.");
}

Test(code_c, an_exit_with_success_is_no_pass) {
    runner_expect_failure(runner_try("fog.c", FUNCTION("exit(0);"), PLAIN), CHECK_STATUS_BROKEN,
                          "exit(0)");
}

Test(code_c, a_hang_ends_in_a_message) {
    runner_expect_failure(
        runner_try("fog.c", FUNCTION("for (;;) {}"), (check_code){.timeout = 0.1}),
        CHECK_STATUS_BROKEN, "hung");
}

Test(code_c, cpp_is_called_and_bound_as_a_shader_is) {
    const char *const text =
        "#include <cmath>\n#define x oops\nnamespace game {\nstruct vec3 { float a, b, c; };\nvec3 "
        "camera, tint;\n"
        "vec3 fogged(fog_rgb lit, float d) {\n    const float t = std::exp(-k * d * camera.b / "
        "2);\n"
        "    return {lit.r * t, lit.g * t * t + tint.b, 0};\n}\n}\nint main() {}\n";
    const runner_outcome outcome =
        runner_try("fog.cpp", text,
                   CALL("game::fogged(color, ray_length)", "game::camera=eye",
                        "game::tint=0, 0.25, 0", "k=density"));
    cr_assert_eq(outcome.status, CHECK_STATUS_OK, "%s\n%s", outcome.error.text, outcome.log);
    cr_assert_lt(outcome.worst, 1e-6);
    cr_assert_float_eq(outcome.last.transmittance[1], pow(outcome.last_exact, 2), 1e-6);
    cr_assert_eq(outcome.last.light[1], 0.25);
}

Test(code_c, the_result_may_be_a_double_or_a_segment) {
    runner_expect_uniform_fog(
        "fog.c",
        "inline double transmittance(fog_probe p) { return exp(-p.density * p.ray_length); }",
        PLAIN);
    const runner_outcome outcome = runner_try(
        "fog.c",
        "fog_segment transmittance(fog_probe p) { return (fog_segment){{1, 2, 3}, {4, 5, 6}}; }",
        PLAIN);
    cr_assert(outcome.last.transmittance[2] == 3 && outcome.last.light[0] == 4 &&
              outcome.last.on_grey[1] == 5.5);
}

Test(code_c, cflags_are_split_as_a_shell_would_and_run_nothing) {
    setenv("TWO", "2", 1);
    setenv("CFLAGS",
           "-std=c99 -Wall -Wextra -Wpedantic -Werror  '-DONE=(3 - 2)' -DTWO=\"(0 + $TWO)\" "
           "-DTHREE=1\\ +\\ 2",
           1);
    runner_expect_uniform_fog("fog.c", FUNCTION("p.density *= (THREE) - TWO * ONE;"), PLAIN);
    setenv("CFLAGS", "-O1 -g -DA=$(exit)", 1);
    runner_expect_failure(runner_try("fog.c", FUNCTION(""), PLAIN), CHECK_STATUS_BAD_INPUT,
                          "command substitution");
    setenv("CFLAGS", "-DA='", 1);
    runner_expect_failure(runner_try("fog.c", FUNCTION(""), PLAIN), CHECK_STATUS_BAD_INPUT,
                          "not closed");
    setenv("CFLAGS", "-lno-such-library", 1);
    runner_expect_failure(runner_try("fog.c", FUNCTION(""), PLAIN), CHECK_STATUS_BAD_INPUT,
                          "cannot build any program");
}

Test(code_c, a_sanitizer_runs_and_its_own_failure_is_not_the_codes) {
    setenv("CC", "gcc", 1);
    setenv("CFLAGS", "-fsanitize=address", 1);
    runner_expect_uniform_fog("fog.c", FUNCTION(""), PLAIN);
    runner_expect_failure(
        runner_try("fog.c", FUNCTION("float *a = malloc(4); p.end = a[p.base > 0];"), PLAIN),
        CHECK_STATUS_BROKEN, "stopped by the sanitizer");
    setenv("ASAN_OPTIONS", "redzone=3", 1);
    runner_expect_failure(runner_try("fog.c", FUNCTION(""), PLAIN), CHECK_STATUS_BAD_INPUT,
                          "the sanitizer itself failed");
}

/* The compiler's stand-in sends the signal while the folder is in use. */
Test(code_c, a_signal_leaves_no_temporary_folder) {
    scratch_write("fog.c", FUNCTION(""));
    scratch_write("cc.sh", "ls \"$TMPDIR\" > seen; kill -$SIGNAL $PPID");
    const char *const signals[] = {"INT", "TERM", "HUP"};
    for (size_t i = 0; i < 3; i++) {
        const run_result result = run_shell("mkdir -p tmp; SIGNAL=%s TMPDIR=$PWD/tmp CC='sh cc.sh' "
                                            "env --default-signal fogmath check --c fog.c",
                                            signals[i]);
        cr_assert_gt(result.status, 128);
        run_ok("grep -q fogmath seen && rmdir tmp");
    }
}
