/* One work-group factorises a panel of BLOCK columns. Each work-item keeps
 * ROWS of its rows in registers, and as many of the columns as fit there at a time. Rows stay where
 * they are until the end. */
#include "gauss_system.cl"

#define SLICE (HELD / ROWS < 1 ? 1 : HELD / ROWS < BLOCK ? HELD / ROWS : BLOCK)
#define LEADERS (GROUP < 64 ? 1 : 16)
#define ID_BITS 10

struct shared {
    uint keys[GROUP], leading[LEADERS < 4 ? 4 : LEADERS];
    scalar rising[BLOCK];
    block_row block[BLOCK]; /* the pivot rows: L left of the diagonal, and then U */
    uint chosen[BLOCK];     /* where they came from, counted from the panel's top */
};

/* The first 22 bits of a size, which order it to within 2⁻¹¹ of itself, and then the work-item. So
 * a maximum of integers finds a pivot that is as good as the largest, and its owner. */
INLINE uint key_of(scalar size)
{
#ifdef TYPE_f64
    const union {
        double size;
        ulong bits;
    } both = {size};
    const uint bits = (uint)(both.bits >> 32);
#else
    const uint bits = as_uint(size);
#endif
    return max(bits << 1 >> ID_BITS, 1u) << ID_BITS | (uint)get_local_id(0);
}

INLINE uint largest_of_four(const __local uint *keys)
{
    const uint4 four = *(const __local uint4 *)keys;
    return max(max(four.x, four.y), max(four.z, four.w));
}

INLINE uint largest_key(__local struct shared *shared, uint key)
{
    const uint id = get_local_id(0);
    shared->keys[id] = key;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint largest = 0;
    if (id < LEADERS) {
        UNROLL
        for (uint i = 0; i < GROUP; i += 4 * LEADERS)
            largest = max(largest, largest_of_four(shared->keys + i + 4 * id));
        shared->leading[id] = largest;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LEADERS == 1)
        return shared->leading[0];
    UNROLL
    for (uint i = 0; i < LEADERS; i += 4)
        largest = max(largest, largest_of_four(shared->leading + i));
    return largest;
}

#define EACH_ROW                                                                                   \
    UNROLL                                                                                         \
    for (uint i = 0; i < ROWS; i++)
#define EACH_COLUMN                                                                                \
    UNROLL                                                                                         \
    for (uint c = 0; c < SLICE; c++)
#define ROW(i) ((uint)get_local_id(0) + (i)*GROUP)
#define IS_LEFT(i) (left >> (i)&1)

/* Takes the columns from `start` on, less what the earlier ones subtract from them. `left` has a
 * bit for each row that exists and has not been a pivot's. */
INLINE void load_slice(scalar (*values)[SLICE], const __global scalar *panel, uint order,
                       uint start, uint left, const __local block_row *block)
{
    enum { BATCH = SLICE < 4 ? SLICE : 4 };
    EACH_COLUMN
    EACH_ROW
    values[i][c] = IS_LEFT(i) ? (panel + ((start + c) * order + ROW(0)))[i * GROUP] : 0;
    for (uint batch = 0; batch < start; batch += BATCH) {
        scalar factors[BATCH][ROWS];
        UNROLL
        for (uint k = 0; k < BATCH; k++)
            EACH_ROW
        factors[k][i] = IS_LEFT(i) ? (panel + ((batch + k) * order + ROW(0)))[i * GROUP] : 0;
        UNROLL
        for (uint k = 0; k < BATCH; k++)
            EACH_COLUMN
        EACH_ROW
        values[i][c] -= factors[k][i] * block[batch + k][start + c];
    }
}

/* Reads both, so that no compiler turns the choice into an index, which registers do not have. */
INLINE scalar either(bool condition, scalar a, scalar b)
{
    return condition ? a : b;
}

/* Shares the pivot's row, and returns `left` without it. */
INLINE uint choose_pivot(scalar (*values)[SLICE], uint left, uint j, __local struct shared *shared)
{
    scalar size = 0;
    uint best = ROWS;
    EACH_ROW
    {
        const bool wins = IS_LEFT(i) & !(fabs(values[i][0]) < size);
        size = wins ? fabs(values[i][0]) : size;
        best = wins ? i : best;
    }
    const uint key = left ? key_of(size) : 0;
    if (largest_key(shared, key) == key) {
        EACH_COLUMN
        {
            scalar rising = values[0][c];
            EACH_ROW
            rising = either(i == best, values[i][c], rising);
            shared->rising[c] = rising;
        }
        shared->chosen[j] = ROW(best);
        left &= ~(1u << best);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return left;
}

/* The columns move down by one, so the next is the first again and the loop need not be unrolled.
 */
INLINE void eliminate(scalar (*values)[SLICE], __global scalar *column, uint left,
                      const __local scalar *rising)
{
    scalar factors[ROWS];
    EACH_ROW
    factors[i] = values[i][0] / rising[0];
    UNROLL
    for (uint c = 1; c < SLICE; c++)
        EACH_ROW
    values[i][c - 1] = values[i][c] - factors[i] * rising[c];
    EACH_ROW
    if (IS_LEFT(i))
        (column + ROW(0))[i * GROUP] = factors[i];
}

/* The slice's pivot rows get their factors, and their part of U in the later slices. */
INLINE void finish_pivot_rows(const __global scalar *panel, uint order, uint start,
                              __local struct shared *shared)
{
    const uint id = get_local_id(0), end = start + SLICE;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint i = id; i < SLICE * BLOCK; i += GROUP) {
        const uint j = start + i / BLOCK, c = i % BLOCK;
        if (c < j || c >= end)
            shared->block[j][c] = panel[c * order + shared->chosen[j]];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint later = end + id; SLICE < BLOCK && later < BLOCK; later += GROUP) {
        scalar own[SLICE];
        EACH_COLUMN
        own[c] = shared->block[start + c][later];
        for (uint k = 0; k < start; k++)
            EACH_COLUMN
        own[c] -= shared->block[start + c][k] * shared->block[k][later];
        UNROLL
        for (uint k = 0; k < SLICE; k++) {
            shared->block[start + k][later] = own[k];
            EACH_COLUMN
            if (c > k)
                own[c] -= shared->block[start + c][start + k] * own[k];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

/* Pivot row j takes the place of top row j. If that has gone to be pivot row j′, it has left its
 * claim to top row j′, and so on, up to one that must move to where pivot row j was. `successors`
 * has j′ for each top row, or BLOCK. */
INLINE uint displaced_by(uint j, const __local uint *successors)
{
    while (successors[j] < BLOCK)
        j = successors[j];
    return j;
}

/* Moves the displaced rows of the panel and of `origins`, and lists the moves for gauss_pivot_rows:
 * where each pivot row comes from, and which row takes its place there. */
INLINE void move_rows(__global scalar *panel, uint order, __global uint *moves,
                      __global uint *origins, __local struct shared *shared)
{
    const uint id = get_local_id(0);
    __local uint *successors = shared->keys;
    if (id < BLOCK)
        successors[id] = BLOCK;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint from = shared->chosen[id % BLOCK];
    if (id < BLOCK && from < BLOCK)
        successors[from] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint displaced = from < BLOCK ? from : displaced_by(id % BLOCK, successors);
    const uint rising = origins[from], sinking = origins[displaced];
    scalar factors[(BLOCK * BLOCK + GROUP - 1) / GROUP];
    UNROLL
    for (uint c = 0; c < BLOCK; c += GROUP / BLOCK)
        if (from >= BLOCK && c + id / BLOCK < BLOCK)
            factors[c / (GROUP / BLOCK)] = panel[(c + id / BLOCK) * order + displaced];
    UNROLL
    for (uint c = 0; c < BLOCK; c += GROUP / BLOCK)
        if (from >= BLOCK && c + id / BLOCK < BLOCK)
            panel[(c + id / BLOCK) * order + from] = factors[c / (GROUP / BLOCK)];
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (id < BLOCK) {
        moves[id] = from;
        moves[BLOCK + id] = displaced;
        origins[id] = rising;
        if (from >= BLOCK)
            origins[from] = sinking;
    }
}

__kernel GROUP_SIZE(GROUP, 1) void gauss_factorise(SYSTEM, uint first)
{
    SHARED struct shared shared;
    const uint id = get_local_id(0);
    __global scalar *panel = &LOWER(first, first);
    uint left = 0;
    EACH_ROW
    left |= (uint)(first + ROW(i) < order) << i;

    for (uint start = 0; start < BLOCK; start += SLICE) {
        scalar values[ROWS][SLICE];
        load_slice(values, panel, order, start, left, shared.block);
        for (uint j = start; j < start + SLICE; j++) {
            left = choose_pivot(values, left, j, &shared);
            if (j + id < start + SLICE)
                shared.block[j][j + id] = shared.rising[id];
            eliminate(values, panel + j * order, left, shared.rising);
        }
        finish_pivot_rows(panel, order, start, &shared);
    }
    for (uint i = id; i < BLOCK * BLOCK; i += GROUP)
        AT(first + i / BLOCK, first + i % BLOCK) = shared.block[i / BLOCK][i % BLOCK];
    move_rows(panel, order, origins + order, origins + first, &shared);
}
