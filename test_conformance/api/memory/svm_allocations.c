/* Shared virtual memory is allocated, reached, moved and freed in each way that the API has. */
#include "../common/trial.h"
#include "mirror.h"

enum { BYTES = 1024, FINE = CL_MEM_SVM_FINE_GRAIN_BUFFER };

static void put(const struct trial *t, void *shared, const void *from, size_t bytes)
{
    CLVET_CL(NEWER(clEnqueueSVMMemcpy)(t->queue, CL_TRUE, shared, from, bytes, NO_EVENTS));
}

/* An allocation that holds the same as t->host. */
static uint8_t *filled(const struct trial *t, cl_svm_mem_flags flags)
{
    uint8_t *shared = shared_memory(t->env, flags, BYTES, 0);
    put(t, shared, t->host, BYTES);
    return shared;
}

static void expect_shared(const struct trial *t, const void *shared, const char *after)
{
    uint8_t copy[BYTES] = {0};
    put(t, copy, shared, BYTES);
    clvet_expect_same_bytes(copy, t->host, BYTES, "shared memory after %s", after);
}

static cl_kernel kernel_named(const struct trial *t, const char *name)
{
    return clvet_take_kernel(t->env->prepared, name);
}

static void stir(const struct trial *t, void *shared)
{
    cl_kernel kernel = kernel_named(t, "stir");
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(kernel, 0, shared));
    stir_words(t->env, kernel, t->host, BYTES);
}

static void check_alignments(const struct trial *t)
{
    const size_t largest = clvet_largest_type_bytes(t->env);
    for (cl_uint asked = 0; asked <= largest; asked = asked ? 2 * asked : 1) {
        for (size_t bytes = 1; bytes < 200; bytes += 66) {
            const void *shared = shared_memory(t->env, CL_MEM_READ_WRITE, bytes, asked);
            CLVET_EXPECT((uintptr_t)shared % (asked ? asked : largest) == 0,
                         "clSVMAlloc gives %p for an alignment of %u", shared, asked);
        }
    }
}

static void expect_no_allocation(const struct trial *t, cl_svm_mem_flags flags, uint64_t bytes,
                                 cl_uint alignment)
{
    require_applicable(bytes <= SIZE_MAX);
    void *shared = NEWER(clSVMAlloc)(t->context, flags, (size_t)bytes, alignment);
    NEWER(clSVMFree)(t->context, shared);
    CLVET_EXPECT(!shared,
                 "clSVMAlloc gives memory for flags 0x%" PRIX64 ", %" PRIu64
                 " bytes and an alignment of %u, and must give NULL",
                 (uint64_t)flags, bytes, alignment);
}

static void of_allocation(struct trial *t)
{
    static const struct {
        const char *name;
        cl_svm_mem_flags flags;
        size_t bytes;
        cl_uint alignment;
    } wrong[] = {{"empty", CL_MEM_READ_WRITE, 0},
                 {"alignment_of_3", CL_MEM_READ_WRITE, 12, 3},
                 {"read_and_write_only", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4},
                 {"atomics_without_fine_grain", CL_MEM_READ_WRITE | CL_MEM_SVM_ATOMICS, 4},
                 {"flag_of_buffers", CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, 4}};
    if (is_turn(t, "alignment"))
        check_alignments(t);
    for (size_t i = 0; i < CLVET_COUNT(wrong); i++)
        if (is_turn(t, "refused/%s", wrong[i].name))
            expect_no_allocation(t, wrong[i].flags, wrong[i].bytes, wrong[i].alignment);
    if (is_turn(t, "refused/past_limit"))
        expect_no_allocation(t, 0, clvet_query_number(t->env, CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1, 0);
    if (is_turn(t, "refused/absent_fine_grain"))
        expect_no_allocation(
            t, ONLY_IF(!(shared_kinds(t->env) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER), FINE), 4, 0);
    if (is_turn(t, "refused/absent_atomics"))
        expect_no_allocation(
            t, ONLY_IF(!(shared_kinds(t->env) & CL_DEVICE_SVM_ATOMICS), FINE | CL_MEM_SVM_ATOMICS),
            4, 0);
}

/* The kernel's argument holds a pointer into another allocation. */
static void check_indirect(const struct trial *t, cl_svm_mem_flags flags, bool is_cloned)
{
    require_applicable(clvet_query_number(t->env, CL_DEVICE_ADDRESS_BITS) == 8 * sizeof(void *));
    uint8_t *words = filled(t, flags), *link = shared_memory(t->env, flags, sizeof words, 0);
    put(t, link, &words, sizeof words);
    cl_kernel kernel = kernel_named(t, "stir_through_pointer");
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(kernel, 0, link));
    CLVET_CL(NEWER(clSetKernelExecInfo)(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof words,
                                        &(void *){words + BYTES / 2}));
    if (is_cloned) {
        cl_int error;
        kernel = NEWER(clCloneKernel)(kernel, &error);
        CLVET_CL_ERROR(error, "clCloneKernel");
        clvet_own_kernel(kernel);
    }
    stir_words(t->env, kernel, t->host, BYTES);
    expect_shared(t, words, "a kernel that reached it through a pointer");
}

static void check_as_buffer(const struct trial *t, cl_svm_mem_flags flags)
{
    uint8_t *shared = filled(t, flags);
    const struct mirror mirror = {t->env, buffer_with(t->env, CL_MEM_USE_HOST_PTR, BYTES, shared),
                                  BYTES,  t->host,
                                  shared, clvet_seeded_bytes(t->env, 1, BYTES)};
    stir(t, shared);
    expect_mirrored(&mirror, "a kernel on the shared memory beneath it");
    stir_mirror(&mirror, kernel_named(t, "stir"));
    map_mirror(&mirror, CL_MAP_READ | CL_MAP_WRITE, CL_TRUE, 0, BYTES);
    expect_shared(t, shared, "a kernel and a map on its buffer");
}

static void check_partial_maps(const struct trial *t, cl_svm_mem_flags flags)
{
    static const cl_map_flags modes[] = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION};
    uint8_t *shared = filled(t, flags), seen[BYTES / 3];
    for (size_t i = 0; i < CLVET_COUNT(modes); i++) {
        const size_t at = 1 + 100 * i;
        stir(t, shared);
        CLVET_CL(NEWER(clEnqueueSVMMap)(t->queue, CL_FALSE, modes[i], shared + at, sizeof seen,
                                        NO_EVENTS));
        CLVET_CL(clFinish(t->queue));
        memcpy(seen, modes[i] == CL_MAP_WRITE_INVALIDATE_REGION ? t->host + at : shared + at,
               sizeof seen);
        if (modes[i] != CL_MAP_READ)
            memset(shared + at, (int)i, sizeof seen);
        CLVET_CL(NEWER(clEnqueueSVMUnmap)(t->queue, shared + at, NO_EVENTS));
        clvet_expect_same_bytes(seen, t->host + at, sizeof seen, "a map at offset %zu", at);
        if (modes[i] != CL_MAP_READ)
            memset(t->host + at, (int)i, sizeof seen);
        expect_shared(t, shared, "a map of a part");
    }
}

static void check_patterns(const struct trial *t, cl_svm_mem_flags flags)
{
    uint8_t *shared = filled(t, flags);
    for (size_t size = 1; size <= clvet_largest_type_bytes(t->env); size *= 2) {
        uint8_t *pattern = clvet_seeded_bytes(t->env, size, size);
        CLVET_CL(NEWER(clEnqueueSVMMemFill)(t->queue, shared + size, pattern, size, 5 * size,
                                            NO_EVENTS));
        for (size_t i = 1; i <= 5; i++)
            memcpy(t->host + i * size, pattern, size);
        renew_bytes(pattern, size);
        expect_shared(t, shared, OWNED_TEXT("a fill with a pattern of %zu bytes", size));
    }
}

static void check_migration(const struct trial *t, cl_svm_mem_flags flags)
{
    uint8_t *shared = filled(t, flags), *other = filled(t, flags);
    const void *pointers[] = {other, shared + 100};
    for (size_t round = 0; round < 4; round++) {
        stir(t, shared);
        CLVET_CL(NEWER(clEnqueueSVMMigrateMem)(
            t->queue, 2, pointers, round / 2 ? (size_t[]){0, 300} : NULL,
            round % 2 ? CL_MIGRATE_MEM_OBJECT_HOST : 0, NO_EVENTS));
        expect_shared(t, shared, "a migration");
    }
}

static void of_uses(struct trial *t)
{
    for (cl_svm_mem_flags flags = 0; flags <= FINE; flags += FINE) {
        const char *grain = flags ? "fine" : "coarse";
        t->since = 0;
        if (is_turn(t, "%s/indirect", grain))
            check_indirect(t, flags, false);
        if (is_turn(t, "%s/as_buffer", grain))
            check_as_buffer(t, flags);
        if (is_turn(t, "%s/partial_maps", grain))
            check_partial_maps(t, flags);
        if (is_turn(t, "%s/patterns", grain))
            check_patterns(t, flags);
        t->since = CLVET_VERSION(2, 1);
        if (is_turn(t, "%s/indirect_in_clone", grain))
            check_indirect(t, flags, true);
        if (is_turn(t, "%s/migration", grain))
            check_migration(t, flags);
    }
}

/* Static, since a faulty driver may call at any time, even after the case has ended. */
static struct {
    atomic_int calls;
    cl_command_queue queue;
    cl_uint count;
    void *pointers[2];
} freed;

static void CL_CALLBACK note_free(cl_command_queue queue, cl_uint count, void **pointers,
                                  void *data)
{
    freed.queue = data == &freed ? queue : NULL;
    freed.count = count;
    memcpy(freed.pointers, pointers, clvet_min(count, 2) * sizeof *pointers);
    freed.calls++;
}

/* The list is overwritten as soon as the call returns, as it may be. */
static void check_free_by_callback(const struct trial *t)
{
    void *const pointers[] = {filled(t, 0), filled(t, 0)};
    freed.calls = 0;
    cl_event gate = close_gate(t->env);
    CLVET_CL(NEWER(clEnqueueSVMFree)(t->queue, 2, memcpy(t->host, pointers, sizeof pointers),
                                     note_free, &freed, 1, &gate, NULL));
    memset(t->host, 0, sizeof pointers);
    CLVET_CHECK(freed.calls == 0, "the memory was freed before the command's wait list was done");
    open_gate(gate, CL_COMPLETE);
    CLVET_CL(clFinish(t->queue));
    CLVET_EXPECT(await_count(&freed.calls, 1) == 1, "the callback was called %d times",
                 freed.calls);
    CLVET_EXPECT(freed.queue == t->queue && freed.count == 2 &&
                     memcmp(freed.pointers, pointers, sizeof pointers) == 0,
                 "the callback got other arguments than clEnqueueSVMFree did");
}

static void check_free_after_use(const struct trial *t)
{
    void *kept = filled(t, 0),
         *passing = NEWER(clSVMAlloc)(t->context, CL_MEM_READ_WRITE, BYTES, 0);
    CLVET_EXPECT(passing, "clSVMAlloc gave NULL for %d bytes", BYTES);
    renew_bytes(t->host, BYTES);
    put(t, passing, t->host, BYTES);
    cl_event gate = close_gate(t->env);
    CLVET_CL(NEWER(clEnqueueSVMMemcpy)(t->queue, CL_FALSE, kept, passing, BYTES, 1, &gate, NULL));
    CLVET_CL(NEWER(clEnqueueSVMFree)(t->queue, 1, &passing, NULL, NULL, NO_EVENTS));
    open_gate(gate, CL_COMPLETE);
    expect_shared(t, kept, "a copy from memory that was then freed");
}

/* The host counts for as long as the kernel does. */
static void check_atomics(const struct trial *t)
{
    enum { ITEMS = 4096, EACH = 64 };
    atomic_uint *counter = shared_memory(t->env, FINE | CL_MEM_SVM_ATOMICS, sizeof *counter, 0);
    require_applicable(!clvet_version_at_least(t->env, 3, 0) ||
                       clvet_has_c_feature(t->device, "__opencl_c_atomic_scope_all_devices"));
    cl_kernel kernel = clvet_compile_kernel(t->env, "svm_atomics.cl", "count_with_host", NULL);
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(kernel, 0, counter));
    *counter = 0;
    cl_event event;
    CLVET_CL(
        clEnqueueNDRangeKernel(t->queue, kernel, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, &event));
    clvet_own_event(event);
    CLVET_CL(clFlush(t->queue));
    cl_uint own = 0;
    while (status_of(event) > CL_COMPLETE)
        for (size_t i = 0; i < EACH; i++, own++)
            atomic_fetch_add(counter, 1);
    CLVET_CL(clFinish(t->queue));
    CLVET_EXPECT(*counter == own + ITEMS * EACH,
                 "a counter that the host raised %u times and a kernel %d times is %u", own,
                 ITEMS * EACH, *counter);
}

static void of_ends(struct trial *t)
{
    if (is_turn(t, "free/by_callback"))
        check_free_by_callback(t);
    if (is_turn(t, "free/after_use"))
        check_free_after_use(t);
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "atomics_with_host"))
        check_atomics(t);
}

static void *build_program(const struct clvet_environment *env)
{
    require_shared_kind(env, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("memory.cl")), NULL);
}

static const struct clvet_api_test tests[] = {
    {"api/memory/svm_allocations", WALKS(of_allocation, of_uses, of_ends), .prepare = build_program,
     .needs.version = CLVET_VERSION(2, 0)},
};

CLVET_REGISTER_API_TESTS(tests);
