#include "shaders/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *read_all(FILE *const file) {
    char *text = NULL;
    size_t capacity = 0;
    json_t *const all =
        file && getdelim(&text, &capacity, '\0', file) > 0 ? json_string(text) : NULL;
    free(text);
    return all;
}

json_t *driver_read(const char *const path, io_error *const error) {
    FILE *const file = fopen(path, "r");
    json_t *const text = read_all(file);
    if (file) {
        fclose(file);
    }
    if (!text) {
        io_fail(error, "cannot read %s", path);
    }
    return text;
}

json_t *driver_to_glsl(const char *const language, json_t *const source, io_error *const error) {
    FILE *const input = source ? tmpfile() : NULL;
    if (!input) {
        json_decref(source);
        return NULL;
    }
    fputs(json_string_value(source), input);
    rewind(input);
    json_decref(source);

    char command[128];
    snprintf(command, sizeof command, "sh verify/shaders/to-glsl.sh %s </dev/fd/%d 2>&1", language,
             fileno(input));
    FILE *const output = popen(command, "r");
    json_t *const text = read_all(output);
    const bool translated = output && pclose(output) == 0;
    fclose(input);
    if (translated) {
        return text;
    }
    io_fail(error, "%s did not translate: %s", language, text ? json_string_value(text) : "");
    json_decref(text);
    return NULL;
}

json_t *driver_insert(json_t *const text, const char *const marker, json_t *const part) {
    json_t *whole = NULL;
    if (text && part) {
        const char *const before = json_string_value(text);
        const char *const after = strstr(before, marker);
        whole =
            json_sprintf("%.*s%s%s", (int)(after - before), before, json_string_value(part), after);
    }
    json_decref(text);
    json_decref(part);
    return whole;
}

json_t *driver_in_harness(const char *const path, json_t *const body, io_error *const error) {
    return driver_insert(body ? driver_read(path, error) : NULL, "// body", body);
}

GLuint driver_program(json_t *const vertex, json_t *const fragment, io_error *const error) {
    char *log = NULL;
    const GLuint program =
        fragment ? check_gl_program(json_string_value(vertex), json_string_value(fragment), &log)
                 : 0;
    if (log) {
        io_fail(error, "the driver refused the shader: %s", log);
    }
    free(log);
    json_decref(vertex);
    json_decref(fragment);
    glUseProgram(program);
    return program;
}
