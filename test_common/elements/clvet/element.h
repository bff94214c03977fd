/* The element types that a workload can run in. */
#ifndef CLVET_ELEMENT_H
#define CLVET_ELEMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zero is no type, so that it ends a list in a designated initialiser. */
enum clvet_type {
    CLVET_F16 = 1,
    CLVET_F32,
    CLVET_F64,
    CLVET_I32,
    CLVET_CF32,
    CLVET_CF64,
    CLVET_I8,
    CLVET_U8,
    CLVET_I16,
    CLVET_U16,
    CLVET_U32,
    CLVET_I64,
    CLVET_U64,
};

enum { CLVET_TYPE_COUNT = CLVET_U64 };

struct clvet_type_info {
    const char *name;
    size_t size;                /* bytes in an element */
    size_t components;          /* 2 for interleaved complex, else 1 */
    enum clvet_type scalar;     /* how one component is stored */
    enum clvet_type arithmetic; /* f16 is summed in f32, and all integers count as i32 */
    double largest;             /* the largest finite value, or the nearest double below it */
    double least;
    const char *c_name; /* in OpenCL C */
    bool is_integer;
};

const struct clvet_type_info *clvet_type_info(enum clvet_type type);

/* The host holds each value in the eight bytes of a double. That is exact for every type but the
 * 64-bit integers, and there those bytes hold the integer itself. */
static inline bool clvet_is_wide_integer(enum clvet_type type)
{
    return type == CLVET_I64 || type == CLVET_U64;
}

/* Put an integer in such a place, wrapping it to an integer type, and get it back. */
void clvet_hold_integer(enum clvet_type type, uint64_t integer, double *value);
uint64_t clvet_held_integer(enum clvet_type type, const double *value);

/* A value of any type as a number, which for a 64-bit integer is rounded. */
double clvet_held_number(enum clvet_type type, const double *value);

/* Convert `count` components to and from the host's values. Encoding rounds to nearest; the values
 * must be within an integer type's range. */
void clvet_encode(enum clvet_type type, const double *values, void *elements, size_t count);
void clvet_decode(enum clvet_type type, const void *elements, double *values, size_t count);

/* Both ways, in place. */
void clvet_round_values(enum clvet_type type, double *values, size_t count);

/* For a hot loop over elements: compiles the function for wider vectors too, and lets the loader
 * choose, so that one binary suits every x86-64 processor. It must hold no OpenMP parallel region,
 * which would be compiled apart. Clang 14 exports the chooser of a static function, so two files'
 * would clash. */
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__)
#define CLVET_WIDE_VECTORS __attribute__((target_clones("avx512f", "fma", "default")))
#else
#define CLVET_WIDE_VECTORS
#endif

#endif
