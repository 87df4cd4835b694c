/* Gathers the declarations that a shader needs, in an order that compiles. */
#ifndef FOGMATH_SHADERGEN_LIBRARY_H
#define FOGMATH_SHADERGEN_LIBRARY_H

#include "catalog.h"
#include "tree.h"

typedef struct {
    entry *catalog;
    const char *known; /* as for tidy_declaration; it may change between additions */
    node *placed;
} library;

/* An empty library. `source` is as for catalog_read. */
library library_open(const char *source);

/* Adds a declaration after all that it uses, unless it is there already. */
void library_add(library *all, const char *name);

/* The same for a name that a user gave, which fails unless library.glsl lists it. */
void library_add_listed(library *all, const char *name);

/* Adds all that library.glsl exports, under its headings. */
void library_add_exports(library *all);

#endif
