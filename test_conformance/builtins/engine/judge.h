/* Whether one lane of a result is right, and how far out it is. */
#ifndef BUILTINS_JUDGE_H
#define BUILTINS_JUDGE_H

#include "function.h"

#include <clvet/accuracy_limits.h>

/* What the device says about its arithmetic. */
struct arithmetic {
    bool embedded;
    struct {
        bool flushes, lacks_inf_nan, rounds_to_zero;
    } of[TYPE_ID_COUNT];
};

/* What holds for all the calls of an overload. */
struct rules {
    const struct overload *overload;
    struct arithmetic arithmetic; /* as the build options and the function change it */
    struct clvet_tolerance tolerance;
    const struct clvet_relaxed_limit *relaxed;
    enum rounding rounding;
};

enum rule { NO_RULE_BROKEN, LIMIT_RULE, EXACT_RULE, EDGE_RULE, SIGN_RULE, RULE_COUNT };

struct score {
    enum rule broken;
    bool is_absolute;    /* else the next two are in ULPs */
    double error, limit; /* the limit is INFINITY for a result that is only measured */
};

struct rules make_rules(const struct overload *overload, const struct arithmetic *arithmetic);

/* Tells a call what its reference may need to know of the device. */
static inline void apply_rules(const struct rules *rules, struct call *call)
{
    call->flushes = rules->arithmetic.of[rules->overload->type->id].flushes;
    call->rounding = rules->rounding;
}

/* Whether the host's arithmetic is precise enough for the overload's reference. */
bool has_reference(const struct overload *overload);

/* Result 0 is what the function returns, and 1 what it stores. */
struct wanted find_wanted(const struct call *call, unsigned result);

struct score judge_lane(const struct rules *rules, const struct call *call, unsigned result,
                        const struct wanted *wanted, uint64_t found);

/* Whether a result is compared as bits, and not as a floating-point number. */
bool compares_bits(const struct overload *overload, unsigned result);

#endif
