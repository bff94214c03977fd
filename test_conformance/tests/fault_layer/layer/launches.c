/* Kernels' arguments and launches. */
#include "layer/layer.h"

#include <pthread.h>
#include <stdlib.h>

enum { SHARED_BYTES = 4 }; /* a pointer does not say how much lies behind it */

static struct kernel_buffers {
    cl_kernel kernel;
    struct region input, output;
    cl_uint input_index, output_index;
    bool was_launched, had_pointer;
    struct kernel_buffers *next;
} * kernels;
static pthread_mutex_t kernels_lock = PTHREAD_MUTEX_INITIALIZER;

static struct kernel_buffers **place_of(cl_kernel kernel)
{
    struct kernel_buffers **place = &kernels;
    while (*place && (*place)->kernel != kernel)
        place = &(*place)->next;
    return place;
}

static struct kernel_buffers *buffers_of(cl_kernel kernel)
{
    pthread_mutex_lock(&kernels_lock);
    struct kernel_buffers **place = place_of(kernel), *buffers = *place;
    if (!buffers) {
        *place = buffers = checked(malloc(sizeof *buffers));
        *buffers = (struct kernel_buffers){kernel, .input_index = CL_UINT_MAX};
    }
    pthread_mutex_unlock(&kernels_lock);
    return buffers;
}

/* A handle may be used again for another kernel. */
static cl_int CL_API_CALL release_kernel(cl_kernel kernel)
{
    pthread_mutex_lock(&kernels_lock);
    struct kernel_buffers **place = place_of(kernel), *buffers = *place;
    if (buffers)
        *place = buffers->next;
    pthread_mutex_unlock(&kernels_lock);
    free(buffers);
    return driver->clReleaseKernel(kernel);
}

static cl_kernel_arg_address_qualifier address_space(cl_kernel kernel, cl_uint index)
{
    cl_kernel_arg_address_qualifier space = 0;
    driver->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                               NULL);
    return space;
}

static void note_argument(cl_kernel kernel, cl_uint index, struct region region)
{
    cl_kernel_arg_type_qualifier qualifiers = 0;
    driver->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers,
                               &qualifiers, NULL);
    struct kernel_buffers *buffers = buffers_of(kernel);
    bool is_constant = qualifiers & CL_KERNEL_ARG_TYPE_CONST;
    if (is_constant && index <= buffers->input_index) {
        buffers->input = region;
        buffers->input_index = index;
    } else if (!is_constant && index >= buffers->output_index) {
        buffers->output = region;
        buffers->output_index = index;
    }
}

static cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, size_t bytes,
                                       const void *value)
{
    cl_kernel_arg_address_qualifier space = address_space(kernel, index);
    struct call call = {ARGUMENT,
                        .kernel = kernel,
                        .value = value,
                        .value_bytes = bytes,
                        .is_private = space == CL_KERNEL_ARG_ADDRESS_PRIVATE,
                        .was_launched = buffers_of(kernel)->was_launched};
    if (begin_call(&call))
        call.error = driver->clSetKernelArg(kernel, index, bytes, call.value);
    if (call.error == CL_SUCCESS && value && space == CL_KERNEL_ARG_ADDRESS_GLOBAL)
        note_argument(kernel, index, whole_buffer(*(const cl_mem *)value));
    return end_call(&call);
}

static cl_int CL_API_CALL set_shared_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    cl_int error = driver->clSetKernelArgSVMPointer(kernel, index, pointer);
    buffers_of(kernel)->had_pointer = true;
    if (error == CL_SUCCESS && pointer)
        note_argument(kernel, index,
                      (struct region){.shared = (char *)pointer, .bytes = SHARED_BYTES});
    return error;
}

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                                 const size_t *origin, const size_t *items, const size_t *group,
                                 cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    if (axes > 3) /* no device has more, and a call has no room for them */
        return CL_INVALID_WORK_DIMENSION;
    struct kernel_buffers *buffers = buffers_of(kernel);
    buffers->was_launched = true;
    struct call call = {
        LAUNCH,           .queue = queue, .region = buffers->output, .input = buffers->input,
        .kernel = kernel, .axes = axes,   .wait_count = wait_count};
    call.had_pointer = buffers->had_pointer;
    for (cl_uint axis = 0; axis < 3; axis++) {
        call.origin[axis] = origin && axis < axes ? origin[axis] : 0;
        call.items[axis] = axis >= axes ? 1 : items ? items[axis] : 0;
        call.group[axis] = !group ? 0 : axis < axes ? group[axis] : 1;
    }
    enforce_launch_limits(&call);
    if (begin_call(&call))
        call.error = driver->clEnqueueNDRangeKernel(
            queue, kernel, call.axes, call.origin, call.items, call.group[0] ? call.group : NULL,
            call.wait_count, call.wait_count == wait_count ? waits : NULL, event);
    return end_command(&call, wait_count, waits, event);
}

void intercept_launches(cl_icd_dispatch *table)
{
    table->clReleaseKernel = release_kernel;
    table->clSetKernelArg = set_argument;
    table->clSetKernelArgSVMPointer = set_shared_argument;
    table->clEnqueueNDRangeKernel = launch;
}
