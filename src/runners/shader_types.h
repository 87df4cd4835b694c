/* As much of a shader's types as binding needs: how many numbers a type or a value holds. */
#ifndef FOGMATH_RUNNERS_SHADER_TYPES_H
#define FOGMATH_RUNNERS_SHADER_TYPES_H

#include "runners/shader_outline.h"

bool check_type_is_built_in(const check_token *name);

/* Of a scalar, vector or matrix type, from its name. */
int32_t check_type_width(const check_token *name);
bool check_type_is_matrix(const check_token *name);
bool check_type_is_whole(check_span type); /* of integers or truth values */

/* The struct or block that the type names, or NULL. */
check_declaration *check_type_members(const check_outline *outline, check_span type);

/* Of an expression, or of a list of them. A matrix has 16. */
int32_t check_value_width(const check_outline *outline, check_span value);

/* The type that a value names, as int(2) and a call of the shader's own do; or an empty span. */
check_span check_value_named_type(const check_outline *outline, check_span value);

#endif
