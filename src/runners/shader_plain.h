/* Takes out of a shader's tokens what ties it to a pipeline. A texture holds one value for each
 * ray, so it becomes a plain vector, and reading it anywhere gives that. Attributes, annotations
 * and the paths of modules and namespaces go. The arithmetic is untouched. */
#ifndef FOGMATH_RUNNERS_SHADER_PLAIN_H
#define FOGMATH_RUNNERS_SHADER_PLAIN_H

#include "runners/code.h"
#include "runners/token.h"

void check_make_plain(check_token *tokens, check_language language);

#endif
