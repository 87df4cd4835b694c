/* Takes out of a lowered declaration what cannot change its result: the traces of primitives,
 * branches and loops whose conditions are known, and locals that nothing reads. */
#ifndef FOGMATH_SHADERGEN_TIDY_H
#define FOGMATH_SHADERGEN_TIDY_H

#include "tree.h"

/* `known` lists enumerators, with spaces between them, that every variable of their type equals or,
 * after a `!`, that none does. */
node *tidy_declaration(const node *declared, const char *known);

#endif
