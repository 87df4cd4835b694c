/* Reads the part of C that formulas, wrappers and the shader sources keep to, which
 * docs/shaders.md lists. Anything else fails with its file and line.
 *
 * A pointer is read as the value that it points to, a switch as a chain of `if`, and a formula's
 * FOG_FN(name) as fog_impl_wide_name, which is what the public wrappers call. */
#ifndef FOGMATH_SHADERGEN_PARSER_H
#define FOGMATH_SHADERGEN_PARSER_H

#include "lexer.h"
#include "tree.h"

/* The one declaration that starts at `first`. */
node *parse_declaration(const token *first);

#endif
