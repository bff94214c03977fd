/* A stream of seeded random choices. */
#ifndef HARNESS_BASE_DICE_H
#define HARNESS_BASE_DICE_H

#include <clvet/inputs.h>

struct dice {
    uint64_t key, rolls;
};

/* Uniform in 0 … count − 1. */
static inline size_t roll(struct dice *dice, size_t count)
{
    return (size_t)(clvet_random_bits(dice->key, dice->rolls++) % count);
}

#endif
