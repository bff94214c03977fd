/* Under FP_CONTRACT OFF a product is rounded before it is added. Under ON it may be fused. */
#include "../rules.h"

#include <math.h>

enum { ITEMS = 1024, FORMS = 8 };

static const struct form {
    const char *name;
    double sign; /* of the result, against a * b + c */
} forms[FORMS] = {{"multiply_add", 1},          {"multiply_subtract", 1},
                  {"add_product", 1},           {"subtract_product", -1},
                  {"negated_multiply_add", -1}, {"negated_multiply_subtract", -1},
                  {"negated_add_product", -1},  {"negated_subtract_product", 1}};

struct results {
    double inputs[ITEMS][4], outputs[ITEMS][2 * FORMS];
};

static bool is_double(const struct clvet_environment *env)
{
    return *(const size_t *)env->argument == sizeof(double);
}

/* The store keeps the host's own compiler from fusing. */
static double rounded(const struct clvet_environment *env, double value)
{
    volatile double kept = is_double(env) ? value : (float)value;
    return kept;
}

/* c nearly cancels the product, so the sum is exact and shows the product's rounding. d is -c. */
static void *combine(const struct clvet_environment *env)
{
    const bool wide = is_double(env);
    require_applicable(
        clvet_query_number(env, wide ? CL_DEVICE_DOUBLE_FP_CONFIG : CL_DEVICE_SINGLE_FP_CONFIG) &
        CL_FP_ROUND_TO_NEAREST);
    cl_kernel kernel = clvet_compile_kernel(env, "contractions.cl", "combine",
                                            wide ? "-D T=double" : "-D T=float");
    struct results *results = clvet_own_memory(clvet_allocate(1, sizeof *results));
    struct {
        float inputs[ITEMS][4], outputs[ITEMS][2 * FORMS];
    } *narrow = clvet_own_memory(clvet_allocate(1, sizeof *narrow));
    for (size_t i = 0; i < ITEMS; i++) {
        double *in = results->inputs[i];
        for (size_t k = 0; k < 2; k++)
            in[k] =
                rounded(env, 1 + (double)(clvet_random_bits(env->seed, 2 * i + k) >> 11) * 0x1p-53);
        in[3] = rounded(env, rounded(env, in[0] * in[1]) * (1 + (double)(i % 4) / 16));
        in[2] = -in[3];
        for (size_t k = 0; k < 4; k++)
            narrow->inputs[i][k] = (float)in[k];
    }
    const size_t size = wide ? sizeof(double) : sizeof(float);
    clvet_bind_new_buffer(env, kernel, 0, ITEMS * 4 * size, wide ? (void *)results : narrow);
    cl_mem out = clvet_bind_new_buffer(env, kernel, 1, ITEMS * 2 * FORMS * size, NULL);
    clvet_run_kernel(env, kernel, ITEMS, 0);
    clvet_read_buffer(env, out, ITEMS * 2 * FORMS * size,
                      wide ? (void *)results->outputs : narrow->outputs);
    for (size_t i = 0; i < ITEMS && !wide; i++)
        for (size_t k = 0; k < 2 * FORMS; k++)
            results->outputs[i][k] = narrow->outputs[i][k];
    return results;
}

static void test_form(const struct clvet_environment *env)
{
    const struct results *results = env->prepared;
    const struct form *form = env->row;
    for (size_t i = 0; i < ITEMS; i++) {
        const double *in = results->inputs[i], *out = &results->outputs[i][form - forms];
        const double apart = form->sign * (rounded(env, in[0] * in[1]) + in[2]),
                     fused = form->sign * rounded(env, fma(in[0], in[1], in[2]));
        CLVET_EXPECT(out[0] == apart,
                     "with FP_CONTRACT OFF, a = %a, b = %a and c = %a give %a, and must give %a%s",
                     in[0], in[1], in[2], out[0], apart, out[0] == fused ? ": it was fused" : "");
        CLVET_EXPECT(
            out[FORMS] == apart || out[FORMS] == fused,
            "with FP_CONTRACT ON, a = %a, b = %a and c = %a give %a, and must give %a or %a", in[0],
            in[1], in[2], out[FORMS], apart, fused);
    }
}

static const struct clvet_api_test tests[] = {
    {"api/arithmetic/float_contractions", test_form, &(const size_t){sizeof(float)},
     .cases = CLVET_CASES(forms), .prepare = combine},
    {"api/arithmetic/double_contractions",
     test_form,
     &(const size_t){sizeof(double)},
     {.extensions = {"cl_khr_fp64"}},
     CLVET_CASES(forms),
     .prepare = combine},
};

CLVET_REGISTER_API_TESTS(tests);
