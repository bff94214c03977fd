/* Stands before every workload kernel. The runner defines one of TYPE_f16, TYPE_f32, TYPE_f64,
 * TYPE_i32, TYPE_cf32 and TYPE_cf64.
 *
 * `element` is what a buffer holds, and `scalar` is what arithmetic is done in. */
#include "wide_vectors.cl"

#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)

#if defined(TYPE_f64) || defined(TYPE_cf64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SCALAR double
#define LITERAL(value) (value)
#elif defined(TYPE_i32)
#define SCALAR int
#define LITERAL(value) (value)
#else
#define SCALAR float
#define LITERAL(value) (PASTE(value, f))
#endif

typedef SCALAR scalar;
typedef SCALAR scalar1;
typedef PASTE(SCALAR, 2) scalar2;
typedef PASTE(SCALAR, 4) scalar4;
typedef PASTE(SCALAR, 8) scalar8;
typedef PASTE(SCALAR, 16) scalar16;

#if defined(TYPE_f16)
typedef half element;
#elif defined(TYPE_cf32) || defined(TYPE_cf64)
typedef scalar2 element;
#else
typedef scalar element;
#endif

/* Vectors of 1, 2, 4, 8 or 16 scalars; the width may be a macro. */
#define VECTOR(width) PASTE(scalar, width)
#define SPLAT(width, value) ((VECTOR(width))((scalar)(value)))
#define MAKE2(a, b) ((scalar2)(a, b))
#define MAKE4(a, b, c, d) ((scalar4)(a, b, c, d))

/* Integers wrap in these, so a sum that fits is right even if a product or a part of it does not.
 */
#ifdef TYPE_i32
#define as_int1 as_int
#define as_uint1 as_uint
#define UNSIGNED(width, value) PASTE(as_uint, width)(value)
#define ADD(width, a, b) PASTE(as_int, width)(UNSIGNED(width, a) + UNSIGNED(width, b))
#define MULTIPLY(width, a, b) PASTE(as_int, width)(UNSIGNED(width, a) * UNSIGNED(width, b))
#else
#define ADD(width, a, b) ((a) + (b))
#define MULTIPLY(width, a, b) ((a) * (b))
#endif

/* READ and WRITE move a vector at any address of scalars. ALIGNED is the vector at an address that
 * is a multiple of its size, which a GPU moves in one instruction. */
#define vload1(offset, address) ((address)[offset])
#define vstore1(value, offset, address) ((address)[offset] = (value))
#define READ_NOW(width, address) vload##width(0, address)
#define WRITE_NOW(width, address, value) vstore##width(value, 0, address)
#define READ(width, address) READ_NOW(width, address)
#define WRITE(width, address, value) WRITE_NOW(width, address, value)
#define ALIGNED(space, width, address) (*(space VECTOR(width) *)(address))

/* LOAD and STORE do the same for global elements, converting halves. */
#ifdef TYPE_f16
#define vload_half1 vload_half
#define vstore_half1_rte vstore_half_rte
#define LOAD_NOW(width, address) vload_half##width(0, address)
#define STORE_NOW(width, address, value) vstore_half##width##_rte(value, 0, address)
#define LOAD(width, address) LOAD_NOW(width, address)
#define STORE(width, address, value) STORE_NOW(width, address, value)
#define LOAD_ALIGNED LOAD
#define STORE_ALIGNED STORE
#else
#define LOAD READ
#define STORE WRITE
#define LOAD_ALIGNED(width, address) ALIGNED(const __global, width, address)
#define STORE_ALIGNED(width, address, value) (ALIGNED(__global, width, address) = (value))
#endif

/* Declares an array in local memory. Pointers into one are plain __local. */
#define SHARED __local __attribute__((aligned(32)))
#define GROUP_SIZE(x, y) __attribute__((reqd_work_group_size(x, y, 1)))
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
