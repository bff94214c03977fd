/* What the host predicts for a block of consecutive inputs, so that the device can pass over the
 * results that are plainly right.
 *
 * Within one binade an encoding counts ULPs, so the prediction is made for encodings: a straight
 * line, and for inexact results a cubic through four values of the reference, checked at two more.
 * Where that fails, every input of the block is a suspect. */
#ifndef BUILTINS_SCREEN_H
#define BUILTINS_SCREEN_H

#include "judge.h"

enum { BLOCK = 4096, ONE_ULP = 1 << 16 };

/* With b = result & mask for input t of the block, and s = t / BLOCK, the result is passed if
 *
 *     least ≤ b ≤ most   and   low ≤ (b − base − step·t) · weight − Σ cubic[k]·sᵏ ≤ high.
 *
 * `slack` bounds the cubic's own error, which low and high already allow for. */
struct prediction {
    uint64_t mask, least, most, base, step;
    int64_t weight, cubic[4], low, high, slack;
};

struct prediction predict_block(const struct rules *rules, unsigned result, uint32_t first);

#endif
