/* What the back ends need from the compiler. */
#ifndef FOGMATH_LANES_SUPPORT_H
#define FOGMATH_LANES_SUPPORT_H

#include <float.h>
#include <math.h>
#include <string.h>

#include "../../types.h"

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define FOG_IMPL_INLINE static inline __attribute__((always_inline))
#else
#define FOG_IMPL_INLINE static inline
#endif

/* Each public header stands between these. C has only one kind of cast, which C++ may warn of. */
#if defined(__cplusplus) && defined(__GNUC__)
#define FOG_IMPL_BEGIN                                                                             \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wold-style-cast\"")
#define FOG_IMPL_END _Pragma("GCC diagnostic pop")
#else
#define FOG_IMPL_BEGIN
#define FOG_IMPL_END
#endif

/* The includer's -ffast-math is switched off inside a back end, where the compiler allows that. */
#if defined(__FAST_MATH__)
#define FOG_IMPL_FAST_MATH
#endif
#if defined(FOG_IMPL_FAST_MATH) && defined(__clang__) && defined(__SSE2__) && __clang_major__ >= 11
#define FOG_IMPL_STRICT_BEGIN _Pragma("float_control(precise, on, push)")
#define FOG_IMPL_STRICT_END _Pragma("float_control(pop)")
#elif defined(FOG_IMPL_FAST_MATH) && defined(__GNUC__) && !defined(__clang__)
#define FOG_IMPL_STRICT_BEGIN _Pragma("GCC push_options") _Pragma("GCC optimize(\"no-fast-math\")")
#define FOG_IMPL_STRICT_END _Pragma("GCC pop_options")
#else
#define FOG_IMPL_STRICT_BEGIN
#define FOG_IMPL_STRICT_END
#endif

#if defined(__GNUC__)
#define FOG_IMPL_UNROLL_8 _Pragma("GCC unroll 8")
#else
#define FOG_IMPL_UNROLL_8
#endif

#define FOG_IMPL_LN2 0.69314718055994531
#define FOG_IMPL_LOG2E 1.4426950408889634

/* Hides a value's history from the optimiser and rounds it to its type. Without this, -ffast-math
 * or x87 registers would erase the rounding errors that compensated arithmetic is there to catch.
 */
FOG_IMPL_INLINE double fog_impl_keep(double value) {
#if defined(__GNUC__) && defined(__SSE2_MATH__)
    __asm__("" : "+x"(value));
    return value;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(value));
    return value;
#else
    const volatile double stored = value;
    return stored;
#endif
}

FOG_IMPL_INLINE uint64_t fog_impl_double_bits(const double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

FOG_IMPL_INLINE double fog_impl_double_from_bits(const uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

FOG_IMPL_INLINE uint32_t fog_impl_float_bits(const float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* These three go by the bits, because -ffast-math assumes isnan and isfinite away. */
FOG_IMPL_INLINE double fog_impl_infinity(void) {
    const double infinity = fog_impl_double_from_bits(UINT64_C(0x7ff) << 52);
#if defined(FOG_IMPL_FAST_MATH)
    return fog_impl_keep(infinity);
#else
    return infinity;
#endif
}

FOG_IMPL_INLINE bool fog_impl_is_finite(const double value) {
    return (fog_impl_double_bits(fog_impl_keep(value)) << 1) < (UINT64_C(0x7ff) << 53);
}

FOG_IMPL_INLINE bool fog_impl_is_nan(const double value) {
    return (fog_impl_double_bits(fog_impl_keep(value)) << 1) > (UINT64_C(0x7ff) << 53);
}

#endif
