#include "worker/canary.h"

#include <string.h>

/* The low five bits of a payload tell 31 buffers apart and are never all zero, which would be
 * infinity. */
enum { BUFFER_BITS = 5, BUFFER_TAGS = (1 << BUFFER_BITS) - 1 };

union scalar {
    uint8_t byte;
    uint16_t half;
    uint32_t single;
    uint64_t wide;
};

static size_t scalar_bytes(struct canary canary)
{
    return clvet_type_info(clvet_type_info(canary.type)->scalar)->size;
}

static inline union scalar value_at(struct canary canary, size_t bytes, size_t index)
{
    uint64_t payload =
        ((index * 3 + canary.zone) * 0x9E3779B1 << BUFFER_BITS) + canary.buffer % BUFFER_TAGS + 1;
    if (bytes == 1)
        return (union scalar){.byte = (uint8_t)(payload * 0x9D + (payload >> 24))};
    if (bytes == 2)
        return (union scalar){.half = (uint16_t)(0x7C00 | (payload & 0x1FF))};
    if (bytes == 4)
        return (union scalar){.single = (uint32_t)(0x7F800000 | (payload & 0x3FFFFF))};
    return (union scalar){.wide = 0x7FF0000000000000 | (payload & 0x7FFFFFFFFFFFF)};
}

struct fill {
    struct canary canary;
    void *contents;
};

static void fill_range(const void *context, size_t begin, size_t end)
{
    struct fill fill = *(const struct fill *)context;
    size_t bytes = scalar_bytes(fill.canary);
    for (size_t i = begin; i < end; i++) {
        union scalar value = value_at(fill.canary, bytes, i);
        if (bytes == 1)
            ((uint8_t *)fill.contents)[i] = value.byte;
        else if (bytes == 2)
            ((uint16_t *)fill.contents)[i] = value.half;
        else if (bytes == 4)
            ((uint32_t *)fill.contents)[i] = value.single;
        else
            ((uint64_t *)fill.contents)[i] = value.wide;
    }
}

void fill_canary(struct canary canary, void *contents, size_t bytes)
{
    clvet_parallel_for(bytes / scalar_bytes(canary), 1, fill_range,
                       &(struct fill){canary, contents});
}

bool is_canary(struct canary canary, const void *contents, size_t index)
{
    size_t bytes = scalar_bytes(canary);
    union scalar value = value_at(canary, bytes, index);
    return memcmp((const char *)contents + index * bytes, &value, bytes) == 0;
}
