/* For CPUs, where packing all of b would cost too much beside the product. A work-item holds a tile
 * of up to HELD blocks of c in the cache. It packs DEPTH rows of PANELS panels of b at a time, and
 * takes the blocks below those panels through them, row by row, so that a is fetched once. */
#include "matmul_registers.cl"

/* With a spare row, since pieces that lie a power of two apart would share sets of the cache. */
typedef lanes piece[DEPTH + (PANELS > 1)][VECTORS];

INLINE void pack_pieces(piece *pieces, uint count, const __global element *b, uint index,
                        uint depth, uint n, uint k)
{
    for (uint i = 0; i < depth; i++, index += n) {
        for (uint p = 0; p < count; p++) {
            UNROLL
            for (uint v = 0; v < VECTORS; v++)
                pieces[p][i][v] = load_of_b(b, index + p * PANEL + v * WIDTH, k * n);
        }
    }
}

/* Meanwhile it fetches one vector from each row of the next piece. */
INLINE void add_piece(struct block *block, const __global element *a, uint top, uint m, uint k,
                      const lanes *row, uint depth, const __global element *next, uint n)
{
    const __global element *a_rows[ROWS];
    UNROLL
    for (uint r = 0; r < ROWS; r++)
        a_rows[r] = a + min(top + r, m - 1) * k;
    for (size_t i = 0; i < depth; i++, row += VECTORS, next += n) {
        PREFETCH(next);
        add_depth(block, a_rows, i, row);
    }
}

__kernel void matmul_blocked(const __global element *restrict a, const __global element *restrict b,
                             __global result *restrict c, uint m, uint n, uint k, uint part_depth,
                             uint tile_m, uint tile_n)
{
    const uint across = (n + tile_n - 1) / tile_n, tile = get_global_id(0);
    const uint tile_top = tile / across * tile_m, bottom = min(tile_top + tile_m, m);
    const uint tile_left = tile % across * tile_n, right = min(tile_left + tile_n, n);
    const uint first = PART * part_depth, past = min(first + part_depth, k);
    struct block held[HELD];
    piece pieces[PANELS];

    for (uint done = first; done < past; done += DEPTH) {
        const uint depth = min((uint)DEPTH, past - done);
        struct block *place = held;
        for (uint left = tile_left; left < right; left += PANELS * PANEL) {
            const uint count = PANELS == 1 ? 1 : min((uint)PANELS, (right - left - 1) / PANEL + 1);
            pack_pieces(pieces, count, b, done * n + left, depth, n, k);
            const uint after = left + PANELS * PANEL;
            const __global element *next =
                b + (after < right ? done * n + after : (done + depth) * n + tile_left);
            for (uint top = tile_top; top < bottom; top += ROWS) {
                for (uint p = 0; p < count; p++, place++) {
                    struct block block;
                    if (done == first)
                        clear_block(&block);
                    else
                        copy_block(&block, place);
                    add_piece(&block, a + done, top, m, k, pieces[p][0], depth,
                              next + (p + 1) * PANEL - 1 - top / ROWS % VECTORS * WIDTH, n);
                    if (done + depth < past)
                        copy_block(place, &block);
                    else
                        store_block(c + PART * m * n, &block, top, bottom, left + p * PANEL, n);
                }
            }
        }
    }
}
