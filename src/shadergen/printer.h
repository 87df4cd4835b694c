/* Writes declarations as the text of one shader file. */
#ifndef FOGMATH_SHADERGEN_PRINTER_H
#define FOGMATH_SHADERGEN_PRINTER_H

#include "dialect.h"

#include <stdio.h>

/* The whole library has a longer opening, and an include guard. */
void printer_write(FILE *out, const dialect *language, const node *declarations, bool is_whole);

#endif
