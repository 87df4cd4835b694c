/* Included ahead of a program, this runs the AVX-512 back end on a processor with AVX2 and FMA,
 * through SIMDe. That tests the back end's source, and not a compiler's AVX-512 code for it.
 * It needs -mavx2 -mfma -ffp-contract=off, and the last does the work of the back ends' `keep`. */
#define SIMDE_NO_INLINE /* for a quick build */

#include <err.h>
#include <math.h>
#include <simde/x86/avx512.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#undef _mm512_cmp_ps_mask
#define __m512i simde__m512i
#define _mm512_cmp_ps_mask simde_mm512_cmp_ps_mask
#define _mm512_fmadd_ps simde_mm512_fmadd_ps
#define _mm512_loadu_ps simde_mm512_loadu_ps
#define _mm512_mask_blend_ps simde_mm512_mask_blend_ps
#define _mm512_maskz_max_ps simde_mm512_maskz_max_ps
#define _mm512_maskz_min_ps simde_mm512_maskz_min_ps
#define _mm512_maskz_permutexvar_ps simde_mm512_maskz_permutexvar_ps
#define _mm512_packus_epi16 simde_mm512_packus_epi16
#define _mm512_packus_epi32 simde_mm512_packus_epi32
#define _mm512_set1_ps simde_mm512_set1_ps

/* SIMDe 0.7 lacks these. */
#define _mm512_kand(a, b) ((a) & (b))
#define _mm512_kor(a, b) ((a) | (b))
#define _mm512_maskz_sqrt_ps(mask, x) simde_mm512_maskz_mov_ps(mask, simde_mm512_sqrt_ps(x))
#define _mm512_stream_ps simde_mm512_storeu_ps

/* The system's headers come first, because these would break them. */
#define target(features) target("avx2,fma")
#define __asm__(...)
#define __builtin_cpu_supports(feature) 1
