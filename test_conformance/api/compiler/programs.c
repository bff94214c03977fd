#include "programs.h"

cl_program program_from_text(const struct clvet_environment *env, const char *source)
{
    clvet_require_compiler(env);
    cl_program program;
    CLVET_CL(create_single_kernel_helper_create_program(env->context, &program, 1, &source));
    return clvet_own_program(program);
}

const char *build_log_of(const struct clvet_environment *env, cl_program program, size_t *bytes)
{
    *bytes = 0;
    CLVET_CL(clGetProgramBuildInfo(program, env->device, CL_PROGRAM_BUILD_LOG, 0, NULL, bytes));
    char *log = clvet_own_memory(clvet_allocate(*bytes + 1, 1));
    memset(log, '?', *bytes);
    CLVET_CL(clGetProgramBuildInfo(program, env->device, CL_PROGRAM_BUILD_LOG, *bytes, log, NULL));
    return log;
}

void build_with_options(const struct clvet_environment *env, cl_program program,
                        const char *options)
{
    cl_int error = clBuildProgram(program, 1, &env->device, options, NULL, NULL);
    if (error == CL_SUCCESS)
        return;
    if (error != CL_BUILD_PROGRAM_FAILURE) /* a refusal leaves the driver as it was */
        clvet_allow_unwinding(false);
    clvet_fail("clBuildProgram gave %s for a valid program, with options '%s'\n%s",
               clvet_error_name(error), options, build_log_of(env, program, &(size_t){0}));
}

const cl_uint *stored_values(const struct clvet_environment *env, cl_program program, size_t count)
{
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, "store_value", &error);
    CLVET_CL_ERROR(error, "clCreateKernel");
    cl_uint *values = clvet_seeded_bytes(env, 0, count * sizeof *values);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 0, count * sizeof *values, values);
    clvet_run_kernel(env, kernel, 1, 1);
    clvet_read_buffer(env, buffer, count * sizeof *values, values);
    CLVET_CL(clReleaseKernel(kernel));
    return values;
}
