/* Turns expressions into text, with the parentheses that every language needs and no others. */
#ifndef FOGMATH_SHADERGEN_LAYOUT_H
#define FOGMATH_SHADERGEN_LAYOUT_H

#include "tree.h"

enum { LAYOUT_WIDTH = 100, LAYOUT_INDENT = 4 };

/* `before`, the expression and `after`, broken into lines that fit. `before` holds the whole of its
 * line so far, indentation included. */
const char *layout_expression(const char *before, const node *value, const char *after);

/* The same for a list with commas, as of arguments. */
const char *layout_list(const char *before, const node *first, const char *after);

/* The column at which `text` ends. */
int32_t layout_column(const char *text);

#endif
