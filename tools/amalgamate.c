/* Prints the headers named as arguments, with every #include "..." replaced by that file.
 *
 * A .h file has an include guard, so it is not repeated once it has appeared outside any #if. A
 * .inc file is meant to be included once for each back end: its later copies go without comments.
 */
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 256 };

typedef struct {
    char path[PATH_MAX];
    bool is_printed;
    bool is_settled; /* a guarded header that every compiler has read by now */
} source_file;

static _Noreturn void fail(const char *what) {
    perror(what);
    exit(EXIT_FAILURE);
}

static source_file *find_file(const char *name) {
    static source_file files[MOST_FILES];
    char path[PATH_MAX];
    if (realpath(name, path) == NULL) {
        fail(name);
    }
    for (source_file *file = files; file < files + MOST_FILES; file++) {
        if (file->path[0] == '\0' || strcmp(file->path, path) == 0) {
            memcpy(file->path, path, sizeof path);
            return file;
        }
    }
    fputs("amalgamate: too many files\n", stderr);
    exit(EXIT_FAILURE);
}

/* Whether a line holds only a comment, or part of one that began on a line of its own. */
static bool is_comment(const char *line, bool *in_comment) {
    const char *text = line + strspn(line, " ");
    const char *end = strstr(text, "*/");
    const bool whole =
        (*in_comment || strncmp(text, "/*", 2) == 0) && (end == NULL || end[2] == '\n');
    *in_comment = whole && end == NULL;
    return whole;
}

static void print_file(source_file *file, const bool is_conditional) {
    if (file->is_settled) {
        return;
    }
    FILE *stream = fopen(file->path, "r");
    if (stream == NULL) {
        fail(file->path);
    }
    const char *file_name = strrchr(file->path, '/') + 1;
    const bool is_guarded = strcmp(file->path + strlen(file->path) - 2, ".h") == 0;
    const bool is_repeat = file->is_printed;
    file->is_printed = true;
    file->is_settled = is_guarded && !is_conditional;

    int32_t open_conditions = is_guarded ? -1 : 0;
    bool in_comment = false;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stream) >= 0) {
        char name[128], path[PATH_MAX + sizeof name];
        open_conditions += (strncmp(line, "#if", 3) == 0) - (strncmp(line, "#endif", 6) == 0);
        if (sscanf(line, "#include \"%127[^\"]", name) == 1) {
            snprintf(path, sizeof path, "%.*s%s", (int)(file_name - file->path), file->path, name);
            print_file(find_file(path), is_conditional || open_conditions > 0);
        } else if (!is_repeat || !(is_comment(line, &in_comment) || *line == '\n')) {
            fputs(line, stdout);
        }
    }
    free(line);
    fclose(stream);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        print_file(find_file(argv[i]), false);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail("standard output");
    }
    return EXIT_SUCCESS;
}
