/* Gauss's reference solution: P·a = L·U in double, a panel of columns at a time. */
#include "gauss.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PANEL = 32 };

/* The rows of a and b side by side. An exchange of rows swaps two pointers. */
struct system {
    double **rows;
    size_t n, width;
    size_t first, end; /* the panel's columns */
};

CLVET_WIDE_VECTORS static void subtract(double *restrict row, double factor,
                                        const double *restrict other, size_t begin, size_t end)
{
    for (size_t j = begin; j < end; j++)
        row[j] -= factor * other[j];
}

static void choose_pivot(const struct system *system, size_t k)
{
    double **rows = system->rows;
    size_t best = k;
    for (size_t i = k + 1; i < system->n; i++)
        if (fabs(rows[i][k]) > fabs(rows[best][k]))
            best = i;
    double *row = rows[best];
    rows[best] = rows[k];
    rows[k] = row;
}

/* A pivot is what remains of a sum. If it is as small as the rounding of that sum's terms, the
 * device may find zero instead. A true zero comes out here as our own rounding, enlarged by the
 * earlier columns, so the threshold never goes below 2⁻⁴⁰. */
static void require_pivot(const struct clvet_data *data, double *const *rows, size_t k)
{
    double magnitude = 0;
    for (size_t i = 0; i < k; i++)
        magnitude += fabs(rows[k][i] * rows[i][k]);
    if (fabs(rows[k][k]) <= fmax(4 * clvet_rounding(data).unit, 0x1p-40) * magnitude)
        clvet_fail("a is singular, or too nearly so for %s: column %zu has no pivot",
                   clvet_type_info(data->problem.type)->name, k);
}

static void factor_panel(const struct clvet_data *data, const struct system *system)
{
    double **rows = system->rows;
    for (size_t k = system->first; k < system->end; k++) {
        choose_pivot(system, k);
        require_pivot(data, rows, k);
        for (size_t i = k + 1; i < system->n; i++) {
            rows[i][k] /= rows[k][k];
            subtract(rows[i], rows[i][k], rows[k], k + 1, system->end);
        }
    }
}

/* Carries the panel's eliminations to the right of it. */
static void update_row(const struct system *system, size_t i)
{
    double **rows = system->rows;
    for (size_t k = system->first; k < clvet_min(i, system->end); k++)
        subtract(rows[i], rows[i][k], rows[k], system->end, system->width);
}

static void update_rows_below(const void *context, size_t begin, size_t end)
{
    const struct system *system = context;
    for (size_t i = begin; i < end; i++)
        update_row(system, system->end + i);
}

static void factor(const struct clvet_data *data, struct system system)
{
    for (; system.first < system.n; system.first = system.end) {
        system.end = clvet_min(system.first + PANEL, system.n);
        factor_panel(data, &system);
        for (size_t i = system.first; i < system.end; i++)
            update_row(&system, i);
        clvet_parallel_for(system.n - system.end, PANEL / 4 * (system.width - system.end),
                           update_rows_below, &system);
    }
}

static void substitute(const struct system *system, double *x)
{
    size_t n = system->n, r = system->width - n;
    for (size_t i = n; i-- > 0;) {
        double *row = system->rows[i];
        for (size_t k = i + 1; k < n; k++)
            subtract(row + n, row[k], x + k * r, 0, r);
        for (size_t j = 0; j < r; j++)
            x[i * r + j] = row[n + j] / row[i];
    }
}

/* The errors of a row's entries add up if they are biased, and otherwise add in quadrature. */
static double row_norm(const double *values, size_t count, bool biased)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += biased ? fabs(values[i]) : values[i] * values[i];
    return biased ? sum : sqrt(sum);
}

double gauss_solve(const struct clvet_data *data)
{
    size_t n = data->problem.dim[N], r = data->problem.dim[R];
    double *both = clvet_allocate(n * (n + r), sizeof *both), norm = 0;
    bool biased = clvet_rounding(data).biased;
    struct system system = {clvet_allocate(n, sizeof *system.rows), n, .width = n + r};
    for (size_t i = 0; i < n; i++) {
        system.rows[i] = both + i * system.width;
        memcpy(system.rows[i], data->values[A] + i * n, n * sizeof *both);
        memcpy(system.rows[i] + n, data->values[B] + i * r, r * sizeof *both);
        norm = fmax(norm, row_norm(system.rows[i], n, biased));
    }
    factor(data, system);
    substitute(&system, data->values[X]);
    for (size_t i = 0; i < n; i++)
        norm = fmax(norm, row_norm(system.rows[i] + i, n - i, biased));
    free(system.rows);
    free(both);
    return norm;
}
