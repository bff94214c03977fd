/* Building programs. Workload kernels and API tests go through the same code. */
#include <clvet/owned.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id *context_devices(cl_context context, size_t *count)
{
    size_t bytes = 0;
    CLVET_CL(clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &bytes));
    CLVET_EXPECT(bytes >= sizeof(cl_device_id), "the context has no devices");
    cl_device_id *devices = clvet_allocate(bytes, 1);
    CLVET_CL(clGetContextInfo(context, CL_CONTEXT_DEVICES, bytes, devices, NULL));
    *count = bytes / sizeof(cl_device_id);
    return devices;
}

static bool names_a_standard(const char *options)
{
    for (const char *at = strstr(options, "-cl-std"); at; at = strstr(at + 1, "-cl-std"))
        if (at == options || strchr(" \t\r\n", at[-1]))
            return true;
    return false;
}

static char *complete_options(const cl_device_id *devices, size_t count, const char *options)
{
    char *complete = clvet_format("%s", options ? options : "");
    if (names_a_standard(complete))
        return complete;
    cl_version newest = clvet_newest_c_version(devices, count);
    if (newest > CLVET_VERSION(1, 0)) /* -cl-std=CL1.0 is not a valid option */
        clvet_append(&complete, "%s-cl-std=CL%u.%u", *complete ? " " : "", CL_VERSION_MAJOR(newest),
                     CL_VERSION_MINOR(newest));
    return complete;
}

static void append_log(char **report, cl_program program, cl_device_id device)
{
    size_t bytes = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = clvet_allocate(bytes + 1, 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    clvet_append(report, "\n%s", *log ? log : "(the build log is empty)");
    free(log);
}

/* Without `kernel_name` only the program is built. On an error, `*report` says what failed, and
 * neither a program nor a kernel is left. */
static cl_int build(cl_context context, cl_program *program, cl_kernel *kernel, unsigned line_count,
                    const char **lines, const char *kernel_name, const char *options, char **report)
{
    *kernel = NULL;
    cl_int error = create_single_kernel_helper_create_program(context, program, line_count, lines);
    if (error != CL_SUCCESS) {
        *report = clvet_format("clCreateProgramWithSource gave %s", clvet_error_name(error));
        return error;
    }

    size_t device_count;
    cl_device_id *devices = context_devices(context, &device_count);
    char *complete = complete_options(devices, device_count, options);
    const char *call = "clBuildProgram";
    error = clBuildProgram(*program, 0, NULL, complete, NULL, NULL);
    if (error == CL_SUCCESS && kernel_name) {
        call = "clCreateKernel";
        *kernel = clCreateKernel(*program, kernel_name, &error);
    }
    if (error != CL_SUCCESS) {
        *report = clvet_format("%s gave %s%s%s, with options '%s'", call, clvet_error_name(error),
                               kernel_name ? " for kernel " : "", kernel_name ? kernel_name : "",
                               complete);
        for (size_t i = 0; i < device_count; i++)
            append_log(report, *program, devices[i]);
        clReleaseProgram(*program);
        *program = NULL;
    }
    free(complete);
    free(devices);
    return error;
}

int create_single_kernel_helper_create_program(cl_context context, cl_program *program,
                                               unsigned line_count, const char **lines)
{
    cl_int error;
    *program = clCreateProgramWithSource(context, line_count, lines, NULL, &error);
    return error;
}

int create_single_kernel_helper(cl_context context, cl_program *program, cl_kernel *kernel,
                                unsigned line_count, const char **lines, const char *kernel_name,
                                const char *options)
{
    char *report = NULL;
    cl_int error =
        build(context, program, kernel, line_count, lines, kernel_name, options, &report);
    if (error != CL_SUCCESS)
        fprintf(stderr, "%s\n", report);
    free(report);
    return error;
}

cl_kernel clvet_build_kernel(cl_context context, cl_program *program, const char *source,
                             const char *kernel_name, const char *options)
{
    cl_kernel kernel;
    char *report = NULL;
    cl_int error = build(context, program, &kernel, 1, &source, kernel_name, options, &report);
    if (error == CL_BUILD_PROGRAM_FAILURE) /* a refusal leaves the driver as it was */
        clvet_fail("%s", (const char *)clvet_own_memory(report));
    if (error != CL_SUCCESS)
        clvet_fail_fatally("%s", report);
    return kernel;
}

cl_program clvet_build_program(cl_context context, const char *source, const char *options)
{
    cl_program program;
    clvet_build_kernel(context, &program, source, NULL, options);
    return program;
}
