/* For NVIDIA's compute capability 9.0. A work-group stays on its compute unit, and takes one tile
 * of c after another. One work-item has the copy engine fetch slices of a and b into STAGES places
 * in local memory, and runs ahead into the next tile. The other warps multiply, 16 rows each.
 *
 * The rows of a and b must be whole chunks. WHOLE_C says that those of c are. */
#include "warp_groups.cl"

#define WARPS (TILE_M / 16)
#define GROUP (32 * WARPS + 32)
#define TILE_K PANEL
#define PANELS (TILE_N / PANEL)

/* Local memory, in bytes. Sums leave through SLOTS strips of 16 rows for each warp. */
#define A_SLICE (TILE_M * ROW_BYTES)
#define B_PANEL (TILE_K * ROW_BYTES)
#define SLICE (A_SLICE + PANELS * B_PANEL)
#define STRIP (16 * ROW_BYTES)
#define STRIPS (STAGES * SLICE)
#define GATES (STRIPS + WARPS * SLOTS * STRIP)
#define ALL_BYTES (GATES + 2 * STAGES * GATE_BYTES)

enum { A_MAP, B_MAP, C_MAP, MAPS };

struct job {
    const __global struct map *maps;
    uint memory;
    uint m, n, first, past; /* the last two along the depth */
    uint tiles;
};

/* A place in the round of stages. */
struct turn {
    uint stage, parity;
};

INLINE struct turn next_turn(struct turn turn)
{
    const bool is_last = turn.stage == STAGES - 1;
    const struct turn next = {is_last ? 0 : turn.stage + 1, turn.parity ^ is_last};
    return next;
}

#define FILLED(job, stage) ((job).memory + GATES + (stage)*GATE_BYTES)
#define EMPTIED(job, stage) FILLED(job, STAGES + (stage))

INLINE void fetch_tiles(struct job job)
{
    struct turn turn = {0, 1};
    for (uint tile = get_group_id(0); tile < job.tiles; tile += get_num_groups(0)) {
        const struct corner corner = corner_of_tile(tile, job.m, job.n, TILE_M, TILE_N);
        for (uint depth = job.first; depth < job.past; depth += TILE_K, turn = next_turn(turn)) {
            const uint slice = job.memory + turn.stage * SLICE, gate = FILLED(job, turn.stage);
            await_gate(EMPTIED(job, turn.stage), turn.parity);
            announce_bytes(gate, SLICE);
            fetch_box(slice, job.maps + A_MAP, corner.top, depth, gate);
            UNROLL
            for (uint panel = 0; panel < PANELS; panel++)
                fetch_box(slice + A_SLICE + panel * B_PANEL, job.maps + B_MAP, depth,
                          corner.left + panel * PANEL, gate);
        }
    }
}

INLINE void release_stage(struct job job, uint stage)
{
    if (get_local_id(0) % 32 == 0)
        arrive(EMPTIED(job, stage));
}

/* A slice is released while the next is being multiplied. */
INLINE struct turn multiply_tile(float *sums, struct job job, struct turn turn, uint warp)
{
    uint previous = 0;
    for (uint depth = job.first; depth < job.past; depth += TILE_K, turn = next_turn(turn)) {
        const uint slice = job.memory + turn.stage * SLICE;
        const ulong a = describe_factor(slice + warp / 4 * 64 * ROW_BYTES, 16),
                    b = describe_factor(slice + A_SLICE, B_PANEL);
        await_gate(FILLED(job, turn.stage), turn.parity);
        BEGIN_STEPS();
        UNROLL
        for (uint step = 0; step < TILE_K / STEP; step++)
            start_step(sums, a + step * STEP_BYTES / 16, b + step * STEP * ROW_BYTES / 16,
                       step > 0 || depth > job.first);
        END_STEPS();
        AWAIT_STEPS(1);
        if (depth > job.first)
            release_stage(job, previous);
        previous = turn.stage;
    }
    await_sums(sums);
    release_stage(job, previous);
    return turn;
}

#if WIDE_PARTS

/* Four lanes fill a sector of the cache, so these need no detour. */
INLINE void store_sums(__global result *c, const float *sums, struct job job, uint top, uint left,
                       uint strips, uint *slot)
{
    const uint lane = get_local_id(0) % 32;
    UNROLL
    for (uint i = 0; i < TILE_N / 2; i += 2) {
        const uint row = top + lane / 4 + i % 4 * 4, column = left + SUM_COLUMN(lane, i / 4, 0);
        __global result *to = c + row * job.n + column;
        if (row >= job.m || column >= job.n)
            continue;
        if (WHOLE_C) {
            ALIGNED(__global, 2, to) = MAKE2(sums[i], sums[i + 1]);
        } else {
            to[0] = sums[i];
            if (column + 1 < job.n)
                to[1] = sums[i + 1];
        }
    }
}

#else

INLINE void store_strip(__global result *c, uint strip, struct job job, uint top, uint left)
{
    const uint lane = get_local_id(0) % 32;
    if (WHOLE_C) {
        if (lane == 0)
            send_box(strip, job.maps + C_MAP, top, left);
        return;
    }
    __global ushort *to = (__global ushort *)c + top * job.n + left + lane;
#pragma unroll 1
    for (uint row = 0; row < min(16u, job.m - top); row += 4) {
        ushort halves[8];
        UNROLL
        for (uint i = 0; i < 8; i++)
            asm volatile("ld.shared.b16 %0, [%1];"
                         : "=h"(halves[i])
                         : "r"(strip + place_in_panel(row + i / 2, (i % 2 * 32 + lane) * BYTES))
                         : "memory");
        UNROLL
        for (uint i = 0; i < 8; i++)
            if (top + row + i / 2 < job.m && left + i % 2 * 32 + lane < job.n)
                to[(row + i / 2) * job.n + i % 2 * 32] = halves[i];
    }
}

INLINE void store_sums(__global result *c, const float *sums, struct job job, uint top, uint left,
                       uint strips, uint *slot)
{
    const uint lane = get_local_id(0) % 32;
    UNROLL
    for (uint panel = 0; panel < PANELS; panel++) {
        if (top >= job.m || left + panel * PANEL >= job.n)
            return;
        const uint strip = strips + (*slot)++ % SLOTS * STRIP;
        AWAIT_BOXES(SLOTS - 1);
        WARP_BARRIER();
        UNROLL
        for (uint j = 0; j < PANEL / 16; j++)
            write_block(strip + place_in_panel(A_ROW(lane), 16 * j * BYTES + A_BYTE(lane)),
                        sums + 32 * panel + 8 * j);
        if (WHOLE_C)
            SHOW_TO_COPY_ENGINE();
        WARP_BARRIER();
        store_strip(c, strip, job, top, left + panel * PANEL);
    }
}

#endif

INLINE void multiply_tiles(__global result *c, struct job job, uint warp)
{
    struct turn turn = {0, 0};
    uint slot = 0;
    float sums[TILE_N / 2] = {0};
    for (uint tile = get_group_id(0); tile < job.tiles; tile += get_num_groups(0)) {
        const struct corner corner = corner_of_tile(tile, job.m, job.n, TILE_M, TILE_N);
        turn = multiply_tile(sums, job, turn, warp);
        store_sums(c, sums, job, corner.top + 16 * warp, corner.left,
                   job.memory + STRIPS + warp * SLOTS * STRIP, &slot);
    }
    AWAIT_BOXES(0);
}

INLINE void make_gates(struct job job)
{
    for (uint stage = 0; stage < STAGES; stage++) {
        make_gate(FILLED(job, stage), 1);
        make_gate(EMPTIED(job, stage), WARPS);
    }
    SHOW_TO_COPY_ENGINE();
}

/* `maps` has room for MAPS for each work-group. */
__kernel GROUP_SIZE(GROUP, 1) void matmul_wgmma(const __global element *a,
                                                const __global element *b, __global result *c,
                                                uint m, uint n, uint k, uint part_depth,
                                                uint a_pitch, uint b_pitch,
                                                __global struct map *maps)
{
    SHARED __attribute__((aligned(PATTERN_BYTES))) uchar memory[ALL_BYTES];
    maps += (PART * get_num_groups(0) + get_group_id(0)) * MAPS;
    const uint warp = get_local_id(0) / 32, first = PART * part_depth;
    const uint tiles = ((m - 1) / TILE_M + 1) * ((n - 1) / TILE_N + 1);
    const struct job job = {maps,  LOCAL_ADDRESS(memory),      m,    n,
                            first, min(first + part_depth, k), tiles};

    const struct matrix of_a = {a, m, k, a_pitch}, of_b = {b, k, n, b_pitch}, of_c = {c, m, n, n};
    const uint draft = job.memory + STRIPS + warp * SLOTS * STRIP;
    if (warp == A_MAP)
        make_map(maps + warp, draft, of_a, TILE_M);
    else if (warp == B_MAP)
        make_map(maps + warp, draft, of_b, TILE_K);
    else if (WHOLE_C && !WIDE_PARTS && warp == C_MAP)
        make_map(maps + warp, draft, of_c, 16);
    else if (get_local_id(0) == 32 * WARPS)
        make_gates(job);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (warp < WARPS)
        multiply_tiles(c + PART * m * n, job, warp);
    else if (get_local_id(0) == 32 * WARPS)
        fetch_tiles(job);
}
