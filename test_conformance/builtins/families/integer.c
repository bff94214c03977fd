/* "Integer Functions" in the OpenCL C specification. */
#include "arithmetic.h"

static const struct type *type_of(const struct call *call)
{
    return call->overload->type;
}

static bool is_x_less(const struct call *call)
{
    return is_less(type_of(call), call->x, call->y);
}

/* Also abs, whose y is 0. */
static struct wanted want_abs_diff(const struct call *call)
{
    return want_bits(is_x_less(call) ? call->y.bits - call->x.bits : call->x.bits - call->y.bits);
}

static struct wanted want_saturated(const struct call *call, uint64_t x, uint64_t y, uint64_t z)
{
    return want_bits(saturate(type_of(call), multiply_add(type_of(call)->is_signed, x, y, z)));
}

static struct wanted want_add_sat(const struct call *call)
{
    return want_saturated(call, call->x.bits, 1, call->y.bits);
}

static struct wanted want_sub_sat(const struct call *call)
{
    if (!type_of(call)->is_signed)
        return want_bits(is_x_less(call) ? 0 : call->x.bits - call->y.bits);
    return want_saturated(call, call->y.bits, UINT64_MAX, call->x.bits);
}

static struct wanted want_mad_sat(const struct call *call)
{
    return want_saturated(call, call->x.bits, call->y.bits, call->z.bits);
}

/* The row's parameter is added before halving. */
static struct wanted want_half_sum(const struct call *call)
{
    struct wide sum = multiply_add(type_of(call)->is_signed, call->x.bits, 1, call->y.bits);
    uint64_t carry = sum.low & (uint64_t)call->overload->function->parameter;
    return want_bits((sum.high << 63 | sum.low >> 1) + carry);
}

/* Also mul_hi, whose z is 0. */
static struct wanted want_mad_hi(const struct call *call)
{
    const struct type *type = type_of(call);
    struct wide product = multiply_add(type->is_signed, call->x.bits, call->y.bits, 0);
    return want_bits((type->bits == 64 ? product.high : product.low >> type->bits) + call->z.bits);
}

/* Also mul24. */
static struct wanted want_mad24(const struct call *call)
{
    return want_bits(call->x.bits * call->y.bits + call->z.bits);
}

static void cut_to_24_bits(struct call *call, uint64_t random)
{
    (void)random;
    uint64_t sign = type_of(call)->is_signed ? 1 << 23 : 0;
    call->x.bits = ((call->x.bits & 0xFFFFFF) ^ sign) - sign;
    call->y.bits = ((call->y.bits & 0xFFFFFF) ^ sign) - sign;
}

static struct wanted want_max(const struct call *call)
{
    return want_bits(is_x_less(call) ? call->y.bits : call->x.bits);
}

static struct wanted want_min(const struct call *call)
{
    return want_bits(is_x_less(call) ? call->x.bits : call->y.bits);
}

static struct wanted want_clamp(const struct call *call)
{
    if (is_less(type_of(call), call->z, call->y))
        return want_anything();
    return is_less(type_of(call), call->z, call->x) ? want_bits(call->z.bits) : want_max(call);
}

static void order_bounds(struct call *call, uint64_t random)
{
    (void)random;
    struct number low = call->y;
    if (is_less(type_of(call), call->z, low)) {
        call->y = call->z;
        call->z = low;
    }
}

static struct wanted want_clz(const struct call *call)
{
    uint64_t bits = call->x.bits & all_bits(type_of(call));
    return want_bits(type_of(call)->bits - (bits ? 64U - (unsigned)__builtin_clzll(bits) : 0));
}

static struct wanted want_ctz(const struct call *call)
{
    return want_bits(call->x.bits ? (unsigned)__builtin_ctzll(call->x.bits) : type_of(call)->bits);
}

static struct wanted want_popcount(const struct call *call)
{
    return want_bits((unsigned)__builtin_popcountll(call->x.bits & all_bits(type_of(call))));
}

static struct wanted want_rotate(const struct call *call)
{
    unsigned width = type_of(call)->bits, count = (unsigned)(call->y.bits % width);
    uint64_t bits = call->x.bits & all_bits(type_of(call));
    return want_bits(bits << count | bits >> (width - count) % width);
}

static struct wanted want_upsample(const struct call *call)
{
    return want_bits(call->x.bits << type_of(call)->bits | call->y.bits);
}

#define WORDS (TYPE(I32) | TYPE(U32))

static const struct function integer_functions[] = {
    {"abs", INTEGERS, "U:T", .result = want_abs_diff},
    {"abs_diff", INTEGERS, "U:TT", .result = want_abs_diff, .flags = SMOKE},
    {"add_sat", INTEGERS, "T:TT", .result = want_add_sat},
    {"clamp", INTEGERS, "T:TTT T:Ttt", .result = want_clamp, .adjust = order_bounds},
    {"clz", INTEGERS, "T:T", .result = want_clz, .flags = SMOKE},
    {"ctz", INTEGERS, "T:T", .result = want_ctz, .flags = OPENCL_C_2},
    {"hadd", INTEGERS, "T:TT", .result = want_half_sum},
    {"mad24", WORDS, "T:TTT", .result = want_mad24, .adjust = cut_to_24_bits},
    {"mad_hi", INTEGERS, "T:TTT", .result = want_mad_hi},
    {"mad_sat", INTEGERS, "T:TTT", .result = want_mad_sat, .flags = SMOKE},
    {"max", INTEGERS, "T:TT T:Tt", .result = want_max},
    {"min", INTEGERS, "T:TT T:Tt", .result = want_min},
    {"mul24", WORDS, "T:TT", .result = want_mad24, .adjust = cut_to_24_bits},
    {"mul_hi", INTEGERS, "T:TT", .result = want_mad_hi, .flags = SMOKE},
    {"popcount", INTEGERS, "T:T", .result = want_popcount},
    {"rhadd", INTEGERS, "T:TT", .result = want_half_sum, .parameter = 1},
    {"rotate", INTEGERS, "T:TT", .result = want_rotate, .flags = SMOKE},
    {"sub_sat", INTEGERS, "T:TT", .result = want_sub_sat},
    {"upsample", INTEGERS & ~(TYPE(I64) | TYPE(U64)), "W:TU", .result = want_upsample},
};

REGISTER_BUILTINS("integer", integer_functions);
