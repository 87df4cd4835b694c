#include "support/run.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion gives each test a process, so these belong to one test. */
static char folder[PATH_MAX];
static json_t *kept;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clean_up(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    json_decref(kept);
}

/* The captured streams lie beside the scratch folder, so that a test can list what is in it. */
static void set_up(void) {
    if (kept != NULL) {
        return;
    }
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/fogmath-test-XXXXXX", temporary ? temporary : "/tmp");
    cr_assert_not_null(mkdtemp(folder));
    kept = json_array();
    atexit(clean_up);
    char work[PATH_MAX + 8];
    snprintf(work, sizeof work, "%s/work", folder);
    cr_assert_eq(mkdir(work, 0700), 0);
}

/* Takes over text from malloc. */
static const char *keep(char *text) {
    set_up();
    json_t *string = json_string_nocheck(text);
    free(text);
    json_array_append_new(kept, string);
    return json_string_value(string);
}

static const char *format_list(const char *format, va_list arguments) {
    char *text = NULL;
    cr_assert_geq(vasprintf(&text, format, arguments), 0);
    return keep(text);
}

__attribute__((format(printf, 1, 2))) static const char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

const char *scratch_path(const char *name) {
    set_up();
    return format_text("%s/work/%s", folder, name);
}

const char *scratch_write_bytes(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot write %s", path);
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *scratch_write(const char *name, const char *text) {
    return scratch_write_bytes(name, text, strlen(text));
}

const char *scratch_read(const char *name) {
    FILE *file = fopen(scratch_path(name), "rb");
    cr_assert_not_null(file, "cannot read %s", name);
    char *text = NULL;
    size_t capacity = 0;
    const bool empty = getdelim(&text, &capacity, '\0', file) < 0;
    fclose(file);
    if (empty) {
        free(text);
        return "";
    }
    return keep(text);
}

bool scratch_exists(const char *name) {
    return access(scratch_path(name), F_OK) == 0;
}

static run_result run_line(const char *line) {
    cr_assert_not_null(getenv("FOGMATH"), "FOGMATH must name the command; use make test");
    setenv("FOGMATH_TEST_FOLDER", scratch_path(""), 1);
    const int status = system(format_text("export ROOT=\"$PWD\" PATH=\"${FOGMATH%%/*}:$PATH\"\n"
                                          "cd \"$FOGMATH_TEST_FOLDER\" || exit\n"
                                          "exec </dev/null >../out 2>../err\n%s",
                                          line));
    /* Progress shows only when the machine is slow, so no test may depend on it. */
    char *err = (char *)scratch_read("../err");
    for (char *end = NULL; (end = strstr(err, " s left\n")) != NULL;) {
        const char *before = memrchr(err, '\n', (size_t)(end - err));
        memmove(before != NULL ? (char *)before + 1 : err, end + 8, strlen(end + 8) + 1);
    }
    return (run_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                        scratch_read("../out"), err};
}

run_result run_shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = format_list(format, arguments);
    va_end(arguments);
    return run_line(line);
}

run_result run_ok(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = format_list(format, arguments);
    va_end(arguments);
    const run_result result = run_line(line);
    cr_assert_eq(result.status, 0, "%s\ngave status %d:\n%s%s", line, result.status, result.out,
                 result.err);
    return result;
}

void run_refused(const char *cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = format_list(format, arguments);
    va_end(arguments);
    const run_result result = run_line(line);
    const char *line_end = strchr(result.err, '\n');
    cr_assert(result.status == 2 && line_end != NULL && line_end[1] == '\0' &&
                  strstr(result.err, cause) != NULL,
              "%s\nshould give status 2 and one line with \"%s\", but gave %d:\n%s", line, cause,
              result.status, result.err);
}

json_t *run_json(run_result result) {
    json_t *object = json_loads(result.out, 0, NULL);
    cr_assert(json_is_object(object), "not a JSON object:\n%s%s", result.out, result.err);
    json_array_append_new(kept, object);
    return object;
}

double run_number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    const char *text = json_string_value(value);
    if (text != NULL && (strcmp(text, "inf") == 0 || strcmp(text, "-inf") == 0)) {
        return strtod(text, NULL);
    }
    cr_assert(json_is_number(value), "no number under \"%s\"", key);
    return json_number_value(value);
}
