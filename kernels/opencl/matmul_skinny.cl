/* For GPUs, where a product is so thin that memory sets its pace. Factors come straight from global
 * memory, at any alignment, and neighbours share them through the cache.
 *
 * The work-items of a group form a box: consecutive ones go across the columns, then along the
 * depth, then down the rows. The plan shapes the box so that they read the large matrix in order.
 * Each holds ITEM_M × ITEM_N sums, spread over the tile, and those along the depth add theirs up at
 * the end. Rows and columns past the edge repeat the last ones, and are not stored.
 *
 * A work-item takes runs of RUN_K along the depth and RUN_N across the columns, which divide k and
 * n. With WHOLE_ROWS it has all the columns, so its rows of b join into longer runs.
 *
 * With HAS_ADDEND, c = a·b + addend. */
#include "matmul_runs.cl"

#define SUMS (ITEM_M * ITEM_N)
#define RUNS_K (STEPS / RUN_K)
#define RUNS_N (ITEM_N / RUN_N)

/* Its sides are powers of two. */
struct box {
    uint across_bits, deep_bits, down_bits;
    uint top, left; /* of the tile */
};

/* A work-item's place on the face of the box, and the number of one of its sums, give an element.
 */
INLINE uint row_of(struct box box, uint place, uint r)
{
    return box.top + (r << box.down_bits) + (place >> box.across_bits);
}

INLINE uint column_of(struct box box, uint place, uint c)
{
    const uint run = (c / RUN_N << box.across_bits) + (place & ((1u << box.across_bits) - 1));
    return box.left + run * RUN_N + c % RUN_N;
}

struct walk {
    const __global element *a, *b;
    uint rows[ITEM_M], columns[RUNS_N]; /* offsets */
    uint a_stride, b_pitch;
};

INLINE void load_of_b(scalar *to, const struct walk *walk)
{
    if (WHOLE_ROWS) {
        load_run(to, walk->b, RUN_K * ITEM_N);
        return;
    }
    UNROLL
    for (uint i = 0; i < RUN_K * RUNS_N; i++)
        load_run(to + i * RUN_N, walk->b + i / RUNS_N * walk->b_pitch + walk->columns[i % RUNS_N],
                 RUN_N);
}

/* The loads of all STEPS are under way before the first is needed. Only `inside` runs exist. */
INLINE void take_steps(scalar *sums, struct walk *walk, uint inside)
{
    scalar from_a[ITEM_M][STEPS] = {{0}}, from_b[STEPS * ITEM_N] = {0};
    UNROLL
    for (uint run = 0; run < RUNS_K; run++) {
        if (run < inside) {
            load_of_b(from_b + run * RUN_K * ITEM_N, walk);
            UNROLL
            for (uint r = 0; r < ITEM_M; r++)
                load_run(from_a[r] + run * RUN_K, walk->a + walk->rows[r], RUN_K);
        }
        walk->a += walk->a_stride;
        walk->b += walk->a_stride * walk->b_pitch;
    }
    UNROLL
    for (uint s = 0; s < STEPS; s++) {
        UNROLL
        for (uint i = 0; i < SUMS; i++)
            sums[i] += from_a[i / ITEM_N][s] * from_b[s * ITEM_N + i % ITEM_N];
    }
}

struct output {
    __global result *c;
    uint m, n;
};

INLINE void put(struct output to, uint row, uint column, const scalar *sums, uint count)
{
    if (row < to.m && column < to.n)
        store_run(to.c + row * to.n + column, sums, count);
}

/* The padding puts the layers that a warp writes at once into different banks. */
INLINE void add_layers(struct output to, struct box box, __local scalar *layers, const scalar *sums,
                       uint layer, uint place)
{
    const uint face = GROUP >> box.deep_bits;
    const uint pitch = SUMS * face + max(1u << box.across_bits, 32u >> box.deep_bits);
    UNROLL
    for (uint i = 0; i < SUMS; i++)
        layers[layer * pitch + i * face + place] = sums[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint at = get_local_id(0); at < SUMS * face; at += GROUP) {
        scalar sum = 0;
#pragma unroll 8
        for (uint other = 0; other < 1u << box.deep_bits; other++)
            sum += layers[other * pitch + at];
        const uint i = at >> (box.across_bits + box.down_bits), owner = at & (face - 1);
        put(to, row_of(box, owner, i / ITEM_N), column_of(box, owner, i % ITEM_N), &sum, 1);
    }
}

__kernel GROUP_SIZE(GROUP, 1) void matmul_skinny(const __global element *restrict a,
                                                 const __global element *restrict b,
                                                 __global result *restrict c, uint m, uint n,
                                                 uint k, uint part_depth,
                                                 const __global element *restrict addend,
                                                 uint across_bits, uint deep_bits, uint down_bits)
{
    const uint across = 1u << across_bits, deep = 1u << deep_bits;
    const uint tiles_down = (((m - 1) >> down_bits) + ITEM_M) / ITEM_M, tile = get_group_id(0);
    const uint tiles_across = (((n - 1) >> across_bits) + ITEM_N) / ITEM_N;
    /* Tiles that read the same part of the larger matrix run together. */
    const uint tile_row = m < n ? tile % tiles_down : tile / tiles_across;
    const uint tile_column = m < n ? tile / tiles_down : tile % tiles_across;
    const struct box box = {across_bits, deep_bits, down_bits, tile_row * ITEM_M << down_bits,
                            tile_column * ITEM_N << across_bits};
    const uint id = get_local_id(0), layer = id >> across_bits & (deep - 1);
    const uint place = (id >> across_bits >> deep_bits) * across + (id & (across - 1));

    const uint first = PART * part_depth + layer * RUN_K, end = min((PART + 1) * part_depth, k);
    struct walk walk = {a + first, b + (size_t)first * n, {0}, {0}, deep * RUN_K, n};
    UNROLL
    for (uint r = 0; r < ITEM_M; r++)
        walk.rows[r] = min(row_of(box, place, r), m - 1) * k;
    UNROLL
    for (uint j = 0; j < RUNS_N; j++)
        walk.columns[j] = min(column_of(box, place, j * RUN_N), n - RUN_N);
    scalar sums[SUMS] = {0};
#if HAS_ADDEND
    UNROLL
    for (uint i = 0; i < SUMS; i++)
        if (first == 0)
            sums[i] = LOAD(1, addend + min(row_of(box, place, i / ITEM_N), m - 1) * n +
                                  min(column_of(box, place, i % ITEM_N), n - 1));
#endif
    uint runs = (end / RUN_K + deep - 1 - first / RUN_K) >> deep_bits;
    for (; runs >= RUNS_K; runs -= RUNS_K)
        take_steps(sums, &walk, RUNS_K);
    if (runs > 0)
        take_steps(sums, &walk, runs);

    const struct output to = {c + PART * m * n, m, n};
#if HAS_LAYERS
    SHARED scalar layers[GROUP * SUMS + (GROUP < 32 ? 32 : GROUP)];
    add_layers(to, box, layers, sums, layer, place);
#else
    UNROLL
    for (uint i = 0; i < SUMS; i += RUN_N)
        put(to, row_of(box, place, i / ITEM_N), column_of(box, place, i % ITEM_N), sums + i, RUN_N);
#endif
}
