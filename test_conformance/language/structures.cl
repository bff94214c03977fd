/* Each STRUCTURE of BATCH defines a kernel that gets hold of a structure in the way that `route`
 * says, and stores each of its members in a slot of `out`. The host lists the routes too. */
#include "optional_types.cl"

enum { LAYOUT, ARGUMENT, GLOBAL, CONSTANT, LOCAL, CALL, STORE };

#define MEMBER(slot, type, path) *(global type *)(out + (slot)*SLOT) = value.path;

#define STRUCTURE(name, members)                                                                   \
    __attribute__((noinline)) static name pick_##name(char before, name first, short between,      \
                                                      name second)                                 \
    {                                                                                              \
        return before == between ? first : second;                                                 \
    }                                                                                              \
    kernel void take_##name(uchar route, name argument, uchar after, global name *pair,            \
                            constant name *fixed, global uchar *out)                               \
    {                                                                                              \
        local name stage[2];                                                                       \
        name value = pair[0];                                                                      \
        if (route == LAYOUT) {                                                                     \
            *(global uint2 *)out = (uint2)((uint)sizeof(name), (uint) __alignof__(name));          \
            return;                                                                                \
        }                                                                                          \
        if (route == ARGUMENT)                                                                     \
            value = argument;                                                                      \
        if (route == GLOBAL)                                                                       \
            value = pair[after];                                                                   \
        if (route == CONSTANT)                                                                     \
            value = fixed[after];                                                                  \
        if (route == LOCAL) {                                                                      \
            stage[1] = pair[1];                                                                    \
            stage[0] = value;                                                                      \
            value = stage[after];                                                                  \
        }                                                                                          \
        if (route == CALL)                                                                         \
            value = pick_##name(route, value, after, pair[1]);                                     \
        if (route == STORE)                                                                        \
            pair[after] = pair[0];                                                                 \
        members                                                                                    \
    }

BATCH
