#include "base/json.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Windows editors start UTF-8 with a byte order mark, which JSON does not allow. */
static void skip_byte_order_mark(FILE *file) {
    for (const char *mark = "\xEF\xBB\xBF"; *mark != '\0'; mark++) {
        const int byte = getc(file);
        if (byte != (unsigned char)*mark) {
            ungetc(byte, file);
            return;
        }
    }
}

json_t *io_json_read(const char *path, io_error *error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        io_fail(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    skip_byte_order_mark(file);
    json_error_t cause;
    json_t *root = json_loadf(file, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &cause);
    if (ferror(file)) {
        io_fail(error, "%s: %s", path, strerror(errno));
    } else if (root == NULL && json_error_code(&cause) == json_error_invalid_utf8) {
        io_fail(error, "%s, line %d: not UTF-8 text; save it as UTF-8", path, cause.line);
    } else if (root == NULL && json_error_code(&cause) == json_error_invalid_syntax) {
        io_fail(
            error,
            "%s, line %d: %s (JSON has no comments or trailing commas, and infinity is \"inf\")",
            path, cause.line, cause.text);
    } else if (root == NULL) {
        io_fail(error, "%s, line %d: %s", path, cause.line, cause.text);
    } else if (!json_is_object(root)) {
        io_fail(error, "%s: expected one JSON object, in braces", path);
        json_decref(root);
        root = NULL;
    }
    fclose(file);
    return root;
}

json_t *io_json_number(double value) {
    if (isfinite(value)) {
        return json_real(value);
    }
    return json_string(isnan(value) ? "nan" : value > 0.0 ? "inf" : "-inf");
}

json_t *io_json_text(const char *text) {
    json_t *string = json_string(text);
    char *ascii = string == NULL ? strdup(text) : NULL;
    if (ascii != NULL) {
        for (char *c = ascii; *c != '\0'; c++) {
            *c = (char)((unsigned char)*c < 0x80 ? *c : '?');
        }
        string = json_string(ascii);
        free(ascii);
    }
    return string;
}

void io_json_print(FILE *stream, json_t *object) {
    json_dumpf(object, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(DBL_DIG));
    fputc('\n', stream);
    json_decref(object);
}
