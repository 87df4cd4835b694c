/* Finds declarations by name in the shader sources and the headers. None is parsed until it is
 * asked for, so a header may hold any amount of C that no shader reaches. */
#ifndef FOGMATH_SHADERGEN_CATALOG_H
#define FOGMATH_SHADERGEN_CATALOG_H

#include "lexer.h"

typedef struct entry entry;
struct entry {
    const char *name;   /* with spaces between them, those of an enumeration and its values */
    const token *first; /* where it starts */
    const char *printed_name, *printed_comment; /* NULL unless it is exported */
    bool is_placed;
    entry *next;
};

/* The declarations of `source`, then of src/shadergen/source, and then of the headers. The back
 * ends, their kernels and their primitives are left out, since the sources stand in for them. */
entry *catalog_read(const char *source);

/* The first that declares `name`, or NULL. A formula's primitive fog_impl_wide_exp is fog_exp. */
entry *catalog_find(entry *catalog, const char *name);

/* Whether it is a line of library.glsl, which lists names and declares none. */
bool catalog_is_listing(const entry *candidate);

#endif
