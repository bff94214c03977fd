/* A work-item's share of a chunk: VECTORS vectors, in turn with those of the rest of its team. */
#include "softmax_teams.cl"

#define CHUNK (GROUP * VECTORS * WIDTH)

INLINE uint place(uint vector, uint team)
{
    return (vector * team + ((uint)get_local_id(0) & (team - 1))) * WIDTH;
}

/* WHOLE_VECTORS says that the rows are, so each vector is aligned, and inside or outside. */
#if WHOLE_VECTORS
INLINE lanes load_whole(const __global scalar *from, uint at, uint end, scalar padding)
{
    return at < end ? LOAD_ALIGNED(WIDTH, from + at) : SPLAT(WIDTH, padding);
}

INLINE void store_whole(__global scalar *to, uint at, uint end, lanes value)
{
    if (at < end)
        STORE_ALIGNED(WIDTH, to + at, value);
}

#define load_padded load_whole
#define store_clipped store_whole
#endif

INLINE void load_share(lanes *values, uint vectors, const __global scalar *x, uint count, uint team)
{
    UNROLL
    for (uint v = 0; v < vectors; v++)
        values[v] = load_padded(x, place(v, team), count, LOWEST);
}

INLINE void store_share(__global scalar *y, const lanes *values, uint vectors, scalar sum,
                        uint count, uint team)
{
    const lanes scale = SPLAT(WIDTH, 1 / sum);
    UNROLL
    for (uint v = 0; v < vectors; v++)
        store_clipped(y, place(v, team), count, values[v] * scale);
}
