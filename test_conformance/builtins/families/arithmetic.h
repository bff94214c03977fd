/* References that the operators share with the functions. */
#ifndef BUILTINS_ARITHMETIC_H
#define BUILTINS_ARITHMETIC_H

#include "engine/function.h"

/* A value that rounds to the call's floating-point type as the exact x + y does. */
real rounded_sum(const struct call *call, real x, real y);

/* An integer of 128 bits, which 32-bit compilers lack. */
struct wide {
    uint64_t high, low;
};

/* x · y + z, of integers that are extended to 64 bits. */
struct wide multiply_add(bool is_signed, uint64_t x, uint64_t y, uint64_t z);

/* The nearest value of an integer type. */
uint64_t saturate(const struct type *type, struct wide value);

bool is_less(const struct type *type, struct number x, struct number y);

/* 1 for a scalar, and all bits for a vector. */
static inline struct wanted want_truth(const struct call *call, bool holds)
{
    return want_bits(!holds ? 0 : call->overload->width == 1 ? 1 : UINT64_MAX);
}

/* The outcomes of a comparison that make it true, as a row's `parameter`. */
enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4, IF_UNORDERED = 8 };

struct wanted compare_operands(const struct call *call);

/* select(), and the operator ?: with its operands in the same order. */
struct wanted choose_operand(const struct call *call);

/* Rounds to the row's `destination`, or extends, cuts or saturates. */
struct wanted convert_operand(const struct call *call);

/* The bits of the first operand. */
struct wanted copy_operand(const struct call *call);

#endif
