#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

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
