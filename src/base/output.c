#include "base/output.h"

#include "base/temporary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool cannot_write(const output_file *file, io_error *error) {
    return io_fail(error, "cannot write %s: %s", file->path, strerror(errno));
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash == NULL ? 0 : (size_t)(slash + 1 - path);
}

/* Replaces all but the first `kept` characters of a path. */
static bool set_tail(char path[PATH_MAX], size_t kept, const char *tail) {
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", tail) < PATH_MAX - kept;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_MAX]) {
    for (int hop = 0; hop < MOST_LINKS; hop++) {
        char link[PATH_MAX] = {0};
        if (readlink(path, link, sizeof link - 1) < 0) {
            return true;
        }
        if (!set_tail(path, link[0] == '/' ? 0 : folder_length(path), link)) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary(output_file *file, mode_t mode) {
    if (!set_tail(file->target, 0, file->path) || !follow_links(file->target) ||
        !set_tail(file->temporary, 0, file->target) ||
        !set_tail(file->temporary, folder_length(file->target), "fogmath-partial-XXXXXX")) {
        return NULL;
    }
    const int descriptor = temporary_file(file->temporary);
    if (descriptor < 0) {
        return NULL;
    }
    fchmod(descriptor, mode); /* Some file systems have no permissions to set. */
    return fdopen(descriptor, "wb");
}

bool output_is_standard(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool output_open(output_file *file, const char *path, io_error *error) {
    *file = (output_file){.path = path};
    struct stat existing;
    if (output_is_standard(path)) {
        file->stream = stdout;
    } else if (stat(path, &existing) != 0) {
        file->stream = open_temporary(file, new_file_mode());
    } else if (!S_ISREG(existing.st_mode)) {
        file->stream = fopen(path, "wb");
    } else if (access(path, W_OK) == 0) {
        file->stream = open_temporary(file, existing.st_mode & 0777);
    }
    return file->stream != NULL || cannot_write(file, error);
}

bool output_commit(output_file *file, io_error *error) {
    bool written = fflush(file->stream) == 0 && !ferror(file->stream) &&
                   /* Some file systems find that they are full only now. */
                   (file->temporary[0] == '\0' || fdatasync(fileno(file->stream)) == 0);
    if (written && file->stream != stdout) {
        written = fclose(file->stream) == 0;
        file->stream = NULL;
    }
    if (written && file->temporary[0] != '\0') {
        written = rename(file->temporary, file->target) == 0;
    }
    if (!written) {
        cannot_write(file, error);
    }
    output_discard(file);
    return written;
}

void output_discard(output_file *file) {
    if (file->stream != NULL && file->stream != stdout) {
        fclose(file->stream);
    }
    file->stream = NULL;
    if (file->temporary[0] != '\0') {
        temporary_remove(file->temporary);
    }
}
