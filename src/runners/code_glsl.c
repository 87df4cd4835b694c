/* Answers probes with the user's GLSL, one in each pixel. */
#include "runners/glsl_program.h"
#include "runners/worker.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert(CHECK_WORKER_BATCH == CHECK_GLSL_WIDTH * CHECK_GLSL_HEIGHT, "one draw is one batch");

enum { LAST_LOOP_STEPS = 3 };

typedef struct {
    const check_code *code;
    check_glsl_source source;
    check_glsl_program built;
    GLint unbound[CHECK_GLSL_MAX_INPUTS]; /* the locations of uniforms that stand in for inputs */
    size_t unbound_count;
    io_error unbound_names;
    bool noted_unbound;
    check_glsl_texels texels;
    float pixels[CHECK_WORKER_BATCH][4];
    double other[CHECK_WORKER_BATCH];
} runner;

static GLint location_of(const runner *self, const char *name) {
    return glGetUniformLocation(self->built.program, name);
}

static check_status start(void *state, io_error *error) {
    runner *self = state;
    if (!check_glsl_program_build(&self->built, self->code, &self->source, error)) {
        return CHECK_STATUS_BAD_INPUT;
    }
    glUseProgram(self->built.program);
    glUniform1f(location_of(self, "fog_check_steps"), LAST_LOOP_STEPS);
    for (size_t i = 0; i < self->built.inputs.count; i++) {
        char name[64];
        snprintf(name, sizeof name, "fog_check_unbound_%zu", i);
        if (location_of(self, name) >= 0) {
            io_fail(&self->unbound_names, "%s%s%s", self->unbound_names.text,
                    self->unbound_count > 0 ? ", " : "", self->built.inputs.items[i].name);
            self->unbound[self->unbound_count++] = location_of(self, name);
        }
    }
    return CHECK_STATUS_OK;
}

static check_status draw(runner *self, size_t count, float shade, io_error *error) {
    const int rows = (int)((count + CHECK_GLSL_WIDTH - 1) / CHECK_GLSL_WIDTH);
    glUniform1f(location_of(self, "fog_check_shade"), shade);
    if (!check_gl_draw(self->built.program, CHECK_GLSL_WIDTH, rows, self->pixels[0], error)) {
        return CHECK_STATUS_BROKEN;
    }
    /* Mesa's software driver ends every loop once a pixel has taken 65535 steps in all, and says
     * nothing. The harness's own last loop shows when that has happened. */
    for (size_t i = 0; i < count; i++) {
        if (self->pixels[i][1] < LAST_LOOP_STEPS) {
            io_fail(error, "%s hung: the driver had to cut off a loop", self->code->path);
            return CHECK_STATUS_BROKEN;
        }
    }
    return CHECK_STATUS_OK;
}

/* Fog gives T * color + (light of its own), so T is the result for white less that for black. */
static check_status answer(runner *self, size_t count, double *transmittance, io_error *error) {
    check_status status = draw(self, count, 1, error);
    for (size_t i = 0; i < count; i++) {
        transmittance[i] = self->pixels[i][0];
    }
    if (status == CHECK_STATUS_OK && self->built.takes_color) {
        status = draw(self, count, 0, error);
        for (size_t i = 0; i < count; i++) {
            transmittance[i] -= self->pixels[i][0];
        }
    }
    return status;
}

/* Gives the unbound inputs distinct values in (0, 1), rising or falling; or all 0. */
static void set_unbound(const runner *self, int direction) {
    for (size_t i = 0; i < self->unbound_count; i++) {
        const float rank = (float)(i + 1) / (float)(self->unbound_count + 2);
        glUniform1f(self->unbound[i], direction == 0 ? 0 : direction > 0 ? rank : 1 - rank);
    }
}

static bool agree(const double *a, const double *b, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) {
        if (isnan(a[i]) != isnan(b[i]) || fabs(a[i] - b[i]) > tolerance * fmax(1, fabs(a[i]))) {
            return false;
        }
    }
    return true;
}

/* An input such as the fog's colour may stay unbound, as long as it leaves transmittance alone. */
static check_status try_unbound(runner *self, size_t count, const double *transmittance,
                                io_error *error) {
    const double rounding = self->built.is_mediump ? 4e-3 : 1e-5;
    for (int direction = -1; direction <= 1; direction += 2) {
        set_unbound(self, direction);
        const check_status status = answer(self, count, self->other, error);
        if (status != CHECK_STATUS_OK) {
            return status;
        }
        if (!agree(transmittance, self->other, count, rounding)) {
            io_fail(error,
                    "%s reads uniforms or inputs that are unbound: %s; give each a value "
                    "with --uniform NAME=VALUE",
                    self->code->path, self->unbound_names.text);
            return CHECK_STATUS_BAD_INPUT;
        }
    }
    set_unbound(self, 0);
    if (!self->noted_unbound) {
        fprintf(stderr, "fogmath: note: unbound, but with no effect on transmittance: %s\n",
                self->unbound_names.text);
        self->noted_unbound = true;
    }
    return CHECK_STATUS_OK;
}

static check_status evaluate(void *state, const check_probe *probes, size_t count,
                             check_answer *answers, io_error *error) {
    runner *self = state;
    double transmittance[CHECK_WORKER_BATCH];
    /* The last row is filled up with a real probe, since zeros could send a loop astray. */
    for (size_t i = 0; i < count || i % CHECK_GLSL_WIDTH != 0; i++) {
        check_glsl_pack(self->texels, i, &probes[i < count ? i : 0]);
    }
    const GLuint texture = check_gl_texture(
        0, CHECK_GLSL_WIDTH, CHECK_GLSL_PLANES * CHECK_GLSL_HEIGHT, self->texels[0][0]);
    check_status status = answer(self, count, transmittance, error);
    if (status == CHECK_STATUS_OK && self->unbound_count > 0) {
        status = try_unbound(self, count, transmittance, error);
    }
    for (size_t i = 0; i < count; i++) {
        answers[i] = check_answer_of(transmittance[i]);
    }
    glDeleteTextures(1, &texture);
    return status;
}

check_status check_open_glsl(const check_code *code, check_subject *subject, io_error *error) {
    runner *self = calloc(1, sizeof *self);
    if (self == NULL) {
        io_fail(error, "out of memory");
        return CHECK_STATUS_BAD_INPUT;
    }
    self->code = code;
    check_status status = CHECK_STATUS_BAD_INPUT;
    if (check_glsl_source_load(&self->source, code->path, code->include_folders, error)) {
        const check_worker_job job = {start, evaluate, CHECK_WORKER_BATCH, self};
        status = check_worker_open(code, &job, subject, error);
    }
    check_glsl_source_free(&self->source);
    free(self);
    return status;
}
