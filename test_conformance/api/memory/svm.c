/* Shared virtual memory, of each kind that the device reports, has one address and one content. */
#include "mirror.h"

/* The words start past the beginning of the allocation, where a pointer to them is stored. */
enum { WORDS_AT = 128, SVM_BYTES = WORDS_AT + MIRROR_BYTES };

struct shared {
    cl_context context;
    cl_command_queue queue;
    cl_device_svm_capabilities kind;
    uint8_t *memory, *expected;
    bool is_mapped;
};

static void begin_access(struct shared *shared)
{
    shared->is_mapped = shared->kind == CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    if (shared->is_mapped)
        CLVET_CL(NEWER(clEnqueueSVMMap)(shared->queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                        shared->memory, SVM_BYTES, 0, NULL, NULL));
}

static void end_access(struct shared *shared)
{
    if (shared->is_mapped)
        CLVET_CL(NEWER(clEnqueueSVMUnmap)(shared->queue, shared->memory, 0, NULL, NULL));
    shared->is_mapped = false;
}

static void stop_sharing(void *object)
{
    struct shared *shared = object;
    end_access(shared);
    CLVET_CL(clFinish(shared->queue));
    if (shared->kind != CL_DEVICE_SVM_FINE_GRAIN_SYSTEM)
        NEWER(clSVMFree)(shared->context, shared->memory);
}

static cl_device_svm_capabilities require_kind(const struct clvet_environment *env)
{
    cl_device_svm_capabilities kind = *(const cl_device_svm_capabilities *)env->argument;
    CLVET_REQUIRE(clvet_query_number(env, CL_DEVICE_SVM_CAPABILITIES) & kind,
                  "the device lacks this kind of shared virtual memory");
    return kind;
}

static struct shared *share(const struct clvet_environment *env)
{
    struct shared *shared = clvet_own_memory(clvet_allocate(1, sizeof *shared));
    *shared = (struct shared){env->context, env->queue, require_kind(env),
                              .expected = clvet_seeded_bytes(env, 0, SVM_BYTES)};
    cl_svm_mem_flags grain =
        shared->kind == CL_DEVICE_SVM_FINE_GRAIN_BUFFER ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0;
    shared->memory = shared->kind == CL_DEVICE_SVM_FINE_GRAIN_SYSTEM
                         ? clvet_own_memory(clvet_allocate(SVM_BYTES, 1))
                         : NEWER(clSVMAlloc)(env->context, CL_MEM_READ_WRITE | grain, SVM_BYTES, 0);
    if (!shared->memory)
        clvet_fail_fatally("clSVMAlloc gave NULL for %d bytes of a kind that is reported",
                           SVM_BYTES);
    clvet_own(shared, stop_sharing);
    const uint8_t *words = shared->memory + WORDS_AT;
    memcpy(shared->expected, &words, sizeof words);
    begin_access(shared);
    memcpy(shared->memory, shared->expected, SVM_BYTES);
    end_access(shared);
    return shared;
}

static void expect_then_renew(struct shared *shared, const char *after)
{
    CLVET_CL(clFinish(shared->queue));
    begin_access(shared);
    clvet_expect_same_bytes(shared->memory, shared->expected, SVM_BYTES, "shared memory after %s",
                            after);
    renew_bytes(shared->expected + WORDS_AT, MIRROR_BYTES);
    memcpy(shared->memory, shared->expected, SVM_BYTES);
    end_access(shared);
}

static void *build_program(const struct clvet_environment *env)
{
    require_kind(env);
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("memory.cl")), NULL);
}

static void stir_shared(const struct clvet_environment *env, const char *kernel_name, size_t offset)
{
    struct shared *shared = share(env);
    cl_kernel kernel = clvet_take_kernel(env->prepared, kernel_name);
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(kernel, 0, shared->memory + offset));
    for (int round = 0; round < 3; round++) {
        stir_words(env, kernel, shared->expected + WORDS_AT, MIRROR_BYTES);
        expect_then_renew(shared, OWNED_TEXT("the kernel %s", kernel_name));
    }
}

static void check_argument(const struct clvet_environment *env)
{
    stir_shared(env, "stir", WORDS_AT);
}

static void check_stored_pointer(const struct clvet_environment *env)
{
    CLVET_REQUIRE(clvet_query_number(env, CL_DEVICE_ADDRESS_BITS) == 8 * sizeof(void *),
                  "the device's pointers and the host's differ in size");
    stir_shared(env, "stir_through_pointer", 0);
}

static const struct rule kernels[] = {{"argument", check_argument},
                                      {"stored_pointer", check_stored_pointer}};

enum { BYTES = 1000, FAR = 4099 };

static void check_copy_from_host(const struct clvet_environment *env)
{
    struct shared *shared = share(env);
    const uint8_t *host = clvet_seeded_bytes(env, 1, BYTES);
    CLVET_CL(NEWER(clEnqueueSVMMemcpy)(env->queue, CL_TRUE, shared->memory + 1, host, BYTES, 0,
                                       NULL, NULL));
    memcpy(shared->expected + 1, host, BYTES);
    expect_then_renew(shared, "a copy from the host");
}

static void check_copy_within(const struct clvet_environment *env)
{
    struct shared *shared = share(env);
    CLVET_CL(NEWER(clEnqueueSVMMemcpy)(env->queue, CL_FALSE, shared->memory + FAR, shared->memory,
                                       BYTES, 0, NULL, NULL));
    memcpy(shared->expected + FAR, shared->expected, BYTES);
    expect_then_renew(shared, "a copy within it");
}

static void check_fill(const struct clvet_environment *env)
{
    struct shared *shared = share(env);
    const uint8_t *pattern = clvet_seeded_bytes(env, 1, 8);
    CLVET_CL(NEWER(clEnqueueSVMMemFill)(env->queue, shared->memory + WORDS_AT, pattern, 8, BYTES, 0,
                                        NULL, NULL));
    for (size_t i = 0; i < BYTES; i++)
        shared->expected[WORDS_AT + i] = pattern[i % 8];
    expect_then_renew(shared, "a fill");
}

static const struct rule commands[] = {{"copy_from_host", check_copy_from_host},
                                       {"copy_within", check_copy_within},
                                       {"fill", check_fill}};

#define OF_KIND(kind)                                                                              \
    .argument = &(const cl_device_svm_capabilities){CL_DEVICE_SVM_##kind},                         \
    .needs.version = CLVET_VERSION(2, 0)

static const struct clvet_api_test tests[] = {
    {"api/memory/svm_coarse_grain", RULES(kernels), .prepare = build_program,
     OF_KIND(COARSE_GRAIN_BUFFER)},
    {"api/memory/svm_fine_grain", RULES(kernels), .prepare = build_program,
     OF_KIND(FINE_GRAIN_BUFFER)},
    {"api/memory/svm_system", RULES(kernels), .prepare = build_program, OF_KIND(FINE_GRAIN_SYSTEM)},
    {"api/memory/svm_commands", RULES(commands), OF_KIND(COARSE_GRAIN_BUFFER)},
};

CLVET_REGISTER_API_TESTS(tests);
