#include <clvet/bounds.h>

#include <clvet/accuracy_limits.h>

#include <float.h>
#include <math.h>

static enum clvet_type arithmetic_type(const struct clvet_data *data)
{
    return clvet_type_info(data->problem.type)->arithmetic;
}

struct clvet_rounding clvet_rounding(const struct clvet_data *data)
{
    const struct clvet_arithmetic *device = &data->arithmetic;
    if (arithmetic_type(data) == CLVET_I32)
        return (struct clvet_rounding){0};
    bool single = arithmetic_type(data) == CLVET_F32;
    double epsilon = single ? FLT_EPSILON : DBL_EPSILON;
    double least_normal = single ? FLT_MIN : DBL_MIN;
    return (struct clvet_rounding){
        .unit = (device->rounds_to_zero ? epsilon : epsilon / 2) + DBL_EPSILON / 2,
        .underflow = device->flushes_denormals ? least_normal : least_normal * epsilon,
        .biased = device->rounds_to_zero || data->supplied,
        .embedded = device->embedded,
    };
}

/* A term passes through at most n roundings, each of at most u times the magnitude, so n·u is the
 * worst case, and holds for any inputs. That would accept inputs cut to 10 bits. On drawn inputs,
 * rounded to nearest, the errors behave as independent and uniform, with a deviation of at most
 * u·√(n/3) in all; 4·√n is seven such deviations, and the smaller of the two from n = 16 on. */
double clvet_sum_bound(struct clvet_rounding rounding, size_t terms, double magnitude)
{
    double n = (double)terms;
    double roundings = rounding.biased || terms <= 16 ? n : 4 * sqrt(n);
    return roundings * rounding.unit * magnitude + 2 * n * rounding.underflow;
}

double clvet_builtin_error(struct clvet_rounding rounding, enum clvet_builtin builtin)
{
    static const char *const names[] = {
        [CLVET_DIVIDE] = "divide", [CLVET_SQRT] = "sqrt", [CLVET_RSQRT] = "rsqrt",
        [CLVET_EXP] = "exp",       [CLVET_POW] = "pow",
    };
    /* No limit for double is larger than that for float. An ULP is at most two units of rounding.
     */
    return clvet_ulp_limit(names[builtin], CLVET_F32, rounding.embedded, 1) * 2 * rounding.unit;
}

double clvet_store_bound(const struct clvet_data *data, double value)
{
    if (data->problem.type != CLVET_F16)
        return 0;
    /* Kernels round halves to nearest. Only the embedded profile may flush half denormals. */
    return fmax(fabs(value) * 0x1p-11, data->arithmetic.embedded ? 0x1p-14 : 0x1p-25);
}

double clvet_spacing(enum clvet_type type, double value)
{
    const struct clvet_type_info *scalar = clvet_type_info(clvet_type_info(type)->scalar);
    if (scalar->is_integer)
        return 1;
    int fraction_bits = scalar->size == 2 ? 10 : scalar->size == 4 ? 23 : 52;
    double least_normal = ldexp(1, 1 - ilogb(scalar->largest));
    return ldexp(1, ilogb(fmin(fmax(fabs(value), least_normal), scalar->largest)) - fraction_bits);
}

double clvet_exact_limit(const struct clvet_data *data)
{
    return arithmetic_type(data) == CLVET_F32 ? 0x1p24 : 0x1p53;
}

bool clvet_is_whole(const struct clvet_data *data, size_t buffer)
{
    const double *values = data->values[buffer];
    size_t count = clvet_value_count(&data->problem, buffer);
    for (size_t i = 0; i < count; i++)
        if (values[i] != trunc(values[i]))
            return false;
    return true;
}
