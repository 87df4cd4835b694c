#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int io_process_run(const char *const *arguments, FILE *input, FILE *output, io_error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        io_fail(error, "cannot run %s: %s", arguments[0], strerror(errno));
        return -1;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input != NULL) {
        rewind(input);
        posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    } else {
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child;
    const int failure =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    char bytes[1 << 14];
    for (ssize_t size; (size = TEMP_FAILURE_RETRY(read(ends[0], bytes, sizeof bytes))) > 0;) {
        fwrite(bytes, 1, (size_t)size, output);
    }
    close(ends[0]);
    int status = 0;
    if (failure != 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
        io_fail(error, "cannot run %s: %s", arguments[0], strerror(failure != 0 ? failure : errno));
        return -1;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
