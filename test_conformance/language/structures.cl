/* Each STRUCTURE of BATCH defines kernels that get hold of a structure, and store each of its
 * members in a slot of `out`: one as an argument, and one by the way that `route` says. The host
 * lists the routes too. */
#include "optional_types.cl"

enum { LAYOUT, GLOBAL, CONSTANT, LOCAL, CALL, STORE };

#define MEMBER(slot, type, path) *(global type *)(out + (slot)*SLOT) = value.path;

/* `one` is 1, and finds its place only if what stands before it has the right size. */
#define STRUCTURE(name, members)                                                                   \
    kernel void take_##name(global uchar *out, uchar route, name argument, uchar one)              \
    {                                                                                              \
        const name value = one == 1 ? argument : *(global name *)out;                              \
        members                                                                                    \
    }                                                                                              \
    __attribute__((noinline)) static name pick_##name(char before, name first, short between,      \
                                                      name second)                                 \
    {                                                                                              \
        return before == between ? first : second;                                                 \
    }                                                                                              \
    kernel void fetch_##name(global uchar *out, uchar route, global name *pair, uchar one,         \
                             constant name *fixed)                                                 \
    {                                                                                              \
        local name stage[2];                                                                       \
        name value = pair[0];                                                                      \
        if (route == LAYOUT) {                                                                     \
            *(global uint2 *)out = (uint2)((uint)sizeof(name), (uint) __alignof__(name));          \
            return;                                                                                \
        }                                                                                          \
        if (route == GLOBAL)                                                                       \
            value = pair[one];                                                                     \
        if (route == CONSTANT)                                                                     \
            value = fixed[one];                                                                    \
        if (route == LOCAL) {                                                                      \
            stage[1] = pair[1];                                                                    \
            stage[0] = value;                                                                      \
            value = stage[one];                                                                    \
        }                                                                                          \
        if (route == CALL)                                                                         \
            value = pick_##name(route, value, one, pair[1]);                                       \
        if (route == STORE)                                                                        \
            pair[one] = pair[0];                                                                   \
        members                                                                                    \
    }

BATCH
