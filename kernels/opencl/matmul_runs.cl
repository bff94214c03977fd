/* A run is a power of two of neighbouring elements, at a multiple of its size. A GPU moves it in
 * pieces of up to 16 bytes. The prelude's vectors of halves would go one half at a time. */
#include "matmul_parts.cl"

union piece {
    uint4 of_16;
    uint2 of_8;
    uint of_4;
};

#define IN_PIECE(count, type) ((count) < 16 / sizeof(type) ? (count) : 16 / sizeof(type))

INLINE void load_run(scalar *to, const __global element *from, uint count)
{
    if (count == 1) {
        *to = LOAD(1, from);
        return;
    }
    const uint each = IN_PIECE(count, element), bytes = each * sizeof(element);
    UNROLL
    for (uint first = 0; first < count; first += each) {
        union piece piece;
        if (bytes == 16)
            piece.of_16 = *(const __global uint4 *)(from + first);
        else if (bytes == 8)
            piece.of_8 = *(const __global uint2 *)(from + first);
        else
            piece.of_4 = *(const __global uint *)(from + first);
        UNROLL
        for (uint i = 0; i < each; i++)
            to[first + i] = LOAD(1, (const element *)&piece + i);
    }
}

INLINE void store_run(__global result *to, const scalar *from, uint count)
{
    if (count == 1) {
        STORE_RESULT(to, *from);
        return;
    }
    const uint each = IN_PIECE(count, result), bytes = each * sizeof(result);
    UNROLL
    for (uint first = 0; first < count; first += each) {
        union piece piece;
        UNROLL
        for (uint i = 0; i < each; i++)
            STORE_RESULT((result *)&piece + i, from[first + i]);
        if (bytes == 16)
            *(__global uint4 *)(to + first) = piece.of_16;
        else if (bytes == 8)
            *(__global uint2 *)(to + first) = piece.of_8;
        else
            *(__global uint *)(to + first) = piece.of_4;
    }
}
