/* Shared virtual memory, of each kind that the device reports, has one address and one content. */
#include "mirror.h"

/* The function, or the end of the test where the OpenCL library is older than the device. */
#define SVM(function)                                                                              \
    (CLVET_ENTRY_POINT(function) ? (void)0 : clvet_skip("the OpenCL library lacks " #function),    \
     CLVET_ENTRY_POINT(function))

/* The words start past the beginning of the allocation, where a pointer to them is stored. */
enum { WORDS_AT = 128, SVM_BYTES = WORDS_AT + MIRROR_BYTES };

struct shared {
    const struct clvet_environment *env;
    cl_device_svm_capabilities kind;
    uint8_t *memory, *expected;
};

static void begin_access(const struct shared *shared)
{
    if (shared->kind == CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)
        CLVET_CL(SVM(clEnqueueSVMMap)(shared->env->queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                      shared->memory, SVM_BYTES, 0, NULL, NULL));
}

/* Stores what is expected, so that the device sees it. */
static void end_access(const struct shared *shared)
{
    memcpy(shared->memory, shared->expected, SVM_BYTES);
    if (shared->kind == CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)
        CLVET_CL(SVM(clEnqueueSVMUnmap)(shared->env->queue, shared->memory, 0, NULL, NULL));
}

static struct shared share(const struct clvet_environment *env)
{
    struct shared shared = {env, *(const cl_device_svm_capabilities *)env->argument};
    CLVET_REQUIRE(clvet_query_number(env, CL_DEVICE_SVM_CAPABILITIES) & shared.kind,
                  "the device lacks this kind of shared virtual memory");
    cl_svm_mem_flags grain =
        shared.kind == CL_DEVICE_SVM_FINE_GRAIN_BUFFER ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0;
    shared.memory = shared.kind == CL_DEVICE_SVM_FINE_GRAIN_SYSTEM
                        ? clvet_own_memory(clvet_allocate(SVM_BYTES, 1))
                        : SVM(clSVMAlloc)(env->context, CL_MEM_READ_WRITE | grain, SVM_BYTES, 0);
    CLVET_EXPECT(shared.memory, "clSVMAlloc gave NULL for %d bytes of a kind that is reported",
                 SVM_BYTES);
    shared.expected = clvet_seeded_bytes(env, 0, SVM_BYTES);
    const uint8_t *words = shared.memory + WORDS_AT;
    memcpy(shared.expected, &words, sizeof words);
    begin_access(&shared);
    end_access(&shared);
    return shared;
}

static void stop_sharing(const struct shared *shared)
{
    CLVET_CL(clFinish(shared->env->queue));
    if (shared->kind != CL_DEVICE_SVM_FINE_GRAIN_SYSTEM)
        SVM(clSVMFree)(shared->env->context, shared->memory);
}

static void expect_then_renew(const struct shared *shared, const char *after)
{
    CLVET_CL(clFinish(shared->env->queue));
    begin_access(shared);
    clvet_expect_same_bytes(shared->memory, shared->expected, SVM_BYTES, "shared memory after %s",
                            after);
    renew_bytes(shared->expected + WORDS_AT, MIRROR_BYTES);
    end_access(shared);
}

static void stir_shared(const struct shared *shared, const char *kernel_name, size_t offset)
{
    cl_kernel kernel = clvet_compile_kernel(shared->env, "memory.cl", kernel_name, NULL);
    CLVET_CL(SVM(clSetKernelArgSVMPointer)(kernel, 0, shared->memory + offset));
    for (int round = 0; round < 3; round++) {
        stir_words(shared->env, kernel, shared->expected + WORDS_AT, MIRROR_BYTES);
        expect_then_renew(shared, clvet_own_memory(clvet_format("the kernel %s", kernel_name)));
    }
}

static void test_kernels(const struct clvet_environment *env)
{
    struct shared shared = share(env);
    stir_shared(&shared, "stir", WORDS_AT);
    if (clvet_query_number(env, CL_DEVICE_ADDRESS_BITS) == 8 * sizeof(void *))
        stir_shared(&shared, "stir_through_pointer", 0);
    stop_sharing(&shared);
}

static void test_commands(const struct clvet_environment *env)
{
    enum { BYTES = 1000, FAR = 4099 };
    struct shared shared = share(env);
    const uint8_t *host = clvet_seeded_bytes(env, 1, BYTES);
    CLVET_CL(SVM(clEnqueueSVMMemcpy)(env->queue, CL_TRUE, shared.memory + 1, host, BYTES, 0, NULL,
                                     NULL));
    memcpy(shared.expected + 1, host, BYTES);
    expect_then_renew(&shared, "a copy from the host");

    CLVET_CL(SVM(clEnqueueSVMMemcpy)(env->queue, CL_FALSE, shared.memory + FAR, shared.memory,
                                     BYTES, 0, NULL, NULL));
    memcpy(shared.expected + FAR, shared.expected, BYTES);
    expect_then_renew(&shared, "a copy within it");

    CLVET_CL(SVM(clEnqueueSVMMemFill)(env->queue, shared.memory + WORDS_AT, host, 8, BYTES, 0, NULL,
                                      NULL));
    for (size_t i = 0; i < BYTES; i++)
        shared.expected[WORDS_AT + i] = host[i % 8];
    expect_then_renew(&shared, "a fill");
    stop_sharing(&shared);
}

#define SVM_TEST(name, run, kind)                                                                  \
    {                                                                                              \
        "api/memory/" name, run, &(const cl_device_svm_capabilities){kind},                        \
            {.version = CLVET_VERSION(2, 0)},                                                      \
    }

static const struct clvet_api_test tests[] = {
    SVM_TEST("svm_coarse_grain", test_kernels, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER),
    SVM_TEST("svm_fine_grain", test_kernels, CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
    SVM_TEST("svm_system", test_kernels, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM),
    SVM_TEST("svm_commands", test_commands, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER),
};

CLVET_REGISTER_API_TESTS(tests);
