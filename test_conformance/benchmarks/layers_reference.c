/* Each layer's bound is its own rounding, plus the most that it makes of its input's error. */
#include "layers.h"

#include <float.h>
#include <math.h>
#include <string.h>

static double bound_at(struct layer layer, size_t index)
{
    return layer.bounds ? layer.bounds[index] : 0;
}

/* How many of the mask's k places lie inside the image when it is centred on `at`. */
static size_t overlap(size_t at, size_t length, size_t k)
{
    return clvet_min(k / 2, at) + 1 + clvet_min(k / 2, length - 1 - at);
}

enum { SPAN = 512 };

struct span {
    double sum[SPAN], magnitude[SPAN];
};

/* Adds shifted and scaled rows of x into columns `left` to `right` of one row. Each row of the
 * mask is summed apart, which keeps the rounding error of a large mask small. */
CLVET_WIDE_VECTORS static void add_rows(struct span *restrict span, const double *x,
                                        const struct convolution *c, size_t row, size_t left,
                                        size_t right)
{
    size_t radius = c->k / 2, top = row - clvet_min(radius, row);
    for (size_t source = top; source < top + overlap(row, c->height, c->k); source++) {
        double part[SPAN];
        memset(part, 0, (right - left) * sizeof *part);
        for (size_t j = 0; j < c->k && left + j < c->width + radius; j++) {
            double weight = c->mask[(source + radius - row) * c->k + j];
            size_t end = clvet_min(right, c->width + radius - j);
            for (size_t column = clvet_max(left + j, radius) - j; column < end; column++) {
                double term = weight * x[source * c->width + column + j - radius];
                part[column - left] += term;
                span->magnitude[column - left] += fabs(term);
            }
        }
        for (size_t i = 0; i < right - left; i++)
            span->sum[i] += part[i];
    }
}

static void convolve_span(struct span *span, const double *x, const struct convolution *c,
                          size_t row, size_t left, size_t count)
{
    memset(span->sum, 0, count * sizeof(double));
    memset(span->magnitude, 0, count * sizeof(double));
    if (x)
        add_rows(span, x, c, row, left, left + count);
}

void conv2d_layer(struct clvet_rounding rounding, struct layer y, struct layer x,
                  const struct convolution *convolution, size_t row)
{
    size_t width = convolution->width, k = convolution->k;
    for (size_t left = 0; left < width; left += SPAN) {
        size_t count = clvet_min(SPAN, width - left);
        struct span own, inherited;
        convolve_span(&own, x.values, convolution, row, left, count);
        convolve_span(&inherited, x.bounds, convolution, row, left, count);
        for (size_t i = 0; i < count; i++) {
            size_t terms = overlap(row, convolution->height, k) * overlap(left + i, width, k);
            bool exact = own.magnitude[i] <= convolution->exact_up_to;
            double magnitude = own.magnitude[i] + inherited.magnitude[i];
            y.values[row * width + left + i] = own.sum[i];
            y.bounds[row * width + left + i] =
                inherited.magnitude[i] + (exact ? 0 : clvet_sum_bound(rounding, terms, magnitude));
        }
    }
}

/* A maximum is exact, but a device that flushes denormals may flush this one. Elsewhere no value
 * but zero is below `underflow`. */
static double flush_bound(struct clvet_rounding rounding, double value)
{
    return fabs(value) < rounding.underflow ? fabs(value) : 0;
}

/* Another element than the largest can win only by as much as its bound exceeds its deficit. */
void max_pool_layer(struct clvet_rounding rounding, struct layer y, struct layer x, size_t width,
                    size_t side, size_t row)
{
    size_t across = width / side;
    for (size_t column = 0; column < across; column++) {
        struct layer window = layer_from(x, (row * width + column) * side);
        double best = -INFINITY, bound = 0;
        for (size_t j = 0; j < side; j++)
            for (size_t i = j; i < side * width; i += width)
                best = window.values[i] > best ? window.values[i] : best;
        for (size_t j = 0; j < side && window.bounds; j++)
            for (size_t i = j; i < side * width; i += width)
                bound = fmax(bound, window.bounds[i] - (best - window.values[i]));
        y.values[row * across + column] = best;
        y.bounds[row * across + column] = bound + flush_bound(rounding, best);
    }
}

/* An input that is further below zero than its bound gives exactly zero. */
void relu_layer(struct clvet_rounding rounding, struct layer y, struct layer x, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double value = x.values[i] > 0 ? x.values[i] : 0;
        double bound = bound_at(x, i) - (value - x.values[i]);
        y.values[i] = value;
        y.bounds[i] = (bound > 0 ? bound : 0) + flush_bound(rounding, value);
    }
}

/* √(2 + x²/1000), also where x² is too large for a double. */
static double lrn_root(double x)
{
    return fabs(x) < 0x1p500 ? sqrt(2 + x * x / 1000) : fabs(x) / sqrt(1000);
}

/* The steepest that LRN gets within `reach` of x. Its slope is (3/base − 1/2)/base^0.75, and both
 * parts of that fall as |x| grows. */
static double lrn_slope(double x, double reach)
{
    double near = lrn_root(fmax(fabs(x) - reach, 0)), far = lrn_root(fabs(x) + reach);
    return fmax(3 / near / near - 0.5, 0.5 - 3 / far / far) / near / sqrt(near);
}

/* The base takes four roundings (the constant, two products and a sum), which the power shrinks to
 * three; then come pow and a division. Two roots and two products stay within that. Where the base
 * overflows the type, the formula itself gives zero. */
void lrn_layer(struct clvet_rounding rounding, struct layer y, struct layer x, size_t count)
{
    double relative = 3 * rounding.unit + clvet_builtin_error(rounding, CLVET_POW) +
                      clvet_builtin_error(rounding, CLVET_DIVIDE);
    double largest = rounding.unit > FLT_EPSILON / 4 ? FLT_MAX : DBL_MAX;
    double overflowing_root = sqrt(largest) * (1 - 4 * rounding.unit);
    for (size_t i = 0; i < count; i++) {
        double root = lrn_root(x.values[i]), value = x.values[i] / root / sqrt(root);
        double own = root > overflowing_root ? 1 : relative;
        double inherited = x.bounds ? lrn_slope(x.values[i], x.bounds[i]) * x.bounds[i] : 0;
        y.values[i] = value;
        y.bounds[i] = own * (fabs(value) + inherited) + inherited + 4 * rounding.underflow;
    }
}

/* Further below the peak, a term is zero even in double. */
static double distance_below(double peak, double value)
{
    return peak - value < 1000 ? peak - value : 1000;
}

/* The relative error of e^x that comes from the error of x. */
static double inherited_by_exp(struct layer x, size_t index)
{
    return x.bounds ? expm1(x.bounds[index]) : 0;
}

/* A longer row must be summed in blocks: in one chain its small terms would vanish in a float. So
 * on drawn inputs the bound stops growing here, where it still rejects outputs cut to 10 bits. */
enum { LONGEST_CHAIN = 1 << 20 };

/* The bound is relative, so that tiny outputs count. A term e^(x − peak) is off by the rounding of
 * the difference and by its input's error, both of which the exponential turns into relative
 * errors. It may be formed as a product of two exponentials, through the peak of a block. The sum
 * is off by the weighted mean of its terms' errors, and by its own; an input's error there offsets
 * that in its own numerator. A quotient may be a reciprocal and a product. In the denormal range
 * the ULPs of these steps are absolute. No probability is off by more than 1. */
void softmax_layer(struct clvet_rounding rounding, struct layer y, struct layer x, size_t count)
{
    double peak = -INFINITY, sum = 0, lost = 0, weighted_error = 0;
    for (size_t i = 0; i < count; i++)
        peak = x.values[i] > peak ? x.values[i] : peak;
    for (size_t i = 0; i < count; i++) {
        double distance = distance_below(peak, x.values[i]), term = exp(-distance);
        y.values[i] = term;
        y.bounds[i] = rounding.unit * distance + inherited_by_exp(x, i);
        weighted_error += term * y.bounds[i];
        double corrected = term + lost, next = sum + corrected; /* Kahan's summation */
        lost = corrected - (next - sum);
        sum = next;
    }
    double term_error = 2 * clvet_builtin_error(rounding, CLVET_EXP) + rounding.unit;
    size_t chain = rounding.biased ? count : clvet_min(count, LONGEST_CHAIN);
    double common = 2 * term_error + weighted_error / sum + clvet_sum_bound(rounding, chain, 1) +
                    clvet_builtin_error(rounding, CLVET_DIVIDE) + rounding.unit;
    for (size_t i = 0; i < count; i++) {
        y.values[i] /= sum;
        double inherited = inherited_by_exp(x, i);
        double relative = y.bounds[i] + common - 2 * y.values[i] * inherited +
                          inherited * (weighted_error / sum - y.values[i] * inherited);
        y.bounds[i] = fmin(y.values[i] * relative + 12 * rounding.underflow, 1);
    }
}
