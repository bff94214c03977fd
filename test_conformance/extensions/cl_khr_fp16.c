/* Half precision is as accurate as the specification says. No operand or result is a denormal,
 * which a device may flush. The vectors of this type and of double are in api/compiler/vectors.c.
 */
#include "../api/rules.h"

#include <clvet/element.h>

#include <math.h>

enum { COUNT = 512, OPERANDS = 3, FRACTION_BITS = 10 };

#define CORRECTLY_ROUNDED 0.5

static const struct operation {
    const char *name;
    double ulps, embedded_ulps;
} operations[] = {
    {"a + b", CORRECTLY_ROUNDED, CORRECTLY_ROUNDED},
    {"a * b", CORRECTLY_ROUNDED, CORRECTLY_ROUNDED},
    {"fma(a, b, c)", CORRECTLY_ROUNDED, CORRECTLY_ROUNDED},
    {"a * c converted from float", CORRECTLY_ROUNDED, CORRECTLY_ROUNDED},
    {"a / b", 1, 1},
    {"rsqrt(a)", 1, 1},
    {"exp(a)", 2, 3},
    {"log(a)", 2, 3},
    {"cos(a)", 2, 2},
    {"pow(a, c)", 4, 5},
};

/* The first four are exact in double. */
static double reference(size_t operation, double a, double b, double c)
{
    const double results[] = {a + b,       a * b,  a * b + c, a * c,  a / b,
                              1 / sqrt(a), exp(a), log(a),    cos(a), pow(a, c)};
    return results[operation];
}

static double allowed_ulps(const struct clvet_environment *env, const struct operation *operation)
{
    double ulps = clvet_is_embedded_profile(env) ? operation->embedded_ulps : operation->ulps;
    bool nearest = clvet_query_number(env, CL_DEVICE_HALF_FP_CONFIG) & CL_FP_ROUND_TO_NEAREST;
    return nearest ? ulps : fmax(ulps, 1);
}

static void test_accuracy(const struct clvet_environment *env)
{
    double operands[OPERANDS * COUNT], results[CLVET_COUNT(operations) * COUNT];
    cl_half in[CLVET_COUNT(operands)], out[CLVET_COUNT(results)];
    for (size_t i = 0; i < CLVET_COUNT(operands); i++)
        operands[i] = clvet_uniform(env->seed, i, 0.25, 4);
    clvet_encode(CLVET_F16, operands, in, CLVET_COUNT(in));
    clvet_decode(CLVET_F16, in, operands, CLVET_COUNT(in));
    memset(out, 0xFF, sizeof out);

    cl_kernel kernel = clvet_compile_kernel(env, "cl_khr_fp16.cl", "half_operations", NULL);
    clvet_bind_new_buffer(env, kernel, 0, sizeof in, in);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, sizeof out, out);
    clvet_run_kernel(env, kernel, COUNT, 0);
    clvet_read_buffer(env, buffer, sizeof out, out);
    clvet_decode(CLVET_F16, out, results, CLVET_COUNT(out));

    for (size_t row = 0; row < CLVET_COUNT(operations); row++) {
        double ulps = allowed_ulps(env, &operations[row]);
        for (size_t i = 0; i < COUNT; i++) {
            double a = operands[i], b = operands[COUNT + i], c = operands[2 * COUNT + i];
            double needed = reference(row, a, b, c), found = results[row * COUNT + i];
            double ulp = needed == 0 ? 0 : ldexp(1, ilogb(needed) - FRACTION_BITS);
            CLVET_EXPECT(fabs(found - needed) <= ulps * ulp,
                         "%s is %.8g for a = %.8g, b = %.8g, c = %.8g, and must be within %g ulp "
                         "of %.8g",
                         operations[row].name, found, a, b, c, ulps, needed);
        }
    }
}

static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_fp16/accuracy", test_accuracy, .needs.extensions = {"cl_khr_fp16"}},
};

CLVET_REGISTER_API_TESTS(tests);
