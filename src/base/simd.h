/*
 * Four floats at a time, on SSE2, NEON, WebAssembly or in plain C, with the same bits from each. Where an
 * operand is NaN, min and max give the second and comparisons are false. A comparison gives one bit a lane.
 */
#ifndef DT_SIMD_H
#define DT_SIMD_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
#define DT_INLINE static inline __attribute__((always_inline))
#ifdef __wasm__ /* It has no such instruction, and this way the work towards the address goes too. */
#define DT_PREFETCH(address) ((void)(address))
#else
#define DT_PREFETCH(address) __builtin_prefetch(address)
#endif
#define DT_NO_UNROLL \
    _Pragma("GCC unroll 1") /* Unrolling a short loop first keeps gcc from vectorising it. \
                             */
#ifdef __OPTIMIZE_SIZE__
#define DT_UNROLL
#define DT_HOT static inline
#else
#define DT_UNROLL _Pragma("GCC unroll 8")
#define DT_HOT DT_INLINE /* Inlined unless the build is for size. */
#endif
#else
#define DT_INLINE static inline
#define DT_HOT static inline
#define DT_PREFETCH(address) ((void)(address))
#define DT_NO_UNROLL
#define DT_UNROLL
#endif

/* Starts loading some bytes of the item that lies `ahead` items from `base`. There need be no such item. */
DT_INLINE void dt_prefetch_item(const void *base, ptrdiff_t ahead, size_t size, size_t from, size_t to) {
    for (size_t offset = from; offset < to; offset += 64) {
        DT_PREFETCH(
            (const void *)((uintptr_t)base + (size_t)ahead * size + offset)); /* NOLINT(*-int-to-ptr) */
    }
}

// clang-format off
#if !defined(DETENT_PORTABLE) && (defined(__SSE2__) || defined(_M_X64))
#include <emmintrin.h>
#if defined(__GNUC__) && !defined(_MSC_VER) && !defined(DETENT_NO_AVX2)
#define DT_HAS_AVX2 1
#endif

typedef __m128 dt_f4;
DT_INLINE dt_f4 dt_splat4(float x) { return _mm_set1_ps(x); }
DT_INLINE dt_f4 dt_load4(const float *from) { return _mm_loadu_ps(from); }
DT_INLINE void dt_store4(float *to, dt_f4 a) { _mm_storeu_ps(to, a); }
DT_INLINE dt_f4 dt_add4(dt_f4 a, dt_f4 b) { return _mm_add_ps(a, b); }
DT_INLINE dt_f4 dt_sub4(dt_f4 a, dt_f4 b) { return _mm_sub_ps(a, b); }
DT_INLINE dt_f4 dt_mul4(dt_f4 a, dt_f4 b) { return _mm_mul_ps(a, b); }
DT_INLINE dt_f4 dt_div4(dt_f4 a, dt_f4 b) { return _mm_div_ps(a, b); }
DT_INLINE dt_f4 dt_sqrt4(dt_f4 a) { return _mm_sqrt_ps(a); }
DT_INLINE dt_f4 dt_min4(dt_f4 a, dt_f4 b) { return _mm_min_ps(a, b); }
DT_INLINE dt_f4 dt_max4(dt_f4 a, dt_f4 b) { return _mm_max_ps(a, b); }
DT_INLINE dt_f4 dt_abs4(dt_f4 a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a); }
DT_INLINE dt_f4 dt_with_sign4(dt_f4 size, dt_f4 a) { return _mm_or_ps(size, _mm_and_ps(_mm_set1_ps(-0.0f), a)); }
DT_INLINE dt_f4 dt_truncate4(dt_f4 a) { return _mm_cvtepi32_ps(_mm_cvttps_epi32(a)); }
DT_INLINE unsigned dt_less4(dt_f4 a, dt_f4 b) { return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, b)); }
DT_INLINE unsigned dt_at_most4(dt_f4 a, dt_f4 b) { return (unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b)); }
DT_INLINE unsigned dt_equal4(dt_f4 a, dt_f4 b) { return (unsigned)_mm_movemask_ps(_mm_cmpeq_ps(a, b)); }
DT_INLINE dt_f4 dt_zip_low4(dt_f4 a, dt_f4 b) { return _mm_unpacklo_ps(a, b); }
DT_INLINE dt_f4 dt_zip_high4(dt_f4 a, dt_f4 b) { return _mm_unpackhi_ps(a, b); }
DT_INLINE dt_f4 dt_load3(const void *from) {
    float z;
    memcpy(&z, (const char *)from + 8, sizeof z);
    return _mm_movelh_ps(_mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)from)), _mm_set_ss(z));
}

#elif !defined(DETENT_PORTABLE) && defined(__aarch64__)
#include <arm_neon.h>

typedef float32x4_t dt_f4;
DT_INLINE unsigned dt_lane_bits(uint32x4_t mask) {
    const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}
DT_INLINE dt_f4 dt_splat4(float x) { return vdupq_n_f32(x); }
DT_INLINE dt_f4 dt_load4(const float *from) { return vld1q_f32(from); }
DT_INLINE void dt_store4(float *to, dt_f4 a) { vst1q_f32(to, a); }
DT_INLINE dt_f4 dt_add4(dt_f4 a, dt_f4 b) { return vaddq_f32(a, b); }
DT_INLINE dt_f4 dt_sub4(dt_f4 a, dt_f4 b) { return vsubq_f32(a, b); }
DT_INLINE dt_f4 dt_mul4(dt_f4 a, dt_f4 b) { return vmulq_f32(a, b); }
DT_INLINE dt_f4 dt_div4(dt_f4 a, dt_f4 b) { return vdivq_f32(a, b); }
DT_INLINE dt_f4 dt_sqrt4(dt_f4 a) { return vsqrtq_f32(a); }
DT_INLINE dt_f4 dt_min4(dt_f4 a, dt_f4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
DT_INLINE dt_f4 dt_max4(dt_f4 a, dt_f4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
DT_INLINE dt_f4 dt_abs4(dt_f4 a) { return vabsq_f32(a); }
DT_INLINE dt_f4 dt_with_sign4(dt_f4 size, dt_f4 a) { return vbslq_f32(vdupq_n_u32(0x80000000u), a, size); }
DT_INLINE dt_f4 dt_truncate4(dt_f4 a) { return vrndq_f32(a); }
DT_INLINE unsigned dt_less4(dt_f4 a, dt_f4 b) { return dt_lane_bits(vcltq_f32(a, b)); }
DT_INLINE unsigned dt_at_most4(dt_f4 a, dt_f4 b) { return dt_lane_bits(vcleq_f32(a, b)); }
DT_INLINE unsigned dt_equal4(dt_f4 a, dt_f4 b) { return dt_lane_bits(vceqq_f32(a, b)); }
DT_INLINE dt_f4 dt_zip_low4(dt_f4 a, dt_f4 b) { return vzip1q_f32(a, b); }
DT_INLINE dt_f4 dt_zip_high4(dt_f4 a, dt_f4 b) { return vzip2q_f32(a, b); }
DT_INLINE dt_f4 dt_load3(const void *from) {
    float xy[2];
    float z;
    memcpy(xy, from, sizeof xy);
    memcpy(&z, (const char *)from + 8, sizeof z);
    return vcombine_f32(vld1_f32(xy), vset_lane_f32(z, vdup_n_f32(0), 0));
}

#elif !defined(DETENT_PORTABLE) && defined(__wasm_simd128__)
#include <wasm_simd128.h>

typedef v128_t dt_f4;
DT_INLINE dt_f4 dt_splat4(float x) { return wasm_f32x4_splat(x); }
DT_INLINE dt_f4 dt_load4(const float *from) { return wasm_v128_load(from); }
DT_INLINE void dt_store4(float *to, dt_f4 a) { wasm_v128_store(to, a); }
DT_INLINE dt_f4 dt_add4(dt_f4 a, dt_f4 b) { return wasm_f32x4_add(a, b); }
DT_INLINE dt_f4 dt_sub4(dt_f4 a, dt_f4 b) { return wasm_f32x4_sub(a, b); }
DT_INLINE dt_f4 dt_mul4(dt_f4 a, dt_f4 b) { return wasm_f32x4_mul(a, b); }
DT_INLINE dt_f4 dt_div4(dt_f4 a, dt_f4 b) { return wasm_f32x4_div(a, b); }
DT_INLINE dt_f4 dt_sqrt4(dt_f4 a) { return wasm_f32x4_sqrt(a); }
DT_INLINE dt_f4 dt_min4(dt_f4 a, dt_f4 b) { return wasm_f32x4_pmin(b, a); }
DT_INLINE dt_f4 dt_max4(dt_f4 a, dt_f4 b) { return wasm_f32x4_pmax(b, a); }
DT_INLINE dt_f4 dt_abs4(dt_f4 a) { return wasm_f32x4_abs(a); }
DT_INLINE dt_f4 dt_with_sign4(dt_f4 size, dt_f4 a) { return wasm_v128_bitselect(a, size, wasm_f32x4_splat(-0.0f)); }
DT_INLINE dt_f4 dt_truncate4(dt_f4 a) { return wasm_f32x4_trunc(a); }
DT_INLINE unsigned dt_less4(dt_f4 a, dt_f4 b) { return (unsigned)wasm_i32x4_bitmask(wasm_f32x4_lt(a, b)); }
DT_INLINE unsigned dt_at_most4(dt_f4 a, dt_f4 b) { return (unsigned)wasm_i32x4_bitmask(wasm_f32x4_le(a, b)); }
DT_INLINE unsigned dt_equal4(dt_f4 a, dt_f4 b) { return (unsigned)wasm_i32x4_bitmask(wasm_f32x4_eq(a, b)); }
DT_INLINE dt_f4 dt_zip_low4(dt_f4 a, dt_f4 b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
DT_INLINE dt_f4 dt_zip_high4(dt_f4 a, dt_f4 b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }
DT_INLINE dt_f4 dt_load3(const void *from) {
    return wasm_v128_load32_lane((const char *)from + 8, wasm_v128_load64_zero(from), 2);
}

#else

typedef struct dt_f4 { float v[4]; } dt_f4;
#define DT_EACH_LANE(value) dt_f4 r; for (int i = 0; i < 4; i++) { r.v[i] = (value); } return r
#define DT_LANE_BITS(test) unsigned r = 0; for (int i = 0; i < 4; i++) { r |= (unsigned)(test) << i; } return r
static inline dt_f4 dt_splat4(float x) { DT_EACH_LANE(x); }
static inline dt_f4 dt_load4(const float *from) { dt_f4 r; memcpy(r.v, from, sizeof r.v); return r; }
static inline void dt_store4(float *to, dt_f4 a) { memcpy(to, a.v, sizeof a.v); }
static inline dt_f4 dt_add4(dt_f4 a, dt_f4 b) { DT_EACH_LANE(a.v[i] + b.v[i]); }
static inline dt_f4 dt_sub4(dt_f4 a, dt_f4 b) { DT_EACH_LANE(a.v[i] - b.v[i]); }
static inline dt_f4 dt_mul4(dt_f4 a, dt_f4 b) { DT_EACH_LANE(a.v[i] * b.v[i]); }
static inline dt_f4 dt_div4(dt_f4 a, dt_f4 b) { DT_EACH_LANE(a.v[i] / b.v[i]); }
static inline dt_f4 dt_sqrt4(dt_f4 a) { DT_EACH_LANE(sqrtf(a.v[i])); }
static inline dt_f4 dt_min4(dt_f4 a, dt_f4 b) { DT_EACH_LANE(a.v[i] < b.v[i] ? a.v[i] : b.v[i]); }
static inline dt_f4 dt_max4(dt_f4 a, dt_f4 b) { DT_EACH_LANE(a.v[i] > b.v[i] ? a.v[i] : b.v[i]); }
static inline dt_f4 dt_abs4(dt_f4 a) { DT_EACH_LANE(a.v[i] <= 0 ? 0 - a.v[i] : a.v[i]); }
static inline dt_f4 dt_with_sign4(dt_f4 size, dt_f4 a) { DT_EACH_LANE(copysignf(size.v[i], a.v[i])); }
static inline dt_f4 dt_truncate4(dt_f4 a) { DT_EACH_LANE((float)(int32_t)a.v[i]); }
static inline unsigned dt_less4(dt_f4 a, dt_f4 b) { DT_LANE_BITS(a.v[i] < b.v[i]); }
static inline unsigned dt_at_most4(dt_f4 a, dt_f4 b) { DT_LANE_BITS(a.v[i] <= b.v[i]); }
static inline unsigned dt_equal4(dt_f4 a, dt_f4 b) { DT_LANE_BITS(a.v[i] == b.v[i]); }
static inline dt_f4 dt_zip_low4(dt_f4 a, dt_f4 b) { return (dt_f4){{a.v[0], b.v[0], a.v[1], b.v[1]}}; }
static inline dt_f4 dt_zip_high4(dt_f4 a, dt_f4 b) { return (dt_f4){{a.v[2], b.v[2], a.v[3], b.v[3]}}; }
static inline dt_f4 dt_load3(const void *from) { dt_f4 r = {{0}}; memcpy(r.v, from, 12); return r; }

#endif
// clang-format on

/* dt_load3 reads exactly three floats, at any alignment; the fourth lane is zero. dt_truncate4 takes 0 to
 * 2^31. dt_with_sign4 gives a positive size the sign of `a`. */

/* At any alignment. */
DT_INLINE dt_f4 dt_load_bytes4(const void *from) {
    dt_f4 lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

DT_INLINE dt_f4 dt_make4(float x, float y, float z, float w) {
    return dt_zip_low4(dt_zip_low4(dt_splat4(x), dt_splat4(z)), dt_zip_low4(dt_splat4(y), dt_splat4(w)));
}

#endif
