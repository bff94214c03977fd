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

static void check_writes(const struct clvet_environment *env)
{
    struct mirror mirror = create_mirror(env, CL_MEM_COPY_HOST_PTR, MIRROR_BYTES, 0);
    for (const struct range *range = ranges; range < ranges + CLVET_COUNT(ranges); range++) {
        write_mirror(&mirror, range->offset, range->bytes);
        expect_mirrored(
            &mirror, OWNED_TEXT("a write of %zu bytes at offset %zu", range->bytes, range->offset));
    }
}

static void check_reads(const struct clvet_environment *env)
{
    enum { GUARD = 0xA5 };
    struct mirror mirror = create_mirror(env, CL_MEM_COPY_HOST_PTR, MIRROR_BYTES, 0);
    uint8_t *room = clvet_own_memory(clvet_allocate(MIRROR_BYTES + 2, 1));
    for (const struct range *range = ranges; range < ranges + CLVET_COUNT(ranges); range++) {
        memset(room, GUARD, MIRROR_BYTES + 2);
        CLVET_CL(clEnqueueReadBuffer(env->queue, mirror.buffer, CL_FALSE, range->offset,
                                     range->bytes, room + 1, 0, NULL, NULL));
        CLVET_CL(clFinish(env->queue));
        const char *read =
            OWNED_TEXT("a read of %zu bytes at offset %zu", range->bytes, range->offset);
        for (size_t i = 0; i < MIRROR_BYTES + 2; i++)
            if ((i == 0 || i > range->bytes) && room[i] != GUARD)
                clvet_fail_fatally("%s changed the host's byte %td, and must keep to its own", read,
                                   (ptrdiff_t)i - 1);
        clvet_expect_same_bytes(room + 1, mirror.expected + range->offset, range->bytes,
                                "the host's memory after %s", read);
    }
}

static const struct rule directions[] = {{"write", check_writes}, {"read", check_reads}};

static void check_copies_between(const struct clvet_environment *env)
{
    struct mirror from = create_mirror(env, 0, MIRROR_BYTES, 0);
    struct mirror to = create_mirror(env, 0, MIRROR_BYTES + 8, 0);
    for (size_t i = 0; i < CLVET_COUNT(ranges); i++)
        copy_mirror(&from, &to, ranges[i].offset, ranges[i].offset + i, ranges[i].bytes);
    expect_mirrored(&from, "copies from it");
}

static void check_copy_within(const struct clvet_environment *env)
{
    struct mirror mirror = create_mirror(env, 0, MIRROR_BYTES, 0);
    copy_mirror(&mirror, &mirror, 1, 1002, 1001);
}

static const struct rule copies[] = {{"between_buffers", check_copies_between},
                                     {"within_buffer", check_copy_within}};

static const struct pattern {
    const char *name;
    size_t size;
} patterns[] = {{"1", 1},   {"2", 2},   {"4", 4},   {"8", 8},
                {"16", 16}, {"32", 32}, {"64", 64}, {"128", 128}};

static void test_fill(const struct clvet_environment *env)
{
    const size_t size = ((const struct pattern *)env->row)->size;
    struct mirror mirror = create_mirror(env, 0, MIRROR_BYTES, 0);
    fill_mirror(&mirror, size, 0, MIRROR_BYTES / size * size);
    fill_mirror(&mirror, size, 3 * size, 37 * size);
    fill_mirror(&mirror, size, size, size);
}

/* Drivers change method past a size, and split a transfer into pieces that leave a rest. */
static struct mirror create_large_mirror(const struct clvet_environment *env, cl_mem_flags flags,
                                         size_t less)
{
    return create_mirror(env, flags, clvet_min(clvet_memory_cap(env) / 2, (32 << 20) + 4096) - less,
                         0);
}

static void check_large_write(const struct clvet_environment *env)
{
    struct mirror mirror = create_large_mirror(env, 0, 5);
    expect_mirrored(&mirror, "a write");
}

static void check_large_copy(const struct clvet_environment *env)
{
    struct mirror from = create_large_mirror(env, CL_MEM_COPY_HOST_PTR, 5),
                  to = create_large_mirror(env, CL_MEM_COPY_HOST_PTR, 1);
    copy_mirror(&from, &to, 0, 3, from.bytes);
}

static void check_large_map(const struct clvet_environment *env)
{
    struct mirror mirror = create_large_mirror(env, CL_MEM_COPY_HOST_PTR, 1);
    map_mirror(&mirror, CL_MAP_READ | CL_MAP_WRITE, CL_TRUE, 1, mirror.bytes - 4);
    expect_mirrored(&mirror, "a map and an unmap");
}

static void check_large_fill(const struct clvet_environment *env)
{
    struct mirror mirror = create_large_mirror(env, CL_MEM_COPY_HOST_PTR, 1);
    fill_mirror(&mirror, 16, 16, mirror.bytes / 16 * 16 - 16);
}

static const struct rule large[] = {{"write", check_large_write},
                                    {"copy", check_large_copy},
                                    {"map", check_large_map},
                                    {"fill", check_large_fill}};

/* Where a box of bytes lies in memory. A pitch of 0 means that rows or slices are packed. */
struct placement {
    size_t origin[3], row_pitch, slice_pitch;
};

static const struct box {
    const char *name;
    size_t region[3];
    struct placement from, to;
} boxes[] = {
    {"padded", {13, 5, 3}, {{3, 2, 1}, 31, 31 * 9}, {{7, 1, 2}, 24, 24 * 7}},
    {"packed_source", {64, 8, 2}, {{0, 0, 0}, 0, 0}, {{64, 1, 0}, 128, 128 * 16}},
    {"column", {1, 17, 1}, {{5, 3, 0}, 9, 0}, {{0, 0, 0}, 0, 0}},
    {"whole_rows", {32, 4, 3}, {{0, 1, 1}, 32, 32 * 6}, {{0, 2, 0}, 32, 32 * 8}},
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

static void test_box(const struct clvet_environment *env)
{
    box_mover *const *move = env->argument;
    const struct box *box = env->row;
    struct mirror from = create_mirror(env, 0, MIRROR_BYTES + 4, 0);
    struct mirror to = create_mirror(env, 0, MIRROR_BYTES, 0);
    (*move)(box, &from, &to, to.actual);
    move_box(box, from.expected, to.expected);
    clvet_expect_same_bytes(to.actual, to.expected, to.bytes,
                            "the destination of a %zux%zux%zu region", box->region[0],
                            box->region[1], box->region[2]);
    expect_mirrored(&from, "a region was taken from it");
}

#define BOXES(move)                                                                                \
    test_box, &(box_mover *const){move}, .cases = CLVET_CASES(boxes),                              \
                                         .needs.version = CLVET_VERSION(1, 1)

static const struct clvet_api_test tests[] = {
    {"api/memory/read_write", RULES(directions)},
    {"api/memory/copy", RULES(copies)},
    {"api/memory/fill", test_fill, .cases = CLVET_CASES(patterns),
     .needs.version = CLVET_VERSION(1, 2)},
    {"api/memory/large", RULES(large),
     .needs = {.version = CLVET_VERSION(1, 2), .large_buffers = true}},
    {"api/memory/read_rect", BOXES(read_box)},
    {"api/memory/write_rect", BOXES(write_box)},
    {"api/memory/copy_rect", BOXES(copy_box)},
};

CLVET_REGISTER_API_TESTS(tests);
