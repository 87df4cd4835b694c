#include "runners/glsl_source.h"

#include "base/embedded.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_LINES = 1 << 20 };

typedef struct {
    check_glsl_source *source;
    check_words folders;
    FILE *text, *origins;
    struct stat identities[CHECK_GLSL_MAX_FILES]; /* zero for a shipped shader */
    bool is_barred[CHECK_GLSL_MAX_FILES];         /* being expanded, or under #pragma once */
    io_error *error;
} loader;

/* Returns the file's text, for the caller to free, or NULL. */
static char *read_text(const char *path, io_error *error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        io_fail(error, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    char *text = NULL;
    size_t capacity = 0;
    const bool is_empty = getdelim(&text, &capacity, '\0', file) < 0;
    const bool is_whole = ferror(file)
                              ? io_fail(error, "cannot read %s: %s", path, strerror(errno))
                              : getc(file) == EOF || io_fail(error, "%s is not UTF-8 text", path);
    fclose(file);
    if (is_empty || !is_whole) {
        free(text);
        return is_whole ? strdup("") : NULL;
    }
    return text;
}

/* Removes comments and a byte-order mark, and ends every line with LF alone. */
static void clean(char *text) {
    char *out = text;
    bool in_line_comment = false, in_block_comment = false;
    for (const char *c = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); *c != '\0'; c++) {
        if (*c == '\r' || *c == '\n') {
            c += c[0] == '\r' && c[1] == '\n';
            *out++ = '\n';
            in_line_comment = false;
        } else if (in_block_comment) {
            in_block_comment = c[0] != '*' || c[1] != '/';
            c += !in_block_comment;
        } else if (!in_line_comment && c[0] == '/' && (c[1] == '/' || c[1] == '*')) {
            c++;
            in_line_comment = *c == '/';
            in_block_comment = *c == '*';
            *out++ = ' ';
        } else if (!in_line_comment) {
            *out++ = *c;
        }
    }
    *out = '\0';
}

/* What follows `#name` on this line, or NULL if it is not that directive. */
static const char *directive(const char *line, const char *name) {
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    const size_t size = strlen(name);
    return strncmp(line, name, size) == 0 ? line + size + strspn(line + size, " \t") : NULL;
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool find_include(const loader *in, const char *from, const char *name,
                         char path[PATH_MAX]) {
    const char *slash = name[0] == '/' ? NULL : strrchr(from, '/');
    snprintf(path, PATH_MAX, "%.*s%s", slash != NULL ? (int)(slash + 1 - from) : 0, from, name);
    for (size_t i = 0; i < in->folders.count && !is_file(path); i++) {
        snprintf(path, PATH_MAX, "%s/%s", in->folders.items[i], name);
    }
    return is_file(path);
}

static bool expand(loader *in, const char *path, const char *shipped_text);

/* A file that is missing becomes an #error, since its #include may be under a false #if. */
static bool include(loader *in, const char *from, const char *argument, char *replacement,
                    size_t capacity) {
    char name[1024] = "", path[PATH_MAX];
    sscanf(argument, "%*[\"<]%1023[^\">]", name);
    if (find_include(in, from, name, path)) {
        return expand(in, path, NULL);
    }
    const char *shipped = io_embedded_text("include/fogmath/shaders/", basename(name));
    if (shipped != NULL) {
        return expand(in, basename(name), shipped);
    }
    snprintf(replacement, capacity, "#error cannot find %s: give its folder with -I", argument);
    return true;
}

static bool add_line(loader *in, check_glsl_origin origin, const char *line, bool *is_once) {
    check_glsl_source *source = in->source;
    char replacement[PATH_MAX] = "";
    const char *argument;
    if ((argument = directive(line, "include")) != NULL) {
        if (!include(in, source->files[origin.file], argument, replacement, sizeof replacement)) {
            return false;
        }
    } else if ((argument = directive(line, "version")) != NULL) {
        if (source->version[0] == '\0') {
            snprintf(source->version, sizeof source->version, "%s", argument);
        }
    } else if ((argument = directive(line, "pragma")) != NULL && strstr(argument, "once")) {
        *is_once = true;
    } else if (directive(line, "line") == NULL &&
               !(directive(line, "extension") != NULL && strstr(line, "_include") != NULL)) {
        fputs(line, in->text);
    }
    fprintf(in->text, "%s\n", replacement);
    fwrite(&origin, sizeof origin, 1, in->origins);
    return ++source->line_count < MAX_LINES ||
           io_fail(in->error, "%s has more than %d lines", source->files[0], MAX_LINES);
}

/* The file's place in the source's list, to which it is added if it is new and there is room. */
static size_t file_index(loader *in, const char *path, bool is_shipped) {
    check_glsl_source *source = in->source;
    struct stat identity = {0};
    if (!is_shipped) {
        stat(path, &identity);
    }
    size_t i = 0;
    while (i < source->file_count && !(in->identities[i].st_dev == identity.st_dev &&
                                       in->identities[i].st_ino == identity.st_ino &&
                                       (!is_shipped || strcmp(source->files[i], path) == 0))) {
        i++;
    }
    if (i == source->file_count && i < CHECK_GLSL_MAX_FILES) {
        in->identities[i] = identity;
        source->files[source->file_count++] = strdup(path);
    }
    return i;
}

static bool expand(loader *in, const char *path, const char *shipped_text) {
    const size_t file = file_index(in, path, shipped_text != NULL);
    if (file == CHECK_GLSL_MAX_FILES) {
        return io_fail(in->error, "the shader includes more than %d files", CHECK_GLSL_MAX_FILES);
    }
    if (in->is_barred[file]) {
        return true;
    }
    char *text = shipped_text != NULL ? strdup(shipped_text) : read_text(path, in->error);
    if (text == NULL) {
        return false;
    }
    clean(text);
    in->is_barred[file] = true;
    bool added = true, is_once = false;
    check_glsl_origin origin = {file, 1};
    for (char *rest = text; added && rest != NULL; origin.line++) {
        added = add_line(in, origin, strsep(&rest, "\n"), &is_once);
        rest = rest != NULL && *rest == '\0' ? NULL : rest;
    }
    in->is_barred[file] = is_once;
    free(text);
    return added;
}

bool check_glsl_source_load(check_glsl_source *source, const char *path, check_words folders,
                            io_error *error) {
    *source = (check_glsl_source){.text = NULL};
    char *origins = NULL;
    size_t text_size, origins_size;
    loader in = {.source = source,
                 .folders = folders,
                 .text = open_memstream(&source->text, &text_size),
                 .origins = open_memstream(&origins, &origins_size),
                 .error = error};
    const bool loaded = expand(&in, path, NULL);
    fclose(in.text);
    fclose(in.origins);
    source->origins = (void *)origins;
    return loaded;
}

void check_glsl_source_free(check_glsl_source *source) {
    for (size_t i = 0; i < source->file_count; i++) {
        free(source->files[i]);
    }
    free(source->origins);
    free(source->text);
}

static void print_origin(const check_glsl_source *source, const char *shader, size_t lines_before,
                         size_t line) {
    if (line > lines_before && line - lines_before <= source->line_count) {
        const check_glsl_origin origin = source->origins[line - lines_before - 1];
        fprintf(stderr, "%s:%zu", source->files[origin.file], origin.line);
        return;
    }
    for (size_t i = 1; i < line && strchr(shader, '\n') != NULL; i++) {
        shader = strchr(shader, '\n') + 1;
    }
    const char *end = strchrnul(shader, '\n'), *label = strstr(shader, "// ");
    if (label != NULL && label < end) {
        fprintf(stderr, "%.*s", (int)(end - label - 3), label + 3);
    } else {
        fprintf(stderr, "%s:%zu", source->files[0],
                line > lines_before ? source->origins[source->line_count - 1].line : 1);
    }
}

void check_glsl_source_print_log(const check_glsl_source *source, const char *shader,
                                 size_t lines_before, const char *log) {
    while (*log != '\0') {
        /* The uniforms that were made variables are assigned in main(), after these warnings. */
        const char *end = strchrnul(log, '\n'), *idle = strstr(log, "used uninitialized");
        if (idle != NULL && idle < end) {
            log = end + strspn(end, "\n");
            continue;
        }
        /* Mesa writes 0:LINE(COLUMN), and NVIDIA 0(LINE). */
        if (log[0] == '0' && (log[1] == ':' || log[1] == '(')) {
            char *rest;
            print_origin(source, shader, lines_before, strtoul(log + 2, &rest, 10));
            log = rest + strcspn(rest, ":\n");
        }
        fprintf(stderr, "%.*s\n", (int)(end - log), log);
        log = end + strspn(end, "\n");
    }
}
