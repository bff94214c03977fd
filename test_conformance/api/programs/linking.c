#include "linking.h"

enum { MOST_HEADERS = 4 };

static void expect_made(const struct clvet_environment *env, cl_program program, cl_int error,
                        const char *call, const char *options)
{
    CLVET_EXPECT(error == CL_SUCCESS && program,
                 "%s gave %s for a valid program, with options '%s'\n%s", call,
                 clvet_error_name(error), options ? options : "",
                 program ? build_log_of(env, program, &(size_t){0}) : "There is no program.");
}

cl_program compiled(const struct clvet_environment *env, const char *source, const char *options,
                    const struct header *headers)
{
    cl_program program = program_from_text(env, source), texts[MOST_HEADERS];
    const char *names[MOST_HEADERS];
    cl_uint count = 0;
    for (; headers && count < MOST_HEADERS && headers[count].name; count++) {
        names[count] = headers[count].name;
        texts[count] = program_from_text(env, headers[count].text);
    }
    cl_int error = clCompileProgram(program, 1, &env->device, options, count, count ? texts : NULL,
                                    count ? names : NULL, NULL, NULL);
    expect_made(env, program, error, "clCompileProgram", options);
    return program;
}

cl_program linked(const struct clvet_environment *env, const char *options,
                  const cl_program *inputs)
{
    require_linker(env);
    cl_uint count = 0;
    while (inputs[count])
        count++;
    cl_int error;
    cl_program program =
        clLinkProgram(env->context, 1, &env->device, options, count, inputs, NULL, NULL, &error);
    expect_made(env, program ? clvet_own_program(program) : NULL, error, "clLinkProgram", options);
    return program;
}

cl_program library_of(const struct clvet_environment *env, const cl_program *inputs)
{
    return linked(env, "-create-library", inputs);
}

struct binary binary_of(cl_program program)
{
    size_t bytes = 0;
    CLVET_CL(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes, NULL));
    CLVET_EXPECT(bytes > 0, "CL_PROGRAM_BINARY_SIZES is 0 for a program that was built");
    unsigned char *contents = clvet_own_memory(clvet_allocate(bytes, 1));
    CLVET_CL(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof contents, &contents, NULL));
    return (struct binary){bytes, contents};
}

cl_program reloaded(const struct clvet_environment *env, cl_program program)
{
    struct binary binary = binary_of(program);
    cl_int error, status = CL_INVALID_BINARY;
    cl_program loaded = clCreateProgramWithBinary(env->context, 1, &env->device, &binary.bytes,
                                                  &binary.contents, &status, &error);
    CLVET_CL_ERROR(error, "clCreateProgramWithBinary");
    CLVET_CL_ERROR(status, "the binary_status of clCreateProgramWithBinary");
    return clvet_own_program(loaded);
}

void expect_stored(const struct clvet_environment *env, cl_program program, cl_uint value)
{
    cl_uint stored = *stored_values(env, program, 1);
    CLVET_EXPECT(stored == value, "the program stored %u, and must store %u", stored, value);
}
