#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool io_fail(io_error *error, const char *format, ...) {
    io_error next;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    /* A file name or a library's message may hold a line break or a terminal escape. */
    for (char *c = next.text; *c != '\0'; c++) {
        if ((unsigned char)*c < ' ') {
            *c = ' ';
        }
    }
    *error = next;
    return false;
}

static char warnings[16384];

void io_warn(const char *format, ...) {
    io_error text;
    io_error line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.text, sizeof text.text, format, arguments);
    va_end(arguments);
    io_fail(&line, "fogmath: warning: %s", text.text);
    const size_t used = strlen(warnings);
    if (strstr(warnings, line.text) == NULL) {
        snprintf(warnings + used, sizeof warnings - used, "%s\n", line.text);
    }
}

const char *io_warnings(void) {
    return warnings;
}
