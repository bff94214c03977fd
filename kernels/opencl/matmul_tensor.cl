/* For NVIDIA's matrix units. A work-group of WARPS_M × WARPS_N warps computes a tile of c, and each
 * warp WARP_M × WARP_N of it. Slices of a and b, DEPTH_BYTES deep, go round STAGES places in local
 * memory: while one is multiplied, the others are being copied. Fragments alternate too: those of
 * the next step are read before these are used.
 *
 * The cache serves short pieces of a's rows slowly, so a is copied SPAN slices at a time.
 *
 * What lies past an edge is zero: work-groups would queue for a row that stood in for it.
 * A_PIECE and B_PIECE are the most bytes, up to a chunk, that divide a matrix's rows. Where a or b
 * is read many times over, matmul_pad first makes its rows whole chunks. */
#include "lanes.cl"
#include "matrix_units.cl"

#define GROUP (32 * WARPS_M * WARPS_N)
#define TILE_M (WARPS_M * WARP_M)
#define TILE_N (WARPS_N * WARP_N)
#define TILE_K (DEPTH_BYTES / BYTES)
#define STEPS (TILE_K / STEP)
#define BLOCKS_DOWN (WARP_M / 16)
#define BLOCKS_ACROSS (WARP_N / 16)

/* In bytes. Both matrices are held by rows. */
#define A_PITCH (SPAN * DEPTH_BYTES)
#define B_PITCH (TILE_N * BYTES)
#define A_SLICE (TILE_M * A_PITCH)
#define B_SLICE (TILE_K * B_PITCH)
#define A_STAGES ((STAGES - 1) / SPAN + 1)
#define A_STEPS (SPAN * STEPS)

#define A_COPIES (A_SLICE / 16 / GROUP)
#define B_COPIES (B_SLICE / 16 / GROUP)

/* A thin tile is for a small matrix that all work-groups read. They would queue for its few lines
 * of the second-level cache. */
#define IS_THIN(side, other_side) ((side) <= 32 && (side) < (other_side))

/* Where a byte of a row lies. The segments of each row are permuted, so that those which are read
 * together cover all 128 bytes of the banks without any padding. */
INLINE uint place(uint row, uint byte, uint pitch)
{
    const uint span = pitch < 128 ? pitch : 128;
    return row * pitch + (byte ^ (row / (128 / span) % (span / SEGMENT) * SEGMENT));
}

/* A work-item's chunks of a slice. */
struct copier {
    const __global element *a, *b;
    uint a_offsets[A_COPIES], b_offsets[B_COPIES];
    int depth_left, rows_left, columns_left;
    struct loose_chunk from_a[A_COPIES], from_b[B_COPIES]; /* the copies that were started last */
    uint a_slice, b_slice;                                 /* where they go */
};

#define ROW_OF(copy, pitch) (((uint)get_local_id(0) + (copy)*GROUP) * 16 / (pitch))
#define BYTE_OF(copy, pitch) (((uint)get_local_id(0) + (copy)*GROUP) * 16 % (pitch))

#define PLACE_OF(copy, pitch) place(ROW_OF(copy, pitch), BYTE_OF(copy, pitch), pitch)

INLINE void aim_copier(struct copier *copier, uint top, uint left, uint m, uint n, uint a_pitch,
                       uint b_pitch)
{
    UNROLL
    for (uint i = 0; i < A_COPIES; i++)
        copier->a_offsets[i] =
            min(top + ROW_OF(i, A_PITCH), m - 1) * a_pitch + BYTE_OF(i, A_PITCH) / BYTES;
    UNROLL
    for (uint i = 0; i < B_COPIES; i++) {
        const uint column = left + BYTE_OF(i, B_PITCH) / BYTES;
        copier->b_offsets[i] = ROW_OF(i, B_PITCH) * b_pitch + (column < n ? column : 0);
    }
    copier->rows_left = m - top;
    copier->columns_left = n - left;
}

INLINE void copy_next_of_a(struct copier *copier, uint slice)
{
    UNROLL
    for (uint i = 0; i < A_COPIES; i++) {
        const int count = copier->depth_left - (int)(BYTE_OF(i, A_PITCH) / BYTES);
        start_copy(&copier->from_a[i], slice + PLACE_OF(i, A_PITCH),
                   copier->a + copier->a_offsets[i],
                   (int)ROW_OF(i, A_PITCH) < copier->rows_left ? count : 0, A_PIECE,
                   IS_THIN(TILE_M, TILE_N));
    }
    copier->a += SPAN * TILE_K;
    copier->a_slice = slice;
}

/* Also ends the batch, which may hold a copy of a. */
INLINE void copy_next_of_b(struct copier *copier, uint slice, uint b_pitch)
{
    UNROLL
    for (uint i = 0; i < B_COPIES; i++) {
        const int count = copier->columns_left - (int)(BYTE_OF(i, B_PITCH) / BYTES);
        start_copy(&copier->from_b[i], slice + PLACE_OF(i, B_PITCH),
                   copier->b + copier->b_offsets[i],
                   (int)ROW_OF(i, B_PITCH) < copier->depth_left ? count : 0, B_PIECE,
                   IS_THIN(TILE_N, TILE_M));
    }
    END_BATCH_OF_COPIES();
    copier->b += (size_t)TILE_K * b_pitch;
    copier->depth_left -= TILE_K;
    copier->b_slice = slice;
}

INLINE void finish_batch(const struct copier *copier, bool has_a)
{
    UNROLL
    for (uint i = 0; i < A_COPIES; i++)
        if (has_a)
            finish_copy(&copier->from_a[i], copier->a_slice + PLACE_OF(i, A_PITCH), A_PIECE);
    UNROLL
    for (uint i = 0; i < B_COPIES; i++)
        finish_copy(&copier->from_b[i], copier->b_slice + PLACE_OF(i, B_PITCH), B_PIECE);
}

struct factors {
    struct fragment a[BLOCKS_DOWN], b[BLOCKS_ACROSS];
};

/* The permutation repeats within a fragment's rows, so whole fragments can be added after it. */
INLINE void read_factors(struct factors *factors, uint a_slice, uint b_slice, uint step,
                         uint warp_top, uint warp_left)
{
    const uint lane = get_local_id(0) % 32;
    const uint a =
        place(warp_top + A_ROW(lane), step % A_STEPS * STEP_BYTES + A_BYTE(lane), A_PITCH);
    UNROLL
    for (uint i = 0; i < BLOCKS_DOWN; i++)
        read_a(&factors->a[i], a_slice + a + i * 16 * A_PITCH, A_PITCH);
    UNROLL
    for (uint j = 0; j < BLOCKS_ACROSS; j++) {
        const uint b = place(B_ROW(lane), (warp_left + j * 16) * BYTES + B_BYTE(lane), B_PITCH);
        read_b(&factors->b[j], b_slice + b + step % STEPS * STEP * B_PITCH);
    }
}

/* Two halves, with two values from each of two rows that lie 8 apart. */
typedef scalar block[2][4];

INLINE void multiply(block sums[BLOCKS_DOWN][BLOCKS_ACROSS], const struct factors *factors)
{
    UNROLL
    for (uint i = 0; i < BLOCKS_DOWN; i++) {
        UNROLL
        for (uint j = 0; j < 2 * BLOCKS_ACROSS; j++)
            multiply_half(sums[i][j / 2][j % 2], &factors->a[i], &factors->b[j / 2], j % 2);
    }
}

/* A warp's sums leave through local memory, a strip of 8 rows at a time, so that neighbouring lanes
 * write neighbouring runs of c, of WIDTH elements each. */
#define STRIP_PITCH (WARP_N + 8)
#define STRIP (8 * STRIP_PITCH)

INLINE void fill_strip(__local scalar *strip, block sums[BLOCKS_ACROSS], uint lower)
{
    const uint lane = get_local_id(0) % 32;
    UNROLL
    for (uint j = 0; j < BLOCKS_ACROSS; j++) {
        UNROLL
        for (uint i = 0; i < 4; i++)
            strip[lane / 4 * STRIP_PITCH + 16 * j + SUM_COLUMN(lane, i / 2, i % 2)] =
                sums[j][i / 2][2 * lower + i % 2];
    }
}

/* A lane's run number j lies so far from its first. */
#define RUNS_EACH ((8 * WARP_N + 32 * WIDTH - 1) / (32 * WIDTH))
#define ROWS_ON(j) ((j)*32 * WIDTH / WARP_N)
#define COLUMNS_ON(j) ((j)*32 * WIDTH % WARP_N)

/* All runs are read before the first branch, so that no store waits for its own. */
INLINE void store_strip(__global result *c, const __local scalar *strip, uint top, uint left,
                        uint m, uint n)
{
    const uint first = get_local_id(0) % 32 * WIDTH, row = first / WARP_N, column = first % WARP_N;
    union each_lane runs[RUNS_EACH];
    UNROLL
    for (uint j = 0; j < RUNS_EACH; j++)
        runs[j].whole =
            ALIGNED(const __local, WIDTH,
                    strip + (row % 8 + ROWS_ON(j)) * STRIP_PITCH + column + COLUMNS_ON(j));
    UNROLL
    for (uint j = 0; j < RUNS_EACH; j++) {
        /* With a row's offset added piece by piece, NVIDIA's compiler splits the store. */
        __global result *to = c + ((top + row + ROWS_ON(j)) * n + left + column);
        if (row < 8 && top + row + ROWS_ON(j) < m && left + column + COLUMNS_ON(j) < n)
            store_run(to + COLUMNS_ON(j), runs[j].at, WIDTH);
    }
}

INLINE void store_sums(__global result *c, block sums[BLOCKS_DOWN][BLOCKS_ACROSS],
                       __local scalar *strip, uint top, uint left, uint m, uint n)
{
    UNROLL
    for (uint i = 0; i < 2 * BLOCKS_DOWN; i++) {
        if (top + 8 * i >= m)
            return;
        fill_strip(strip, sums[i / 2], i % 2);
        WARP_BARRIER();
        store_strip(c, strip, top + 8 * i, left, m, n);
        WARP_BARRIER();
    }
}

/* In scalars. The strips take the place of the slices. */
#define SLICES ((A_STAGES * A_SLICE + STAGES * B_SLICE) / sizeof(scalar))
#define STRIPS (WARPS_M * WARPS_N * STRIP)

/* An even number, so that the two sets of factors keep their turns. */
#define STEPS_AT_ONCE (A_STEPS < 2 ? 2 : A_STEPS)

__kernel GROUP_SIZE(GROUP, 1) void matmul_tensor(const __global element *restrict a,
                                                 const __global element *restrict b,
                                                 __global result *restrict c, uint m, uint n,
                                                 uint k, uint part_depth, uint a_pitch,
                                                 uint b_pitch)
{
    /* Copies are slower if a line of the cache does not meet one row of the banks. */
    SHARED __attribute__((aligned(128))) scalar slices[SLICES < STRIPS ? STRIPS : SLICES];
    const uint first_a = LOCAL_ADDRESS(slices), last_a = first_a + (A_STAGES - 1) * A_SLICE;
    const uint first_b = last_a + A_SLICE, last_b = first_b + (STAGES - 1) * B_SLICE;

    const struct corner corner = corner_of_tile(get_group_id(0), m, n, TILE_M, TILE_N);
    const uint top = corner.top, left = corner.left;
    const uint warp = get_local_id(0) / 32;
    const uint warp_top = warp % WARPS_M * WARP_M, warp_left = warp / WARPS_M * WARP_N;

    const uint first = PART * part_depth, depth = min(part_depth, k - first);
    struct copier copier = {a + first, b + first * b_pitch};
    copier.depth_left = depth;
    aim_copier(&copier, top, left, m, n, a_pitch, b_pitch);
    UNROLL
    for (uint stage = 0; stage < STAGES; stage++) {
        if (stage > 0)
            finish_batch(&copier, (stage - 1) % SPAN == 0);
        if (stage % SPAN == 0)
            copy_next_of_a(&copier, first_a + stage / SPAN * A_SLICE);
        copy_next_of_b(&copier, first_b + stage * B_SLICE, b_pitch);
    }
    AWAIT_COPIES(STAGES - 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    block sums[BLOCKS_DOWN][BLOCKS_ACROSS] = {{{{0}}}};
    struct factors factors[2];
    uint a_slice = first_a, b_slice = first_b;
    read_factors(&factors[0], a_slice, b_slice, 0, warp_top, warp_left);
    for (uint done = 0; done < depth; done += STEPS_AT_ONCE * STEP) {
        UNROLL
        for (uint step = 1; step <= STEPS_AT_ONCE; step++) {
            /* One barrier says both that this slice has been read and that the next has come. */
            if (step % STEPS == 0) {
                finish_batch(&copier, (step - STEPS) % A_STEPS == 0);
                AWAIT_COPIES(STAGES - 2);
                barrier(CLK_LOCAL_MEM_FENCE);
                if (step % A_STEPS == 0) {
                    copy_next_of_a(&copier, a_slice);
                    a_slice = a_slice == last_a ? first_a : a_slice + A_SLICE;
                }
                copy_next_of_b(&copier, b_slice, b_pitch);
                b_slice = b_slice == last_b ? first_b : b_slice + B_SLICE;
            }
            read_factors(&factors[step % 2], a_slice, b_slice, step, warp_top, warp_left);
            multiply(sums, &factors[1 - step % 2]);
        }
    }
    AWAIT_COPIES(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    store_sums(c + PART * m * n, sums, slices + warp * STRIP, top + warp_top, left + warp_left, m,
               n);
}
