#include "accuracy/target.h"

#include "accuracy/calls.h"

#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* mk/accuracy.mk has the flags. */
enum { OWN, ARM, FUSED, GCC_FAST, CLANG_FAST, SIMDE, BUILD_COUNT };
static const target_build builds[BUILD_COUNT] = {
    [ARM] = {.name = "arm", .is_arm = true},
    [FUSED] = {.name = "fused", .is_contracted = true},
    [GCC_FAST] = {.name = "gcc-fast", .has_fast_math = true},
    [CLANG_FAST] = {.name = "clang-fast", .has_fast_math = true},
    [SIMDE] = {.name = "simde"},
};

#define SCALARS(build)                                                                             \
    {&builds[build], "scalar", ACCURACY_SCALAR}, {                                                 \
        &builds[build], "double", ACCURACY_DOUBLE                                                  \
    }
#define VECTOR(build, name)                                                                        \
    { &builds[build], name, ACCURACY_VECTOR }
#define EVERY_BACKEND(build)                                                                       \
    SCALARS(build), VECTOR(build, "portable"), VECTOR(build, "avx2"), VECTOR(build, "avx512"),     \
        VECTOR(build, "neon")

const accuracy_target targets[TARGET_COUNT] = {
    EVERY_BACKEND(OWN),        SCALARS(ARM),
    VECTOR(ARM, "portable"),   VECTOR(ARM, "neon"),
    EVERY_BACKEND(FUSED),      EVERY_BACKEND(GCC_FAST),
    EVERY_BACKEND(CLANG_FAST), VECTOR(SIMDE, "avx512"),
};

#if defined(__aarch64__)
static const bool host_is_arm = true;
#else
static const bool host_is_arm = false;
#endif

/* A runner starts when first needed, and ends when this program closes its input by ending. */
typedef struct {
    FILE *requests, *replies;
} runner;

static runner start_runner(const target_build *build) {
    const char *const folder = getenv("FOGMATH_BUILD");
    char path[PATH_MAX], emulator[] = "qemu-aarch64";
    snprintf(path, sizeof path, "%s/runners/%s", folder != NULL ? folder : "build", build->name);
    char *const emulated[] = {emulator, path, NULL};
    char *const *const words = build->is_arm && !host_is_arm ? emulated : emulated + 1;

    int down[2], up[2];
    if (pipe2(down, O_CLOEXEC) != 0 || pipe2(up, O_CLOEXEC) != 0) {
        err(2, "pipe");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, down[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, up[1], STDOUT_FILENO);
    pid_t process;
    if (posix_spawnp(&process, words[0], &actions, NULL, words, environ) != 0) {
        errx(2, "cannot run %s; try `make deps test`", words[0]);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(down[0]);
    close(up[1]);
    return (runner){fdopen(down[1], "w"), fdopen(up[0], "r")};
}

target_name target_name_of(const accuracy_target *where) {
    target_name name;
    if (where->build->name == NULL) {
        snprintf(name.text, sizeof name.text, "%s", where->backend);
    } else {
        snprintf(name.text, sizeof name.text, "%s (%s)", where->backend, where->build->name);
    }
    return name;
}

bool target_evaluate(const accuracy_target *where, const char *call, double *results,
                     const double *inputs, size_t width, size_t count) {
    call_request request = {.width = width, .count = count};
    snprintf(request.call, sizeof request.call, "%s", call);
    snprintf(request.backend, sizeof request.backend, "%s", where->backend);
    if (where->build->name == NULL) {
        return call_answer(&request, results, inputs);
    }
    const char *const chosen = getenv("FOGMATH_RUNNERS");
    if (chosen != NULL ? strstr(chosen, where->build->name) == NULL
                       : where->build == &builds[SIMDE]) {
        return false;
    }
    static runner runners[BUILD_COUNT];
    runner *const peer = &runners[where->build - builds];
    if (peer->requests == NULL) {
        *peer = start_runner(where->build);
    }
    fwrite(&request, sizeof request, 1, peer->requests);
    fwrite(inputs, sizeof *inputs, width * count, peer->requests);
    fflush(peer->requests);
    const int answered = fgetc(peer->replies);
    if (answered == EOF ||
        (answered && fread(results, sizeof *results, count, peer->replies) != count)) {
        errx(2, "the runner died in %s on %s", call, target_name_of(where).text);
    }
    return answered;
}
