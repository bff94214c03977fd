#include "screen.h"

/* The cubic passes through the first four. The others are where it strays furthest. Both odd and
 * even inputs are among them, so that no staircase looks straight. */
enum { NODES = 4, POINTS = 6, LAST = BLOCK - 1 };
static const unsigned points[POINTS] = {0, LAST / 3, 2 * LAST / 3, LAST, 521, LAST - 521};

static const struct prediction all_suspect = {.least = 1, .most = 0};

struct samples {
    const struct type *type;
    real values[POINTS];
    uint64_t right[POINTS]; /* correctly rounded */
    unsigned open, not_numbers, prescribed, inexact, overflowing;
};

static struct samples take_samples(const struct rules *rules, unsigned result, uint32_t first)
{
    const struct overload *overload = rules->overload;
    const struct type *type = overload->results[result].type;
    struct samples samples = {type};
    for (unsigned k = 0; k < POINTS; k++) {
        struct call call = {overload, .x = decode_number(overload->type, first + points[k])};
        apply_rules(rules, &call);
        struct wanted wanted = find_wanted(&call, result);
        samples.open += wanted.open;
        samples.right[k] = wanted.number.bits;
        if (compares_bits(overload, result))
            continue;
        real value = wanted.number.value, rounded = round_to_type(type, value, rules->rounding);
        samples.values[k] = value;
        samples.right[k] = encode_real(type, rounded);
        samples.not_numbers += isnan(value) != 0;
        samples.prescribed += wanted.prescribed;
        samples.inexact += rounded != value;
        samples.overflowing += fabsl(value) > largest_finite(type);
    }
    return samples;
}

/* Passes the correctly rounded results alone, if they are equal or exact and evenly spaced. */
static struct prediction fit_line(const struct samples *samples)
{
    const struct type *type = samples->type;
    uint64_t base = samples->right[0], step = 0;
    if (samples->inexact == 0 && (samples->right[NODES - 1] - base) % LAST == 0)
        step = (samples->right[NODES - 1] - base) / LAST;
    else if (samples->inexact == 0)
        step = -((base - samples->right[NODES - 1]) / LAST);
    for (unsigned k = 0; k < POINTS; k++)
        if ((samples->right[k] - base - step * points[k]) & all_bits(type))
            return all_suspect;
    return (struct prediction){UINT64_MAX, 0, UINT64_MAX, base, step, .weight = ONE_ULP};
}

/* Newton's form for equal steps of h, multiplied out. */
static void interpolate(const double *y, double *cubic)
{
    double h = LAST / 3.0 / BLOCK;
    double first = y[1] - y[0], second = y[2] - 2 * y[1] + y[0];
    double third = y[3] - 3 * y[2] + 3 * y[1] - y[0];
    cubic[0] = y[0];
    cubic[1] = (first - second / 2 + third / 3) / h;
    cubic[2] = (second - third) / 2 / (h * h);
    cubic[3] = third / 6 / (h * h * h);
}

/* The errors that are allowed, as the magnitude of a result less that of the exact value. */
static void set_window(struct prediction *prediction, const struct rules *rules, bool negative,
                       double limit)
{
    double low = -limit, high = limit;
    if (limit == CLVET_CORRECTLY_ROUNDED && rules->rounding != TO_NEAREST) {
        high = rules->rounding == (negative ? DOWNWARD : UPWARD);
        low = high - 1;
    }
    prediction->low = (int64_t)(low * ONE_ULP) + prediction->slack;
    prediction->high = (int64_t)(high * ONE_ULP) - prediction->slack;
}

static struct prediction fit_cubic(const struct rules *rules, const struct samples *samples)
{
    const struct type *type = samples->type;
    real ulp = ulp_at(type, samples->values[0]);
    real start = fabsl(decode_number(type, samples->right[0]).value);
    bool negative = signbit(samples->values[0]);
    double step = rint((double)((fabsl(samples->values[NODES - 1]) - start) / ulp / LAST));
    double past[POINTS], cubic[NODES], stray = 0, limit = fmin(rules->tolerance.ulps, 0x1p14);
    for (unsigned k = 0; k < POINTS; k++) {
        real value = samples->values[k];
        past[k] = (double)((fabsl(value) - start) / ulp) - step * points[k];
        if (ulp_at(type, value) != ulp || !signbit(value) == negative || !(fabs(past[k]) < 0x1p20))
            return all_suspect;
    }
    interpolate(past, cubic);
    for (unsigned k = NODES; k < POINTS; k++) {
        double s = (double)points[k] / BLOCK;
        stray =
            fmax(stray, fabs(((cubic[3] * s + cubic[2]) * s + cubic[1]) * s + cubic[0] - past[k]));
    }
    if (stray > 1.0 / 32)
        return all_suspect;

    /* Past the binade's end an encoding counts ULPs of twice the size. */
    uint64_t sign = negative ? top_bit(type) : 0;
    uint64_t end = encode_real(type, ldexpl(ulp, type->digits));
    struct prediction prediction = {UINT64_MAX,
                                    sign,
                                    sign | end,
                                    samples->right[0],
                                    (uint64_t)(int64_t)step,
                                    .weight = ONE_ULP,
                                    .slack = (int64_t)(2 * stray * ONE_ULP) + 16};
    for (unsigned k = 0; k < NODES; k++)
        prediction.cubic[k] = llrint(cubic[k] * ONE_ULP);
    set_window(&prediction, rules, negative, limit);
    return prediction;
}

struct prediction predict_block(const struct rules *rules, unsigned result, uint32_t first)
{
    struct samples samples = take_samples(rules, result, first);
    if (samples.open == POINTS)
        return (struct prediction){0};
    if (samples.not_numbers == POINTS)
        return (struct prediction){top_bit(samples.type) - 1, exponent_bits(samples.type) + 1,
                                   UINT64_MAX};
    if (samples.open || samples.not_numbers)
        return all_suspect;
    bool may_curve =
        !compares_bits(rules->overload, result) && !samples.prescribed && !samples.overflowing;
    if (may_curve && rules->tolerance.ulps > CLVET_CORRECTLY_ROUNDED)
        return fit_cubic(rules, &samples);
    struct prediction line = fit_line(&samples);
    return line.most == 0 && may_curve && samples.inexact ? fit_cubic(rules, &samples) : line;
}
