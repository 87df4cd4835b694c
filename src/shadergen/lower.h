/* Turns a declaration that was written in C, or in the formulas' vocabulary, into plain GLSL.
 *
 * Whatever is `inline`, or is a value of an enumeration with no type, is expanded where it is used.
 * A list of structs and its `count` become one struct. */
#ifndef FOGMATH_SHADERGEN_LOWER_H
#define FOGMATH_SHADERGEN_LOWER_H

#include "catalog.h"
#include "tree.h"

node *lower_declaration(entry *catalog, const entry *declared);

#endif
