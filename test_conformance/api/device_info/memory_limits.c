/* Each kind of memory can be as large as the device says. */
#include "usage.h"

enum { WORD = sizeof(cl_uint) };

static uint64_t local_bytes_of(const struct clvet_environment *env, cl_kernel kernel)
{
    cl_ulong bytes = 0;
    CLVET_CL(clGetKernelWorkGroupInfo(kernel, env->device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                                      &bytes, NULL));
    return bytes;
}

/* A kernel that has `words` of local memory, in an array of its own or through an argument. */
static cl_kernel kernel_with_local(const struct clvet_environment *env, size_t words)
{
    const char *use = describe_use(env, CL_DEVICE_LOCAL_MEM_SIZE, words * WORD, "bytes");
    if (*(const bool *)env->argument)
        return clvet_compile_kernel(env, "limits.cl", "reverse_in_array",
                                    clvet_own_memory(clvet_format("-DLOCAL_WORDS=%zu", words)));
    cl_kernel kernel = clvet_compile_kernel(env, "limits.cl", "reverse_in_argument", NULL);
    WITHIN_LIMIT(use, clSetKernelArg(kernel, 2, words * WORD, NULL));
    return kernel;
}

/* What the kernel takes for itself is found at a size that every device allows. */
static void test_local_memory(const struct clvet_environment *env)
{
    enum { TRIAL_BYTES = 512 };
    size_t limit = limit_within(env, CL_DEVICE_LOCAL_MEM_SIZE, clvet_memory_cap(env));
    uint64_t used = local_bytes_of(env, kernel_with_local(env, TRIAL_BYTES / WORD));
    uint64_t own = used > TRIAL_BYTES ? used - TRIAL_BYTES : 0;
    CLVET_EXPECT(own + TRIAL_BYTES <= limit,
                 "CL_KERNEL_LOCAL_MEM_SIZE is %" PRIu64 " for a kernel that asks for %d bytes, and "
                 "both must fit the CL_DEVICE_LOCAL_MEM_SIZE of %zu",
                 used, TRIAL_BYTES, limit);
    const cl_uint count = (cl_uint)((limit - own) / WORD);
    const size_t bytes = (size_t)count * WORD;
    cl_kernel kernel = kernel_with_local(env, count);
    const char *use = describe_use(env, CL_DEVICE_LOCAL_MEM_SIZE, bytes, "bytes");

    const cl_uint *words = clvet_seeded_bytes(env, 0, bytes);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 0, bytes, words);
    CLVET_SET_ARGUMENT(kernel, 1, count);
    size_t group = clvet_group_size_for(env, kernel, 64);
    WITHIN_LIMIT(
        use, clEnqueueNDRangeKernel(env->queue, kernel, 1, NULL, &group, &group, 0, NULL, NULL));
    WITHIN_LIMIT(use, clFinish(env->queue));
    cl_uint *reversed = clvet_own_memory(clvet_allocate(bytes, 1));
    clvet_read_buffer(env, buffer, bytes, reversed);
    for (size_t i = 0; i < count; i++)
        CLVET_EXPECT(reversed[count - 1 - i] == words[i],
                     "with %s, local word %zu holds 0x%08X, and must hold 0x%08X", use, i,
                     reversed[count - 1 - i], words[i]);
}

static void test_kernel_local_memory(const struct clvet_environment *env)
{
    enum { BYTES = 512 };
    uint64_t used = local_bytes_of(env, kernel_with_local(env, BYTES / WORD));
    CLVET_EXPECT(used >= BYTES,
                 "CL_KERNEL_LOCAL_MEM_SIZE is %" PRIu64 ", and must count the %d bytes of a "
                 "__local argument",
                 used, BYTES);
}

struct buffer_limit {
    cl_device_info query;
    const char *kernel_name;
};

static void test_buffer_size(const struct clvet_environment *env)
{
    const struct buffer_limit *limit = env->argument;
    cl_kernel kernel = clvet_compile_kernel(env, "limits.cl", limit->kernel_name, NULL);
    size_t bytes = clvet_max(limit_within(env, limit->query, clvet_memory_cap(env)), WORD);
    const char *use = describe_use(env, limit->query, bytes, "bytes");
    cl_uint *words = clvet_seeded_bytes(env, 0, bytes);
    cl_int error;
    cl_mem buffer =
        clCreateBuffer(env->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, words, &error);
    expect_accepted(use, error, "clCreateBuffer");
    clvet_own_buffer(buffer);
    WITHIN_LIMIT(use, clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffer));
    expect_gathered(env, kernel, words, bytes / WORD, use);
}

/* The kernel's other argument is a pointer, of at most 8 bytes. */
static void test_parameter_size(const struct clvet_environment *env)
{
    size_t limit = limit_within(env, CL_DEVICE_MAX_PARAMETER_SIZE, 1 << 16);
    size_t count = (clvet_max(limit, 16) - 8) / 8 * 8 / WORD;
    const char *use = describe_use(env, CL_DEVICE_MAX_PARAMETER_SIZE, count * WORD + 8, "bytes");
    cl_kernel kernel =
        clvet_compile_kernel(env, "limits.cl", "gather_parameter",
                             clvet_own_memory(clvet_format("-DPARAMETER_WORDS=%zu", count)));
    const cl_uint *words = clvet_seeded_bytes(env, 0, count * WORD);
    WITHIN_LIMIT(use, clSetKernelArg(kernel, 1, count * WORD, words));
    expect_gathered(env, kernel, words, count, use);
}

/* Pointers count against the size of all parameters, and a kernel need not take over 128. */
static void test_constant_arguments(const struct clvet_environment *env)
{
    size_t pointers = limit_within(env, CL_DEVICE_MAX_PARAMETER_SIZE, SIZE_MAX) / 8;
    size_t most = clvet_max(clvet_min(pointers, 128), 2) - 1;
    size_t count = limit_within(env, CL_DEVICE_MAX_CONSTANT_ARGS, most);
    const char *use = describe_use(env, CL_DEVICE_MAX_CONSTANT_ARGS, count, "arguments");
    char *source = clvet_format("__kernel void gather(__global uint *probes");
    for (size_t i = 0; i < count; i++)
        clvet_append(&source, ", __constant uint *word%zu", i);
    clvet_append(&source, ")\n{\nconst uint index = probes[get_global_id(0)];\n");
    for (size_t i = 0; i < count; i++)
        clvet_append(&source, "if (index == %zu) probes[get_global_id(0)] = *word%zu;\n", i, i);
    clvet_append(&source, "}\n");

    clvet_own_memory(source);
    clvet_require_compiler(env);
    cl_kernel kernel = clvet_take_kernel(clvet_create_program(env, source, NULL), "gather");
    const cl_uint *words = clvet_seeded_bytes(env, 0, count * WORD);
    for (cl_uint i = 0; i < count; i++)
        clvet_bind_new_buffer(env, kernel, i + 1, WORD, &words[i]);
    expect_gathered(env, kernel, words, count, use);
}

static const struct clvet_api_test tests[] = {
    {"api/device_info/local_argument_size", test_local_memory, &(const bool){false}},
    {"api/device_info/local_array_size", test_local_memory, &(const bool){true}},
    {"api/device_info/kernel_local_size", test_kernel_local_memory, &(const bool){false}},
    {"api/device_info/constant_buffer_size", test_buffer_size,
     &(const struct buffer_limit){CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, "gather_constant"},
     .needs.large_buffers = true},
    {"api/device_info/buffer_size", test_buffer_size,
     &(const struct buffer_limit){CL_DEVICE_MAX_MEM_ALLOC_SIZE, "gather_global"},
     .needs.large_buffers = true},
    {"api/device_info/parameter_size", test_parameter_size},
    {"api/device_info/constant_arguments", test_constant_arguments},
};

CLVET_REGISTER_API_TESTS(tests);
