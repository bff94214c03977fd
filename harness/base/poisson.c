#include "base/poisson.h"

#include <math.h>

enum { MOST_SUMMED = 100, HALVINGS = 60 };

static double chance_of_fewer(int count, double mean)
{
    double term = exp(-mean), sum = 0;
    for (int k = 0; k < count; k++) {
        sum += term;
        term *= mean / (k + 1);
    }
    return sum;
}

/* The mean at which fewer than `count` events have a chance of 97.5% (side −1) or 2.5% (side 1).
 * Above MOST_SUMMED, Wilson and Hilferty's cube is right to four digits. */
static double find_mean(double count, int side)
{
    if (count > MOST_SUMMED)
        return count * pow(1 - 1 / (9 * count) + side * 1.959964 / (3 * sqrt(count)), 3);
    double low = 0, high = 2 * MOST_SUMMED;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(chance_of_fewer((int)count, middle) > 0.5 - side * 0.475 ? &low : &high) = middle;
    }
    return low;
}

struct estimate estimate_rate(double count, double exposure)
{
    count = fmax(count, 0);
    return (struct estimate){count / exposure, find_mean(count, -1) / exposure,
                             find_mean(count + 1, 1) / exposure};
}
