/* Reads, writes, copies and fills move exactly the bytes that they name. */
#include "mirror.h"

static const struct range {
    size_t offset, bytes;
} ranges[] = {{0, MIRROR_BYTES}, {0, 1}, {MIRROR_BYTES - 1, 1}, {3, 61}, {128, 4096}, {4095, 4099}};

static void copy_mirror(const struct mirror *from, const struct mirror *to, size_t from_offset,
                        size_t to_offset, size_t bytes)
{
    CLVET_CL(clEnqueueCopyBuffer(to->env->queue, from->buffer, to->buffer, from_offset, to_offset,
                                 bytes, 0, NULL, NULL));
    memcpy(to->expected + to_offset, from->expected + from_offset, bytes);
    expect_mirrored(to, clvet_own_memory(clvet_format("a copy of %zu bytes from offset %zu to %zu",
                                                      bytes, from_offset, to_offset)));
}

/* The pattern is overwritten as soon as the call returns, which the specification allows. */
static void fill_mirror(const struct mirror *mirror, size_t size, size_t offset, size_t bytes)
{
    uint8_t *pattern = clvet_seeded_bytes(mirror->env, size + offset, size);
    for (size_t i = 0; i < bytes; i += size)
        memcpy(mirror->expected + offset + i, pattern, size);
    CLVET_CL(clEnqueueFillBuffer(mirror->env->queue, mirror->buffer, pattern, size, offset, bytes,
                                 0, NULL, NULL));
    renew_bytes(pattern, size);
    expect_mirrored(mirror, clvet_own_memory(clvet_format(
                                "a fill of %zu bytes at offset %zu with a pattern of %zu", bytes,
                                offset, size)));
}

static void test_read_write(const struct clvet_environment *env)
{
    struct mirror mirror = create_mirror(env, 0, MIRROR_BYTES, 0);
    uint8_t actual[MIRROR_BYTES + 2] = {0}, expected[sizeof actual] = {0};
    for (const struct range *range = ranges; range < ranges + CLVET_COUNT(ranges); range++) {
        write_mirror(&mirror, range->offset, range->bytes);
        expect_mirrored(&mirror, "a write");
        CLVET_CL(clEnqueueReadBuffer(env->queue, mirror.buffer, CL_FALSE, range->offset,
                                     range->bytes, actual + 1, 0, NULL, NULL));
        CLVET_CL(clFinish(env->queue));
        memcpy(expected + 1, mirror.expected + range->offset, range->bytes);
        clvet_expect_same_bytes(actual, expected, sizeof actual,
                                "the host's memory after a read of %zu bytes at offset %zu",
                                range->bytes, range->offset);
    }
}

static void test_copy(const struct clvet_environment *env)
{
    struct mirror from = create_mirror(env, 0, MIRROR_BYTES, 0);
    struct mirror to = create_mirror(env, 0, MIRROR_BYTES + 8, 0);
    for (size_t i = 0; i < CLVET_COUNT(ranges); i++)
        copy_mirror(&from, &to, ranges[i].offset, ranges[i].offset + i, ranges[i].bytes);
    expect_mirrored(&from, "copies from it");
    copy_mirror(&from, &from, 1, 1002, 1001);
}

static void test_fill(const struct clvet_environment *env)
{
    struct mirror mirror = create_mirror(env, 0, MIRROR_BYTES, 0);
    for (size_t size = 1; size <= sizeof(cl_long16); size *= 2) {
        fill_mirror(&mirror, size, 0, MIRROR_BYTES / size * size);
        fill_mirror(&mirror, size, 3 * size, 37 * size);
        fill_mirror(&mirror, size, size, size);
    }
}

/* Drivers change method past a size, and split a transfer into pieces that leave a rest. */
static void test_large(const struct clvet_environment *env)
{
    size_t bytes = clvet_min(clvet_memory_cap(env) / 2, (32 << 20) + 4096) - 5;
    struct mirror from = create_mirror(env, 0, bytes, 0);
    struct mirror to = create_mirror(env, CL_MEM_COPY_HOST_PTR, bytes + 4, 0);
    copy_mirror(&from, &to, 0, 3, bytes);
    map_mirror(&to, CL_MAP_READ | CL_MAP_WRITE, CL_TRUE, 1, bytes);
    expect_mirrored(&to, "a map and an unmap");
    fill_mirror(&to, 16, 16, bytes / 16 * 16 - 16);
}

/* Where a box of bytes lies in memory. A pitch of 0 means that rows or slices are packed. */
struct placement {
    size_t origin[3], row_pitch, slice_pitch;
};

static const struct box {
    size_t region[3];
    struct placement from, to;
} boxes[] = {
    {{13, 5, 3}, {{3, 2, 1}, 31, 31 * 9}, {{7, 1, 2}, 24, 24 * 7}},
    {{64, 8, 2}, {{0, 0, 0}, 0, 0}, {{64, 1, 0}, 128, 128 * 16}},
    {{1, 17, 1}, {{5, 3, 0}, 9, 0}, {{0, 0, 0}, 0, 0}},
    {{32, 4, 3}, {{0, 1, 1}, 32, 32 * 6}, {{0, 2, 0}, 32, 32 * 8}},
};

static size_t row_offset(const struct placement *at, const size_t *region, size_t y, size_t z)
{
    size_t row = at->row_pitch ? at->row_pitch : region[0];
    size_t slice = at->slice_pitch ? at->slice_pitch : row * region[1];
    return (at->origin[2] + z) * slice + (at->origin[1] + y) * row + at->origin[0];
}

static void move_box(const struct box *box, const uint8_t *from, uint8_t *to)
{
    for (size_t z = 0; z < box->region[2]; z++)
        for (size_t y = 0; y < box->region[1]; y++)
            memcpy(to + row_offset(&box->to, box->region, y, z),
                   from + row_offset(&box->from, box->region, y, z), box->region[0]);
}

/* Each of these moves a box, and returns all the bytes of the destination. */
typedef void box_mover(const struct box *box, const struct mirror *from, const struct mirror *to,
                       uint8_t *result);

static void read_box(const struct box *box, const struct mirror *from, const struct mirror *to,
                     uint8_t *result)
{
    memcpy(result, to->expected, to->bytes);
    CLVET_CL(clEnqueueReadBufferRect(from->env->queue, from->buffer, CL_TRUE, box->from.origin,
                                     box->to.origin, box->region, box->from.row_pitch,
                                     box->from.slice_pitch, box->to.row_pitch, box->to.slice_pitch,
                                     result, 0, NULL, NULL));
}

static void write_box(const struct box *box, const struct mirror *from, const struct mirror *to,
                      uint8_t *result)
{
    CLVET_CL(clEnqueueWriteBufferRect(to->env->queue, to->buffer, CL_TRUE, box->to.origin,
                                      box->from.origin, box->region, box->to.row_pitch,
                                      box->to.slice_pitch, box->from.row_pitch,
                                      box->from.slice_pitch, from->expected, 0, NULL, NULL));
    clvet_read_buffer(to->env, to->buffer, to->bytes, result);
}

static void copy_box(const struct box *box, const struct mirror *from, const struct mirror *to,
                     uint8_t *result)
{
    CLVET_CL(clEnqueueCopyBufferRect(to->env->queue, from->buffer, to->buffer, box->from.origin,
                                     box->to.origin, box->region, box->from.row_pitch,
                                     box->from.slice_pitch, box->to.row_pitch, box->to.slice_pitch,
                                     0, NULL, NULL));
    clvet_read_buffer(to->env, to->buffer, to->bytes, result);
}

static void test_boxes(const struct clvet_environment *env)
{
    box_mover *const *move = env->argument;
    struct mirror from = create_mirror(env, 0, MIRROR_BYTES + 4, 0);
    struct mirror to = create_mirror(env, 0, MIRROR_BYTES, 0);
    uint8_t result[MIRROR_BYTES];
    for (const struct box *box = boxes; box < boxes + CLVET_COUNT(boxes); box++) {
        (*move)(box, &from, &to, result);
        move_box(box, from.expected, to.expected);
        clvet_expect_same_bytes(result, to.expected, to.bytes,
                                "the destination of a %zux%zux%zu region", box->region[0],
                                box->region[1], box->region[2]);
    }
    expect_mirrored(&from, "regions were taken from it");
}

static const struct clvet_api_test tests[] = {
    {"api/memory/read_write", test_read_write},
    {"api/memory/copy", test_copy},
    {"api/memory/fill", test_fill, .needs.version = CLVET_VERSION(1, 2)},
    {"api/memory/large", test_large, .needs.version = CLVET_VERSION(1, 2)},
    {"api/memory/read_rect", test_boxes, &(box_mover *const){read_box},
     .needs.version = CLVET_VERSION(1, 1)},
    {"api/memory/write_rect", test_boxes, &(box_mover *const){write_box},
     .needs.version = CLVET_VERSION(1, 1)},
    {"api/memory/copy_rect", test_boxes, &(box_mover *const){copy_box},
     .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
