/* Operators and built-ins keep to their limits, and to what the device says about denormals,
 * infinities and NaN. */
#include "accuracy.h"

#include <float.h>
#include <math.h>

/* To a signed integer. Two widths are tested, since x86 turns NaN into INT_MIN, whose low byte is
 * the right answer by chance. The quotient by 256 of an int is exact in float. */
static long double saturate(long double x, int bits)
{
    long double limit = ldexpl(1, bits - 1);
    return isnan(x) ? 0 : (int32_t)fminl(fmaxl(x, -limit), limit - 1);
}

/* The case, the operation on the device and on the host, and the function whose limit it has. */
#define OPERATIONS(ROW)                                                                            \
    ROW(add, "x + y", x + y, "add", ADD)                                                           \
    ROW(subtract, "x - y", x - y, "subtract", SUBTRACT)                                            \
    ROW(multiply, "x * y", (x * y), "multiply", MULTIPLY)                                          \
    ROW(divide, "x / y", x / y, "divide", DIVIDE)                                                  \
    ROW(self_difference, "x - x", isfinite(x) ? 0 : NAN, NULL)                                     \
    ROW(absorbed_sum, "fabs(x) + 0x1p60f - 0x1p60f", isfinite(x) ? 0 : fabsl(x), NULL)             \
    ROW(fma, "fma(x, y, z)", fmal(x, y, z), "fma", FUSED_MULTIPLY_ADD)                             \
    ROW(sqrt, "sqrt(x)", sqrtl(x), "sqrt", SQUARE_ROOT)                                            \
    ROW(rsqrt, "rsqrt(x)", 1 / sqrtl(x), "rsqrt")                                                  \
    ROW(less, "x < y", x < y, NULL)                                                                \
    ROW(not_equal, "x != y", x != y, NULL)                                                         \
    ROW(isnan, "isnan(x)", isnan(x) != 0, NULL)                                                    \
    ROW(isinf, "isinf(x)", isinf(x) != 0, NULL)                                                    \
    ROW(fmin, "fmin(x, y)", fminl(x, y), "fmin", .takes_either_zero = true)                        \
    ROW(fmax, "fmax(x, y)", fmaxl(x, y), "fmax", .takes_either_zero = true)                        \
    ROW(floor, "floor(x)", floorl(x), "floor")                                                     \
    ROW(ceil, "ceil(x)", ceill(x), "ceil")                                                         \
    ROW(rint, "rint(x)", rintl(x), "rint")                                                         \
    ROW(round, "round(x)", roundl(x), "round")                                                     \
    ROW(convert_char_sat, "convert_char_sat(x * 16)", saturate(x * 16, 8), NULL)                   \
    ROW(convert_int_sat, "convert_int_sat(x * 0x1p28f) / 256",                                     \
        (long double)(int32_t)(saturate(x * 0x1p28f, 32) / 256), NULL)                             \
    ROW(exp, "exp(x)", expl(x), "exp")                                                             \
    ROW(exp2, "exp2(x)", exp2l(x), "exp2")                                                         \
    ROW(log, "log(x)", logl(x), "log")                                                             \
    ROW(log2, "log2(x)", log2l(x), "log2")                                                         \
    ROW(pow, "pow(x, y)", powl(x, y), "pow")                                                       \
    ROW(sin, "sin(x)", sinl(x), "sin")                                                             \
    ROW(cos, "cos(x)", cosl(x), "cos")                                                             \
    ROW(sin_of_large, "sin(x * 65536)", sinl(x * 65536), "sin")                                    \
    ROW(tan, "tan(x)", tanl(x), "tan")                                                             \
    ROW(atan, "atan(x)", atanl(x), "atan")                                                         \
    ROW(tanh, "tanh(x)", tanhl(x), "tanh")                                                         \
    ROW(hypot, "hypot(x, y)", hypotl(x, y), "hypot")

OPERATIONS(DEFINE_EXACT)

static const struct operation operations[] = {OPERATIONS(OPERATION_ROW)};

static const struct format binary32 = {"float", CLVET_F32, CL_DEVICE_SINGLE_FP_CONFIG, FLT_MANT_DIG,
                                       FLT_MIN_EXP - 1};
static const struct format binary64 = {"double", CLVET_F64, CL_DEVICE_DOUBLE_FP_CONFIG,
                                       DBL_MANT_DIG, DBL_MIN_EXP - 1};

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

#define IN_FLOAT(capability) ACCURACY(binary32, operations, draw_operand, capability)
#define IN_DOUBLE(capability)                                                                      \
    ACCURACY(binary64, operations, draw_operand, capability), .needs.extensions = {"cl_khr_fp64"}

static const struct clvet_api_test tests[] = {
    {"api/arithmetic/float", IN_FLOAT(0)},
    {"api/arithmetic/float_denormals", IN_FLOAT(CL_FP_DENORM)},
    {"api/arithmetic/float_inf_nan", IN_FLOAT(CL_FP_INF_NAN)},
    {"api/arithmetic/double", IN_DOUBLE(0)},
    {"api/arithmetic/double_denormals", IN_DOUBLE(CL_FP_DENORM)},
    {"api/arithmetic/double_inf_nan", IN_DOUBLE(CL_FP_INF_NAN)},
};

CLVET_REGISTER_API_TESTS(tests);
