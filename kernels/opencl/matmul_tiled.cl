/* For GPUs. A work-group computes a TILE_M × TILE_N tile of c, and a work-item ITEM_M × ITEM_N of
 * it in registers. Slices of a and b, TILE_K deep, alternate between two halves of local memory:
 * the next is fetched into registers while this one is multiplied, so a slice needs one barrier.
 *
 * A work-item's elements come in 4 × 4 blocks spread over the tile, so that neighbours read
 * neighbouring vectors of local memory. Rows and columns past the edge repeat the last ones, and
 * are not stored.
 *
 * A product with too few tiles to fill the device can give each one TEAMS times the work-items. A
 * team takes its share of the depths of every slice, and the first adds up all the teams' sums.
 *
 * WHOLE_A and WHOLE_B say that the rows of a, and of b and c, are whole vectors of four. Otherwise
 * a vector is gathered, in such a way that neighbours still read neighbouring elements. The first
 * slice takes what is left over of the depth, so that the others need no test for its end. */
#include "matmul_runs.cl"

#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define TEAM (ITEMS_DOWN * ITEMS_ACROSS)
#define GROUP (TEAMS * TEAM)
#define TEAM_DEPTH (TILE_K / TEAMS)

/* Vectors of four in a slice, and how many of them each work-item fetches. */
#define A_VECTORS (TILE_M * TILE_K / 4)
#define B_VECTORS (TILE_N * TILE_K / 4)
#define A_FETCHES ((A_VECTORS + GROUP - 1) / GROUP)
#define B_FETCHES ((B_VECTORS + GROUP - 1) / GROUP)
#define EXISTS(vector, count) ((count) % GROUP == 0 || (vector) < (count))

/* Where in a slice a vector starts. A gathered one of a holds four rows at one depth, and one of b
 * holds columns that lie a quarter of the tile apart. */
#define A_ROW(vector) (WHOLE_A ? (vector) / (TILE_K / 4) : (vector) / TILE_K * 4)
#define A_DEPTH(vector) (WHOLE_A ? (vector) % (TILE_K / 4) * 4 : (vector) % TILE_K)
#define B_DEPTH(vector) ((vector) / (TILE_N / 4))
#define B_COLUMN(vector) ((vector) % (TILE_N / 4) * (WHOLE_B ? 4 : 1))
#define B_SPACING (TILE_N / 4)

/* a is stored transposed. The padding moves the rows that one fetch writes to different banks. */
#define A_PITCH (TILE_M + 4)
#define A_SLICE (TILE_K * A_PITCH)
#define B_SLICE (TILE_K * TILE_N)

/* Tiles are taken in bands of this many rows, so that those in flight share a and b in the cache.
 */
#define BAND 8u

INLINE void put(__global result *row, uint column, uint n, const scalar *four)
{
#if WHOLE_B
    if (column < n)
        store_run(row + column, four, 4);
#else
    UNROLL
    for (uint i = 0; i < 4; i++)
        if (column + i * B_SPACING < n)
            STORE_RESULT(row + column + i * B_SPACING, four[i]);
#endif
}

/* Reads a work-item's `count` factors from one row of a slice. */
INLINE void read_factors(scalar *factors, const __local scalar *row, uint count, uint spacing)
{
    UNROLL
    for (uint i = 0; i < count; i += 4) {
        const scalar4 four = ALIGNED(const __local, 4, row + i * spacing);
        factors[i] = four.x;
        factors[i + 1] = four.y;
        factors[i + 2] = four.z;
        factors[i + 3] = four.w;
    }
}

struct fetcher {
    const __global element *a[A_FETCHES], *b[B_FETCHES];
    scalar4 from_a[A_FETCHES], from_b[B_FETCHES];
    uint n, k;
    int rows_left, columns_left; /* from the tile's corner to the edges */
};

INLINE void aim_fetcher(struct fetcher *fetcher, uint id, const __global element *a,
                        const __global element *b)
{
    UNROLL
    for (uint f = 0; f < A_FETCHES; f++) {
        const uint vector = id + f * GROUP, row = min((int)A_ROW(vector), fetcher->rows_left - 1);
        fetcher->a[f] = a + row * fetcher->k + A_DEPTH(vector);
    }
    UNROLL
    for (uint f = 0; f < B_FETCHES; f++) {
        const uint vector = id + f * GROUP, column = B_COLUMN(vector);
        fetcher->b[f] = b + (size_t)B_DEPTH(vector) * fetcher->n +
                        ((int)column < fetcher->columns_left ? column : 0);
    }
}

/* The first element exists. Each further one lies `step` lines of the matrix on, of which `lines`
 * are left. */
INLINE scalar4 gather(const __global element *from, size_t spacing, int step, int lines)
{
    return MAKE4(LOAD(1, from), step < lines ? LOAD(1, from + spacing) : 0,
                 2 * step < lines ? LOAD(1, from + 2 * spacing) : 0,
                 3 * step < lines ? LOAD(1, from + 3 * spacing) : 0);
}

/* Zeros fill the slice up past `depth`. */
INLINE void fetch_slice(struct fetcher *fetcher, uint id, uint depth)
{
    UNROLL
    for (uint f = 0; f < A_FETCHES; f++) {
        const uint vector = id + f * GROUP;
        if (!EXISTS(vector, A_VECTORS) || A_DEPTH(vector) >= depth)
            fetcher->from_a[f] = SPLAT(4, 0);
        else if (WHOLE_A)
            fetcher->from_a[f] = LOAD_ALIGNED(4, fetcher->a[f]);
        else
            fetcher->from_a[f] =
                gather(fetcher->a[f], fetcher->k, 1, fetcher->rows_left - (int)A_ROW(vector));
        fetcher->a[f] += depth;
    }
    UNROLL
    for (uint f = 0; f < B_FETCHES; f++) {
        const uint vector = id + f * GROUP;
        if (!EXISTS(vector, B_VECTORS) || (depth < TILE_K && B_DEPTH(vector) >= depth))
            fetcher->from_b[f] = SPLAT(4, 0);
        else if (WHOLE_B)
            fetcher->from_b[f] = LOAD_ALIGNED(4, fetcher->b[f]);
        else
            fetcher->from_b[f] = gather(fetcher->b[f], B_SPACING, B_SPACING,
                                        fetcher->columns_left - (int)B_COLUMN(vector));
        fetcher->b[f] += (size_t)depth * fetcher->n;
    }
}

INLINE void share_slice(const struct fetcher *fetcher, uint id, __local scalar *a_slice,
                        __local scalar *b_slice)
{
    UNROLL
    for (uint f = 0; f < A_FETCHES; f++) {
        const uint vector = id + f * GROUP;
        if (!EXISTS(vector, A_VECTORS))
            continue;
        __local scalar *to = a_slice + A_DEPTH(vector) * A_PITCH + A_ROW(vector);
#if WHOLE_A
        to[0] = fetcher->from_a[f].x;
        to[A_PITCH] = fetcher->from_a[f].y;
        to[2 * A_PITCH] = fetcher->from_a[f].z;
        to[3 * A_PITCH] = fetcher->from_a[f].w;
#else
        ALIGNED(__local, 4, to) = fetcher->from_a[f];
#endif
    }
    UNROLL
    for (uint f = 0; f < B_FETCHES; f++)
        if (EXISTS(id + f * GROUP, B_VECTORS))
            ALIGNED(__local, 4, b_slice + 4 * (id + f * GROUP)) = fetcher->from_b[f];
}

/* Factors alternate too: those of the next depth are read before these are used. */
struct factors {
    scalar a[2][ITEM_M], b[2][ITEM_N];
};

INLINE void read_depth(struct factors *factors, const __local scalar *a_slice,
                       const __local scalar *b_slice, uint depth)
{
    read_factors(factors->a[depth % 2], a_slice + depth * A_PITCH, ITEM_M, ITEMS_DOWN);
    read_factors(factors->b[depth % 2], b_slice + depth * TILE_N, ITEM_N, ITEMS_ACROSS);
}

/* Rows go back and forth, so that each term shares a factor with the one before. */
INLINE void multiply(scalar sums[ITEM_M][ITEM_N], const struct factors *factors, uint depth)
{
    UNROLL
    for (uint r = 0; r < ITEM_M; r++) {
        UNROLL
        for (uint i = 0; i < ITEM_N; i++) {
            const uint c = r % 2 ? ITEM_N - 1 - i : i;
            sums[r][c] += factors->a[depth % 2][r] * factors->b[depth % 2][c];
        }
    }
}

/* The first depth has been read. The last is left read, but not yet multiplied. */
INLINE void multiply_slice(scalar sums[ITEM_M][ITEM_N], struct factors *factors,
                           const __local scalar *a_slice, const __local scalar *b_slice)
{
    UNROLL
    for (uint depth = 1; depth < TEAM_DEPTH; depth++) {
        read_depth(factors, a_slice, b_slice, depth);
        multiply(sums, factors, depth - 1);
    }
}

/* The two starts say where in a slice this work-item's first factors lie. */
INLINE void add_slices(scalar sums[ITEM_M][ITEM_N], struct fetcher *fetcher, __local scalar *slices,
                       uint depth, uint a_start, uint b_start)
{
    const uint id = get_local_id(0);
    __local scalar *const a_slices = slices, *const b_slices = slices + 2 * A_SLICE;
    fetch_slice(fetcher, id, (depth - 1) % TILE_K + 1);
    share_slice(fetcher, id, a_slices, b_slices);
    if (depth > TILE_K)
        fetch_slice(fetcher, id, TILE_K);
    barrier(CLK_LOCAL_MEM_FENCE);

    struct factors factors;
    const __local scalar *a_slice = a_slices + a_start, *b_slice = b_slices + b_start;
    read_depth(&factors, a_slice, b_slice, 0);

    /* A fetch comes a whole turn before its use. Within a turn, compilers would move it there. */
    uint side = 0;
#pragma unroll 1
    for (uint slices_left = (depth - 1) / TILE_K; slices_left > 0; slices_left--) {
        multiply_slice(sums, &factors, a_slice, b_slice);
        side ^= 1;
        share_slice(fetcher, id, a_slices + side * A_SLICE, b_slices + side * B_SLICE);
        if (slices_left > 1)
            fetch_slice(fetcher, id, TILE_K);
        barrier(CLK_LOCAL_MEM_FENCE);
        a_slice = a_slices + side * A_SLICE + a_start;
        b_slice = b_slices + side * B_SLICE + b_start;
        read_depth(&factors, a_slice, b_slice, 0);
        multiply(sums, &factors, TEAM_DEPTH - 1);
    }
    multiply_slice(sums, &factors, a_slice, b_slice);
    multiply(sums, &factors, TEAM_DEPTH - 1);
}

/* Leaves the totals with the first team. */
INLINE void join_teams(scalar sums[ITEM_M][ITEM_N], __local scalar *room, uint team, uint member)
{
    UNROLL
    for (uint r = 0; r < ITEM_M; r++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (uint c = 0; c < ITEM_N; c++)
            if (team > 0)
                room[((team - 1) * ITEM_N + c) * TEAM + member] = sums[r][c];
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (uint i = 0; i < (TEAMS - 1) * ITEM_N; i++)
            if (team == 0)
                sums[r][i % ITEM_N] += room[i * TEAM + member];
    }
}

__kernel GROUP_SIZE(GROUP, 1) void matmul_tiled(const __global element *restrict a,
                                                const __global element *restrict b,
                                                __global result *restrict c, uint m, uint n, uint k,
                                                uint part_depth)
{
    SHARED scalar slices[2 * A_SLICE + 2 * B_SLICE];

    const uint tiles_down = (m + TILE_M - 1) / TILE_M, tiles_across = (n + TILE_N - 1) / TILE_N;
    const uint tile = get_group_id(0);
    const uint band_top = tile / (BAND * tiles_across) * BAND,
               in_band = tile % (BAND * tiles_across);
    const uint band_rows = min(BAND, tiles_down - band_top);
    const uint top = (band_top + in_band % band_rows) * TILE_M, left = in_band / band_rows * TILE_N;

    /* Consecutive work-items go LANES_N across and then down, so a warp covers a compact patch. */
    const uint id = get_local_id(0), team = TEAMS > 1 ? id / TEAM : 0, member = id - team * TEAM;
    const uint item_row = member / LANES_N % ITEMS_DOWN * 4;
    const uint item_column = (member / (LANES_N * ITEMS_DOWN) * LANES_N + member % LANES_N) * 4;
    const uint a_start = team * TEAM_DEPTH * A_PITCH + item_row;
    const uint b_start = team * TEAM_DEPTH * TILE_N + item_column;

    const uint first = PART * part_depth, depth = min(part_depth, k - first);
    struct fetcher fetcher;
    fetcher.n = n;
    fetcher.k = k;
    fetcher.rows_left = m - top;
    fetcher.columns_left = n - left;
    aim_fetcher(&fetcher, id, a + top * k + first, b + first * n + left);
    scalar sums[ITEM_M][ITEM_N] = {{0}};
    add_slices(sums, &fetcher, slices, depth, a_start, b_start);

#if TEAMS > 1
    join_teams(sums, slices, team, member);
#endif
    UNROLL
    for (uint r = 0; r < ITEM_M; r++) {
        const uint row = top + item_row + r / 4 * 4 * ITEMS_DOWN + r % 4;
        UNROLL
        for (uint i = 0; i < ITEM_N; i += 4)
            if (team == 0 && row < m)
                put(c + (PART * m + row) * n, left + B_COLUMN((item_column + i * ITEMS_ACROSS) / 4),
                    n, sums[r] + i);
    }
}
