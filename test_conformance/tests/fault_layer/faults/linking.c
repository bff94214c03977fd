/* Programs that lose some of what they are made from. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

typedef void(CL_CALLBACK *build_callback)(cl_program program, void *data);

static cl_program CL_API_CALL ignore_lengths(cl_context context, cl_uint count, const char **lines,
                                             const size_t *lengths, cl_int *error)
{
    (void)lengths;
    return driver->clCreateProgramWithSource(context, count, lines, NULL, error);
}

static cl_program CL_API_CALL always_contract(cl_context context, cl_uint count, const char **lines,
                                              const size_t *lengths, cl_int *error)
{
    (void)count, (void)lengths;
    char *source = checked(strdup(lines[0])), *pragma = strstr(source, "FP_CONTRACT OFF");
    if (pragma) {
        pragma[strlen("FP_CONTRACT O")] = 'N';
        pragma[strlen("FP_CONTRACT OF")] = ' ';
    }
    cl_program program =
        driver->clCreateProgramWithSource(context, 1, &(const char *){source}, NULL, error);
    free(source);
    return program;
}

static cl_program CL_API_CALL lose_last_input(cl_context context, cl_uint device_count,
                                              const cl_device_id *devices, const char *options,
                                              cl_uint count, const cl_program *inputs,
                                              build_callback notify, void *data, cl_int *error)
{
    return driver->clLinkProgram(context, device_count, devices, options, count - (count > 2),
                                 inputs, notify, data, error);
}

/* A cache whose key is the header's name. */
static cl_int CL_API_CALL reuse_header(cl_program program, cl_uint device_count,
                                       const cl_device_id *devices, const char *options,
                                       cl_uint count, const cl_program *headers, const char **names,
                                       build_callback notify, void *data)
{
    static cl_program first;
    if (count == 1 && !first)
        driver->clRetainProgram(first = headers[0]);
    return driver->clCompileProgram(program, device_count, devices, options, count,
                                    count == 1 ? &first : headers, names, notify, data);
}

static cl_int CL_API_CALL notify_first(cl_program program, cl_uint device_count,
                                       const cl_device_id *devices, const char *options,
                                       build_callback notify, void *data)
{
    if (notify)
        notify(program, data);
    return driver->clBuildProgram(program, device_count, devices, options, NULL, NULL);
}

static void drop_options(struct call *build)
{
    build->options = "";
}

static const struct fault faults[] = {
    {"ignored_lengths", REPLACES(.clCreateProgramWithSource = ignore_lengths)},
    {"forced_contraction", REPLACES(.clCreateProgramWithSource = always_contract)},
    {"lost_link_input", REPLACES(.clLinkProgram = lose_last_input)},
    {"stale_header", REPLACES(.clCompileProgram = reuse_header)},
    {"early_build_callback", REPLACES(.clBuildProgram = notify_first)},
    {"ignored_options", .before[BUILD] = drop_options},
};
REGISTER_FAULTS(faults);
