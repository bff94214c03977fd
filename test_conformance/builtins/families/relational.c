/* "Relational Functions" in the OpenCL C specification. */
#include "arithmetic.h"

enum { IF_NAN = 1, IF_INFINITE = 2, IF_NORMAL = 4, IF_SMALL = 8 };

static struct wanted want_class(const struct call *call)
{
    real x = call->x.value;
    int found = isnan(x)                                         ? IF_NAN
                : isinf(x)                                       ? IF_INFINITE
                : fabsl(x) >= least_normal(call->overload->type) ? IF_NORMAL
                                                                 : IF_SMALL;
    return want_truth(call, found & call->overload->function->parameter);
}

static struct wanted want_sign_bit(const struct call *call)
{
    return want_truth(call, call->x.bits & top_bit(call->overload->type));
}

static unsigned negative_lanes(const struct call *call)
{
    unsigned count = 0;
    for (unsigned lane = 0; lane < call->overload->width; lane++)
        count += lane_of(call, 0, lane).value < 0;
    return count;
}

static struct wanted want_any(const struct call *call)
{
    return want_bits(negative_lanes(call) > 0);
}

static struct wanted want_all(const struct call *call)
{
    return want_bits(negative_lanes(call) == call->overload->width);
}

/* All lanes get one sign, except in half the calls a single lane. */
static void agree_in_sign(struct call *call, uint64_t random)
{
    uint64_t sign = top_bit(call->overload->type);
    bool differs = (random >> 1) % (2 * (uint64_t)call->overload->width) == call->lane;
    call->x.bits = (call->x.bits & ~sign) | ((random & 1) != differs ? sign : 0);
}

static struct wanted want_bitselect(const struct call *call)
{
    return want_bits((call->x.bits & ~call->z.bits) | (call->y.bits & call->z.bits));
}

// clang-format off
#define COMPARISON(name, ...) {name, FLOATS, "R:TT", .result = compare_operands, .parameter = __VA_ARGS__}
#define CLASS(name, ...) {name, FLOATS, "R:T", .result = want_class, .parameter = __VA_ARGS__}
// clang-format on

static const struct function relational_functions[] = {
    {"all", SIGNED_INTEGERS, "i:T", .result = want_all, .flags = ACROSS_LANES,
     .adjust = agree_in_sign},
    {"any", SIGNED_INTEGERS, "i:T", .result = want_any, .flags = ACROSS_LANES | SMOKE,
     .adjust = agree_in_sign},
    {"bitselect", ALL_TYPES, "T:TTT", .result = want_bitselect, .flags = BITWISE},
    COMPARISON("isequal", IF_EQUAL),
    CLASS("isfinite", IF_NORMAL | IF_SMALL),
    COMPARISON("isgreater", IF_GREATER),
    COMPARISON("isgreaterequal", IF_GREATER | IF_EQUAL),
    CLASS("isinf", IF_INFINITE),
    COMPARISON("isless", IF_LESS, .flags = SMOKE),
    COMPARISON("islessequal", IF_LESS | IF_EQUAL),
    COMPARISON("islessgreater", IF_LESS | IF_GREATER),
    CLASS("isnan", IF_NAN, .flags = SMOKE),
    CLASS("isnormal", IF_NORMAL),
    COMPARISON("isnotequal", IF_LESS | IF_GREATER | IF_UNORDERED),
    COMPARISON("isordered", IF_LESS | IF_EQUAL | IF_GREATER),
    COMPARISON("isunordered", IF_UNORDERED),
    {"select", ALL_TYPES, "T:TTS", .result = choose_operand, .flags = BITWISE | SMOKE},
    {"select", ALL_TYPES, "T:TTU", .result = choose_operand, .flags = BITWISE,
     .variant = "unsigned"},
    {"signbit", FLOATS, "R:T", .result = want_sign_bit},
};

REGISTER_BUILTINS("relational", relational_functions);
