/* Writes the part of a shader that the call reaches. Every ray has settings of its own, and one
 * draw answers thousands of rays, so inputs are written as plain variables, for the harness to
 * assign. */
#ifndef FOGMATH_RUNNERS_SHADER_PRINTER_H
#define FOGMATH_RUNNERS_SHADER_PRINTER_H

#include "runners/shader.h"

#include <stdio.h>

typedef struct {
    FILE *out;
    const check_shader *shader;
    int32_t file, line; /* of the line that is being written */
} check_printer;

/* Starts a line that errors will be traced to the token's own, unless that has been started. */
void check_print_origin(check_printer *printer, const check_token *token);

/* Built-ins and `main` take CHECK_PREFIX. Tokens that the user did not write keep to the line. */
void check_print(check_printer *printer, check_span span);

static inline void check_print_token(check_printer *printer, const check_token *token) {
    check_print(printer, (check_span){token, token + 1});
}

void check_print_declarations(check_printer *printer);

#endif
