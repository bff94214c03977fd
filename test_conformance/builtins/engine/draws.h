/* The list that the operands of an overload are gathered in, before they are dealt to lanes. */
#ifndef BUILTINS_DRAWS_H
#define BUILTINS_DRAWS_H

#include "function.h"

struct tuple {
    uint64_t bits[MOST_OPERANDS];
};

struct draws {
    const struct overload *overload;
    uint64_t key, drawn;
    struct tuple *tuples;
    size_t count;
};

uint64_t draw_bits(struct draws *draws);
int draw_between(struct draws *draws, int least, int most);

/* A binade is the numbers whose highest bit is worth 2^exponent, in integers and denormals too. */
int least_binade(const struct type *type);
int greatest_binade(const struct type *type);

/* The bits after the highest come from the top of `fraction`. A negative integer is the complement
 * of the positive one. The exponent is clamped to the type's. */
uint64_t in_binade(const struct type *type, int exponent, bool negative, uint64_t fraction);
uint64_t draw_in_binade(struct draws *draws, const struct type *type, int exponent);
uint64_t with_sign(const struct type *type, uint64_t magnitude, bool negative);

void add_tuple(struct draws *draws, struct tuple tuple);

/* A tuple with this value of one operand. The others are drawn, if possible so that the result is a
 * normal number: one that overflows whatever the function computes shows nothing. */
struct tuple with_partners(struct draws *draws, unsigned operand, uint64_t bits);

enum result_class { OPEN_RESULT, ZERO_RESULT, TINY_RESULT, NORMAL_RESULT, HUGE_RESULT, NAN_RESULT };

enum result_class classify_result(const struct overload *overload, struct tuple tuple);

/* In hard_inputs.c. */
void add_landmarks(struct draws *draws, unsigned operand);
void add_ties(struct draws *draws);
void add_thresholds(struct draws *draws, unsigned operand);
void add_hard_reductions(struct draws *draws);

#endif
