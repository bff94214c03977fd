/* Types: f16 f32 f64 i32 */
#include "kernel.h"

/* Summing in blocks keeps the rounding error of a long sum near that of a short one. */
enum { SUM_BLOCK = 1024 };

HOST_KERNEL(matmul_naive, argument)
{
    const element *a = argument[0].buffer, *b = argument[1].buffer;
    element *c = argument[2].buffer;
    size_t m = argument[3].index, n = argument[4].index, k = argument[5].index;
#pragma omp parallel for
    for (size_t index = 0; index < m * n; index++) {
        size_t row = index / n, column = index % n;
        scalar sum = 0;
        for (size_t first = 0; first < k; first += SUM_BLOCK) {
            scalar part = 0;
            for (size_t i = first; i < smaller(first + SUM_BLOCK, k); i++)
                part += widen(a[row * k + i]) * widen(b[i * n + column]);
            sum += part;
        }
        c[index] = narrow(sum);
    }
}

enum { STRIP = 4096 / sizeof(scalar) };

CLVET_WIDE_VECTORS static void multiply_strip(element *c, const element *a, const element *b,
                                              size_t count, size_t n, size_t k)
{
    scalar sums[STRIP];
    memset(sums, 0, count * sizeof *sums);
    for (size_t i = 0; i < k; i++) {
        scalar factor = widen(a[i]);
#pragma omp simd
        for (size_t column = 0; column < count; column++)
            sums[column] += factor * widen(b[i * n + column]);
    }
    for (size_t column = 0; column < count; column++)
        c[column] = narrow(sums[column]);
}

/* For too few rows to repay packing b. A strip of a row of c stays in the cache. */
HOST_KERNEL(matmul_strips, argument)
{
    const element *a = argument[0].buffer, *b = argument[1].buffer;
    element *c = argument[2].buffer;
    size_t m = argument[3].index, n = argument[4].index, k = argument[5].index;
#pragma omp parallel for collapse(2)
    for (size_t left = 0; left < n; left += STRIP)
        for (size_t row = 0; row < m; row++)
            multiply_strip(c + row * n + left, a + row * k, b + left, smaller(STRIP, n - left), n,
                           k);
}

/* ROWS × PANEL elements of c stay in registers while a packed panel of b streams past. */
enum { ROWS = 6, PANEL = 128 / sizeof(scalar) };

struct product {
    const element *a;
    const scalar *packed;
    element *c;
    size_t m, n, k;
};

CLVET_WIDE_VECTORS static void multiply_block(struct product p, size_t top, size_t left)
{
    const element *a_rows[ROWS];
    for (size_t r = 0; r < ROWS; r++)
        a_rows[r] = p.a + smaller(top + r, p.m - 1) * p.k;
    scalar sums[ROWS][PANEL] = {{0}};
    const scalar *panel = p.packed + left * p.k;
    for (size_t i = 0; i < p.k; i++, panel += PANEL) {
#pragma GCC unroll 6
        for (size_t r = 0; r < ROWS; r++) {
            scalar factor = widen(a_rows[r][i]);
#pragma omp simd
            for (size_t column = 0; column < PANEL; column++)
                sums[r][column] += factor * panel[column];
        }
    }
    for (size_t r = 0; r < smaller(ROWS, p.m - top); r++)
        for (size_t column = 0; column < smaller(PANEL, p.n - left); column++)
            p.c[(top + r) * p.n + left + column] = narrow(sums[r][column]);
}

HOST_KERNEL(matmul_opt, argument)
{
    const element *b = argument[1].buffer;
    scalar *packed = argument[2].buffer;
    struct product p = {argument[0].buffer, packed,           argument[3].buffer, argument[4].index,
                        argument[5].index,  argument[6].index};
#pragma omp parallel
    {
#pragma omp for
        for (size_t row = 0; row < p.k; row++)
            for (size_t left = 0; left < p.n; left += PANEL)
                for (size_t i = 0; i < PANEL; i++)
                    packed[left * p.k + row * PANEL + i] =
                        left + i < p.n ? widen(b[row * p.n + left + i]) : 0;
#pragma omp for collapse(2)
        for (size_t left = 0; left < p.n; left += PANEL)
            for (size_t top = 0; top < p.m; top += ROWS)
                multiply_block(p, top, left);
    }
}
