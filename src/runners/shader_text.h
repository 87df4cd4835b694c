/* Readies one file of a shader for the preprocessor, without moving a line. */
#ifndef FOGMATH_RUNNERS_SHADER_TEXT_H
#define FOGMATH_RUNNERS_SHADER_TEXT_H

#include "runners/code.h"

#include <stdio.h>

/* What the lines that are taken out say. */
typedef struct {
    char version[64];  /* what followed the first #version, or empty */
    FILE *extensions;  /* takes a directive that enables each */
    FILE *passed_over; /* takes each directive that no compiler knows, with ", " before it */
    bool is_once;      /* the file had #pragma once */
} check_directives;

/* Removes comments and a byte-order mark, and ends every line with LF alone. Of JavaScript it keeps
 * the template literals, and of ShaderLab the shared code and the first program. */
void check_text_clean(char *text, check_language language);

/* Returns clean text as the preprocessor is to see it, for the caller to free. That would misread
 * WGSL's marks and numbers, so they are put between quotes, which the caller removes afterwards. */
char *check_text_filter(const char *text, check_language language, check_directives *found);

#endif
