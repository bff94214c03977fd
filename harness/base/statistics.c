#include "base/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double *sorted_copy(const double *values, size_t count)
{
    double *sorted = memcpy(clvet_allocate(count, sizeof *sorted), values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    return sorted;
}

static double interpolate(const double *sorted, size_t count, double share)
{
    double position = fmin(fmax(share, 0), 1) * (double)(count - 1);
    size_t below = (size_t)position, above = clvet_min(below + 1, count - 1);
    return sorted[below] + (position - (double)below) * (sorted[above] - sorted[below]);
}

double quantile(const double *values, size_t count, double share)
{
    double *sorted = sorted_copy(values, count), value = interpolate(sorted, count, share);
    free(sorted);
    return value;
}

/* The rank of the true median is binomial, so its 95% interval is ±0.98/√n in quantiles. */
struct estimate estimate_median(const double *values, size_t count)
{
    double *sorted = sorted_copy(values, count), reach = 0.98 / sqrt((double)count);
    struct estimate median = {interpolate(sorted, count, 0.5),
                              interpolate(sorted, count, 0.5 - reach),
                              interpolate(sorted, count, 0.5 + reach)};
    free(sorted);
    return median;
}

double quantile_of_json(const json_t *numbers, double share)
{
    size_t count = json_array_size(numbers);
    double *values = clvet_allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = json_number_value(json_array_get(numbers, i));
    double value = quantile(values, count, share);
    free(values);
    return value;
}
