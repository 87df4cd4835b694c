/* Answers probes with the user's shader, one in each pixel. */
#include "runners/missing.h"
#include "runners/shader_program.h"
#include "runners/worker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(CHECK_WORKER_BATCH == (int)CHECK_PLANE_SIZE, "one draw is one batch");

enum { LAST_LOOP_STEPS = 3, ALL_INPUTS = -1 };

typedef struct {
    const check_code *code;
    const char *folder;
    check_program program;
    bool has_noted_unbound;
    bool light_is_arbitrary;
    check_plane planes[CHECK_MAX_PLANES], pixels;
    check_answer other[CHECK_PLANE_SIZE];
} runner;

/* A factor on the value of one unbound input, or of all. */
typedef struct {
    float factor;
    int32_t input;
} trial;

static check_status start(void *state, io_error *error) {
    runner *const self = state;
    return check_program_build(&self->program, self->code, self->folder, error)
               ? CHECK_STATUS_OK
               : CHECK_STATUS_BAD_INPUT;
}

static int32_t rows_for(size_t count) {
    return (int32_t)((count + CHECK_PLANE_WIDTH - 1) / CHECK_PLANE_WIDTH);
}

static bool load(runner *self, const check_probe *probes, size_t count, io_error *error) {
    const check_harness *const harness = &self->program.harness;
    const check_lens *lens = NULL;
    for (size_t w = 0; w < CHECK_WORD_COUNT; w++) {
        lens = harness->places[w] > 0 && check_word_needs_lens(check_vocabulary[w])
                   ? &self->code->lens
                   : lens;
    }
    /* The last row is filled up with a real probe, since zeros could send a loop astray. */
    for (size_t i = 0; i < count || i % CHECK_PLANE_WIDTH != 0; i++) {
        const check_values values = check_values_of(&probes[i < count ? i : 0], lens);
        for (size_t w = 0; w < CHECK_WORD_COUNT; w++) {
            const char *const word = (const char *)&values + check_vocabulary[w].offset;
            for (int32_t j = 0; harness->places[w] > 0 && j < check_vocabulary[w].width; j++) {
                const int32_t place = harness->places[w] + j;
                memcpy(&self->planes[place / 4][i][place % 4], word + (size_t)j * sizeof(float),
                       sizeof(float));
            }
        }
    }
    return self->program.shader.dialect->device->load(self->planes, harness->plane_count,
                                                      rows_for(count), error);
}

static bool draw(runner *self, size_t count, float shade, trial change, io_error *error) {
    const float settings[4] = {shade, change.factor, (float)change.input, LAST_LOOP_STEPS};
    if (!self->program.shader.dialect->device->draw(settings, rows_for(count), self->pixels,
                                                    error)) {
        return false;
    }
    /* Mesa's software driver ends every loop once a pixel has taken 65535 steps in all, and says
     * nothing. The harness's own last loop shows when that has happened. */
    for (size_t i = 0; i < count; i++) {
        if (self->pixels[i][3] < LAST_LOOP_STEPS) {
            return io_fail(error, "%s hung: the driver had to cut off a loop", self->code->path);
        }
    }
    return true;
}

/* Draws the first `shade_count` of check_shades, or one if the call takes no colour. */
static bool answer(runner *self, size_t count, trial change, int32_t shade_count,
                   check_answer *answers, io_error *error) {
    const bool takes_color = self->program.takes_color;
    for (int32_t shade = 0; shade < (takes_color ? shade_count : 1); shade++) {
        if (!draw(self, count, check_shades[shade], change, error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            check_answer_take(&answers[i], shade, self->pixels[i]);
        }
    }
    return true;
}

static bool differ(const runner *self, const double a[3], const double b[3]) {
    const double rounding = self->program.is_mediump ? 4e-3 : 1e-5;
    bool found = false;
    for (int c = 0; c < 3; c++) {
        found |=
            fabs(a[c] - b[c]) > rounding * fmax(1, fabs(a[c])) || (isnan(a[c]) && !isnan(b[c]));
    }
    return found;
}

/* Tries other values for an unbound input, or for all. A NaN that only zeros bring is no matter. */
static bool try_unbound(runner *self, size_t count, int32_t input, const check_answer *answers,
                        bool *matters, io_error *error) {
    static const float factors[] = {0.4f, 0};
    *matters = false;
    for (size_t f = 0; f < 2 && !*matters; f++) {
        if (!answer(self, count, (trial){factors[f], input}, 2, self->other, error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            *matters |= differ(self, answers[i].transmittance, self->other[i].transmittance);
            self->light_is_arbitrary |= differ(self, answers[i].light, self->other[i].light);
        }
    }
    return true;
}

/* Names the inputs that change the transmittance by themselves; or all, if none does. */
static check_status refuse_unbound(runner *self, size_t count, const check_answer *answers,
                                   io_error *error) {
    const check_harness *const harness = &self->program.harness;
    check_missing missing = {.count = 0}, all = {.count = 0};
    for (size_t i = 0; i < harness->unbound_count; i++) {
        const check_unbound *const input = &harness->unbound[i];
        bool matters;
        if (!try_unbound(self, count, (int32_t)i, answers, &matters, error)) {
            return CHECK_STATUS_BROKEN;
        }
        check_missing_add(matters ? &missing : &all, input->name, (int)strlen(input->name),
                          input->type);
    }
    io_fail(error, "%s reads uniforms or inputs that are unbound", self->code->path);
    check_missing_explain(missing.count > 0 ? &missing : &all, self->code, error);
    return CHECK_STATUS_BAD_INPUT;
}

static void note_unbound(runner *self) {
    const check_harness *const harness = &self->program.harness;
    size_t listed = 0;
    for (size_t i = 0; !self->has_noted_unbound && i < harness->unbound_count; i++) {
        if (!harness->unbound[i].is_partly_bound) {
            fprintf(stderr, "%s%s",
                    listed++ > 0 ? ", "
                                 : "fogmath: note: unbound, but with no effect on transmittance: ",
                    harness->unbound[i].name);
        }
    }
    fputs(listed > 0 ? "\n" : "", stderr);
    self->has_noted_unbound = true;
}

/* An input such as the fog's colour may stay unbound, as long as it leaves transmittance alone. */
static check_status evaluate(void *state, const check_probe *probes, size_t count,
                             check_answer *answers, io_error *error) {
    runner *const self = state;
    bool matters = false;
    if (!load(self, probes, count, error) ||
        !answer(self, count, (trial){1, ALL_INPUTS}, CHECK_SHADE_COUNT, answers, error) ||
        (self->program.harness.unbound_count > 0 &&
         !try_unbound(self, count, ALL_INPUTS, answers, &matters, error))) {
        return CHECK_STATUS_BROKEN;
    }
    if (matters) {
        return refuse_unbound(self, count, answers, error);
    }
    note_unbound(self);
    for (size_t i = 0; self->light_is_arbitrary && i < count; i++) {
        answers[i].light_kind = CHECK_LIGHT_ARBITRARY;
    }
    return CHECK_STATUS_OK;
}

check_status check_open_shader(const check_code *code, const char *folder, check_subject *subject,
                               io_error *error) {
    runner *const self = calloc(1, sizeof *self);
    if (self == NULL) {
        io_fail(error, "out of memory");
        return CHECK_STATUS_BAD_INPUT;
    }
    self->code = code;
    self->folder = folder;
    const check_worker_job job = {start, evaluate, self, check_needs_folder(code) ? folder : NULL};
    const check_status status = check_worker_open(code, &job, subject, error);
    free(self);
    return status;
}
