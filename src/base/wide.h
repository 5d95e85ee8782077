/*
 * Eight floats at a time, in two families with the same operations: dt_pair_* on any machine, and dt_avx_*
 * where the processor turns out to have AVX2. Code that is written once for both goes through DT_WIDE(name).
 * The fused multiply-add makes the families round differently, so they may only bound or filter, never give
 * an answer.
 */
#ifndef DT_WIDE_H
#define DT_WIDE_H

#include "base/simd.h"

// clang-format off
typedef struct dt_pair_f8 { dt_f4 low, high; } dt_pair_f8;
#define DT_PAIRWISE(name) DT_INLINE dt_pair_f8 dt_pair_##name(dt_pair_f8 a, dt_pair_f8 b) { \
    return (dt_pair_f8){dt_##name##4(a.low, b.low), dt_##name##4(a.high, b.high)}; }
#define DT_PAIRWISE_TEST(name) DT_INLINE unsigned dt_pair_##name(dt_pair_f8 a, dt_pair_f8 b) { \
    return dt_##name##4(a.low, b.low) | dt_##name##4(a.high, b.high) << 4; }
DT_PAIRWISE(add) DT_PAIRWISE(sub) DT_PAIRWISE(mul) DT_PAIRWISE(div) DT_PAIRWISE(min) DT_PAIRWISE(max)
DT_PAIRWISE(zip_low) DT_PAIRWISE(zip_high) DT_PAIRWISE_TEST(less) DT_PAIRWISE_TEST(at_most)
DT_INLINE dt_pair_f8 dt_pair_join(dt_f4 low, dt_f4 high) { return (dt_pair_f8){low, high}; }
DT_INLINE dt_pair_f8 dt_pair_splat(float x) { return dt_pair_join(dt_splat4(x), dt_splat4(x)); }
DT_INLINE dt_pair_f8 dt_pair_load(const float *from) { return dt_pair_join(dt_load4(from), dt_load4(from + 4)); }
DT_INLINE void dt_pair_store(float *to, dt_pair_f8 a) { dt_store4(to, a.low); dt_store4(to + 4, a.high); }
DT_INLINE dt_pair_f8 dt_pair_abs(dt_pair_f8 a) { return dt_pair_join(dt_abs4(a.low), dt_abs4(a.high)); }
DT_INLINE dt_pair_f8 dt_pair_sqrt(dt_pair_f8 a) { return dt_pair_join(dt_sqrt4(a.low), dt_sqrt4(a.high)); }
DT_INLINE dt_pair_f8 dt_pair_fma(dt_pair_f8 a, dt_pair_f8 b, dt_pair_f8 c) { return dt_pair_add(dt_pair_mul(a, b), c); }

#ifdef DT_HAS_AVX2
#include <immintrin.h>

#define DT_AVX __attribute__((target("avx2,fma")))
typedef __m256 dt_avx_f8;
DT_INLINE DT_AVX __m256 dt_avx_add(__m256 a, __m256 b) { return _mm256_add_ps(a, b); }
DT_INLINE DT_AVX __m256 dt_avx_sub(__m256 a, __m256 b) { return _mm256_sub_ps(a, b); }
DT_INLINE DT_AVX __m256 dt_avx_mul(__m256 a, __m256 b) { return _mm256_mul_ps(a, b); }
DT_INLINE DT_AVX __m256 dt_avx_div(__m256 a, __m256 b) { return _mm256_div_ps(a, b); }
DT_INLINE DT_AVX __m256 dt_avx_min(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
DT_INLINE DT_AVX __m256 dt_avx_max(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
DT_INLINE DT_AVX __m256 dt_avx_zip_low(__m256 a, __m256 b) { return _mm256_unpacklo_ps(a, b); }
DT_INLINE DT_AVX __m256 dt_avx_zip_high(__m256 a, __m256 b) { return _mm256_unpackhi_ps(a, b); }
DT_INLINE DT_AVX unsigned dt_avx_less(__m256 a, __m256 b) { return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ)); }
DT_INLINE DT_AVX unsigned dt_avx_at_most(__m256 a, __m256 b) { return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ)); }
DT_INLINE DT_AVX __m256 dt_avx_join(dt_f4 low, dt_f4 high) { return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1); }
DT_INLINE DT_AVX __m256 dt_avx_splat(float x) { return _mm256_set1_ps(x); }
DT_INLINE DT_AVX __m256 dt_avx_load(const float *from) { return _mm256_loadu_ps(from); }
DT_INLINE DT_AVX void dt_avx_store(float *to, __m256 a) { _mm256_storeu_ps(to, a); }
DT_INLINE DT_AVX __m256 dt_avx_abs(__m256 a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a); }
DT_INLINE DT_AVX __m256 dt_avx_sqrt(__m256 a) { return _mm256_sqrt_ps(a); }
DT_INLINE DT_AVX __m256 dt_avx_fma(__m256 a, __m256 b, __m256 c) { return _mm256_fmadd_ps(a, b, c); }
#endif
// clang-format on

#define dt_f8 DT_WIDE(f8)
#define dt_add8 DT_WIDE(add)
#define dt_sub8 DT_WIDE(sub)
#define dt_mul8 DT_WIDE(mul)
#define dt_div8 DT_WIDE(div)
#define dt_min8 DT_WIDE(min)
#define dt_max8 DT_WIDE(max)
#define dt_abs8 DT_WIDE(abs)
#define dt_sqrt8 DT_WIDE(sqrt)
#define dt_fma8 DT_WIDE(fma)
#define dt_less8 DT_WIDE(less)
#define dt_at_most8 DT_WIDE(at_most)
#define dt_zip_low8 DT_WIDE(zip_low)
#define dt_zip_high8 DT_WIDE(zip_high)
#define dt_join8 DT_WIDE(join)
#define dt_splat8 DT_WIDE(splat)
#define dt_load8 DT_WIDE(load)
#define dt_store8 DT_WIDE(store)

#endif
