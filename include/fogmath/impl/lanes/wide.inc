/* Opens the wide back end: for its formulas in wide.h, and again for the portable batch loops. */
#define FOG_FN(name) fog_impl_wide_##name
#define FOG_INLINE FOG_IMPL_INLINE
#define fog_real double
#define fog_scalar double
#define fog_mask bool
#define FOG_LARGEST 1e150 /* far beyond any float, yet small enough to multiply by several */

#include "begin.inc"
