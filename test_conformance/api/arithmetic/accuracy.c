#include "accuracy.h"

#include <clvet/accuracy_limits.h>

#include <fenv.h>
#include <float.h>
#include <math.h>

/* With these bits to spare, an ULP of the host's value is under 0.001 of the device's. */
enum { SPARE_DIGITS = 10 };

struct samples {
    double operands[SAMPLES * OPERANDS];
    const char *results; /* in the device's format */
};

void list_operations(struct clvet_case_list *list, const void *argument)
{
    const struct subject *subject = argument;
    for (size_t i = 0; i < subject->operation_count; i++)
        clvet_add_case(list, &subject->operations[i], "%s", subject->operations[i].expression.name);
}

void *evaluate_operations(const struct clvet_environment *env)
{
    const struct subject *subject = env->argument;
    const struct format *format = subject->format;
    if (subject->capability & ~clvet_query_number(env, format->config_query))
        clvet_skip("the device has no %s in this type",
                   subject->capability == CL_FP_DENORM ? "denormals" : "infinity and NaN");
    struct samples *samples = clvet_own_memory(clvet_allocate(1, sizeof *samples));
    double encoded[CLVET_COUNT(samples->operands)];
    for (size_t i = 0; i < CLVET_COUNT(encoded); i++)
        samples->operands[i] = subject->draw_operand(subject, env->seed, i);
    clvet_encode(format->type, samples->operands, encoded, CLVET_COUNT(encoded));
    clvet_decode(format->type, encoded, samples->operands, CLVET_COUNT(encoded));
    samples->results =
        evaluate_expressions(env, format->name, clvet_type_info(format->type)->size, encoded);
    return samples;
}

/* The exponent of an ULP at a finite value. */
static int ulp_exponent(const struct format *format, long double value)
{
    int exponent = value == 0 ? format->least_exponent : ilogbl(value);
    return (exponent < format->least_exponent ? format->least_exponent : exponent) + 1 -
           format->digits;
}

/* The host's own float and double round as the device must, and what is asked of halves is exact in
 * double. Volatile variables keep the arithmetic between the two changes of mode. */
static double round_correctly(const struct format *format, enum basic_operation basic, int mode,
                              const volatile double *operands)
{
    fesetround(mode);
    const double x = operands[0], y = operands[1], z = operands[2];
    const float a = (float)x, b = (float)y, c = (float)z;
    const double doubles[] = {x + y, x - y, x * y, x / y, fma(x, y, z), sqrt(x)};
    const float floats[] = {a + b, a - b, a * b, a / b, fmaf(a, b, c), sqrtf(a)};
    volatile double rounded =
        format->type == CLVET_F32 ? floats[basic - ADD] : doubles[basic - ADD];
    if (format->type == CLVET_F16) {
        int exponent = ulp_exponent(format, rounded);
        rounded = ldexp(nearbyint(ldexp(rounded, -exponent)), exponent);
    }
    fesetround(FE_TONEAREST);
    return rounded;
}

static long double ulps_apart(const struct format *format, long double exact, double actual)
{
    if (isnan(exact) || isnan(actual))
        return isnan(exact) && isnan(actual) ? 0 : INFINITY;
    if (isinf(actual))
        return fabsl(exact) > clvet_type_info(format->type)->largest && (exact < 0) == (actual < 0)
                   ? 0
                   : INFINITY;
    if (isinf(exact))
        return INFINITY;
    return ldexpl(fabsl(actual - exact), -ulp_exponent(format, exact));
}

struct standard {
    double ulps;
    int rounding;
    bool has_inf_nan; /* without them, a result that is not finite is the device's choice */
};

static struct standard find_standard(const struct clvet_environment *env,
                                     const struct format *format)
{
    const struct operation *operation = env->row;
    cl_device_fp_config config = clvet_query_number(env, format->config_query);
    double ulps = operation->function ? clvet_ulp_limit(operation->function, format->type,
                                                        clvet_is_embedded_profile(env), 1)
                                      : 0;
    CLVET_REQUIRE(ulps <= CLVET_CORRECTLY_ROUNDED || LDBL_MANT_DIG >= format->digits + SPARE_DIGITS,
                  "the host has no type wider than double to measure the error in");
    return (struct standard){ulps, config & CL_FP_ROUND_TO_NEAREST ? FE_TONEAREST : FE_TOWARDZERO,
                             config & CL_FP_INF_NAN};
}

struct error {
    long double ulps, needed;
    double actual;
    const double *operands;
};

static struct error measure_error(const struct operation *operation, const struct format *format,
                                  struct standard standard, const double *operands, double actual)
{
    long double needed =
        operation->basic && standard.ulps == CLVET_CORRECTLY_ROUNDED
            ? round_correctly(format, operation->basic, standard.rounding, operands)
            : operation->exact(operands[0], operands[1], operands[2]);
    const double largest = clvet_type_info(format->type)->largest;
    if (!standard.has_inf_nan && !(fabsl(needed) <= largest))
        return (struct error){0};
    if (standard.rounding == FE_TOWARDZERO && isfinite(needed) && fabsl(needed) > largest &&
        isfinite(actual))
        needed = copysignl(largest, needed);
    bool is_other_zero = needed == 0 && actual == 0 && !signbit(needed) != !signbit(actual) &&
                         !operation->takes_either_zero;
    return (struct error){is_other_zero ? INFINITY : ulps_apart(format, needed, actual), needed,
                          actual, operands};
}

void test_accuracy(const struct clvet_environment *env)
{
    const struct format *format = ((const struct subject *)env->argument)->format;
    const struct operation *operation = env->row;
    const struct samples *samples = env->prepared;
    const struct standard standard = find_standard(env, format);
    fesetround(FE_TONEAREST); /* a driver may have left another mode */
    double results[SAMPLES];
    clvet_decode(format->type,
                 samples->results + env->case_index * SAMPLES * clvet_type_info(format->type)->size,
                 results, SAMPLES);

    struct error worst = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        struct error error = measure_error(operation, format, standard,
                                           samples->operands + i * OPERANDS, results[i]);
        worst = error.ulps > worst.ulps ? error : worst;
    }
    bool is_one_value = standard.ulps <= CLVET_CORRECTLY_ROUNDED;
    if (!worst.operands || (!is_one_value && worst.ulps <= standard.ulps))
        return;
    const char *found = OWNED_TEXT("%s in %s gives %a for x = %a, y = %a, z = %a",
                                   operation->expression.text, format->name, worst.actual,
                                   worst.operands[0], worst.operands[1], worst.operands[2]);
    if (is_one_value || isinf(worst.ulps))
        clvet_fail("%s, and must give %a", found, (double)worst.needed);
    clvet_fail("%s: %.4g ULPs from %a, and %g are allowed", found, (double)worst.ulps,
               (double)worst.needed, standard.ulps);
}
