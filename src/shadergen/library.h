/* Gathers declarations from C headers and shader sources, and puts them in an order that compiles.
 *
 * All that a shader source declares is wanted, except its `inline` functions, which are expanded
 * where they are called. `export fog_name;` wants the formula `name`, under that public name.
 * A header's types and formulas are read only when something uses them. */
#ifndef FOGMATH_SHADERGEN_LIBRARY_H
#define FOGMATH_SHADERGEN_LIBRARY_H

#include "tree.h"

/* Files that end in .h or .inc are headers, and the rest are shader sources. Of two declarations
 * with one name, the earlier is used. */
node *library_read(char *const *paths, size_t count);

#endif
