/* How each shading language differs from the GLSL that the library is held in. */
#ifndef FOGMATH_SHADERGEN_DIALECT_H
#define FOGMATH_SHADERGEN_DIALECT_H

#include "tree.h"

/* Declarations are templates, in which $t stands for the type and $n for the name. */
typedef struct {
    const char *extension;
    const char *title, *usage; /* for the comment that opens the file */
    const char *guard;         /* the include guard's macro, or NULL */
    const char *const *words;  /* pairs of a GLSL type or function and its name here, then NULL */
    tree_rewriter *rewrite;    /* any deeper change; its context is the dialect */
    const char *constant, *local, *parameter, *field, *function, *function_end;
    const char *struct_end, *condition, *condition_end;
} dialect;

/* NULL if there is no such language. */
const dialect *dialect_for_extension(const char *extension);

node *dialect_translate(const dialect *language, const node *declaration);

#endif
