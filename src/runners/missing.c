#include "runners/missing.h"

#include "runners/words.h"

#include <regex.h>
#include <string.h>

void check_missing_add(check_missing *missing, const char *name, int size, const char *type) {
    if (missing->count == CHECK_MAX_MISSING) {
        return;
    }
    char *const copy = missing->items[missing->count].name;
    snprintf(copy, sizeof missing->items[0].name, "%.*s", size, name);
    missing->items[missing->count].type = type;
    size_t first = 0;
    while (strcmp(missing->items[first].name, copy) != 0) {
        first++;
    }
    missing->count += first == missing->count;
}

#define NAME "(" CHECK_PREFIX ")?([A-Za-z0-9_]+)"

void check_missing_from_log(check_missing *missing, const char *log) {
    /* As Mesa, GCC and glslang say it; and as Chromium and Clang do. */
    regex_t pattern;
    regcomp(&pattern,
            NAME "('|\xe2\x80\x99) (undeclared|was not declared|: unknown variable)|"
                 "(unresolved value|undeclared identifier) '" NAME,
            REG_EXTENDED);
    for (regmatch_t parts[8]; regexec(&pattern, log, 8, parts, 0) == 0; log += parts[0].rm_eo) {
        const regmatch_t name = parts[parts[2].rm_so >= 0 ? 2 : 7];
        /* GCC drops the variable that takes a call's result when the call is in error. */
        if (strncmp(log + parts[0].rm_so, CHECK_PREFIX "result",
                    sizeof CHECK_PREFIX "result" - 1) != 0) {
            check_missing_add(missing, log + name.rm_so, name.rm_eo - name.rm_so, NULL);
        }
    }
    regfree(&pattern);
}

static void add_for_shell(io_error *error, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    const bool is_plain = word[0] != '\0' && word[strspn(word, plain)] == '\0';
    io_fail(error, "%s %s", error->text, is_plain ? "" : "'");
    for (const char *c = word; *c != '\0'; c++) {
        io_fail(error, *c == '\'' ? "%s'\\'%c" : "%s%c", error->text, *c);
    }
    io_fail(error, "%s%s", error->text, is_plain ? "" : "'");
}

void check_missing_explain(const check_missing *missing, const check_code *code, io_error *error) {
    for (size_t i = 0; i < missing->count; i++) {
        const char *const type = missing->items[i].type;
        io_fail(error, type != NULL ? "%s%s %s (%s)" : "%s%s %s", error->text, i > 0 ? "," : ":",
                missing->items[i].name, type);
    }
    io_fail(error, "%s; fill in the values and run: fogmath", error->text);
    for (size_t i = 0; i < code->command_line.count; i++) {
        add_for_shell(error, code->command_line.items[i]);
    }
    for (size_t i = 0; i < missing->count; i++) {
        const char *const type = missing->items[i].type;
        io_fail(error, "%s --uniform '%s=<%s>'", error->text, missing->items[i].name,
                type != NULL ? type : "value");
    }
}
