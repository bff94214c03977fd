/* Operators and built-ins keep to "Relative Error as ULPs" in the OpenCL C specification, and to
 * what the device says about denormals, infinities and NaN. */
#include "expressions.h"

#include <clvet/element.h>

#include <float.h>
#include <math.h>

#define ROUNDED 0.5 /* correctly, in the device's rounding mode */

/* To a signed integer. Two widths are tested, since x86 turns NaN into INT_MIN, whose low byte is
 * the right answer by chance. The quotient by 256 of an int is exact in float. */
static long double saturate(long double x, int bits)
{
    long double limit = ldexpl(1, bits - 1);
    return isnan(x) ? 0 : fminl(fmaxl(truncl(x), -limit), limit - 1);
}

/* On the device, on the host, and the ULPs allowed in float, in double and in the embedded profile.
 */
#define OPERATIONS(ROW)                                                                            \
    ROW("x + y", x + y, ROUNDED, ROUNDED, ROUNDED)                                                 \
    ROW("x - y", x - y, ROUNDED, ROUNDED, ROUNDED)                                                 \
    ROW("x * y", (x * y), ROUNDED, ROUNDED, ROUNDED)                                               \
    ROW("x / y", x / y, 2.5, ROUNDED, 3)                                                           \
    ROW("x - x", isfinite(x) ? 0 : NAN, 0, 0, 0)                                                   \
    ROW("fabs(x) + 0x1p60f - 0x1p60f", isfinite(x) ? 0 : fabsl(x), 0, 0, 0)                        \
    ROW("fma(x, y, z)", fmal(x, y, z), ROUNDED, ROUNDED, ROUNDED)                                  \
    ROW("sqrt(x)", sqrtl(x), 3, ROUNDED, 4)                                                        \
    ROW("rsqrt(x)", 1 / sqrtl(x), 2, 2, 4)                                                         \
    ROW("x < y", x < y, 0, 0, 0)                                                                   \
    ROW("x != y", x != y, 0, 0, 0)                                                                 \
    ROW("isnan(x)", isnan(x) != 0, 0, 0, 0)                                                        \
    ROW("isinf(x)", isinf(x) != 0, 0, 0, 0)                                                        \
    ROW("fmin(x, y)", fminl(x, y), 0, 0, 0)                                                        \
    ROW("fmax(x, y)", fmaxl(x, y), 0, 0, 0)                                                        \
    ROW("floor(x)", floorl(x), 0, 0, 0)                                                            \
    ROW("ceil(x)", ceill(x), 0, 0, 0)                                                              \
    ROW("rint(x)", x - remainderl(isinf(x) ? 0 : x, 1), 0, 0, 0)                                   \
    ROW("round(x)", roundl(x), 0, 0, 0)                                                            \
    ROW("convert_char_sat(x * 16)", saturate(x * 16, 8), 0, 0, 0)                                  \
    ROW("convert_int_sat(x * 0x1p28f) / 256", truncl(saturate(x * 0x1p28f, 32) / 256), 0, 0, 0)    \
    ROW("exp(x)", expl(x), 3, 3, 4)                                                                \
    ROW("exp2(x)", exp2l(x), 3, 3, 4)                                                              \
    ROW("log(x)", logl(x), 3, 3, 4)                                                                \
    ROW("log2(x)", log2l(x), 3, 3, 4)                                                              \
    ROW("pow(x, y)", powl(x, y), 16, 16, 16)                                                       \
    ROW("sin(x)", sinl(x), 4, 4, 4)                                                                \
    ROW("cos(x)", cosl(x), 4, 4, 4)                                                                \
    ROW("sin(x * 65536)", sinl(x * 65536), 4, 4, 4)                                                \
    ROW("tan(x)", tanl(x), 5, 5, 5)                                                                \
    ROW("atan(x)", atanl(x), 5, 5, 5)                                                              \
    ROW("tanh(x)", tanhl(x), 5, 5, 5)                                                              \
    ROW("hypot(x, y)", hypotl(x, y), 4, 4, 4)

#define TEXT(text, value, ...) text,
#define VALUE(text, value, ...) value,
#define ULPS(text, value, ...) {__VA_ARGS__},

static const char *const texts[] = {OPERATIONS(TEXT)};
static const struct allowance {
    double in_float, in_double, embedded;
} allowances[] = {OPERATIONS(ULPS)};
enum { COUNT = CLVET_COUNT(texts) };

struct format {
    const char *name;
    enum clvet_type type;
    cl_device_info config_query;
    int digits, least_exponent;
    long double largest;
};

static const struct format binary32 = {"float",      CLVET_F32,       CL_DEVICE_SINGLE_FP_CONFIG,
                                       FLT_MANT_DIG, FLT_MIN_EXP - 1, FLT_MAX};
static const struct format binary64 = {"double",     CLVET_F64,       CL_DEVICE_DOUBLE_FP_CONFIG,
                                       DBL_MANT_DIG, DBL_MIN_EXP - 1, DBL_MAX};

struct subject {
    const struct format *format;
    cl_device_fp_config capability; /* that the operands call for, or 0 */
};

/* Ordinary operands lie between 2⁻⁶ and 2⁴, so that no result overflows or is denormal. */
static double draw_operand(const struct subject *subject, uint64_t key, size_t index)
{
    static const double specials[] = {0, -0.0, 1, -1, 2.5, INFINITY, -INFINITY, NAN};
    size_t sample = index / OPERANDS, operand = index % OPERANDS;
    if (subject->capability == CL_FP_INF_NAN)
        return specials[sample >> 3 * operand & 7];
    uint64_t bits = clvet_random_bits(~key, index);
    int exponent = (int)(bits / 4 % 10) - 6;
    if (subject->capability == CL_FP_DENORM && (operand == 0 || bits & 2))
        exponent += subject->format->least_exponent - 4;
    return ldexp(clvet_uniform(key, index, 1, 2), exponent) * (bits & 1 ? -1 : 1);
}

static long double ulps_apart(const struct format *format, long double exact, double actual)
{
    if (isnan(exact) || isnan(actual))
        return isnan(exact) && isnan(actual) ? 0 : INFINITY;
    if (isinf(actual))
        return fabsl(exact) > format->largest && (exact < 0) == (actual < 0) ? 0 : INFINITY;
    if (isinf(exact))
        return INFINITY;
    int exponent = exact == 0 ? format->least_exponent : ilogbl(exact);
    exponent = exponent < format->least_exponent ? format->least_exponent : exponent;
    return ldexpl(fabsl(actual - exact), format->digits - 1 - exponent);
}

static double allowed_ulps(const struct clvet_environment *env, const struct format *format,
                           struct allowance allowance)
{
    double ulps = clvet_is_embedded_profile(env) ? allowance.embedded
                  : format == &binary32          ? allowance.in_float
                                                 : allowance.in_double;
    if (ulps == ROUNDED &&
        !(clvet_query_number(env, format->config_query) & CL_FP_ROUND_TO_NEAREST))
        ulps = 1;
    /* The host's value may be two of its own ULPs out. */
    return ulps == 0 ? 0 : ulps + ldexp(2, format->digits - LDBL_MANT_DIG);
}

struct worst {
    long double ulps, exact;
    size_t sample;
};

static void find_worst(const struct subject *subject, const double *operands, const double *results,
                       struct worst *worst)
{
    for (size_t sample = 0; sample < SAMPLES; sample++, operands += OPERANDS) {
        const long double x = operands[0], y = operands[1], z = operands[2];
        const long double exact[] = {OPERATIONS(VALUE)};
        for (size_t i = 0; i < COUNT; i++) {
            if (subject->capability != CL_FP_INF_NAN &&
                !(fabsl(exact[i]) <= subject->format->largest))
                continue;
            long double ulps = ulps_apart(subject->format, exact[i], results[sample * COUNT + i]);
            if (ulps > worst[i].ulps)
                worst[i] = (struct worst){ulps, exact[i], sample};
        }
    }
}

static void test_operations(const struct clvet_environment *env)
{
    const struct subject *subject = env->argument;
    const struct format *format = subject->format;
    if (subject->capability & ~clvet_query_number(env, format->config_query))
        clvet_skip("the device does not report %s for %s",
                   subject->capability == CL_FP_DENORM ? "CL_FP_DENORM" : "CL_FP_INF_NAN",
                   format->name);
    double operands[SAMPLES * OPERANDS], encoded[SAMPLES * OPERANDS];
    for (size_t i = 0; i < CLVET_COUNT(operands); i++)
        operands[i] = draw_operand(subject, env->seed, i);
    clvet_encode(format->type, operands, encoded, CLVET_COUNT(operands));
    clvet_decode(format->type, encoded, operands, CLVET_COUNT(operands));

    struct expressions all = {format->name, clvet_type_info(format->type)->size, texts, COUNT};
    double *results = clvet_own_memory(clvet_allocate(SAMPLES * COUNT, sizeof *results));
    clvet_decode(format->type, evaluate(env, all, encoded), results, SAMPLES * COUNT);

    struct worst worst[COUNT] = {0};
    find_worst(subject, operands, results, worst);
    for (size_t i = 0; i < COUNT; i++) {
        const double *at = operands + worst[i].sample * OPERANDS;
        double allowed = allowed_ulps(env, format, allowances[i]);
        CLVET_CHECK(
            worst[i].ulps <= allowed,
            "%s in %s gives %a for x = %a, y = %a, z = %a: %.3g ULPs from %a, and %.2g are allowed",
            texts[i], format->name, results[worst[i].sample * COUNT + i], at[0], at[1], at[2],
            (double)worst[i].ulps, (double)worst[i].exact, allowed);
    }
}

#define SUBJECT(format, capability)                                                                \
    test_operations, &(const struct subject)                                                       \
    {                                                                                              \
        &(format), capability                                                                      \
    }

static const struct clvet_api_test tests[] = {
    {"api/arithmetic/float", SUBJECT(binary32, 0)},
    {"api/arithmetic/float_denormals", SUBJECT(binary32, CL_FP_DENORM)},
    {"api/arithmetic/float_inf_nan", SUBJECT(binary32, CL_FP_INF_NAN)},
    {"api/arithmetic/double", SUBJECT(binary64, 0), .needs.extensions = {"cl_khr_fp64"}},
    {"api/arithmetic/double_denormals", SUBJECT(binary64, CL_FP_DENORM),
     .needs.extensions = {"cl_khr_fp64"}},
    {"api/arithmetic/double_inf_nan", SUBJECT(binary64, CL_FP_INF_NAN),
     .needs.extensions = {"cl_khr_fp64"}},
};

CLVET_REGISTER_API_TESTS(tests);
