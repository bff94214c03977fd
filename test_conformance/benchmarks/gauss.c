/* Solves a·x = b by elimination with partial pivoting. */
#include "gauss.h"

#include <math.h>

static struct clvet_cost cost(const struct clvet_problem *problem)
{
    double n = (double)problem->dim[N], r = (double)problem->dim[R];
    return (struct clvet_cost){.operations = 2 * n * n * (n / 3 + r)};
}

/* Random entries below 1, and in each row and column one of 2√N to 3√N. That is more than the norm
 * of the rest, about 1.3√N, so a is well conditioned, yet elimination changes every entry by a good
 * part of itself. The large ones are scattered by a prime, with the first in the last row. Every
 * seventh column has nothing else that would do as a pivot, so a search that misses it is fatal.
 * The last column needs no search, and keeps entries that count. */
static double entry(double value, size_t n, size_t row, size_t column)
{
    if (row == (column * UINT64_C(2654435761) + n - 1) % n)
        return (value + copysign(2, value)) * sqrt((double)n);
    return column % 7 == 0 && column < n - 1 ? value * 0x1p-20 : value;
}

static void scale_rows(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    size_t n = data->problem.dim[N];
    for (size_t row = begin; row < end; row++) {
        double *values = data->values[A] + row * n;
        for (size_t column = 0; column < n; column++)
            values[column] = entry(values[column], n, row, column);
    }
}

static void generate(const struct clvet_data *data)
{
    clvet_fill_signed(data, A, 0.25, 1);
    clvet_parallel_for(data->problem.dim[N], 16 * data->problem.dim[N], scale_rows, data);
    clvet_fill_signed(data, B, 0.5, 1);
}

static double largest_in_column(const struct clvet_data *data, const double *x, size_t column)
{
    double largest = 0;
    for (size_t row = 0; row < data->problem.dim[N]; row++)
        largest = fmax(largest, fabs(x[row * data->problem.dim[R] + column]));
    return largest;
}

/* A computed solution solves a nearby system exactly (Wilkinson). On its way a term passes through
 * two divisions and at most 3N other roundings: N each in the factorisation and the two
 * substitutions. Each is relative to an entry of a partly eliminated matrix, whose rows have about
 * the norm g that gauss_solve returns. So |b − a·x| is bounded like a sum of 3N terms of magnitude
 * g·‖x‖∞, whichever of two equally good pivots the device takes.
 *
 * `bounds[X]` holds that bound for ‖x‖∞ = 1. */
static void reference(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim;
    double norm = gauss_solve(data);
    struct clvet_rounding rounding = clvet_rounding(data);
    double bound = clvet_sum_bound(rounding, 3 * dim[N], norm) +
                   2 * clvet_builtin_error(rounding, CLVET_DIVIDE) * norm;
    for (size_t i = 0; i < dim[N] * dim[R]; i++)
        data->bounds[X][i] = bound;
}

struct check {
    const struct clvet_data *data;
    const double *solution;
    double *residuals;
};

static void subtract_products(const void *context, size_t begin, size_t end)
{
    const struct check *check = context;
    size_t n = check->data->problem.dim[N], r = check->data->problem.dim[R];
    const double *a = check->data->values[A], *b = check->data->values[B];
    for (size_t row = begin; row < end; row++) {
        double *residuals = check->residuals + row * r;
        for (size_t j = 0; j < r; j++)
            residuals[j] = b[row * r + j];
        for (size_t k = 0; k < n; k++)
            for (size_t j = 0; j < r; j++)
                residuals[j] -= a[row * n + k] * check->solution[k * r + j];
    }
}

/* The bound follows the size of the device's solution, which an ill-conditioned matrix can make
 * differ from ours, but only so far: a huge solution must not buy itself a huge bound. */
static void residual(const struct clvet_data *data, const double *solution, double *residuals,
                     double *bounds)
{
    enum { MOST_EXCESS = 16 };
    size_t n = data->problem.dim[N], r = data->problem.dim[R];
    clvet_parallel_for(n, n * r, subtract_products, &(struct check){data, solution, residuals});

    struct clvet_rounding rounding = clvet_rounding(data);
    double underflows = clvet_sum_bound(rounding, 3 * n, 0);
    for (size_t column = 0; column < r; column++) {
        double size = fmin(largest_in_column(data, solution, column),
                           MOST_EXCESS * largest_in_column(data, data->values[X], column));
        size += rounding.underflow / rounding.unit;
        for (size_t i = column; i < n * r; i += r)
            bounds[i] = data->bounds[X][i] * size + underflows;
    }
}

static const struct clvet_workload gauss = {
    .name = "gauss",
    .dimensions = {"N", "R"},
    .types = {CLVET_F32, CLVET_F64},
    .buffers = {[A] = {"a", CLVET_INPUT, {"N", "N"}},
                [B] = {"b", CLVET_INPUT, {"N", "R"}},
                [X] = {"x", CLVET_OUTPUT, {"N", "R"}}},
    .shapes = {.smoke = {"19x3", "1x1", "2x17"},
               .standard = {"64x64", "131x1", "7x1153", "263x2"},
               .full = {"256x1", "521x67", "1153x3", "150x30011"},
               .bench = {"1024x1", "24x65536"},
               .bench_large = {"4096x1"}},
    .cost = cost,
    .compute_bound = true,
    .generate = generate,
    .reference = reference,
    .residual = residual,
    .variants = {{"naive", {&gauss_naive, &gauss_host_naive}},
                 {"opt", {&gauss_strips, &gauss_resident, &gauss_blocked, &gauss_host_blocked}}},
};

CLVET_REGISTER_WORKLOAD(gauss);
