/* "Math Functions" in the OpenCL C specification. */
#include "math_references.h"

/* Half the calls cancel: z is about −x·y, so that the product's low digits decide the result. */
static void cancel_product(struct call *call, uint64_t random)
{
    const struct type *type = call->overload->type;
    real product = call->x.value * call->y.value;
    if (random & 1 && isnormal(call->z.value) && fabsl(product) < largest_finite(type) / 2)
        call->z.bits = encode_real(type, -product) ^ (call->z.bits & 3);
}

/* In some calls x is a small multiple of y / 2, where the quotient is whole or a tie. */
static void divide_evenly(struct call *call, uint64_t random)
{
    real multiple = call->y.value * (real)(call->x.bits % 601) / 2;
    if (random % 4 == 0 && isnormal(call->x.value) && isnormal(multiple))
        call->x.bits = encode_real(call->overload->type, copysignl(multiple, call->x.value));
}

/* half_cos, half_sin and half_tan are defined up to 2¹⁶. */
static struct wanted want_near_zero(const struct call *call)
{
    real x = call->x.value;
    return (struct wanted){.number.value = call->overload->function->unary(x),
                           .prescribed = x == 0,
                           .open = fabsl(x) > 0x1p16};
}

// clang-format off
#define OF_ONE(name, ...) {name, FLOATS, "T:T", .unary = __VA_ARGS__}
#define OF_TWO(name, ...) {name, FLOATS, "T:TT", .binary = __VA_ARGS__}
#define ROW(name, signatures, ...) {name, FLOATS, signatures, .result = __VA_ARGS__}

#define HALF_AND_NATIVE(name, signatures, more_flags, ...)                                         \
    {"half_" name, TYPE(F32), signatures, .flags = MAY_FLUSH | (more_flags), __VA_ARGS__},         \
    {"native_" name, TYPE(F32), signatures, .flags = MAY_FLUSH | UNSPECIFIED | (more_flags),       \
     __VA_ARGS__}

static const struct function math_functions[] = {
    OF_ONE("acos", acosl),
    OF_ONE("acosh", acoshl),
    OF_ONE("acospi", acospi_of, .flags = INEXACT_AT_ZERO),
    OF_ONE("asin", asinl, .flags = SMOKE),
    OF_ONE("asinh", asinhl),
    OF_ONE("asinpi", asinpi_of),
    OF_ONE("atan", atanl),
    OF_TWO("atan2", atan2l, .flags = SMOKE),
    OF_TWO("atan2pi", atan2pi_of),
    OF_ONE("atanh", atanhl),
    OF_ONE("atanpi", atanpi_of),
    OF_ONE("cbrt", cbrtl),
    OF_ONE("ceil", ceill),
    OF_TWO("copysign", copysignl),
    OF_ONE("cos", cosl, .flags = SMOKE | PERIODIC),
    OF_ONE("cosh", coshl),
    OF_ONE("cospi", cospi_of),
    OF_ONE("erf", erfl, .flags = SMOKE),
    OF_ONE("erfc", erfcl, .flags = UNDERFLOWS | INEXACT_AT_ZERO),
    OF_ONE("exp", expl, .flags = SMOKE | UNDERFLOWS | TRY_FLUSHED),
    OF_ONE("exp10", exp10_of, .flags = UNDERFLOWS | INEXACT_AT_ZERO),
    OF_ONE("exp2", exp2l, .flags = UNDERFLOWS),
    OF_ONE("expm1", expm1l),
    OF_ONE("fabs", fabsl),
    ROW("fdim", "T:TT", want_fdim),
    OF_ONE("floor", floorl, .flags = SMOKE),
    ROW("fma", "T:TTT", want_fma, .flags = SMOKE | TRY_FLUSHED, .adjust = cancel_product),
    ROW("fmax", "T:TT T:Tt", want_extreme, .flags = SMOKE, .parameter = 1),
    ROW("fmin", "T:TT T:Tt", want_extreme, .parameter = -1),
    OF_TWO("fmod", fmodl, .flags = SMOKE, .adjust = divide_evenly),
    ROW("fract", "T:T>T", want_fract, .second_result = want_floor),
    ROW("frexp", "T:T>I", want_frexp, .second_result = want_frexp_exponent, .flags = SMOKE | TRY_FLUSHED),
    OF_TWO("hypot", hypotl, .flags = SMOKE | TRY_FLUSHED),
    ROW("ilogb", "I:T", want_ilogb),
    ROW("ldexp", "T:TI T:Ti", want_ldexp, .flags = SMOKE | TRY_FLUSHED),
    OF_ONE("lgamma", lgammal),
    {"lgamma_r", FLOATS, "T:T>I", .unary = lgammal, .second_result = want_gamma_sign},
    OF_ONE("log", logl, .flags = SMOKE | TRY_FLUSHED),
    OF_ONE("log10", log10l),
    OF_ONE("log1p", log1pl),
    OF_ONE("log2", log2l),
    OF_ONE("logb", logbl),
    ROW("mad", "T:TTT", want_mad, .adjust = cancel_product),
    ROW("maxmag", "T:TT", want_extreme_magnitude, .parameter = 1),
    ROW("minmag", "T:TT", want_extreme_magnitude, .parameter = -1),
    ROW("modf", "T:T>T", want_modf, .second_result = want_trunc),
    ROW("nan", "T:U", want_nan),
    ROW("nextafter", "T:TT", want_nextafter, .flags = TRY_FLUSHED),
    ROW("pow", "T:TT", want_pow, .flags = SMOKE),
    {"pown", FLOATS, "T:TI", .binary = powl, .flags = UNDERFLOWS},
    ROW("powr", "T:TT", want_powr),
    OF_TWO("remainder", remainderl, .adjust = divide_evenly),
    {"remquo", FLOATS, "T:TT>I", .binary = remainderl, .second_result = want_quotient_bits,
     .adjust = divide_evenly},
    OF_ONE("rint", rintl),
    {"rootn", FLOATS, "T:TI", .binary = rootn_of},
    OF_ONE("round", roundl, .flags = SMOKE),
    OF_ONE("rsqrt", rsqrt_of, .flags = SMOKE),
    OF_ONE("sin", sinl, .flags = SMOKE | PERIODIC),
    {"sincos", FLOATS, "T:T>T", .unary = sinl, .second_result = want_cos, .flags = PERIODIC},
    OF_ONE("sinh", sinhl),
    OF_ONE("sinpi", sinpi_of, .flags = SMOKE),
    ROW("sqrt", "T:T", want_sqrt, .flags = SMOKE | OFFERS_ROUNDING | TRY_FLUSHED),
    OF_ONE("tan", tanl, .flags = PERIODIC),
    OF_ONE("tanh", tanhl, .flags = SMOKE),
    OF_ONE("tanpi", tanpi_of),
    OF_ONE("tgamma", tgammal, .flags = UNDERFLOWS),
    OF_ONE("trunc", truncl),

    HALF_AND_NATIVE("cos", "T:T", PERIODIC, .unary = cosl, .result = want_near_zero),
    HALF_AND_NATIVE("divide", "T:TT", 0, .binary = quotient_of),
    HALF_AND_NATIVE("exp", "T:T", UNDERFLOWS | SMOKE, .unary = expl),
    HALF_AND_NATIVE("exp10", "T:T", UNDERFLOWS | INEXACT_AT_ZERO, .unary = exp10_of),
    HALF_AND_NATIVE("exp2", "T:T", UNDERFLOWS, .unary = exp2l),
    HALF_AND_NATIVE("log", "T:T", 0, .unary = logl),
    HALF_AND_NATIVE("log10", "T:T", 0, .unary = log10l),
    HALF_AND_NATIVE("log2", "T:T", 0, .unary = log2l),
    HALF_AND_NATIVE("powr", "T:TT", 0, .result = want_powr),
    HALF_AND_NATIVE("recip", "T:T", 0, .unary = recip_of),
    HALF_AND_NATIVE("rsqrt", "T:T", 0, .unary = rsqrt_of),
    HALF_AND_NATIVE("sin", "T:T", PERIODIC, .unary = sinl, .result = want_near_zero),
    HALF_AND_NATIVE("sqrt", "T:T", 0, .unary = sqrtl),
    HALF_AND_NATIVE("tan", "T:T", PERIODIC, .unary = tanl, .result = want_near_zero),
};
// clang-format on

REGISTER_BUILTINS("math", math_functions);
