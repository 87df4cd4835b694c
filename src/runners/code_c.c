/* Answers probes with the user's C or C++. It is built as a program of its own, so that any flags
 * work, a sanitizer's among them. */
#include "runners/c_build.h"
#include "runners/c_harness.h"
#include "runners/words.h"
#include "runners/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const check_code *code;
    char program[PATH_MAX + 16];
    bool is_sanitized;
    size_t shade_count;
    const check_lens *lens; /* or NULL, if the call has no use for it */
    pid_t child;
    FILE *requests, *results;
} runner;

static check_status start(void *state, io_error *error) {
    runner *const self = state;
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 ||
        (self->child = fork()) < 0) {
        io_fail(error, "cannot start a process for %s: %s", self->code->path, strerror(errno));
        return CHECK_STATUS_BAD_INPUT;
    }
    if (self->child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(sockets[1], CHECK_C_CHANNEL);
        execl(self->program, self->code->path, NULL);
        perror(self->program);
        _exit(127);
    }
    signal(SIGPIPE, SIG_IGN);
    close(sockets[1]);
    self->requests = fdopen(dup(sockets[0]), "w");
    self->results = fdopen(sockets[0], "r");
    if (getc(self->results) == EOF) {
        io_fail(error, "%s was not checked: %s failed before any of it ran", self->code->path,
                self->is_sanitized ? "the sanitizer itself" : "the program that it was built into");
        return CHECK_STATUS_BAD_INPUT;
    }
    return CHECK_STATUS_OK;
}

static void take(check_answer *answer, int32_t shade, const check_c_result *result) {
    float parts[6];
    double wide;
    memcpy(parts, result->bytes, sizeof parts);
    memcpy(&wide, result->bytes, sizeof wide);
    if (result->size <= sizeof wide) {
        parts[0] = parts[1] = parts[2] = result->size == sizeof wide ? (float)wide : parts[0];
    }
    if (result->size < sizeof(fog_segment)) {
        check_answer_take(answer, shade, parts);
        return;
    }
    answer->light_kind = CHECK_LIGHT_OWN;
    for (int c = 0; c < 3; c++) {
        answer->transmittance[c] = parts[c];
        answer->light[c] = parts[3 + c];
        answer->on_grey[c] = CHECK_GREY * parts[c] + parts[3 + c];
    }
}

static check_status explain_end(const runner *self, io_error *error) {
    int status = 0;
    waitpid(self->child, &status, 0);
    if (self->is_sanitized && WIFEXITED(status) && WEXITSTATUS(status) != 0) {
        io_fail(error, "%s was stopped by the sanitizer, or called exit(%d)", self->code->path,
                WEXITSTATUS(status));
        return CHECK_STATUS_BROKEN;
    }
    return check_worker_explain_end(self->code->path, status, error);
}

static check_status evaluate(void *state, const check_probe *probes, size_t count,
                             check_answer *answers, io_error *error) {
    const runner *const self = state;
    fwrite((size_t[]){count, self->shade_count}, sizeof(size_t), 2, self->requests);
    fwrite(check_shades, sizeof check_shades, 1, self->requests);
    for (size_t i = 0; i < count; i++) {
        const check_values values = check_values_of(&probes[i], self->lens);
        fwrite(&values, sizeof values, 1, self->requests);
    }
    fflush(self->requests);
    for (size_t i = 0; i < count * self->shade_count; i++) {
        check_c_result result;
        if (fread(&result, sizeof result, 1, self->results) != 1) {
            return explain_end(self, error);
        }
        take(&answers[i / self->shade_count], (int32_t)(i % self->shade_count), &result);
    }
    return CHECK_STATUS_OK;
}

check_status check_open_c(const check_code *code, const char *folder, check_subject *subject,
                          io_error *error) {
    runner self = {code, .shade_count = check_code_uses(code, "color") ? CHECK_SHADE_COUNT : 1};
    for (size_t i = 0; i < CHECK_WORD_COUNT; i++) {
        const check_word word = check_vocabulary[i];
        self.lens = check_word_needs_lens(word) && check_code_uses(code, word.name) ? &code->lens
                                                                                    : self.lens;
    }
    snprintf(self.program, sizeof self.program, "%s/program", folder);
    return check_c_build(code, folder, &self.is_sanitized, error)
               ? check_worker_open(code, &(check_worker_job){start, evaluate, &self, NULL}, subject,
                                   error)
               : CHECK_STATUS_BAD_INPUT;
}
