/* A launch gets the arguments that were set when it was enqueued, whole, and whatever their size.
 */
#include "../rules.h"

static const struct argument {
    const char *name;
    size_t size;
} arguments[] = {{"char", 1},   {"eight_bytes", 8}, {"short", 2},
                 {"uint4", 16}, {"int", 4},         {"struct", 36},
                 {"uchar2", 2}, {"uint16", 64},     {"constant_buffer", 4}};
enum { COUNT = CLVET_COUNT(arguments), CONSTANTS = COUNT - 1, SLOTS = COUNT, SLOT_BYTES = 64 };

static cl_mem create_with_access(const struct clvet_environment *env, cl_mem_flags access,
                                 size_t bytes, void *contents)
{
    cl_int error;
    cl_mem buffer =
        clCreateBuffer(env->context, access | CL_MEM_COPY_HOST_PTR, bytes, contents, &error);
    CLVET_CL_ERROR(error, "clCreateBuffer");
    return clvet_own_buffer(buffer);
}

/* The value is overwritten as soon as the call returns, which the specification allows. */
static void set_new_value(const struct clvet_environment *env, cl_kernel kernel, cl_uint index,
                          size_t stream, uint8_t *slot)
{
    const size_t size = arguments[index].size;
    _Alignas(cl_uint16) uint8_t value[SLOT_BYTES];
    memcpy(slot, clvet_seeded_bytes(env, stream, size), size);
    memcpy(value, slot, size);
    if (index == CONSTANTS) {
        cl_mem constants = create_with_access(env, CL_MEM_READ_ONLY, size, value);
        CLVET_SET_ARGUMENT(kernel, index, constants);
    } else {
        CLVET_CL(clSetKernelArg(kernel, index, size, value));
    }
    for (volatile uint8_t *byte = value; byte < value + SLOT_BYTES; byte++)
        *byte = 0;
}

/* By launch and argument. */
struct launches {
    uint8_t actual[COUNT][COUNT][SLOT_BYTES], expected[COUNT][COUNT][SLOT_BYTES];
};

/* Each launch changes one argument, and none is waited for until all are enqueued. */
static void *launch_with_changes(const struct clvet_environment *env)
{
    const char *options = clvet_own_memory(clvet_format(
        "-DSLOT_BYTES=%d -DWIDE=%s", SLOT_BYTES, clvet_supports_int64(env) ? "ulong" : "uint2"));
    cl_kernel kernel = clvet_compile_kernel(env, "execution_arguments.cl", "keep", options);
    uint8_t values[COUNT][SLOT_BYTES] = {0};
    struct launches *launches = clvet_own_memory(clvet_allocate(1, sizeof *launches));
    cl_mem outputs[COUNT];
    for (cl_uint i = 0; i < COUNT; i++) {
        set_new_value(env, kernel, i, i, values[i]);
        outputs[i] = create_with_access(env, CL_MEM_WRITE_ONLY, sizeof values, launches->actual[i]);
    }
    for (cl_uint launch = 0; launch < COUNT; launch++) {
        set_new_value(env, kernel, launch, COUNT + launch, values[launch]);
        memcpy(launches->expected[launch], values, sizeof values);
        CLVET_SET_ARGUMENT(kernel, SLOTS, outputs[launch]);
        CLVET_CL(
            clEnqueueNDRangeKernel(env->queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
    }
    for (size_t launch = 0; launch < COUNT; launch++)
        clvet_read_buffer(env, outputs[launch], sizeof values, launches->actual[launch]);
    return launches;
}

static void test_argument(const struct clvet_environment *env)
{
    const struct launches *launches = env->prepared;
    const size_t index = (size_t)((const struct argument *)env->row - arguments);
    for (size_t launch = 0; launch < COUNT; launch++)
        clvet_expect_same_bytes(launches->actual[launch][index], launches->expected[launch][index],
                                arguments[index].size, "argument %zu of launch %zu", index,
                                launch + 1);
}

static const struct clvet_api_test tests[] = {
    {"api/execution/arguments", test_argument, .cases = CLVET_CASES(arguments),
     .prepare = launch_with_changes},
};

CLVET_REGISTER_API_TESTS(tests);
