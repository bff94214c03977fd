/* The scalar types of OpenCL C, and their values on the host. */
#ifndef BUILTINS_NUMBERS_H
#define BUILTINS_NUMBERS_H

#include <clvet/element.h>
#include <clvet/support.h>

#include <math.h>

/* Eleven bits more than double on x86, sixty more on 64-bit Arm, and none on 32-bit Arm. */
typedef long double real;

#define REAL_PI 3.14159265358979323846264338327950288L

/* A signed type comes just before its unsigned one, and two before the next size. STORED_HALF is
 * what vload_half and vstore_half keep in memory, which needs no extension. */
enum type_id { I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, STORED_HALF, TYPE_ID_COUNT };

struct type {
    enum type_id id;
    const char *name, *c_name;
    unsigned bits;
    bool is_signed;

    /* For floating point. Normal numbers have exponents from 1 − top_exponent to top_exponent. */
    enum clvet_type format;
    int digits, top_exponent;
};

extern const struct type scalar_types[TYPE_ID_COUNT];

/* An encoding and its value. The bits of a signed integer are extended to all 64. */
struct number {
    uint64_t bits;
    real value;
};

enum rounding { DEFAULT_ROUNDING, TO_NEAREST, TO_ZERO, UPWARD, DOWNWARD };

static inline bool is_float(const struct type *type)
{
    return type->digits > 0;
}

static inline uint64_t all_bits(const struct type *type)
{
    return UINT64_MAX >> (64 - type->bits);
}

static inline uint64_t top_bit(const struct type *type)
{
    return (uint64_t)1 << (type->bits - 1);
}

/* The encoding of +∞. */
static inline uint64_t exponent_bits(const struct type *type)
{
    return top_bit(type) - ((uint64_t)1 << (type->digits - 1));
}

/* Takes as many of the low bits as the type has. */
struct number decode_number(const struct type *type, uint64_t bits);

/* Rounds to nearest, for a floating-point type. */
uint64_t encode_real(const struct type *type, real value);

real round_to_whole(real value, enum rounding rounding);
real round_to_type(const struct type *type, real value, enum rounding rounding);

/* The distance between the type's numbers around a finite value. */
real ulp_at(const struct type *type, real value);

real least_normal(const struct type *type);
real largest_finite(const struct type *type);
bool is_subnormal(const struct type *type, real value);

/* Appends a scalar or vector as OpenCL C. An `exact` one has hexadecimal digits, and keeps the
 * payload of a NaN. */
void append_literal(char **text, const struct type *type, const uint64_t *bits, unsigned width,
                    bool exact);

/* "" for a scalar, else as in "16". */
const char *width_suffix(unsigned width);

#endif
