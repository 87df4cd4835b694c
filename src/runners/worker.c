#include "runners/worker.h"

#include "base/temporary.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Starting a driver and compiling can be slow on a cold machine, whatever the code is like. */
static const double MIN_START_SECONDS = 30;

/* The memory that both processes see. One byte on the socket hands it from one to the other. */
typedef struct {
    volatile size_t current;
    size_t count;
    check_status status;
    io_error error;
    check_probe probes[CHECK_WORKER_BATCH];
    check_answer answers[CHECK_WORKER_BATCH];
} exchange;

typedef struct {
    const char *name;
    double timeout;
    pid_t child; /* 0 once it has ended */
    int socket;
    exchange *shared;
    char folder[PATH_MAX];
} worker;

/* A signal that ends the command stops these groups first, so that none writes into a temporary
 * folder while that is being removed. */
static volatile pid_t groups[64];
static struct sigaction earlier_actions[NSIG];

static void stop_groups(int number) {
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        if (groups[i] > 0 && kill(-groups[i], SIGKILL) == 0) {
            waitpid(groups[i], NULL, 0);
        }
    }
    sigaction(number, &earlier_actions[number], NULL);
    raise(number);
}

static void replace_group(pid_t old, pid_t new) {
    for (size_t i = 0; i < sizeof groups / sizeof *groups && old != new; i++) {
        if (groups[i] == old) {
            groups[i] = old = new;
        }
    }
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction now;
        sigaction(signals[i], NULL, &now);
        if (now.sa_handler != SIG_IGN && now.sa_handler != stop_groups) {
            sigaction(signals[i], &(struct sigaction){.sa_handler = stop_groups},
                      &earlier_actions[signals[i]]);
        }
    }
}

static bool hand_over(int socket) {
    return send(socket, "", 1, MSG_NOSIGNAL) == 1;
}

static bool take_over(int socket) {
    char byte;
    return recv(socket, &byte, 1, 0) == 1;
}

static void skip_inherited_exit_handlers(int status, void *unused) {
    (void)unused;
    fflush(stdout);
    _exit(status);
}

/* The child must not outlive the command, write into its report or clean up for it.
 * It leads a group, so that what it starts can be stopped with it. */
static void isolate_child(void) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    signal(SIGTTOU, SIG_IGN);
    on_exit(skip_inherited_exit_handlers, NULL);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

static _Noreturn void serve(const check_worker_job *job, exchange *shared, int socket) {
    isolate_child();
    shared->status = job->start(job->state, &shared->error);
    while (hand_over(socket) && take_over(socket)) {
        shared->status = job->evaluate(job->state, shared->probes, shared->count, shared->answers,
                                       &shared->error);
        fflush(stdout);
    }
    _exit(0);
}

/* Returns the wait status. A child that has already died keeps its own. */
static int stop_child(worker *self) {
    int status = 0;
    if (self->child > 0) {
        kill(-self->child, SIGKILL);
        kill(self->child, SIGKILL);
        waitpid(self->child, &status, 0);
        replace_group(self->child, 0);
        self->child = 0;
    }
    return status;
}

check_status check_worker_explain_end(const char *name, int status, io_error *error) {
    if (WIFSIGNALED(status)) {
        io_fail(error, "%s crashed with signal %d (%s)", name, WTERMSIG(status),
                strsignal(WTERMSIG(status)));
    } else {
        io_fail(error, "%s called exit(%d) instead of returning", name, WEXITSTATUS(status));
    }
    return CHECK_STATUS_BROKEN;
}

static check_status await_child(worker *self, double seconds, io_error *error) {
    struct pollfd reply = {.fd = self->socket, .events = POLLIN};
    const bool in_time =
        TEMP_FAILURE_RETRY(poll(&reply, 1, (int)fmin(seconds * 1000, INT_MAX))) > 0;
    if (in_time && take_over(self->socket)) {
        if (self->shared->status != CHECK_STATUS_OK) {
            io_fail(error, "%.*s", (int)sizeof error->text - 1, self->shared->error.text);
        }
        return self->shared->status;
    }
    const int status = stop_child(self);
    if (in_time) {
        return check_worker_explain_end(self->name, status, error);
    }
    io_fail(error, "%s hung: it timed out after %g s (see --timeout)", self->name, seconds);
    return CHECK_STATUS_BROKEN;
}

static check_status evaluate_batch(worker *self, const check_probe *probes, size_t count,
                                   check_answer *answers, io_error *error) {
    exchange *shared = self->shared;
    memcpy(shared->probes, probes, count * sizeof *probes);
    shared->count = shared->current = count;
    hand_over(self->socket);
    const check_status status = await_child(self, self->timeout, error);
    memcpy(answers, shared->answers, count * sizeof *answers);
    const size_t current = shared->current;
    if (status == CHECK_STATUS_BROKEN && current < count) {
        const check_probe *ray = &probes[current];
        io_fail(error,
                "%s, on the ray --density %.9g --falloff %.9g --base %.9g --start %.9g "
                "--height %.9g --slope %.9g --length %.9g",
                error->text, ray->density, ray->falloff, ray->base, ray->start, ray->height,
                ray->slope, ray->ray_length);
    }
    return status;
}

static check_status evaluate(void *state, const check_probe *probes, size_t count,
                             check_answer *answers, io_error *error) {
    check_status status = CHECK_STATUS_OK;
    for (size_t done = 0; done < count && status == CHECK_STATUS_OK; done += CHECK_WORKER_BATCH) {
        const size_t batch = count - done < CHECK_WORKER_BATCH ? count - done : CHECK_WORKER_BATCH;
        status = evaluate_batch(state, probes + done, batch, answers + done, error);
    }
    return status;
}

static void close_worker(void *state) {
    worker *self = state;
    stop_child(self);
    close(self->socket);
    munmap(self->shared, sizeof *self->shared);
    temporary_remove(self->folder);
    free(self);
}

static bool start_child(worker *self, const check_worker_job *job) {
    const int memory = memfd_create("fogmath", MFD_CLOEXEC);
    self->shared =
        ftruncate(memory, sizeof *self->shared) != 0
            ? MAP_FAILED
            : mmap(NULL, sizeof *self->shared, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    int sockets[2];
    if (self->shared == MAP_FAILED ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        return false;
    }
    self->socket = sockets[0];
    fflush(NULL);
    self->child = fork();
    if (self->child == 0) {
        close(sockets[0]);
        dup2(memory, CHECK_WORKER_PROGRESS);
        serve(job, self->shared, sockets[1]);
    }
    replace_group(0, self->child);
    close(memory);
    close(sockets[1]);
    return self->child > 0;
}

check_status check_worker_open(const check_code *code, const check_worker_job *job,
                               check_subject *subject, io_error *error) {
    worker *self = malloc(sizeof *self);
    if (self == NULL) {
        io_fail(error, "out of memory");
        return CHECK_STATUS_BAD_INPUT;
    }
    *self = (worker){.name = code->path, .timeout = code->timeout, .socket = -1};
    snprintf(self->folder, sizeof self->folder, "%s", job->folder != NULL ? job->folder : "");
    check_status status = CHECK_STATUS_BAD_INPUT;
    if (start_child(self, job)) {
        status = await_child(self, fmax(code->timeout, MIN_START_SECONDS), error);
    } else {
        io_fail(error, "cannot start a process for %s: %s", code->path, strerror(errno));
    }
    if (status != CHECK_STATUS_OK) {
        close_worker(self);
        return status;
    }
    *subject = (check_subject){
        .name = code->path, .state = self, .evaluate = evaluate, .close = close_worker};
    return status;
}

void check_answer_take(check_answer *answer, int32_t shade, const float result[3]) {
    if (shade == 0) {
        *answer = (check_answer){.transmittance = {result[0], result[1], result[2]}};
        return;
    }
    answer->light_kind = CHECK_LIGHT_OWN;
    for (int c = 0; c < 3; c++) {
        (shade == 1 ? answer->light : answer->on_grey)[c] = result[c];
        answer->transmittance[c] -= shade == 1 ? result[c] : 0;
    }
}
