/* For CPUs, and a matrix of up to LARGEST rows. `lu` is stored by rows and becomes L·U, with ones
 * on L's diagonal. `origins` has the row of a that each of its rows came from. */
#include "lanes.cl"

#define SYSTEM                                                                                     \
    const __global scalar *a, const __global scalar *b, __global scalar *x, __global scalar *lu,   \
        __global uint *origins, uint n, uint r
#define STRIP (VECTORS * WIDTH)
#define EACH_VECTOR                                                                                \
    UNROLL                                                                                         \
    for (uint v = 0; v < VECTORS; v++)

/* The first of equals wins. A NaN never does, but a row is always found. */
INLINE void raise_pivot(__global scalar *lu, __global uint *origins, uint n, uint k)
{
    uint best = k;
    for (uint i = k + 1; i < n; i++)
        best = fabs(lu[i * n + k]) > fabs(lu[best * n + k]) ? i : best;
    const uint origin = origins[best];
    origins[best] = origins[k];
    origins[k] = origin;
    for (uint j = 0; j < n; j++) {
        const scalar rising = lu[best * n + j];
        lu[best * n + j] = lu[k * n + j];
        lu[k * n + j] = rising;
    }
}

INLINE void subtract_row(__global scalar *row, const __global scalar *pivots, scalar factor,
                         uint count)
{
    uint j = 0;
    for (; j + WIDTH <= count; j += WIDTH)
        STORE_LANES(row + j, LOAD_LANES(row + j) - SPLAT(WIDTH, factor) * LOAD_LANES(pivots + j));
#pragma unroll 1
    for (; j < count; j++)
        row[j] -= factor * pivots[j];
}

/* One work-item. */
__kernel void gauss_factorise(SYSTEM)
{
    for (uint i = 0; i < n * n; i++)
        lu[i] = a[i];
    for (uint i = 0; i < n; i++)
        origins[i] = i;
    for (uint k = 0; k < n; k++) {
        raise_pivot(lu, origins, n, k);
        const __global scalar *pivots = lu + k * n + k;
        for (uint i = k + 1; i < n; i++) {
            __global scalar *row = lu + i * n + k;
            *row /= *pivots;
            subtract_row(row + 1, pivots + 1, *row, n - k - 1);
        }
    }
}

typedef lanes strip_row[VECTORS];

INLINE void subtract_known(lanes *values, const strip_row *known, const __global scalar *factors,
                           uint first, uint past)
{
    for (size_t j = first; j < past; j++)
        EACH_VECTOR values[v] -= SPLAT(WIDTH, factors[j]) * known[j][v];
}

/* A work-item takes RUN strips of b's columns through both triangles. */
__kernel void gauss_strips(SYSTEM)
{
    const uint first = get_global_id(0) * (STRIP * RUN), past = min(first + STRIP * RUN, r);
    strip_row known[LARGEST], values;
    for (uint left = first; left < past; left += STRIP) {
        for (uint i = 0; i < n; i++) {
            EACH_VECTOR values[v] = load_padded(b + origins[i] * r, left + v * WIDTH, r, 0);
            subtract_known(values, known, lu + i * n, 0, i);
            EACH_VECTOR known[i][v] = values[v];
        }
        for (uint i = n; i-- > 0;) {
            EACH_VECTOR values[v] = known[i][v];
            subtract_known(values, known, lu + i * n, i + 1, n);
            EACH_VECTOR known[i][v] = values[v] / SPLAT(WIDTH, lu[i * n + i]);
            EACH_VECTOR store_clipped(x + i * r, left + v * WIDTH, r, known[i][v]);
        }
    }
}
