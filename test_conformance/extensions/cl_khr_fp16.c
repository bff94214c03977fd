/* Half precision is as accurate as the specification says. The vectors of this type and of double
 * are in api/compiler/vectors.c. */
#include "../api/arithmetic/accuracy.h"

#include <math.h>

#define OPERATIONS(ROW)                                                                            \
    ROW(add, "x + y", x + y, "add", ADD)                                                           \
    ROW(multiply, "x * y", (x * y), "multiply", MULTIPLY)                                          \
    ROW(fma, "fma(x, y, z)", fmal(x, y, z), "fma", FUSED_MULTIPLY_ADD)                             \
    ROW(convert_half, "convert_half((float)x * (float)y)", (x * y), "multiply", MULTIPLY)          \
    ROW(divide, "x / y", x / y, "divide")                                                          \
    ROW(rsqrt, "rsqrt(x)", 1 / sqrtl(x), "rsqrt")                                                  \
    ROW(exp, "exp(x)", expl(x), "exp")                                                             \
    ROW(log, "log(x)", logl(x), "log")                                                             \
    ROW(cos, "cos(x)", cosl(x), "cos")                                                             \
    ROW(pow, "pow(x, y)", powl(x, y), "pow")

OPERATIONS(DEFINE_EXACT)

static const struct operation operations[] = {OPERATIONS(OPERATION_ROW)};
static const struct format binary16 = {"half", CLVET_F16, CL_DEVICE_HALF_FP_CONFIG, 11, -14};

/* No operand or result is a denormal, which a device may flush. */
static double draw_operand(const struct subject *subject, uint64_t key, size_t index)
{
    (void)subject;
    return clvet_uniform(key, index, 0.25, 4);
}

static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_fp16/accuracy", ACCURACY(binary16, operations, draw_operand),
     .needs.extensions = {"cl_khr_fp16"}},
};

CLVET_REGISTER_API_TESTS(tests);
