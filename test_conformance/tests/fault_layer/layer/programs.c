/* Sources and builds. */
#include "layer/layer.h"

#include <stdlib.h>
#include <string.h>

static void append(char **text, const char *more, size_t length)
{
    size_t old_length = strlen(*text);
    *text = checked(realloc(*text, old_length + length + 1));
    memcpy(*text + old_length, more, length);
    (*text)[old_length + length] = '\0';
}

static cl_program CL_API_CALL create_program(cl_context context, cl_uint count, const char **lines,
                                             const size_t *lengths, cl_int *error)
{
    if (!fault->prelude || !lines)
        return driver->clCreateProgramWithSource(context, count, lines, lengths, error);
    char *source = checked(strdup(fault->prelude));
    for (cl_uint i = 0; i < count; i++)
        append(&source, lines[i], lengths && lengths[i] ? lengths[i] : strlen(lines[i]));
    cl_program program =
        driver->clCreateProgramWithSource(context, 1, &(const char *){source}, NULL, error);
    free(source);
    return program;
}

static char *program_source(cl_program program)
{
    size_t bytes = 0;
    driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &bytes);
    char *source = checked(calloc(bytes + 1, 1));
    driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, bytes, source, NULL);
    return source;
}

static char *complete_options(const char *given)
{
    const char *const parts[] = {given, fault->options, ADDED_OPTION};
    char *options = checked(strdup(""));
    for (size_t i = 0; i < CLVET_COUNT(parts); i++) {
        if (!parts[i])
            continue;
        append(&options, " ", *options != '\0');
        append(&options, parts[i], strlen(parts[i]));
    }
    return options;
}

static cl_int CL_API_CALL build_program(cl_program program, cl_uint device_count,
                                        const cl_device_id *devices, const char *given,
                                        void(CL_CALLBACK *notify)(cl_program, void *),
                                        void *user_data)
{
    char *source = program_source(program), *options = complete_options(given);
    look_for_trigger(source);
    struct call call = {BUILD, .source = source, .options = options};
    if (begin_call(&call))
        call.error =
            driver->clBuildProgram(program, device_count, devices, call.options, notify, user_data);
    end_call(&call);
    free(options);
    free(source);
    return call.error;
}

void intercept_programs(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build_program;
}
