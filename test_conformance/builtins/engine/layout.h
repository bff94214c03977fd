/* Lanes in the device's memory. */
#ifndef BUILTINS_LAYOUT_H
#define BUILTINS_LAYOUT_H

#include "function.h"

#include <string.h>

/* Results start as this byte, so that a store that is missing or astray shows. */
enum { UNWRITTEN = 0xA5 };

static inline uint64_t unwritten_bits(const struct type *type)
{
    return UINT64_MAX / 0xFF * UNWRITTEN & all_bits(type);
}

/* The bytes for this many calls, as a multiple of the largest alignment. */
static inline size_t room_for(const struct shape *shape, size_t calls)
{
    return clvet_round_up(calls * shape->stride * shape->type->bits / 8, 128);
}

static inline size_t byte_of(const struct shape *shape, size_t call, unsigned lane)
{
    return (shape->offset + call * shape->stride + lane) * (shape->type->bits / 8);
}

/* Host and device are little-endian, as everywhere in clvet. */
static inline uint64_t read_lane(const struct shape *shape, const uint8_t *memory, size_t call,
                                 unsigned lane)
{
    uint64_t bits = 0;
    memcpy(&bits, memory + byte_of(shape, call, lane), shape->type->bits / 8);
    return bits;
}

static inline void write_lane(const struct shape *shape, uint8_t *memory, size_t call,
                              unsigned lane, uint64_t bits)
{
    memcpy(memory + byte_of(shape, call, lane), &bits, shape->type->bits / 8);
}

#endif
