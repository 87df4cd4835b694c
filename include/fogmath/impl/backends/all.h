/* The batch back ends that this compiler and processor family can have.
 *
 * FOG_IMPL_BEST(name) is the fastest supported back end's function of that name. Naming it
 * directly, rather than through the table, lets the compiler drop the kernels that a program never
 * calls. */
#ifndef FOGMATH_BACKENDS_ALL_H
#define FOGMATH_BACKENDS_ALL_H

#include "portable.h"

/* GCC for Windows spills vectors to a stack that it does not align for them (GCC bug 54412). */
#if defined(__GNUC__) && defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#include "avx2.h"
#include "avx512.h"
#define FOG_IMPL_VECTOR_BACKENDS(row) row(avx512, "avx512"), row(avx2, "avx2"),
#define FOG_IMPL_BEST(name)                                                                        \
    (fog_impl_avx512_is_supported() ? fog_impl_avx512_##name                                       \
     : fog_impl_avx2_is_supported() ? fog_impl_avx2_##name                                         \
                                    : fog_impl_wide_##name)

#elif defined(__GNUC__) && defined(__AARCH64EL__) && defined(__ARM_NEON)
#include "neon.h"
#define FOG_IMPL_VECTOR_BACKENDS(row) row(neon, "neon"),
#define FOG_IMPL_BEST(name) fog_impl_neon_##name

#else
#define FOG_IMPL_VECTOR_BACKENDS(row)
#define FOG_IMPL_BEST(name) fog_impl_wide_##name
#endif

#endif
