/* Wrong calls that make kernels, set their arguments and launch them. */
#include "../common/refusals.h"
#include "../common/specimens.h"

#define SIZES(...) ((const size_t[]){__VA_ARGS__})

static void of_creation(struct trial *t)
{
    cl_kernel kernels[SPECIMEN_KERNELS];
    REFUSES(t, "null_program", CL_INVALID_PROGRAM, clCreateKernel(NULL, "take_step", &t->error));
    REFUSES(t, "unbuilt", CL_INVALID_PROGRAM_EXECUTABLE,
            clCreateKernel(unbuilt_program(t), "take_step", &t->error));
    REFUSES(t, "unknown_name", CL_INVALID_KERNEL_NAME,
            clCreateKernel(built_program(t), "take_ste", &t->error));
    REFUSES(t, "null_name", CL_INVALID_VALUE, clCreateKernel(built_program(t), NULL, &t->error));
    REFUSES(t, "null_program", CL_INVALID_PROGRAM,
            clCreateKernelsInProgram(NULL, SPECIMEN_KERNELS, kernels, NULL));
    REFUSES(t, "unbuilt", CL_INVALID_PROGRAM_EXECUTABLE,
            clCreateKernelsInProgram(unbuilt_program(t), SPECIMEN_KERNELS, kernels, NULL));
    REFUSES(t, "no_room", CL_INVALID_VALUE,
            clCreateKernelsInProgram(built_program(t), SPECIMEN_KERNELS - 1, kernels, NULL));
    REFUSES(t, "null_kernel", CL_INVALID_KERNEL, clRetainKernel(NULL));
    REFUSES(t, "null_kernel", CL_INVALID_KERNEL, clReleaseKernel(NULL));
    t->since = CLVET_VERSION(2, 1);
    REFUSES(t, "null_kernel", CL_INVALID_KERNEL, NEWER(clCloneKernel)(NULL, &t->error));
}

/* Its arguments are a buffer, local memory and a uint. */
static cl_kernel mixed(const struct trial *t)
{
    return a_kernel(t, "gather_ids");
}

static cl_kernel sharing(const struct trial *t)
{
    require_shared_kind(t->env, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    return mixed(t);
}

static void of_arguments(struct trial *t)
{
    REFUSES(t, "null_kernel", CL_INVALID_KERNEL, clSetKernelArg(NULL, 0, 4, t->host));
    REFUSES(t, "index", CL_INVALID_ARG_INDEX, clSetKernelArg(mixed(t), 3, 4, t->host));
    REFUSES(t, "narrow_value", CL_INVALID_ARG_SIZE, clSetKernelArg(mixed(t), 2, 2, t->host));
    REFUSES(t, "wide_value", CL_INVALID_ARG_SIZE, clSetKernelArg(mixed(t), 2, 8, t->host));
    REFUSES(t, "null_value", CL_INVALID_ARG_VALUE, clSetKernelArg(mixed(t), 2, 4, NULL));
    REFUSES(t, "narrow_buffer", CL_INVALID_ARG_SIZE,
            clSetKernelArg(mixed(t), 0, sizeof(cl_mem) - 1, &(cl_mem){a_buffer(t)}));
    REFUSES(t, "wide_buffer", CL_INVALID_ARG_SIZE,
            clSetKernelArg(mixed(t), 0, 2 * sizeof(cl_mem), (cl_mem[2]){a_buffer(t)}));
    REFUSES(t, "value_for_local", CL_INVALID_ARG_VALUE, clSetKernelArg(mixed(t), 1, 4, t->host));
    REFUSES(t, "empty_local", CL_INVALID_ARG_SIZE,
            clSetKernelArg(ONLY_IF(platform_version(t->env) < CLVET_VERSION(3, 1), mixed(t)), 1, 0,
                           NULL));
    /* Only the newest text has a code for it. */
    SHOULD_REFUSE(t, "foreign_buffer", CL_INVALID_CONTEXT,
                  clSetKernelArg(mixed(t), 0, sizeof(cl_mem), &(cl_mem){a_buffer(foreign(t))}));
    t->since = CLVET_VERSION(2, 0);
    REFUSES(t, "null_kernel", CL_INVALID_KERNEL, NEWER(clSetKernelArgSVMPointer)(NULL, 0, NULL));
    REFUSES(t, "index", CL_INVALID_ARG_INDEX, NEWER(clSetKernelArgSVMPointer)(sharing(t), 3, NULL));
    REFUSES(t, "null_kernel", CL_INVALID_KERNEL,
            NEWER(clSetKernelExecInfo)(NULL, CL_KERNEL_EXEC_INFO_SVM_PTRS, 0, NULL));
    REFUSES(t, "unknown_name", CL_INVALID_VALUE,
            NEWER(clSetKernelExecInfo)(sharing(t), CL_KERNEL_NUM_ARGS, 4, t->host));
    REFUSES(
        t, "null_value", CL_INVALID_VALUE,
        NEWER(clSetKernelExecInfo)(sharing(t), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void *), NULL));
    REFUSES(t, "ragged_size", CL_INVALID_VALUE,
            NEWER(clSetKernelExecInfo)(mixed(t), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void *) - 1,
                                       &(void *){shared_memory(t->env, 0, 4, 0)}));
    REFUSES(t, "absent_system_memory", CL_INVALID_OPERATION,
            NEWER(clSetKernelExecInfo)(
                ONLY_IF(!(shared_kinds(t->env) & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), sharing(t)),
                CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, sizeof(cl_bool), &(cl_bool){CL_TRUE}));
}

static cl_kernel half_ready(const struct trial *t)
{
    cl_kernel kernel = a_kernel(t, "take_step");
    CLVET_SET_ARGUMENT(kernel, 1, (cl_uint){1});
    return kernel;
}

static cl_kernel in_pairs(const struct trial *t)
{
    require_applicable(clvet_query_number(t->env, CL_DEVICE_MAX_WORK_GROUP_SIZE) >= 2);
    cl_kernel kernel = a_kernel(t, "in_pairs");
    clvet_bind_new_buffer(t->env, kernel, 0, SPECIMEN_BYTES, NULL);
    return kernel;
}

/* Without -cl-std the language is OpenCL C 1, whose groups are uniform. */
static cl_kernel uniform(const struct trial *t, const char *options)
{
    require_applicable(clvet_query_number(t->env, CL_DEVICE_MAX_WORK_GROUP_SIZE) >= 2);
    cl_program program = unbuilt_program(t);
    if (options)
        program = clvet_create_program(t->env, clvet_own_memory(clvet_load_source("specimens.cl")),
                                       options);
    else
        CLVET_CL(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clvet_take_kernel(program, "take_step");
    clvet_bind_new_buffer(t->env, kernel, 0, SPECIMEN_BYTES, NULL);
    CLVET_SET_ARGUMENT(kernel, 1, (cl_uint){1});
    return kernel;
}

static const size_t *extents(const struct trial *t)
{
    return clvet_own_memory(clvet_device_info(t->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, NULL));
}

/* One work-item too many along an axis, or with `axis` 3, each axis at its own limit. */
static const size_t *oversized(const struct trial *t, size_t axis)
{
    size_t *sizes = clvet_own_memory(clvet_allocate(3, sizeof *sizes));
    for (size_t i = 0; i < 3; i++)
        sizes[i] = axis == 3   ? clvet_min(extents(t)[i], 1 << 14)
                   : axis == i ? extents(t)[i] + 1
                               : 1;
    return ONLY_IF(axis < 3 || (uint64_t)sizes[0] * sizes[1] * sizes[2] >
                                   clvet_query_number(t->env, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                   sizes);
}

static size_t largest_size(const struct trial *t)
{
    return ONLY_IF(clvet_query_number(t->env, CL_DEVICE_ADDRESS_BITS) <= 8 * sizeof(size_t),
                   SIZE_MAX >>
                       (8 * sizeof(size_t) - clvet_query_number(t->env, CL_DEVICE_ADDRESS_BITS)));
}

static void of_launches(struct trial *t)
{
    static const size_t ones[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    static const char *const axes[] = {"group_past_x", "group_past_y", "group_past_z"};
    REFUSES(t, "null_kernel", CL_INVALID_KERNEL,
            clEnqueueNDRangeKernel(t->queue, NULL, 1, NULL, ones, NULL, NO_EVENTS));
    REFUSES(
        t, "foreign_kernel", CL_INVALID_CONTEXT,
        clEnqueueNDRangeKernel(foreign(t)->queue, ready_kernel(t), 1, NULL, ones, NULL, NO_EVENTS));
    REFUSES(t, "one_unset_argument", CL_INVALID_KERNEL_ARGS,
            clEnqueueNDRangeKernel(t->queue, half_ready(t), 1, NULL, ones, NULL, NO_EVENTS));
    REFUSES(t, "no_axes", CL_INVALID_WORK_DIMENSION,
            clEnqueueNDRangeKernel(t->queue, ready_kernel(t), 0, NULL, ones, NULL, NO_EVENTS));
    REFUSES(t, "too_many_axes", CL_INVALID_WORK_DIMENSION,
            clEnqueueNDRangeKernel(
                t->queue, ready_kernel(t),
                (cl_uint)clvet_query_number(t->env, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) + 1, NULL,
                ones, NULL, NO_EVENTS));
    REFUSES(t, "empty_range", CL_INVALID_GLOBAL_WORK_SIZE,
            clEnqueueNDRangeKernel(ONLY_IF(!clvet_version_at_least(t->env, 2, 1), t->queue),
                                   ready_kernel(t), 1, NULL, SIZES(0), NULL, NO_EVENTS));
    REFUSES(t, "null_range", CL_INVALID_GLOBAL_WORK_SIZE,
            clEnqueueNDRangeKernel(ONLY_IF(!clvet_version_at_least(t->env, 2, 1), t->queue),
                                   ready_kernel(t), 1, NULL, NULL, NULL, NO_EVENTS));
    REFUSES(t, "wrapping_offset", CL_INVALID_GLOBAL_OFFSET,
            clEnqueueNDRangeKernel(t->queue, ready_kernel(t), 2, SIZES(0, largest_size(t)),
                                   SIZES(1, 2), ones, NO_EVENTS));
    REFUSES(
        t, "ragged_groups", CL_INVALID_WORK_GROUP_SIZE,
        clEnqueueNDRangeKernel(t->queue, uniform(t, NULL), 1, NULL, SIZES(3), SIZES(2), NO_EVENTS));
    REFUSES(t, "group_not_as_required", CL_INVALID_WORK_GROUP_SIZE,
            clEnqueueNDRangeKernel(t->queue, in_pairs(t), 1, NULL, SIZES(4), ones, NO_EVENTS));
    /* Only the newest text names it. */
    SHOULD_REFUSE(
        t, "empty_group", CL_INVALID_WORK_GROUP_SIZE,
        clEnqueueNDRangeKernel(t->queue, ready_kernel(t), 1, NULL, ones, SIZES(0), NO_EVENTS));
    REFUSES(t, "group_past_total", CL_INVALID_WORK_GROUP_SIZE,
            clEnqueueNDRangeKernel(t->queue, ready_kernel(t), 3, NULL, oversized(t, 3),
                                   oversized(t, 3), NO_EVENTS));
    for (size_t axis = 0; axis < 3; axis++)
        REFUSES_EITHER(t, axes[axis], CL_INVALID_WORK_ITEM_SIZE, CL_INVALID_WORK_GROUP_SIZE,
                       clEnqueueNDRangeKernel(t->queue, ready_kernel(t), 3, NULL,
                                              oversized(t, axis), oversized(t, axis), NO_EVENTS));
    REFUSES(t, "null_kernel", CL_INVALID_KERNEL, clEnqueueTask(t->queue, NULL, NO_EVENTS));
    REFUSES(t, "foreign_kernel", CL_INVALID_CONTEXT,
            clEnqueueTask(foreign(t)->queue, ready_kernel(t), NO_EVENTS));
    REFUSES(t, "one_unset_argument", CL_INVALID_KERNEL_ARGS,
            clEnqueueTask(t->queue, half_ready(t), NO_EVENTS));
    REFUSES(t, "group_not_as_required", CL_INVALID_WORK_GROUP_SIZE,
            clEnqueueTask(t->queue, in_pairs(t), NO_EVENTS));
    t->since = CLVET_VERSION(2, 0);
    REFUSES(t, "ragged_groups_against_option", CL_INVALID_WORK_GROUP_SIZE,
            clEnqueueNDRangeKernel(t->queue, uniform(t, "-cl-uniform-work-group-size"), 1, NULL,
                                   SIZES(3), SIZES(2), NO_EVENTS));
}

static void CL_CALLBACK idle(void *arguments)
{
    (void)arguments;
}

static cl_command_queue native_queue(const struct trial *t)
{
    require_native_kernels(t->env);
    return t->queue;
}

static void of_native_kernels(struct trial *t)
{
    const void *place = t->host;
    const size_t bytes = sizeof(cl_mem);
    REFUSES(t, "null_function", CL_INVALID_VALUE,
            clEnqueueNativeKernel(native_queue(t), NULL, NULL, 0, 0, NULL, NULL, NO_EVENTS));
    REFUSES(t, "null_arguments", CL_INVALID_VALUE,
            clEnqueueNativeKernel(native_queue(t), idle, NULL, bytes, 0, NULL, NULL, NO_EVENTS));
    REFUSES(t, "empty_arguments", CL_INVALID_VALUE,
            clEnqueueNativeKernel(native_queue(t), idle, t->host, 0, 0, NULL, NULL, NO_EVENTS));
    REFUSES(t, "buffers_without_arguments", CL_INVALID_VALUE,
            clEnqueueNativeKernel(native_queue(t), idle, NULL, 0, 1, &(cl_mem){a_buffer(t)}, &place,
                                  NO_EVENTS));
    REFUSES(
        t, "null_buffers", CL_INVALID_VALUE,
        clEnqueueNativeKernel(native_queue(t), idle, t->host, bytes, 1, NULL, &place, NO_EVENTS));
    REFUSES(t, "null_places", CL_INVALID_VALUE,
            clEnqueueNativeKernel(native_queue(t), idle, t->host, bytes, 1, &(cl_mem){a_buffer(t)},
                                  NULL, NO_EVENTS));
    REFUSES(t, "uncounted_buffers", CL_INVALID_VALUE,
            clEnqueueNativeKernel(native_queue(t), idle, t->host, bytes, 0, &(cl_mem){a_buffer(t)},
                                  &place, NO_EVENTS));
}

static const struct clvet_api_test tests[] = {
    {"api/errors/kernels", WALKS(of_creation, of_arguments), .prepare = prepare_specimens},
    {"api/errors/launches", WALKS(of_launches, of_native_kernels), .prepare = prepare_specimens},
};

CLVET_REGISTER_API_TESTS(tests);
