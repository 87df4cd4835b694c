#include "base/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_PATHS = 16 };

/* A name is here before the file exists, so no signal can come between the two. */
static char paths[MOST_PATHS][PATH_MAX];
static pid_t owner;

/* By system calls alone, since it also runs in a signal handler. */
static void remove_tree(int parent, const char *name) {
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    struct dirent64 entries[4];
    ssize_t size = 0;
    while (folder >= 0 && (size = getdents64(folder, entries, sizeof entries)) > 0) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)((const char *)entries + at);
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
                remove_tree(folder, entry->d_name);
            }
            at += entry->d_reclen;
        }
    }
    if (folder >= 0) {
        close(folder);
    }
    unlinkat(parent, name, folder >= 0 ? AT_REMOVEDIR : 0);
}

static void on_signal(int number) {
    for (size_t i = 0; i < MOST_PATHS && getpid() == owner; i++) {
        remove_tree(AT_FDCWD, paths[i]);
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* A free slot with `path` in it, or NULL. A signal that is ignored, as under nohup, stays so. */
static char *remember(const char *path) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    owner = getpid();
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) {
            sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
        }
    }
    for (size_t i = 0; i < MOST_PATHS; i++) {
        if (paths[i][0] == '\0') {
            return memcpy(paths[i], path, strlen(path) + 1);
        }
    }
    errno = EMFILE;
    return NULL;
}

static bool settle(char *slot, char path[PATH_MAX], bool is_made) {
    if (slot != NULL) {
        memcpy(path, slot, strlen(slot) + 1);
        slot[is_made ? PATH_MAX - 1 : 0] = '\0';
    }
    return is_made;
}

int temporary_file(char path[PATH_MAX]) {
    char *slot = remember(path);
    const int descriptor = slot != NULL ? mkstemp(slot) : -1;
    settle(slot, path, descriptor >= 0);
    return descriptor;
}

bool temporary_folder(char path[PATH_MAX], io_error *error) {
    const char *given = getenv("TMPDIR");
    const char *parent = given != NULL && given[0] != '\0' ? given : "/tmp";
    snprintf(path, PATH_MAX, "%s/fogmath-XXXXXX", parent);
    char *slot = remember(path);
    return settle(slot, path, slot != NULL && mkdtemp(slot) != NULL) ||
           io_fail(error, "cannot make a folder in %s: %s", parent, strerror(errno));
}

void temporary_remove(const char *path) {
    for (size_t i = 0; i < MOST_PATHS; i++) {
        if (strcmp(paths[i], path) == 0) {
            remove_tree(AT_FDCWD, path);
            paths[i][0] = '\0';
        }
    }
}
