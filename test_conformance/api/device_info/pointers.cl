#define DESCRIBE(name, type)                                                                       \
    __kernel void name(__global uint *facts, __global const type *pointer)                         \
    {                                                                                              \
        facts[0] = (uint)(uintptr_t)pointer;                                                       \
        facts[1] = *(__global const uint *)pointer;                                                \
        facts[2] = 8 * sizeof pointer;                                                             \
        facts[3] = *(__global const uchar *)pointer;                                               \
    }

DESCRIBE(describe_word, uint)
DESCRIBE(describe_largest, LARGEST_TYPE)
