#include "runner_support.h"
#include "support/run.h"

#include <criterion/criterion.h>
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
    run_ok("mkdir 'a b' && echo '#define ONE 1' > 'a b/one.h'");
    runner_expect_uniform_fog("it's \"$(exit)\" `exit`.c",
                              "#include <one.h>\n" FUNCTION("p.density *= TWO - ONE;"),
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
