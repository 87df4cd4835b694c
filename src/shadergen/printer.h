/* Writes a library of declarations to standard output, as one shader file. */
#ifndef FOGMATH_SHADERGEN_PRINTER_H
#define FOGMATH_SHADERGEN_PRINTER_H

#include "dialect.h"

void printer_write(const dialect *language, const node *declarations);

#endif
