/* How each shading language differs from the GLSL that the library is held in. */
#ifndef FOGMATH_SHADERGEN_DIALECT_H
#define FOGMATH_SHADERGEN_DIALECT_H

#include "tree.h"

/* A macro for highp, which GLSL ES needs on some types, and which glslang warns of elsewhere. */
#define DIALECT_HIGHP "FOG_IMPL_HIGHP"

/* Declarations are templates, in which $t stands for the type, $n for the name and $l for the
 * length of an array, in brackets. */
typedef struct {
    const char *name;
    const char *title, *usage; /* for the comment that opens the file */
    const char *guard;         /* the include guard's macro, or NULL */
    const char *const *words;  /* pairs of a GLSL type or function and its name here, then NULL */
    tree_rewriter *rewrite;    /* any deeper change; its context is the dialect */
    const char *constant, *uniform, *local, *variable, *parameter, *field, *function, *function_end;
    const char *struct_end, *condition, *condition_end;
} dialect;

const dialect *dialect_named(const char *name);

node *dialect_translate(const dialect *language, const node *declaration);

#endif
