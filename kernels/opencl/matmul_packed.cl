/* For CPUs. b is first packed into panels of VECTORS vectors a row, which stream from the cache.
 * A work-item then takes ROW_BLOCKS blocks of c down the whole of a panel. */
#include "matmul_registers.cl"

/* Both kernels take the same arguments. */
__kernel void matmul_pack(const __global element *a, const __global element *b,
                          __global scalar *packed, __global element *c, uint m, uint n, uint k)
{
    const uint panels = (n + PANEL - 1) / PANEL;
    const uint left = get_global_id(0) % panels * PANEL;
    const uint top = get_global_id(0) / panels * PACKED_DEPTH;
    for (uint row = top; row < min(top + PACKED_DEPTH, k); row++) {
        UNROLL
        for (uint v = 0; v < PANEL; v += WIDTH)
            ALIGNED(__global, WIDTH, packed + left * k + row * PANEL + v) =
                load_of_b(b, row * n + left + v, k * n);
    }
}

__kernel void matmul_packed(const __global element *a, const __global element *b,
                            const __global scalar *packed, __global element *c, uint m, uint n,
                            uint k)
{
    const uint panels = (n + PANEL - 1) / PANEL;
    const uint first = get_global_id(0) / panels * (ROWS * ROW_BLOCKS);
    const uint left = get_global_id(0) % panels * PANEL, bottom = min(first + ROWS * ROW_BLOCKS, m);

    for (uint top = first; top < bottom; top += ROWS) {
        const __global element *a_rows[ROWS];
        UNROLL
        for (uint r = 0; r < ROWS; r++)
            a_rows[r] = a + min(top + r, m - 1) * k;
        struct block block;
        clear_block(&block);
        const __global lanes *panel = (const __global lanes *)(packed + left * k);
        for (size_t i = 0; i < k; i++, panel += VECTORS) {
            lanes row[VECTORS];
            UNROLL
            for (uint v = 0; v < VECTORS; v++)
                row[v] = panel[v];
            add_depth(&block, a_rows, i, row);
        }
        store_block(c, &block, top, bottom, left, n);
    }
}
