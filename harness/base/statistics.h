#ifndef HARNESS_BASE_STATISTICS_H
#define HARNESS_BASE_STATISTICS_H

#include "base/text.h"

/* Interpolates between the sorted values, of which there must be one at least. */
double quantile(const double *values, size_t count, double share);
double quantile_of_json(const json_t *numbers, double share);

/* The median, and its 95% interval. */
struct estimate {
    double value, least, most;
};

struct estimate estimate_median(const double *values, size_t count);

#endif
