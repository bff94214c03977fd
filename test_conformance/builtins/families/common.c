/* "Common Functions" in the OpenCL C specification. */
#include "math_references.h"

static void order(struct number *low, struct number *high)
{
    if (low->value > high->value) {
        struct number swapped = *low;
        *low = *high;
        *high = swapped;
    }
}

static void order_bounds(struct call *call, uint64_t random)
{
    (void)random;
    order(&call->y, &call->z);
}

static struct wanted want_clamp(const struct call *call)
{
    real low = call->y.value, high = call->z.value;
    return (struct wanted){.number.value = fminl(fmaxl(call->x.value, low), high),
                           .either_zero = true,
                           .open = low > high};
}

static real degrees_of(real x)
{
    return x * (180 / REAL_PI);
}

static real radians_of(real x)
{
    return x * (REAL_PI / 180);
}

static struct wanted want_finite_extreme(const struct call *call)
{
    return isfinite(call->x.value) && isfinite(call->y.value) ? want_extreme(call)
                                                              : want_anything();
}

/* The fraction that a number's low bits spell, from 0 to 1. */
static real fraction_from(struct number number)
{
    return (real)(number.bits % 1021) / 1020;
}

static void bound_weight(struct call *call, uint64_t random)
{
    (void)random;
    if (!(call->z.value >= 0 && call->z.value <= 1))
        call->z.bits = encode_real(call->overload->type, fraction_from(call->z));
}

/* Past 2¹⁰, the roundings in the specification's own formula could exceed its absolute limit. */
static struct wanted want_mix(const struct call *call)
{
    real x = call->x.value, y = call->y.value, weight = call->z.value;
    return (struct wanted){
        .number.value = x + (y - x) * weight,
        .open = !(fabsl(x) <= 1024 && fabsl(y) <= 1024 && weight >= 0 && weight <= 1)};
}

static struct wanted want_sign(const struct call *call)
{
    real x = call->x.value;
    return (struct wanted){.number.value = isnan(x) ? 0
                                           : x == 0 ? x
                                                    : copysignl(1, x),
                           .either_zero = isnan(x)};
}

static struct wanted want_step(const struct call *call)
{
    return want_real(call->y.value < call->x.value ? 0 : 1);
}

static void step_between_edges(struct call *call, uint64_t random)
{
    order(&call->x, &call->y);
    real between = call->x.value + (call->y.value - call->x.value) * fraction_from(call->z);
    if (random & 1 && isfinite(between))
        call->z.bits = encode_real(call->overload->type, between);
}

/* It is defined by a formula, so it is judged where that neither overflows nor underflows. */
static struct wanted want_smoothstep(const struct call *call)
{
    const struct type *type = call->overload->type;
    real low = call->x.value, span = call->y.value - low, past = call->z.value - low;
    real t = fminl(fmaxl(past / span, 0), 1), far = largest_finite(type) / 4;
    return (struct wanted){
        .number.value = t * t * (3 - 2 * t),
        .open = !(span >= least_normal(type) / ulp_at(type, 1) && span < far && fabsl(past) < far)};
}

static const struct function common_functions[] = {
    {"clamp", FLOATS, "T:TTT T:Ttt", .result = want_clamp, .flags = SMOKE, .adjust = order_bounds},
    {"degrees", FLOATS, "T:T", .unary = degrees_of},
    {"max", FLOATS, "T:TT T:Tt", .result = want_finite_extreme, .parameter = 1},
    {"min", FLOATS, "T:TT T:Tt", .result = want_finite_extreme, .parameter = -1},
    {"mix", FLOATS, "T:TTT T:TTt", .result = want_mix, .flags = SMOKE, .adjust = bound_weight},
    {"radians", FLOATS, "T:T", .unary = radians_of},
    {"sign", FLOATS, "T:T", .result = want_sign},
    {"smoothstep", FLOATS, "T:TTT T:ttT", .result = want_smoothstep, .adjust = step_between_edges},
    {"step", FLOATS, "T:TT T:tT", .result = want_step},
};

REGISTER_BUILTINS("common", common_functions);
