/* What a kernel file can ask of one value, so that every right result passes and a wrong one fails.
 */
#ifndef BUILTINS_CLAIM_H
#define BUILTINS_CLAIM_H

#include "judge.h"

struct claim {
    enum {
        NEAR_VALUE, /* within `steps` ULPs of `bits` */
        WITHIN,     /* within `distance` of `bits` */
        NEAR_BITS,  /* the encoding is within `steps` of `bits` */
        NOT_BITS,   /* several results are right, and `bits` is not one of them */
    } kind;
    const struct type *type;
    uint64_t bits, steps;
    double distance;
};

/* For the lane of `call`, in which the device gave `found`. */
struct claim make_claim(const struct rules *rules, const struct call *call, unsigned result,
                        uint64_t found);

bool claim_holds(const struct claim *claim, uint64_t bits);

/* The unsigned type of the same size. */
static inline const struct type *bits_type(const struct type *type)
{
    return &scalar_types[U8 + 2 * clvet_log2(type->bits / 8)];
}

#endif
