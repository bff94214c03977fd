/* One pass of matvec or jacobi. Types: f32 f64 */
#include "kernel.h"

/* Summing in runs keeps the rounding error of a long sum near that of a short one. */
enum { RUN = 128, LANES = 128 / sizeof(scalar) };

typedef scalar range_sum(const scalar *row, const scalar *x, size_t begin, size_t end);

static scalar sum_in_order(const scalar *row, const scalar *x, size_t begin, size_t end)
{
    scalar sum = 0;
    for (size_t first = begin; first < end; first += RUN) {
        scalar part = 0;
        for (size_t j = first; j < smaller(first + RUN, end); j++)
            part += row[j] * x[j];
        sum += part;
    }
    return sum;
}

CLVET_WIDE_VECTORS static scalar sum_in_lanes(const scalar *row, const scalar *x, size_t begin,
                                              size_t end)
{
    scalar sum = 0;
    while (end - begin >= LANES) {
        scalar parts[LANES] = {0};
        for (size_t left = smaller(RUN, (end - begin) / LANES); left > 0; left--, begin += LANES) {
#pragma omp simd
            for (size_t lane = 0; lane < LANES; lane++)
                parts[lane] += row[begin + lane] * x[begin + lane];
        }
#pragma omp simd reduction(+ : sum)
        for (size_t lane = 0; lane < LANES; lane++)
            sum += parts[lane];
    }
    return sum + sum_in_order(row, x, begin, end);
}

/* A row's sum covers its first `terms` columns. Jacobi's leaves out the diagonal. */
static void run_pass(const union clvet_host_argument *argument, range_sum *sum)
{
    const scalar *a = argument[0].buffer, *x = argument[1].buffer, *b = argument[2].buffer;
    scalar *y = argument[3].buffer;
    size_t n = argument[5].index, m = argument[6].index, terms = argument[7].index;
    bool is_jacobi = argument[9].index;
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        const scalar *row = a + i * m;
        if (is_jacobi) {
            scalar others =
                sum(row, x, 0, smaller(i, terms)) + sum(row, x, smaller(i + 1, terms), terms);
            y[i] = (b[i] - others) / row[i];
        } else {
            y[i] = b[i] + sum(row, x, 0, terms);
        }
    }
}

HOST_KERNEL(matvec_simple, argument)
{
    run_pass(argument, sum_in_order);
}

HOST_KERNEL(matvec_opt, argument)
{
    size_t columns = argument[6].index;
    if (columns / LANES < 2) /* too short to repay adding up the lanes */
        matvec_simple(argument);
    else
        run_pass(argument, sum_in_lanes);
}
