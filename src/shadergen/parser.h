/* Reads the small language that formulas and the shader sources share: functions whose bodies hold
 * locals that are set once, `if` and `return`; structs; enumerations; and constants. Anything else
 * ends the program with its file and line. */
#ifndef FOGMATH_SHADERGEN_PARSER_H
#define FOGMATH_SHADERGEN_PARSER_H

#include "lexer.h"
#include "tree.h"

/* The one declaration that starts at `first`. */
node *parse_declaration(const token *first);

/* The name at `at`, and the token after it. A formula's FOG_FN(name) is fog_impl_name. */
const char *parse_name_at(const token *at);
const token *parse_past_name(const token *at);

#endif
