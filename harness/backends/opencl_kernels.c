/* Builds OpenCL kernels, each program once. */
#include "backends/opencl.h"

#include <stdlib.h>
#include <string.h>

/* A driver holds a megabyte or more for a program, and a folder of kernel files has thousands. */
enum { MOST_KEPT_KERNELS = 512 };

static _Thread_local struct built_kernel {
    char *program_key;  /* source and options */
    cl_program program; /* a reference of its own */
    const char *name;
    struct kernel kernel;
} * built;
static _Thread_local size_t built_count;

void opencl_release_kernels(void)
{
    while (built_count > 0) {
        struct built_kernel *last = &built[--built_count];
        CLVET_CL(clReleaseKernel(last->kernel.handle));
        CLVET_CL(clReleaseKernel(last->kernel.svm_handle));
        CLVET_CL(clReleaseProgram(last->program));
        free(last->kernel.parameters);
        free(last->program_key);
    }
    free(built);
    built = NULL;
}

void opencl_trim_kernels(void)
{
    if (built_count > MOST_KEPT_KERNELS)
        opencl_release_kernels();
}

char *opencl_program_text(const char *source)
{
    char *text = clvet_load_source("opencl_prelude.cl"), *body = clvet_load_source(source);
    clvet_append(&text, "%s", body);
    free(body);
    return text;
}

static cl_kernel take_from_program(cl_program program, const char *name)
{
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, name, &error);
    if (error == CL_SUCCESS)
        return kernel;
    char names[1024] = "";
    clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names - 1, names, NULL);
    clvet_fail_fatally("clCreateKernel gave %s for %s%s%s", clvet_error_name(error), name,
                       *names ? "; the program has " : "", names);
}

size_t opencl_largest_group(cl_kernel kernel)
{
    size_t size;
    CLVET_CL(clGetKernelWorkGroupInfo(kernel, opencl.device, CL_KERNEL_WORK_GROUP_SIZE, sizeof size,
                                      &size, NULL));
    return size;
}

static struct kernel measure_kernel(cl_kernel handle)
{
    struct kernel kernel = {handle, opencl_largest_group(handle)};
    CLVET_CL(clGetKernelWorkGroupInfo(handle, opencl.device, CL_KERNEL_LOCAL_MEM_SIZE,
                                      sizeof kernel.local_bytes, &kernel.local_bytes, NULL));
    CLVET_CL(clGetKernelWorkGroupInfo(handle, opencl.device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                      sizeof kernel.required_group, kernel.required_group, NULL));
    CLVET_EXPECT(kernel.group_size > 0, "CL_KERNEL_WORK_GROUP_SIZE is 0");
    opencl_describe_parameters(&kernel);
    return kernel;
}

/* Returns that kernel, or else another of the same program, or NULL. */
static const struct built_kernel *find_nearest(const char *key, const char *name)
{
    const struct built_kernel *nearest = NULL;
    for (const struct built_kernel *one = built; one < built + built_count; one++) {
        if (strcmp(one->program_key, key) != 0)
            continue;
        if (strcmp(one->name, name) == 0)
            return one;
        nearest = one;
    }
    return nearest;
}

static cl_program build_program(const char *source, const char *text, const char *options)
{
    size_t owned = clvet_owned_count();
    cl_program program = clvet_build_program(
        opencl.context, text ? text : clvet_own_memory(opencl_program_text(source)),
        clvet_own_memory(clvet_format("%s " ARGUMENT_INFO_OPTION, options)));
    clvet_release_owned_after(owned);
    return program;
}

/* `source` names the program, and without `text` it is a built-in file. */
static struct kernel find_or_build(const char *source, const char *text, const char *name,
                                   const char *options)
{
    char *key = clvet_format("%s %s", source, options);
    const struct built_kernel *nearest = find_nearest(key, name);
    free(key);
    if (nearest && strcmp(nearest->name, name) == 0)
        return nearest->kernel;
    if (nearest)
        CLVET_CL(clRetainProgram(nearest->program));
    cl_program program = nearest ? nearest->program : build_program(source, text, options);
    struct kernel kernel = measure_kernel(take_from_program(program, name));
    /* Cases in different memory modes take turns. With one kernel for all of them, NVIDIA's
     * driver gives CL_INVALID_KERNEL_ARGS in the modes that use buffers. */
    kernel.svm_handle = take_from_program(program, name);
    built = clvet_grow(built, built_count, sizeof *built);
    built[built_count++] =
        (struct built_kernel){clvet_format("%s %s", source, options), program, name, kernel};
    return kernel;
}

struct kernel opencl_build(const char *source, const char *name, enum clvet_type type,
                           const char *macros)
{
    (void)type; /* the macros name it */
    return find_or_build(source, NULL, name, macros);
}

struct kernel opencl_build_text(const char *text, const char *name, const char *options)
{
    char hash[17];
    snprintf(hash, sizeof hash, "%016llx",
             (unsigned long long)hash_bytes(EMPTY_HASH, text, strlen(text)));
    return find_or_build(hash, text, name, options);
}
