/* NVIDIA's matrix units and asynchronous copies, as inline PTX. GENERATION is the compute
 * capability whose instructions may be used. Local memory is given by its addresses in bytes.
 *
 * A warp's 32 lanes together hold a 16 × 16 block of sums, and the fragments of a and b that make
 * one step of it, STEP deep. The layouts are those of mma.sync in the PTX manual. */
#include "matmul_runs.cl"

#ifdef __CUDACC_RTC__
#define LOCAL_ADDRESS(pointer) ((uint)__cvta_generic_to_shared(pointer))
#else
#define LOCAL_ADDRESS(pointer) ((uint)(size_t)(pointer))
#endif

#define WARP_BARRIER() asm volatile("bar.warp.sync -1;" ::: "memory")

#define STEP_BYTES 32
#define STEP (STEP_BYTES / BYTES)

#ifdef TYPE_f16

#define BYTES 2

struct fragment {
    uint pairs[4];
};

/* A read takes SEGMENT bytes from each of several rows at once. The next four say where in a
 * fragment a lane's part starts. */
#define SEGMENT 16
#define A_ROW(lane) ((lane) % 16)
#define A_BYTE(lane) ((lane) / 16 * 16)
#define B_ROW A_ROW
#define B_BYTE A_BYTE

#define READ_MATRICES(order, to, address)                                                          \
    asm volatile("ldmatrix.sync.aligned.m8n8.x4" order ".shared.b16 {%0, %1, %2, %3}, [%4];"       \
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])                              \
                 : "r"(address)                                                                    \
                 : "memory")

INLINE void read_a(struct fragment *a, uint address, uint pitch)
{
    READ_MATRICES("", a->pairs, address);
}

INLINE void read_b(struct fragment *b, uint address)
{
    READ_MATRICES(".trans", b->pairs, address);
}

/* Adds a step to the left or right half of a block. */
INLINE void multiply_half(scalar *sums, const struct fragment *a, const struct fragment *b,
                          uint side)
{
#if GENERATION >= 80
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a->pairs[0]), "r"(a->pairs[1]), "r"(a->pairs[2]), "r"(a->pairs[3]),
          "r"(b->pairs[2 * side]), "r"(b->pairs[2 * side + 1]));
#else
    UNROLL
    for (uint i = 0; i < 2; i++)
        asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
            "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
            : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
            : "r"(a->pairs[2 * i]), "r"(a->pairs[2 * i + 1]), "r"(b->pairs[2 * side + i]));
#endif
}

/* Where in a block a lane's value number `i` of a row lies, in the left or right half. */
#define SUM_COLUMN(lane, side, i) (8 * (side) + (lane) % 4 * 2 + (i))

#else

#define BYTES 8

struct fragment {
    double values[2];
};

/* A lane reads two neighbouring columns of b, so the halves of a block are its even and its odd
 * columns. */
#define SEGMENT 32
#define A_ROW(lane) ((lane) / 4)
#define A_BYTE(lane) ((lane) % 4 * 8)
#define B_ROW(lane) ((lane) % 4)
#define B_BYTE(lane) ((lane) / 4 * 16)

INLINE void read_a(struct fragment *a, uint address, uint pitch)
{
    UNROLL
    for (uint i = 0; i < 2; i++)
        asm volatile("ld.shared.f64 %0, [%1];"
                     : "=d"(a->values[i])
                     : "r"(address + i * 8 * pitch)
                     : "memory");
}

INLINE void read_b(struct fragment *b, uint address)
{
    asm volatile("ld.shared.v2.f64 {%0, %1}, [%2];"
                 : "=d"(b->values[0]), "=d"(b->values[1])
                 : "r"(address)
                 : "memory");
}

INLINE void multiply_half(scalar *sums, const struct fragment *a, const struct fragment *b,
                          uint side)
{
#if GENERATION >= 90
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
        "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
        : "d"(a->values[0]), "d"(a->values[1]), "d"(b->values[side]));
#else
    UNROLL
    for (uint i = 0; i < 2; i++)
        asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
            : "+d"(sums[2 * i]), "+d"(sums[2 * i + 1])
            : "d"(a->values[i]), "d"(b->values[side]));
#endif
}

#define SUM_COLUMN(lane, side, i) ((lane) % 4 * 4 + 2 * (i) + (side))

#endif

/* Copies move chunks of 16 bytes. */
#define CHUNK (16 / BYTES)

/* A chunk at any address, as the aligned words that cover it. Loading and assembling are apart, and
 * neither branches, so that many loads can be under way while other work goes on. */
struct loose_chunk {
    uint words[5];
    uint last_half; /* where the row ends within a word, which may be the end of the buffer */
    int bytes;      /* from the first word to the end of the row */
    bool is_odd;    /* it starts in the middle of the first word */
};

/* The row has `count` elements from here on, and zeros stand in for the rest. */
INLINE struct loose_chunk load_loose_chunk(const __global element *from, int count)
{
    struct loose_chunk chunk;
    chunk.is_odd = BYTES == 2 && (size_t)from % 4 != 0;
    chunk.bytes = count > 0 ? min(count, CHUNK + 2 - chunk.is_odd) * BYTES + 2 * chunk.is_odd : 0;
    const __global uint *words = (const __global uint *)(from - chunk.is_odd);
    UNROLL
    for (int i = 0; i < 5; i++)
        chunk.words[i] = 4 * i + 4 <= chunk.bytes && (i < 4 || chunk.is_odd) ? words[i] : 0;
    chunk.last_half = chunk.bytes % 4 ? ((const __global ushort *)words)[chunk.bytes / 2 - 1] : 0;
    return chunk;
}

INLINE uint4 assemble_chunk(struct loose_chunk chunk)
{
    UNROLL
    for (int i = 0; i < 5; i++)
        chunk.words[i] |= chunk.bytes == 4 * i + 2 ? chunk.last_half : 0;
    UNROLL
    for (int i = 0; i < 4; i++)
        chunk.words[i] =
            chunk.is_odd ? chunk.words[i] >> 16 | chunk.words[i + 1] << 16 : chunk.words[i];
    return vload4(0, chunk.words);
}

#define COPY_PIECE(cache, bytes, to, from, count)                                                  \
    asm volatile("cp.async." cache ".shared.global.L2::128B [%0], [%1], " #bytes                   \
                 ", %2;" ::"r"(to),                                                                \
                 "l"(from), "r"((count) > 0 ? bytes : 0)                                           \
                 : "memory")

/* Rows are whole pieces of `piece` bytes, so each piece is aligned, and lies wholly inside its
 * matrix or outside it. Only such can go without passing through registers, and they must have 4
 * bytes. */
#define GOES_DIRECTLY(piece) (GENERATION >= 80 && (piece) >= 4)

/* A copy to local memory is started, and later finished. One that `stays_near` is kept in the
 * first-level cache, as a chunk in several pieces must be. */
INLINE void start_copy(struct loose_chunk *held, uint to, const __global element *from, int count,
                       uint piece, bool stays_near)
{
    if (!GOES_DIRECTLY(piece)) {
        if (piece == 16)
            vstore4(count > 0 ? *(const __global uint4 *)from : (uint4)(0u), 0, held->words);
        else
            *held = load_loose_chunk(from, count);
        return;
    }
#if GENERATION >= 80
    UNROLL
    for (int i = 0; i < CHUNK; i += piece / BYTES) {
        if (piece == 4)
            COPY_PIECE("ca", 4, to + i * BYTES, from + i, count - i);
        else if (piece == 8)
            COPY_PIECE("ca", 8, to + i * BYTES, from + i, count - i);
        else if (stays_near)
            COPY_PIECE("ca", 16, to, from, count);
        else
            COPY_PIECE("cg", 16, to, from, count);
    }
#endif
}

INLINE void finish_copy(const struct loose_chunk *held, uint to, uint piece)
{
    if (GOES_DIRECTLY(piece))
        return;
    const uint4 chunk = piece == 16 ? vload4(0, held->words) : assemble_chunk(*held);
    asm volatile("st.shared.v4.b32 [%0], {%1, %2, %3, %4};" ::"r"(to), "r"(chunk.x), "r"(chunk.y),
                 "r"(chunk.z), "r"(chunk.w));
}

/* AWAIT_COPIES returns once at most `pending` of the work-item's batches are still under way. */
#if GENERATION >= 80
#define END_BATCH_OF_COPIES() asm volatile("cp.async.commit_group;" ::: "memory")
#define AWAIT_COPIES(pending) asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")
#else
#define END_BATCH_OF_COPIES() asm volatile("" ::: "memory")
#define AWAIT_COPIES(pending)
#endif

/* A work-item for each chunk of the copy, whose rows of `chunks` are filled up with zeros. */
__kernel void matmul_pad(const __global element *restrict from, __global uint4 *restrict to,
                         uint rows, uint columns, uint chunks)
{
    const uint index = get_global_id(0), row = index / chunks, column = index % chunks * CHUNK;
    if (row < rows)
        to[index] =
            assemble_chunk(load_loose_chunk(from + row * columns + column, columns - column));
}

struct corner {
    uint top, left;
};

/* Tiles are taken in bands of this many rows, so that those in flight share a and b in the cache.
 */
#define BAND 16u

INLINE struct corner corner_of_tile(uint tile, uint m, uint n, uint tile_m, uint tile_n)
{
    const uint tiles_down = (m + tile_m - 1) / tile_m, tiles_across = (n + tile_n - 1) / tile_n;
    const uint band_top = tile / (BAND * tiles_across) * BAND,
               in_band = tile % (BAND * tiles_across);
    const uint band_rows = min(BAND, tiles_down - band_top);
    const struct corner corner = {(band_top + in_band % band_rows) * tile_m,
                                  in_band / band_rows * tile_n};
    return corner;
}
