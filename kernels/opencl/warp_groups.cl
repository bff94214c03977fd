/* The copy engine (TMA) and the warp-group products (wgmma) of NVIDIA's compute capability 9.0, as
 * inline PTX, for halves. Local memory is given by its addresses in bytes.
 *
 * Both hold a matrix in panels, whose rows are PANEL elements long. Within each 8 rows, chunk i of
 * row r lies at place i ^ r. */
#define GENERATION 90
#include "matrix_units.cl"

#define PANEL 64
#define ROW_BYTES (PANEL * BYTES)
#define PATTERN_BYTES (8 * ROW_BYTES)

INLINE uint place_in_panel(uint row, uint byte)
{
    return row * ROW_BYTES + (byte ^ row % 8 * 16);
}

/* A gate (mbarrier) opens each time that it has had its arrivals, and all the bytes that they
 * announced. A wait is for an even or an odd opening. At the start, an odd one has just been. */
#define GATE_BYTES 8

INLINE void make_gate(uint gate, uint arrivals)
{
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(gate), "r"(arrivals) : "memory");
}

INLINE void announce_bytes(uint gate, uint bytes)
{
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(gate), "r"(bytes)
                 : "memory");
}

INLINE void await_gate(uint gate, uint parity)
{
    for (uint is_open = 0; !is_open;)
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; "
                     "selp.u32 %0, 1, 0, p; }"
                     : "=r"(is_open)
                     : "r"(gate), "r"(parity)
                     : "memory");
}

INLINE void arrive(uint gate)
{
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(gate) : "memory");
}

/* Lets the copy engine see what this work-item has written to local memory. */
#define SHOW_TO_COPY_ENGINE() asm volatile("fence.proxy.async.shared::cta;" ::: "memory")

/* A map tells the copy engine of a matrix, and of how many rows of a panel it moves at once. It
 * reads zeros past the edges, and writes nothing there. */
struct map {
    uint words[32];
};

struct matrix {
    const __global void *start;
    uint rows, columns, pitch; /* the pitch is in elements, and whole chunks */
};

#define SET(field, type, value)                                                                    \
    "tensormap.replace.tile." field ".shared::cta.b1024." type " [%0], " value ";"

/* For a whole warp. A plan's arguments are buffers and numbers, so the host cannot make it. */
INLINE void make_map(__global struct map *map, uint draft, struct matrix matrix, uint box_rows)
{
    const uint lane = get_local_id(0) % 32;
    asm volatile("st.shared.b32 [%0], 0;" ::"r"(draft + 4 * lane) : "memory");
    WARP_BARRIER();
    /* clang-format off */
    if (lane == 0)
        asm volatile(SET("global_address", "b64", "%1")
                     SET("rank", "b32", "1") /* two axes */
                     SET("box_dim", "b32", "0, %2")
                     SET("box_dim", "b32", "1, %3")
                     SET("global_dim", "b32", "0, %4")
                     SET("global_dim", "b32", "1, %5")
                     SET("global_stride", "b64", "0, %6")
                     SET("element_stride", "b32", "0, 1")
                     SET("element_stride", "b32", "1, 1")
                     SET("elemtype", "b32", "6") /* halves */
                     SET("swizzle_mode", "b32", "3") /* within 128 bytes */
                     :: "r"(draft), "l"(matrix.start), "n"(PANEL), "r"(box_rows),
                        "r"(matrix.columns), "r"(matrix.rows), "l"((ulong)matrix.pitch * BYTES)
                     : "memory");
    /* clang-format on */
    WARP_BARRIER();
    asm volatile("tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu"
                 ".sync.aligned [%0], [%1], 128;" ::"l"(map),
                 "r"(draft)
                 : "memory");

    /* Without the empty batch, ptxas lets a copy overtake the fence. */
    asm volatile("fence.proxy.tensormap::generic.acquire.gpu [%0], 128; "
                 "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::"l"(map)
                 : "memory");
}

/* The box counts its bytes at the gate. */
INLINE void fetch_box(uint to, const __global struct map *map, uint top, uint left, uint gate)
{
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2, %3}], [%4];" ::"r"(to),
                 "l"(map), "r"(left), "r"(top), "r"(gate)
                 : "memory");
}

INLINE void send_box(uint from, const __global struct map *map, uint top, uint left)
{
    asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3]; "
                 "cp.async.bulk.commit_group;" ::"l"(map),
                 "r"(left), "r"(top), "r"(from)
                 : "memory");
}

/* Returns once at most `pending` of the boxes that the work-item sent are still to be read. */
#define AWAIT_BOXES(pending)                                                                       \
    asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(pending) : "memory")

/* How wgmma is told of a factor. In units of 16 bytes: its address, the distance between its
 * panels, and that between its patterns. Then 1, for the pattern of 128 bytes. */
INLINE ulong describe_factor(uint address, uint panel_bytes)
{
    return (address & 0x3FFFF) / 16 | (ulong)(panel_bytes / 16) << 16 |
           (ulong)(PATTERN_BYTES / 16) << 32 | (ulong)1 << 62;
}

/* The instruction names each of a work-item's TILE_N / 2 sums. */
#define TEN(tens)                                                                                  \
    ", %" #tens "0, %" #tens "1, %" #tens "2, %" #tens "3, %" #tens "4, %" #tens "5, %" #tens      \
    "6, %" #tens "7, %" #tens "8, %" #tens "9"
#define NAMES_UP_TO_29 "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9" TEN(1) TEN(2)
#define NAMES_UP_TO_59 NAMES_UP_TO_29 TEN(3) TEN(4) TEN(5)
#define NAMES_UP_TO_89 NAMES_UP_TO_59 TEN(6) TEN(7) TEN(8)
#define NAMES_UP_TO_119 NAMES_UP_TO_89 TEN(9) TEN(10) TEN(11)
#define FOUR_SUMS(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SIXTEEN_SUMS(i) FOUR_SUMS(i), FOUR_SUMS(i + 4), FOUR_SUMS(i + 8), FOUR_SUMS(i + 12)
#define SUMS_OF_PANEL(i) SIXTEEN_SUMS(32 * i), SIXTEEN_SUMS(32 * i + 16)

/* The last two ones are the signs of the factors. Then a has the depth along its rows, and b not.
 */
#define WGMMA(shape, names, a_and_b, keeps_name, ...)                                              \
    asm volatile("{ .reg .pred p; setp.ne.u32 p, " keeps_name ", 0; "                              \
                 "wgmma.mma_async.sync.aligned." shape ".f32.f16.f16 {" names "}, " a_and_b        \
                 ", p, 1, 1, 0, 1; }"                                                              \
                 : __VA_ARGS__                                                                     \
                 : "l"(a), "l"(b), "r"(keeps_sums))

/* Four warps start a step of 64 × TILE_N sums. Each has 16 rows, in the layout of mma.sync. */
INLINE void start_step(float *sums, ulong a, ulong b, uint keeps_sums)
{
#if TILE_N == 64
    WGMMA("m64n64k16", NAMES_UP_TO_29 ", %30, %31", "%32, %33", "%34", SUMS_OF_PANEL(0));
#elif TILE_N == 128
    WGMMA("m64n128k16", NAMES_UP_TO_59 ", %60, %61, %62, %63", "%64, %65", "%66", SUMS_OF_PANEL(0),
          SUMS_OF_PANEL(1));
#elif TILE_N == 192
    WGMMA("m64n192k16", NAMES_UP_TO_89 ", %90, %91, %92, %93, %94, %95", "%96, %97", "%98",
          SUMS_OF_PANEL(0), SUMS_OF_PANEL(1), SUMS_OF_PANEL(2));
#else
    WGMMA("m64n256k16", NAMES_UP_TO_119 ", %120, %121, %122, %123, %124, %125, %126, %127",
          "%128, %129", "%130", SUMS_OF_PANEL(0), SUMS_OF_PANEL(1), SUMS_OF_PANEL(2),
          SUMS_OF_PANEL(3));
#endif
}

#define BEGIN_STEPS() asm volatile("wgmma.fence.sync.aligned;" ::: "memory")
#define END_STEPS() asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory")

/* Returns once at most `pending` batches of steps are still under way. */
#define AWAIT_STEPS(pending)                                                                       \
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(pending) : "memory")

/* Also keeps the compiler from reading the sums any earlier. */
INLINE void await_sums(float *sums)
{
    AWAIT_STEPS(0);
    UNROLL
    for (uint i = 0; i < TILE_N / 2; i++)
        asm volatile("" : "+f"(sums[i])::"memory");
}

/* A warp writes a block of 16 × 16 sums as halves. The lanes' addresses are those of read_a. */
INLINE void write_block(uint address, const float *sums)
{
    uint pairs[4];
    UNROLL
    for (uint i = 0; i < 4; i++)
        asm("cvt.rn.f16x2.f32 %0, %1, %2;"
            : "=r"(pairs[i])
            : "f"(sums[2 * i + 1]), "f"(sums[2 * i]));
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(address),
                 "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3])
                 : "memory");
}
