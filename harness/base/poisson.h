#ifndef HARNESS_BASE_POISSON_H
#define HARNESS_BASE_POISSON_H

#include "base/statistics.h"

/* The rate of independent events, with Garwood's 95% interval: a rate beyond either end would give
 * such a count with a chance under 2.5%. For no events that is from 0 to 3.689 ÷ exposure. */
struct estimate estimate_rate(double count, double exposure);

#endif
