/* What an OpenCL kernel's parameters are, and setting its arguments. */
#include "backends/opencl.h"

#include <stdlib.h>
#include <string.h>

static _Thread_local struct made_sampler {
    struct clvet_sampling sampling;
    cl_sampler sampler;
} * samplers;
static _Thread_local size_t sampler_count;

static bool ask_text(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query, char *text,
                     size_t bytes)
{
    return clGetKernelArgInfo(kernel, index, query, bytes - 1, text, NULL) == CL_SUCCESS;
}

static struct kernel_parameter describe_parameter(cl_kernel kernel, cl_uint index)
{
    struct kernel_parameter parameter = {0};
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_access_qualifier access;
    if (!ask_text(kernel, index, CL_KERNEL_ARG_NAME, parameter.name, sizeof parameter.name) ||
        !ask_text(kernel, index, CL_KERNEL_ARG_TYPE_NAME, parameter.type, sizeof parameter.type) ||
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                           NULL) != CL_SUCCESS ||
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access,
                           NULL) != CL_SUCCESS)
        return (struct kernel_parameter){UNKNOWN_PARAMETER};
    bool is_pointer = strchr(parameter.type, '*') != NULL;
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        parameter.kind = LOCAL_PARAMETER;
    else if (!is_pointer && strstr(parameter.type, "image") && access != CL_KERNEL_ARG_ACCESS_NONE)
        parameter.kind = IMAGE_PARAMETER;
    else if (strcmp(parameter.type, "sampler_t") == 0)
        parameter.kind = SAMPLER_PARAMETER;
    else if (is_pointer)
        parameter.kind = BUFFER_PARAMETER;
    else if (find_builtin_type(parameter.type, &(size_t){0}))
        parameter.kind = VALUE_PARAMETER; /* any other name may be a typedef of anything */
    return parameter;
}

void opencl_describe_parameters(struct kernel *kernel)
{
    cl_uint count;
    CLVET_CL(clGetKernelInfo(kernel->handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    kernel->parameter_count = count;
    kernel->parameters = clvet_allocate(count, sizeof *kernel->parameters);
    for (cl_uint i = 0; i < count; i++)
        kernel->parameters[i] = describe_parameter(kernel->handle, i);
}

static cl_sampler find_sampler(struct clvet_sampling wanted)
{
    for (const struct made_sampler *made = samplers; made < samplers + sampler_count; made++)
        if (made->sampling.normalized == wanted.normalized &&
            made->sampling.addressing == wanted.addressing &&
            made->sampling.filter == wanted.filter)
            return made->sampler;
    cl_int error;
    cl_sampler sampler = clCreateSampler(opencl.context, wanted.normalized, wanted.addressing,
                                         wanted.filter, &error);
    CLVET_CL_ERROR(error, "clCreateSampler");
    samplers = clvet_grow(samplers, sampler_count, sizeof *samplers);
    samplers[sampler_count++] = (struct made_sampler){wanted, sampler};
    return sampler;
}

void opencl_release_samplers(void)
{
    while (sampler_count > 0)
        CLVET_CL(clReleaseSampler(samplers[--sampler_count].sampler));
    free(samplers);
}

static cl_int set_buffer(cl_kernel kernel, cl_uint index, const struct buffer *buffer)
{
    if (buffer->mode == MEMORY_SVM && !is_image(buffer))
        return CLVET_ENTRY_POINT(clSetKernelArgSVMPointer)(
            kernel, index, buffer->host + zone_offset(buffer, BODY));
    return clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer->body);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, const struct clvet_argument *argument,
                           const struct buffer *buffers, bool is_local)
{
    switch (argument->kind) {
    case CLVET_BUFFER_ARGUMENT:
        return set_buffer(kernel, index, &buffers[argument->value]);
    case CLVET_INDEX_ARGUMENT:
        return clSetKernelArg(kernel, index, sizeof(cl_uint), &(cl_uint){(cl_uint)argument->value});
    case CLVET_VALUE_ARGUMENT:
        return clSetKernelArg(kernel, index, argument->value, clvet_argument_bytes(argument));
    case CLVET_NULL_ARGUMENT:
        return clSetKernelArg(kernel, index, null_argument_bytes(argument, is_local), NULL);
    case CLVET_LOCAL_ARGUMENT:
        return clSetKernelArg(kernel, index, argument->value, NULL);
    case CLVET_SAMPLER_ARGUMENT:
        return clSetKernelArg(kernel, index, sizeof(cl_sampler),
                              &(cl_sampler){find_sampler(argument->sampling)});
    default:
        return CL_INVALID_ARG_VALUE;
    }
}

void opencl_set_arguments(cl_kernel kernel, const struct launch *launch,
                          const struct buffer *buffers)
{
    struct clvet_arguments arguments = clvet_step_arguments(launch->step);
    for (cl_uint i = 0; i < arguments.count; i++) {
        cl_int error = set_argument(kernel, i, &arguments.items[i], buffers,
                                    launch->kernel.parameters[i].kind == LOCAL_PARAMETER);
        if (error != CL_SUCCESS)
            clvet_fail_fatally("clSetKernelArg gave %s for %s", clvet_error_name(error),
                               name_parameter(launch, i));
    }
}
