/* The host and the kernels see each other's latest bytes: through maps, host pointers and
 * sub-buffers. Each exchange is repeated, since a stale copy is right the first time. */
#include "mirror.h"

static const cl_map_flags map_modes[] = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE,
                                         CL_MAP_WRITE_INVALIDATE_REGION};

/* A case takes one kind of step, or all in turn, since one may leave a stale copy for the next. */
struct steps {
    const char *name;
    size_t first, count;
};

static const struct steps maps[] = {
    {"read", 0, 1}, {"write", 1, 1}, {"read_write", 2, 1}, {"invalidate", 3, 1}, {"mixed", 0, 4}};
static const struct steps changes[] = {{"kernel_on_parent", 0, 1},
                                       {"kernel_on_part", 1, 1},
                                       {"write_to_parent", 2, 1},
                                       {"write_to_part", 3, 1},
                                       {"mixed", 0, 4}};

struct storage {
    cl_mem_flags flags;
    size_t skew;
};

/* Kernels and writes go to one view of the memory, and maps to another, which may be the same. */
static void exchange_through_maps(const struct mirror *changed, const struct mirror *mapped,
                                  const struct mirror *whole)
{
    const struct steps *steps = whole->env->row;
    cl_kernel kernel = whole->env->prepared;
    for (size_t i = 2 * steps->first; i < 2 * (steps->first + steps->count); i++) {
        cl_map_flags mode = map_modes[i / 2];
        size_t offset = i % 2 ? mapped->bytes / 3 + 1 : 0;
        size_t bytes = i % 2 ? mapped->bytes / 2 : mapped->bytes;
        stir_mirror(changed, kernel);
        map_mirror(mapped, mode, CL_TRUE, offset, bytes);
        write_mirror(changed, changed->bytes / 2, changed->bytes / 8);
        map_mirror(mapped, mode, CL_FALSE, offset, bytes);
        stir_mirror(changed, kernel);
        expect_mirrored(whole, "a map, an unmap and a kernel");
    }
}

static void test_map(const struct clvet_environment *env)
{
    const struct storage *storage = env->argument;
    struct mirror mirror = create_mirror(env, storage->flags, MIRROR_BYTES, storage->skew);
    expect_mirrored(&mirror, "its creation");
    exchange_through_maps(&mirror, &mirror, &mirror);
}

/* A pointer may be given back before its map has run. A user event holds the map until then. */
static void test_queued_unmap(const struct clvet_environment *env)
{
    struct mirror mirror = create_mirror(env, 0, MIRROR_BYTES, 0);
    cl_int error;
    cl_event gate = clCreateUserEvent(env->context, &error);
    CLVET_CL_ERROR(error, "clCreateUserEvent");
    clvet_own_event(gate);
    void *mapped = clEnqueueMapBuffer(env->queue, mirror.buffer, CL_FALSE, CL_MAP_WRITE, 0,
                                      mirror.bytes, 1, &gate, NULL, &error);
    cl_int unmap_error =
        error ? error : clEnqueueUnmapMemObject(env->queue, mirror.buffer, mapped, 0, NULL, NULL);
    CLVET_CL(clSetUserEventStatus(gate, CL_COMPLETE));
    CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
    CLVET_CL_ERROR(unmap_error, "clEnqueueUnmapMemObject behind a map that has yet to run");
    expect_mirrored(&mirror, "a map and an unmap with no store between them");
}

static void change_one_view(size_t step, const struct mirror *parent, const struct mirror *part)
{
    cl_kernel kernel = parent->env->prepared;
    if (step == 0) {
        stir_mirror(parent, kernel);
        expect_mirrored(part, "a kernel on its parent");
    } else if (step == 1) {
        stir_mirror(part, kernel);
        expect_mirrored(parent, "a kernel on its sub-buffer");
    } else if (step == 2) {
        write_mirror(parent, 0, parent->bytes);
        stir_mirror(part, kernel);
        expect_mirrored(part, "a write to its parent and a kernel");
    } else {
        write_mirror(part, 1, part->bytes - 2);
        stir_mirror(parent, kernel);
        expect_mirrored(parent, "a write to its sub-buffer and a kernel");
    }
}

static void test_sub_buffer(const struct clvet_environment *env)
{
    size_t alignment = sub_buffer_alignment(env);
    struct mirror parent = create_mirror(env, 0, 3 * alignment + MIRROR_BYTES, 0);
    const struct mirror parts[] = {sub_mirror(&parent, 0, alignment),
                                   sub_mirror(&parent, alignment, alignment + 12),
                                   sub_mirror(&parent, 3 * alignment, MIRROR_BYTES)};
    const struct steps *steps = env->row;
    for (size_t i = 0; i < 2 * CLVET_COUNT(parts); i++)
        for (size_t step = steps->first; step < steps->first + steps->count; step++)
            change_one_view(step, &parent, &parts[i % CLVET_COUNT(parts)]);
}

static void test_sub_buffer_map(const struct clvet_environment *env)
{
    const struct storage *storage = env->argument;
    size_t alignment = sub_buffer_alignment(env);
    struct mirror parent = create_mirror(env, storage->flags, 2 * alignment + MIRROR_BYTES, 0);
    struct mirror part = sub_mirror(&parent, alignment, MIRROR_BYTES);
    exchange_through_maps(&parent, &part, &parent);
    exchange_through_maps(&part, &parent, &parent);
}

#define STORAGE_TEST(name, run, flags, skew)                                                       \
    {                                                                                              \
        "api/memory/" name, run, &(const struct storage){flags, skew},                             \
            {.version = CLVET_VERSION(1, 2)}, CLVET_CASES(maps), .prepare = stirring_kernel,       \
    }

static const struct clvet_api_test tests[] = {
    STORAGE_TEST("map", test_map, 0, 0),
    STORAGE_TEST("alloc_host_ptr", test_map, CL_MEM_ALLOC_HOST_PTR, 0),
    STORAGE_TEST("copy_host_ptr", test_map, CL_MEM_COPY_HOST_PTR, 1),
    STORAGE_TEST("use_host_ptr", test_map, CL_MEM_USE_HOST_PTR, 0),
    STORAGE_TEST("use_host_ptr_unaligned", test_map, CL_MEM_USE_HOST_PTR, sizeof(cl_uint)),
    {"api/memory/queued_unmap", test_queued_unmap, .needs.version = CLVET_VERSION(1, 1)},
    {"api/memory/sub_buffer", test_sub_buffer, .cases = CLVET_CASES(changes),
     .prepare = stirring_kernel, .needs.version = CLVET_VERSION(1, 1)},
    STORAGE_TEST("sub_buffer_map", test_sub_buffer_map, 0, 0),
    STORAGE_TEST("sub_buffer_host_ptr", test_sub_buffer_map, CL_MEM_USE_HOST_PTR, 0),
};

CLVET_REGISTER_API_TESTS(tests);
