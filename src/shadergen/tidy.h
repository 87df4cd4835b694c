/* Removes the traces of primitives from an expression, without changing its value. */
#ifndef FOGMATH_SHADERGEN_TIDY_H
#define FOGMATH_SHADERGEN_TIDY_H

#include "tree.h"

tree_rewriter tidy_expression;

#endif
