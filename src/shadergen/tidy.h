/* Takes out of a lowered declaration what cannot change its result: the traces of primitives,
 * branches and loops whose conditions are known, and locals that nothing reads. */
#ifndef FOGMATH_SHADERGEN_TIDY_H
#define FOGMATH_SHADERGEN_TIDY_H

#include "tree.h"

/* `unused` lists, with spaces between them, enumerators that no variable will ever equal. */
node *tidy_declaration(const node *declared, const char *unused);

#endif
