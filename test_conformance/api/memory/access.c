/* A buffer's flags say what the host and kernels may do with it, and take nothing else away. */
#include "../common/trial.h"
#include "mirror.h"

enum { BYTES = 512 };

enum way { READ, READ_RECT, MAP_READ, WRITE, WRITE_RECT, MAP_WRITE, MAP_INVALIDATE, FILL, KERNEL };

static const char *const way_names[] = {"read",           "read_rect",  "map_read",
                                        "write",          "write_rect", "map_write",
                                        "map_invalidate", "fill",       "kernel"};

static const struct access {
    const char *name;
    cl_mem_flags flag;
    bool may_read, may_write;
} accesses[] = {{"read_only", CL_MEM_HOST_READ_ONLY, true, false},
                {"write_only", CL_MEM_HOST_WRITE_ONLY, false, true},
                {"no_access", CL_MEM_HOST_NO_ACCESS, false, false}};

static cl_int through_map(const struct trial *t, cl_mem buffer, enum way way)
{
    const cl_map_flags flags = way == MAP_READ    ? CL_MAP_READ
                               : way == MAP_WRITE ? CL_MAP_WRITE
                                                  : CL_MAP_WRITE_INVALIDATE_REGION;
    cl_int error;
    void *mapped =
        clEnqueueMapBuffer(t->queue, buffer, CL_TRUE, flags, 0, BYTES, NO_EVENTS, &error);
    if (error == CL_SUCCESS) {
        memcpy(way == MAP_READ ? t->host : mapped, way == MAP_READ ? mapped : t->host, BYTES);
        end_mapping(own_mapping(t->queue, buffer, mapped));
    }
    return error;
}

/* Moves the buffer's bytes to t->host, or those to the buffer. */
static cl_int transfer(const struct trial *t, cl_mem buffer, enum way way)
{
    static const size_t zero[3] = {0}, region[] = {BYTES / 4, 2, 2};
    switch (way) {
    case READ:
        return clEnqueueReadBuffer(t->queue, buffer, CL_TRUE, 0, BYTES, t->host, NO_EVENTS);
    case WRITE:
        return clEnqueueWriteBuffer(t->queue, buffer, CL_TRUE, 0, BYTES, t->host, NO_EVENTS);
    case READ_RECT:
        return clEnqueueReadBufferRect(t->queue, buffer, CL_TRUE, zero, zero, region, 0, 0, 0, 0,
                                       t->host, NO_EVENTS);
    case WRITE_RECT:
        return clEnqueueWriteBufferRect(t->queue, buffer, CL_TRUE, zero, zero, region, 0, 0, 0, 0,
                                        t->host, NO_EVENTS);
    case FILL:
        memset(t->host, 7, BYTES);
        return clEnqueueFillBuffer(t->queue, buffer, t->host, 1, 0, BYTES, NO_EVENTS);
    default:
        return through_map(t, buffer, way);
    }
}

/* A copy is allowed whatever the flags. */
static void expect_contents(const struct trial *t, cl_mem buffer, const void *needed,
                            const char *after)
{
    cl_mem plain = clvet_create_buffer(t->env, BYTES, NULL);
    uint8_t found[BYTES];
    CLVET_CL(clEnqueueCopyBuffer(t->queue, buffer, plain, 0, 0, BYTES, NO_EVENTS));
    clvet_read_buffer(t->env, plain, BYTES, found);
    clvet_expect_same_bytes(found, needed, BYTES, "the buffer after %s", after);
}

enum holder { BUFFER, INHERITING_PART, NARROWING_PART };

static void check_host_access(const struct trial *t, const struct access *access,
                              enum holder holder, enum way way)
{
    void *contents = clvet_seeded_bytes(t->env, 1, BYTES);
    cl_mem buffer =
        buffer_with(t->env, CL_MEM_COPY_HOST_PTR | (holder == NARROWING_PART ? 0 : access->flag),
                    BYTES, contents);
    if (holder != BUFFER)
        buffer = part_of(buffer, holder == NARROWING_PART ? access->flag : 0, 0, BYTES);
    if (way == KERNEL) {
        CLVET_SET_ARGUMENT(t->env->prepared, 0, buffer);
        stir_words(t->env, t->env->prepared, contents, BYTES);
        expect_contents(t, buffer, contents, "a kernel");
        return;
    }
    const bool is_allowed = way == FILL || (way <= MAP_READ ? access->may_read : access->may_write);
    const cl_int needed = is_allowed ? CL_SUCCESS : CL_INVALID_OPERATION,
                 error = transfer(t, buffer, way);
    CLVET_EXPECT(error == needed,
                 "a %s of a buffer whose host access is %s gives %s, and must give %s",
                 way_names[way], access->name, clvet_error_name(error), clvet_error_name(needed));
    expect_contents(t, buffer, is_allowed ? t->host : contents, way_names[way]);
}

static void of_host_access(struct trial *t)
{
    static const char *const holders[] = {"buffer", "inherited", "sub_buffer"};
    for (size_t i = 0; i < CLVET_COUNT(accesses); i++)
        for (enum holder holder = BUFFER; holder <= NARROWING_PART; holder++)
            for (enum way way = READ; way <= KERNEL; way++)
                if (is_turn(t, "%s/%s/%s", accesses[i].name, holders[holder], way_names[way]))
                    check_host_access(t, &accesses[i], holder, way);
}

static void *copying_kernel(const struct clvet_environment *env)
{
    return clvet_compile_kernel(env, "memory.cl", "copy_words", NULL);
}

/* The host writes what kernels only read, and reads what they only write. Twice, since a stale copy
 * is right the first time. */
static void check_kernel_access(const struct trial *t, cl_mem_flags storage, enum way in,
                                enum way out)
{
    const bool takes_pointer = storage & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    cl_mem buffers[2];
    for (cl_uint i = 0; i < 2; i++) {
        buffers[i] =
            buffer_with(t->env, storage | (i ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY), BYTES,
                        takes_pointer ? clvet_seeded_bytes(t->env, 1, BYTES) : NULL);
        CLVET_SET_ARGUMENT(t->env->prepared, i, buffers[i]);
    }
    for (uint64_t round = 0; round < 2; round++) {
        uint8_t sent[BYTES];
        memcpy(t->host, clvet_seeded_bytes(t->env, 2 + round, BYTES), BYTES);
        CLVET_CL_ERROR(transfer(t, buffers[0], in), way_names[in]);
        memcpy(sent, t->host, BYTES);
        clvet_run_kernel(t->env, t->env->prepared, BYTES / sizeof(cl_uint), 1);
        memset(t->host, 0, BYTES);
        CLVET_CL_ERROR(transfer(t, buffers[1], out), way_names[out]);
        clvet_expect_same_bytes(t->host, sent, BYTES, "a %s after a %s and a kernel",
                                way_names[out], way_names[in]);
    }
}

static void of_kernel_access(struct trial *t)
{
    static const struct {
        const char *name;
        cl_mem_flags flags;
    } storages[] = {{"plain", 0},
                    {"use_host_ptr", CL_MEM_USE_HOST_PTR},
                    {"copy_host_ptr", CL_MEM_COPY_HOST_PTR},
                    {"alloc_host_ptr", CL_MEM_ALLOC_HOST_PTR},
                    {"alloc_and_copy", CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR}};
    static const enum way ins[] = {WRITE, WRITE_RECT, MAP_WRITE, FILL},
                          outs[] = {READ, READ_RECT, MAP_READ, READ};
    for (size_t i = 0; i < CLVET_COUNT(storages); i++)
        for (size_t way = 0; way < CLVET_COUNT(ins); way++)
            if (is_turn(t, "%s/%s", storages[i].name, way_names[ins[way]]))
                check_kernel_access(t, storages[i].flags, ins[way], outs[way]);
}

static void check_migration(const struct trial *t, cl_mem_flags storage,
                            cl_mem_migration_flags flags)
{
    const struct mirror mirrors[] = {create_mirror(t->env, storage, MIRROR_BYTES, 0),
                                     create_mirror(t->env, 0, BYTES, 0)};
    for (size_t round = 0; round < 2; round++) {
        stir_mirror(&mirrors[round], t->env->prepared);
        CLVET_CL(clEnqueueMigrateMemObjects(
            t->queue, 2, (cl_mem[]){mirrors[0].buffer, mirrors[1].buffer}, flags, NO_EVENTS));
        for (const struct mirror *mirror = mirrors; mirror < mirrors + 2; mirror++) {
            if (flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)
                write_mirror(mirror, 0, mirror->bytes);
            stir_mirror(mirror, t->env->prepared);
            expect_mirrored(mirror, "a migration and a kernel");
        }
    }
}

static void of_migration(struct trial *t)
{
    static const char *const names[] = {"to_device", "to_host", "undefined_to_device",
                                        "undefined_to_host"};
    for (cl_mem_migration_flags flags = 0; flags < CLVET_COUNT(names); flags++) {
        if (is_turn(t, "%s/plain", names[flags]))
            check_migration(t, 0, flags);
        if (is_turn(t, "%s/use_host_ptr", names[flags]))
            check_migration(t, CL_MEM_USE_HOST_PTR, flags);
    }
}

/* Rows that alternate in one buffer do not overlap, though their ranges do. */
static void check_interleaved_copy(const struct trial *t, size_t x, size_t y)
{
    enum { ROW = 16, SLICE = 4 * ROW };
    const struct mirror mirror = create_mirror(t->env, 0, BYTES, 0);
    CLVET_CL(clEnqueueCopyBufferRect(t->queue, mirror.buffer, mirror.buffer, (size_t[]){0, 0, 0},
                                     (size_t[]){x, y, 0}, (size_t[]){8, 2, 3}, ROW, SLICE, ROW,
                                     SLICE, NO_EVENTS));
    for (size_t row = 0; row < 6; row++) {
        uint8_t *from = mirror.expected + row / 2 * SLICE + row % 2 * ROW;
        memcpy(from + y * ROW + x, from, 8);
    }
    expect_mirrored(&mirror, "a copy between its own rows");
}

static void check_maps_side_by_side(const struct trial *t, cl_map_flags flags, size_t stride)
{
    enum { MAPS = 4, EACH = 100 };
    const struct mirror mirror = create_mirror(t->env, 0, BYTES, 0);
    stir_mirror(&mirror, t->env->prepared);
    struct mapping *mappings[MAPS];
    uint8_t *pointers[MAPS];
    for (size_t i = 0; i < MAPS; i++) {
        cl_int error;
        pointers[i] = clEnqueueMapBuffer(t->queue, mirror.buffer, CL_TRUE, flags, i * stride, EACH,
                                         NO_EVENTS, &error);
        CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
        mappings[i] = own_mapping(t->queue, mirror.buffer, pointers[i]);
    }
    for (size_t i = 0; i < MAPS; i++) {
        uint8_t *expected = mirror.expected + i * stride;
        clvet_expect_same_bytes(pointers[i], expected, EACH, "map %zu of %d", i + 1, MAPS);
        if (flags & CL_MAP_WRITE) {
            renew_bytes(expected, EACH);
            memcpy(pointers[i], expected, EACH);
        }
        end_mapping(mappings[i]);
    }
    expect_mirrored(&mirror, "several maps at once");
}

static void of_neighbours(struct trial *t)
{
    if (is_turn(t, "copy_beside_rows"))
        check_interleaved_copy(t, 8, 0);
    if (is_turn(t, "copy_between_slices"))
        check_interleaved_copy(t, 0, 2);
    if (is_turn(t, "maps_to_write"))
        check_maps_side_by_side(t, CL_MAP_READ | CL_MAP_WRITE, 100);
    if (is_turn(t, "overlapping_maps_to_read"))
        check_maps_side_by_side(t, CL_MAP_READ, 30);
    if (is_turn(t, "repeated_maps_to_read"))
        check_maps_side_by_side(t, CL_MAP_READ, 0);
}

#define SINCE_1_2(function) .prepare = (function), .needs.version = CLVET_VERSION(1, 2)

static const struct clvet_api_test tests[] = {
    {"api/memory/host_access", WALKS(of_host_access), SINCE_1_2(stirring_kernel)},
    {"api/memory/kernel_access", WALKS(of_kernel_access), SINCE_1_2(copying_kernel)},
    {"api/memory/migration", WALKS(of_migration), SINCE_1_2(stirring_kernel)},
    {"api/memory/neighbours", WALKS(of_neighbours), SINCE_1_2(stirring_kernel)},
};

CLVET_REGISTER_API_TESTS(tests);
