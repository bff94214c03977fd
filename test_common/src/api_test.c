#include <clvet/api_test.h>

cl_kernel clvet_create_kernel(const struct clvet_environment *env, const char *file_name,
                              const char *kernel_name, const char *options)
{
    cl_program program;
    const char *source = clvet_own_memory(clvet_load_source(file_name));
    cl_kernel kernel = clvet_build_kernel(env->context, &program, source, kernel_name, options);
    clvet_own_program(program);
    return clvet_own_kernel(kernel);
}

cl_program clvet_create_program(const struct clvet_environment *env, const char *source,
                                const char *options)
{
    return clvet_own_program(clvet_build_program(env->context, source, options));
}

cl_kernel clvet_take_kernel(cl_program program, const char *kernel_name)
{
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, kernel_name, &error);
    CLVET_CL_ERROR(error, "clCreateKernel");
    return clvet_own_kernel(kernel);
}

cl_mem clvet_create_buffer(const struct clvet_environment *env, size_t bytes, const void *contents)
{
    cl_int error;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(env->context, flags, bytes, (void *)contents, &error);
    CLVET_CL_ERROR(error, "clCreateBuffer");
    return clvet_own_buffer(buffer);
}

void clvet_read_buffer(const struct clvet_environment *env, cl_mem buffer, size_t bytes,
                       void *contents)
{
    CLVET_CL(clEnqueueReadBuffer(env->queue, buffer, CL_TRUE, 0, bytes, contents, 0, NULL, NULL));
}

void clvet_run_kernel(const struct clvet_environment *env, cl_kernel kernel, size_t items,
                      size_t group)
{
    CLVET_CL(clEnqueueNDRangeKernel(env->queue, kernel, 1, NULL, &items, group ? &group : NULL, 0,
                                    NULL, NULL));
    CLVET_CL(clFinish(env->queue));
}
