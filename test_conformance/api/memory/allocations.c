/* Buffers that live at the same time do not share memory, however many or large they are, and one
 * that is released gives its memory back. */
#include "../common/trial.h"

enum { PROBES = 64, WORD = sizeof(cl_uint) };

static void *swapping_kernel(const struct clvet_environment *env)
{
    return clvet_compile_kernel(env, "memory.cl", "swap_far_apart", NULL);
}

static bool is_shortage(cl_int error)
{
    return error == CL_MEM_OBJECT_ALLOCATION_FAILURE || error == CL_OUT_OF_RESOURCES ||
           error == CL_OUT_OF_HOST_MEMORY;
}

/* Stores `mark` and its followers all over the buffer, and leaves what stood there in t->host. A
 * driver may allocate as late as this, so it returns a shortage. */
static cl_int swap_marks(const struct trial *t, cl_mem buffer, size_t bytes, cl_uint mark)
{
    const size_t scope = clvet_owned_count();
    cl_kernel kernel = t->env->prepared;
    cl_uint *marks = (void *)t->host;
    for (cl_uint i = 0; i < PROBES; i++)
        marks[i] = mark * PROBES + i;
    CLVET_SET_ARGUMENT(kernel, 0, buffer);
    cl_mem numbers = clvet_bind_new_buffer(t->env, kernel, 1, PROBES * WORD, marks);
    CLVET_SET_ARGUMENT(kernel, 2, (cl_uint){(cl_uint)((bytes / WORD - 1) / (PROBES - 1))});
    cl_int error = clEnqueueNDRangeKernel(t->queue, kernel, 1, NULL, &(size_t){PROBES},
                                          &(size_t){1}, NO_EVENTS);
    if (error == CL_SUCCESS)
        error = clEnqueueReadBuffer(t->queue, numbers, CL_TRUE, 0, PROBES * WORD, marks, NO_EVENTS);
    if (!is_shortage(error))
        CLVET_CL_ERROR(error, "a launch on the buffer");
    clvet_release_owned_after(scope);
    return error;
}

/* Returns NULL on a shortage. */
static cl_mem marked_buffer(const struct trial *t, size_t bytes, cl_uint mark)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(t->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    if (is_shortage(error))
        return NULL;
    CLVET_CL_ERROR(error, OWNED_TEXT("clCreateBuffer for %zu bytes", bytes));
    return swap_marks(t, clvet_own_buffer(buffer), bytes, mark) == CL_SUCCESS ? buffer : NULL;
}

/* The kernel and the host must agree on where the last mark is. */
static void expect_marks(const struct trial *t, cl_mem buffer, size_t bytes, cl_uint mark)
{
    const size_t stride = (bytes / WORD - 1) / (PROBES - 1) * WORD;
    cl_uint last = 0;
    CLVET_CL(clEnqueueReadBuffer(t->queue, buffer, CL_TRUE, (PROBES - 1) * stride, WORD, &last,
                                 NO_EVENTS));
    CLVET_CL_ERROR(swap_marks(t, buffer, bytes, 0), "a second launch on the buffer");
    const cl_uint *marks = (void *)t->host;
    for (cl_uint i = 0; i < PROBES; i++)
        CLVET_EXPECT(marks[i] == mark * PROBES + i && (i + 1 < PROBES || last == marks[i]),
                     "buffer %u, of %zu bytes, has lost the word at offset %zu", mark, bytes,
                     i * stride);
}

/* Others may use the device's memory too, so where `may_run_short`, a shortage is only noted. */
static void check_together(const struct trial *t, size_t count, size_t bytes, bool may_run_short)
{
    cl_mem *buffers = clvet_own_memory(clvet_allocate(count, sizeof(cl_mem)));
    cl_uint made = 0;
    while (made < count && (buffers[made] = marked_buffer(t, bytes, made + 1)))
        made++;
    CLVET_EXPECT(made == count || may_run_short, "there is room for %u of %zu buffers of %zu bytes",
                 made, count, bytes);
    if (made < count) {
        clvet_note("there was room for %u of %zu buffers of %zu bytes", made, count, bytes);
        made -= made > 0; /* the shortage may have left no room to check the last */
    }
    for (cl_uint i = 0; i < made; i++)
        expect_marks(t, buffers[i], bytes, i + 1);
}

static size_t device_bytes(const struct trial *t, cl_device_info query)
{
    const uint64_t bytes = clvet_query_number(t->env, query);
    return bytes < SIZE_MAX / 4 ? (size_t)bytes : SIZE_MAX / 4;
}

static void check_reuse(const struct trial *t)
{
    const size_t bytes = clvet_memory_cap(t->env),
                 rounds = 2 * (device_bytes(t, CL_DEVICE_GLOBAL_MEM_SIZE) / bytes);
    for (cl_uint round = 0; round < rounds; round++) {
        const size_t scope = clvet_owned_count();
        CLVET_EXPECT(marked_buffer(t, bytes, round),
                     "there is no room for a buffer of %zu bytes after %u were released", bytes,
                     round);
        clvet_release_owned_after(scope);
    }
}

static void of_allocations(struct trial *t)
{
    if (is_turn(t, "many_small"))
        check_together(t, 500, 260, false);
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "several_large"))
        check_together(t, 8, clvet_memory_cap(t->env) / 8, false);
    t->tier = CLVET_FULL_TIER;
    if (is_turn(t, "largest"))
        check_together(t, 1, device_bytes(t, CL_DEVICE_MAX_MEM_ALLOC_SIZE), true);
    if (is_turn(t, "half_of_memory"))
        check_together(t, device_bytes(t, CL_DEVICE_GLOBAL_MEM_SIZE) / 2 / clvet_memory_cap(t->env),
                       clvet_memory_cap(t->env), true);
    if (is_turn(t, "reused_memory"))
        check_reuse(t);
}

static const struct clvet_api_test tests[] = {
    {"api/memory/allocations", WALKS(of_allocations), .prepare = swapping_kernel,
     .needs.idle_device = true},
};

CLVET_REGISTER_API_TESTS(tests);
