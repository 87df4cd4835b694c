/* What the x86-64 processor in use can run. */
#ifndef FOGMATH_BACKENDS_X86_H
#define FOGMATH_BACKENDS_X86_H

#include "../lanes/support.h"

enum { FOG_IMPL_X86_PLAIN = 1, FOG_IMPL_X86_AVX2, FOG_IMPL_X86_AVX512 };

#if defined(__clang__)

/* Clang's __builtin_cpu_supports needs a runtime library that zig does not link. */

typedef struct {
    uint32_t a, b, c, d;
} fog_impl_registers;

static inline fog_impl_registers fog_impl_cpuid(const uint32_t leaf) {
    fog_impl_registers r;
    __asm__ volatile("cpuid" : "=a"(r.a), "=b"(r.b), "=c"(r.c), "=d"(r.d) : "a"(leaf), "c"(0U));
    return r;
}

static inline bool fog_impl_has_bits(const uint32_t value, const uint32_t bits) {
    return (value & bits) == bits;
}

static inline int32_t fog_impl_ask_x86_level(void) {
    const uint32_t fma_xgetbv_avx = 1U << 12 | 1U << 27 | 1U << 28;
    const uint32_t avx2 = 1U << 5, avx512_f_dq_bw = 1U << 16 | 1U << 17 | 1U << 30;
    if (fog_impl_cpuid(0).a < 7 || !fog_impl_has_bits(fog_impl_cpuid(1).c, fma_xgetbv_avx)) {
        return FOG_IMPL_X86_PLAIN;
    }
    uint32_t saved; /* the registers that the system keeps for each thread */
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0U) : "edx");
    const uint32_t features = fog_impl_cpuid(7).b;
    if (!fog_impl_has_bits(saved, 0x06) || !fog_impl_has_bits(features, avx2)) {
        return FOG_IMPL_X86_PLAIN;
    }
    return fog_impl_has_bits(saved, 0xe0) && fog_impl_has_bits(features, avx512_f_dq_bw)
               ? FOG_IMPL_X86_AVX512
               : FOG_IMPL_X86_AVX2;
}

/* Asking takes microseconds, so the answer is kept. Threads that race store the same one. */
static inline int32_t fog_impl_x86_level(void) {
    static int32_t known;
    if (__atomic_load_n(&known, __ATOMIC_RELAXED) == 0) {
        __atomic_store_n(&known, fog_impl_ask_x86_level(), __ATOMIC_RELAXED);
    }
    return __atomic_load_n(&known, __ATOMIC_RELAXED);
}

#else

static inline int32_t fog_impl_x86_level(void) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw")) {
        return FOG_IMPL_X86_AVX512;
    }
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? FOG_IMPL_X86_AVX2
                                                                           : FOG_IMPL_X86_PLAIN;
}

#endif

#endif
