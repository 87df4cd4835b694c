#include "runner_support.h"

#include "base/random.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* More than one batch, and no multiple of a row of pixels. */
enum { RAYS = 8192 + 131 };

static check_probe draw_probe(check_random *random) {
    const float length = (float)check_random_log(random, 1, 1000);
    return (check_probe){.density = (float)check_random_log(random, 1e-4, 0.1),
                         .falloff = 0.25,
                         .base = 3,
                         .start = 5,
                         .end = 7,
                         .height = 2,
                         .slope = 0.6f,
                         .ray_length = length,
                         .view_depth = length / 2,
                         .eye = {1, 2, -4},
                         .direction = {0, 0.6f, -0.8f}};
}

static void ask(const check_subject *subject, runner_outcome *outcome) {
    static check_probe probes[RAYS];
    static check_answer answers[RAYS];
    check_random random = {1};
    for (size_t i = 0; i < RAYS; i++) {
        probes[i] = draw_probe(&random);
    }
    outcome->status = subject->evaluate(subject->state, probes, RAYS, answers, &outcome->error);
    for (size_t i = 0; i < RAYS; i++) {
        outcome->last = answers[i];
        outcome->last_exact = exp(-probes[i].density * probes[i].ray_length);
        const double miss =
            fabs(answers[i].transmittance[0] - exp(-probes[i].density * probes[i].ray_length));
        outcome->worst = isnan(miss) || miss > outcome->worst ? miss : outcome->worst;
    }
}

runner_outcome runner_try(const char *name, const char *text, check_code code) {
    static const char *const suffixes[] = {[CHECK_LANGUAGE_HLSL] = ".hlsl",
                                           [CHECK_LANGUAGE_WGSL] = ".wgsl",
                                           [CHECK_LANGUAGE_GDSHADER] = ".gdshader"};
    code.language = strstr(name, ".c") != NULL ? CHECK_LANGUAGE_C : CHECK_LANGUAGE_GLSL;
    for (check_language i = CHECK_LANGUAGE_HLSL; i < CHECK_LANGUAGE_COUNT; i++) {
        code.language = strstr(name, suffixes[i]) != NULL ? i : code.language;
    }
    code.path = scratch_write(name, text);
    code.lens = code.lens.far_plane > 0 ? code.lens : check_code_defaults(code.language, NULL).lens;
    code.timeout = code.timeout > 0 ? code.timeout : 120;
    FILE *log = fopen(scratch_path("stderr"), "w");
    const int kept = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    runner_outcome outcome = {.worst = 0};
    check_subject subject;
    outcome.status = check_open_code(&code, &subject, &outcome.error);
    if (outcome.status == CHECK_STATUS_OK) {
        ask(&subject, &outcome);
        subject.close(subject.state);
    }
    dup2(kept, STDERR_FILENO);
    close(kept);
    fclose(log);
    outcome.log = scratch_read("stderr");
    return outcome;
}

void runner_expect_uniform_fog(const char *name, const char *text, check_code code) {
    runner_expect_within(2e-6, name, text, code);
}

void runner_expect_within(double bound, const char *name, const char *text, check_code code) {
    const runner_outcome outcome = runner_try(name, text, code);
    cr_assert_eq(outcome.status, CHECK_STATUS_OK, "%s\n%s\n%s", text, outcome.error.text,
                 outcome.log);
    cr_assert_lt(outcome.worst, bound, "%s\nis off by %g", text, outcome.worst);
}

void runner_expect_failure(runner_outcome outcome, check_status status, const char *cause) {
    cr_assert(outcome.status == status &&
                  (strstr(outcome.error.text, cause) != NULL || strstr(outcome.log, cause) != NULL),
              "wanted %d with '%s', got %d: %s\n%s", status, cause, outcome.status,
              outcome.error.text, outcome.log);
}
