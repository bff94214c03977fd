/* For CPUs, where a has so few rows that packing b would cost more than multiplying by it. A
 * work-item keeps a strip of ROWS rows of c in the first-level cache, and adds to it DEPTH rows of
 * b at a time, so b is read once and in order. A row of c is at least one vector long, and its last
 * vector overlaps the one before. */

typedef VECTOR(WIDTH) lanes;

/* Where a vector of the strip starts. */
#define COLUMN(v) min(left + (v)*WIDTH, n - WIDTH)

INLINE void add_rows(lanes *sums, const __global element *a, const __global element *b, uint depth,
                     uint left, uint vectors, uint n)
{
    lanes factors[DEPTH];
    UNROLL
    for (uint i = 0; i < depth; i++)
        factors[i] = SPLAT(WIDTH, LOAD(1, a + i));
    for (uint v = 0; v < vectors; v++) {
        const __global element *from = b + COLUMN(v);
        lanes sum = sums[v];
        UNROLL
        for (uint i = 0; i < depth; i++)
            sum += factors[i] * LOAD(WIDTH, from + (size_t)i * n);
        sums[v] = sum;
    }
}

INLINE void store_row(__global element *row, const lanes *sums, uint left, uint vectors, uint n)
{
    const uint whole = min(vectors, (n - left) / WIDTH);
    for (uint v = 0; v < whole; v++)
        STORE(WIDTH, row + left + v * WIDTH, sums[v]);
    for (uint column = left + whole * WIDTH; whole < vectors && column < n; column++)
        STORE(1, row + column, ((const scalar *)(sums + whole))[column - (n - WIDTH)]);
}

/* A strip has `strip_vectors`, which is at most VECTORS. */
__kernel void matmul_streamed(const __global element *restrict a,
                              const __global element *restrict b, __global element *restrict c,
                              uint m, uint n, uint k, uint strip_vectors)
{
    const uint blocks = (m + ROWS - 1) / ROWS, item = get_global_id(0);
    const uint top = item % blocks * ROWS, left = item / blocks * strip_vectors * WIDTH;
    const uint rows = min((uint)ROWS, m - top),
               vectors = min(strip_vectors, (n - left + WIDTH - 1) / WIDTH);
    lanes sums[ROWS][VECTORS];
    for (uint r = 0; r < rows; r++)
        for (uint v = 0; v < vectors; v++)
            sums[r][v] = SPLAT(WIDTH, 0);

    uint done = 0;
    for (; done + DEPTH <= k; done += DEPTH)
        for (uint r = 0; r < rows; r++)
            add_rows(sums[r], a + (top + r) * k + done, b + done * n, DEPTH, left, vectors, n);
    for (; done < k; done++)
        for (uint r = 0; r < rows; r++)
            add_rows(sums[r], a + (top + r) * k + done, b + done * n, 1, left, vectors, n);
    for (uint r = 0; r < rows; r++)
        store_row(c + (top + r) * n, sums[r], left, vectors, n);
}
