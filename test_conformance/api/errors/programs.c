/* Wrong calls that make, build, compile and link programs. */
#include "../common/refusals.h"
#include "../common/specimens.h"
#include "../programs/linking.h"

#define NO_CALLBACK NULL, NULL
#define NO_HEADERS 0, NULL, NULL

static const char *const UNKNOWN_OPTION = "-cl-no-such-option";

static void of_sources(struct trial *t)
{
    const char *lines[] = {"", NULL};
    struct estranged apart;
    REFUSES(t, "null_context", CL_INVALID_CONTEXT,
            clCreateProgramWithSource(NULL, 1, lines, NULL, &t->error));
    REFUSES(t, "no_strings", CL_INVALID_VALUE,
            clCreateProgramWithSource(t->context, 0, lines, NULL, &t->error));
    REFUSES(t, "null_strings", CL_INVALID_VALUE,
            clCreateProgramWithSource(t->context, 1, NULL, NULL, &t->error));
    REFUSES(t, "null_string", CL_INVALID_VALUE,
            clCreateProgramWithSource(t->context, 2, lines, NULL, &t->error));
    REFUSES(t, "null_program", CL_INVALID_PROGRAM, clRetainProgram(NULL));
    REFUSES(t, "null_program", CL_INVALID_PROGRAM, clReleaseProgram(NULL));
    t->since = CLVET_VERSION(1, 2);
    REFUSES(t, "null_context", CL_INVALID_CONTEXT,
            clCreateProgramWithBuiltInKernels(NULL, 1, &t->device, "none", &t->error));
    REFUSES(t, "no_devices", CL_INVALID_VALUE,
            clCreateProgramWithBuiltInKernels(t->context, 0, NULL, "none", &t->error));
    REFUSES(t, "null_names", CL_INVALID_VALUE,
            clCreateProgramWithBuiltInKernels(t->context, 1, &t->device, NULL, &t->error));
    REFUSES(t, "unknown_name", CL_INVALID_VALUE,
            clCreateProgramWithBuiltInKernels(t->context, 1, &t->device, "none", &t->error));
    REFUSES_EITHER(t, "foreign_device", CL_INVALID_DEVICE, CL_INVALID_VALUE,
                   (apart = estrange(t),
                    clCreateProgramWithBuiltInKernels(apart.trial->context, 1, &apart.stranger,
                                                      "none", &t->error)));
}

/* A driver may find out that a binary is none when it is built. */
static void check_noise(struct trial *t)
{
    cl_int status = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithBinary(t->context, 1, &t->device, &(size_t){HOST_BYTES},
                                  &(const unsigned char *){t->host}, &status, &t->error);
    if (t->error == CL_SUCCESS) {
        cl_int error = clBuildProgram(clvet_own_program(program), 0, NULL, NULL, NO_CALLBACK);
        CLVET_EXPECT(error == CL_INVALID_BINARY || error == CL_BUILD_PROGRAM_FAILURE,
                     "random bytes load as a binary, and their build gives %s",
                     clvet_error_name(error));
        return;
    }
    CLVET_EXPECT(t->error == CL_INVALID_BINARY && status == CL_INVALID_BINARY,
                 "random bytes give %s with the status %s, and both must be CL_INVALID_BINARY",
                 clvet_error_name(t->error), clvet_error_name(status));
}

static void of_binaries(struct trial *t)
{
    const unsigned char *noise = t->host;
    const size_t bytes = HOST_BYTES;
    struct estranged apart;
    struct binary good;
    REFUSES(t, "null_context", CL_INVALID_CONTEXT,
            clCreateProgramWithBinary(NULL, 1, &t->device, &bytes, &noise, NULL, &t->error));
    REFUSES(t, "no_devices", CL_INVALID_VALUE,
            clCreateProgramWithBinary(t->context, 0, &t->device, &bytes, &noise, NULL, &t->error));
    REFUSES(t, "null_devices", CL_INVALID_VALUE,
            clCreateProgramWithBinary(t->context, 1, NULL, &bytes, &noise, NULL, &t->error));
    REFUSES(t, "null_lengths", CL_INVALID_VALUE,
            clCreateProgramWithBinary(t->context, 1, &t->device, NULL, &noise, NULL, &t->error));
    REFUSES(t, "null_binaries", CL_INVALID_VALUE,
            clCreateProgramWithBinary(t->context, 1, &t->device, &bytes, NULL, NULL, &t->error));
    REFUSES(t, "empty_binary", CL_INVALID_VALUE,
            clCreateProgramWithBinary(t->context, 1, &t->device, &(size_t){0}, &noise, NULL,
                                      &t->error));
    REFUSES(t, "null_binary", CL_INVALID_VALUE,
            clCreateProgramWithBinary(t->context, 1, &t->device, &bytes,
                                      &(const unsigned char *){NULL}, NULL, &t->error));
    REFUSES(t, "foreign_device", CL_INVALID_DEVICE,
            (apart = estrange(t), good = binary_of(built_program(t)),
             clCreateProgramWithBinary(apart.trial->context, 1, &apart.stranger, &good.bytes,
                                       &good.contents, NULL, &t->error)));
    if (is_turn(t, "clCreateProgramWithBinary/noise"))
        check_noise(t);
}

static cl_program with_kernel(const struct trial *t)
{
    cl_program program = unbuilt_program(t);
    build_with_options(t->env, program, "");
    clvet_take_kernel(program, "take_step");
    return program;
}

static cl_program an_object(const struct trial *t)
{
    require_linker(t->env);
    return compiled(t->env, STORES("1"), NULL, NULL);
}

static void of_builds(struct trial *t)
{
    struct estranged apart;
    REFUSES(t, "null_program", CL_INVALID_PROGRAM, clBuildProgram(NULL, 0, NULL, "", NO_CALLBACK));
    REFUSES(t, "null_devices", CL_INVALID_VALUE,
            clBuildProgram(unbuilt_program(t), 1, NULL, "", NO_CALLBACK));
    REFUSES(t, "uncounted_devices", CL_INVALID_VALUE,
            clBuildProgram(unbuilt_program(t), 0, &t->device, "", NO_CALLBACK));
    REFUSES(t, "data_without_callback", CL_INVALID_VALUE,
            clBuildProgram(unbuilt_program(t), 0, NULL, "", NULL, t->host));
    REFUSES(t, "foreign_device", CL_INVALID_DEVICE,
            (apart = estrange(t),
             clBuildProgram(unbuilt_program(apart.trial), 1, &apart.stranger, "", NO_CALLBACK)));
    REFUSES(t, "unknown_option", CL_INVALID_BUILD_OPTIONS,
            clBuildProgram(unbuilt_program(t), 0, NULL, UNKNOWN_OPTION, NO_CALLBACK));
    REFUSES_EITHER(t, "unknown_language", CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE,
                   clBuildProgram(unbuilt_program(t), 0, NULL, "-cl-std=CL9.9", NO_CALLBACK));
    REFUSES(t, "with_kernel", CL_INVALID_OPERATION,
            clBuildProgram(with_kernel(t), 0, NULL, "", NO_CALLBACK));
    t->since = CLVET_VERSION(1, 2);
    REFUSES(t, "linked_program", CL_INVALID_OPERATION,
            clBuildProgram(linked(t->env, NULL, INPUTS(an_object(t))), 0, NULL, "", NO_CALLBACK));
}

static void of_compiling(struct trial *t)
{
    const char *name = "header.h";
    struct estranged apart;
    t->since = CLVET_VERSION(1, 2);
    t->tier = CLVET_DEFAULT_TIER;
    REFUSES(t, "null_program", CL_INVALID_PROGRAM,
            clCompileProgram(NULL, 0, NULL, "", NO_HEADERS, NO_CALLBACK));
    REFUSES(t, "null_devices", CL_INVALID_VALUE,
            clCompileProgram(unbuilt_program(t), 1, NULL, "", NO_HEADERS, NO_CALLBACK));
    REFUSES(t, "uncounted_devices", CL_INVALID_VALUE,
            clCompileProgram(unbuilt_program(t), 0, &t->device, "", NO_HEADERS, NO_CALLBACK));
    REFUSES(t, "data_without_callback", CL_INVALID_VALUE,
            clCompileProgram(unbuilt_program(t), 0, NULL, "", NO_HEADERS, NULL, t->host));
    REFUSES(t, "null_headers", CL_INVALID_VALUE,
            clCompileProgram(unbuilt_program(t), 0, NULL, "", 1, NULL, &name, NO_CALLBACK));
    REFUSES(t, "null_header_names", CL_INVALID_VALUE,
            clCompileProgram(unbuilt_program(t), 0, NULL, "", 1, INPUTS(unbuilt_program(t)), NULL,
                             NO_CALLBACK));
    REFUSES(t, "uncounted_headers", CL_INVALID_VALUE,
            clCompileProgram(unbuilt_program(t), 0, NULL, "", 0, INPUTS(unbuilt_program(t)), &name,
                             NO_CALLBACK));
    REFUSES(t, "foreign_device", CL_INVALID_DEVICE,
            (apart = estrange(t), clCompileProgram(unbuilt_program(apart.trial), 1, &apart.stranger,
                                                   "", NO_HEADERS, NO_CALLBACK)));
    REFUSES(t, "unknown_option", CL_INVALID_COMPILER_OPTIONS,
            clCompileProgram(unbuilt_program(t), 0, NULL, UNKNOWN_OPTION, NO_HEADERS, NO_CALLBACK));
    REFUSES(t, "bad_source", CL_COMPILE_PROGRAM_FAILURE,
            clCompileProgram(program_from_text(t->env, STORES("undeclared")), 0, NULL, "",
                             NO_HEADERS, NO_CALLBACK));
    REFUSES(t, "with_kernel", CL_INVALID_OPERATION,
            clCompileProgram(with_kernel(t), 0, NULL, "", NO_HEADERS, NO_CALLBACK));
    REFUSES(
        t, "binary", CL_INVALID_OPERATION,
        clCompileProgram(reloaded(t->env, built_program(t)), 0, NULL, "", NO_HEADERS, NO_CALLBACK));
}

/* A link that fails may give a program, for the sake of its log. */
static cl_int without_program(const struct trial *t, cl_program program)
{
    if (program)
        clvet_own_program(program);
    return t->error;
}

static void of_linking(struct trial *t)
{
    cl_context context = t->context;
    struct estranged apart;
    t->since = CLVET_VERSION(1, 2);
    t->tier = CLVET_DEFAULT_TIER;
    REFUSES(t, "null_context", CL_INVALID_CONTEXT,
            clLinkProgram(NULL, 0, NULL, "", 1, INPUTS(an_object(t)), NO_CALLBACK, &t->error));
    REFUSES(t, "null_devices", CL_INVALID_VALUE,
            clLinkProgram(context, 1, NULL, "", 1, INPUTS(an_object(t)), NO_CALLBACK, &t->error));
    REFUSES(
        t, "uncounted_devices", CL_INVALID_VALUE,
        clLinkProgram(context, 0, &t->device, "", 1, INPUTS(an_object(t)), NO_CALLBACK, &t->error));
    REFUSES(t, "no_inputs", CL_INVALID_VALUE,
            clLinkProgram(context, 0, NULL, "", 0, INPUTS(an_object(t)), NO_CALLBACK, &t->error));
    REFUSES(t, "null_inputs", CL_INVALID_VALUE,
            clLinkProgram(context, 0, NULL, "", 1, NULL, NO_CALLBACK, &t->error));
    REFUSES(t, "null_input", CL_INVALID_PROGRAM,
            clLinkProgram(context, 0, NULL, "", 2, INPUTS(an_object(t)), NO_CALLBACK, &t->error));
    REFUSES(t, "data_without_callback", CL_INVALID_VALUE,
            clLinkProgram(context, 0, NULL, "", 1, INPUTS(an_object(t)), NULL, t->host, &t->error));
    REFUSES(t, "foreign_device", CL_INVALID_DEVICE,
            (apart = estrange(t),
             clLinkProgram(apart.trial->context, 1, &apart.stranger, "", 1,
                           INPUTS(an_object(apart.trial)), NO_CALLBACK, &t->error)));
    REFUSES(t, "unknown_option", CL_INVALID_LINKER_OPTIONS,
            without_program(t, clLinkProgram(context, 0, NULL, UNKNOWN_OPTION, 1,
                                             INPUTS(an_object(t)), NO_CALLBACK, &t->error)));
    REFUSES(t, "library_option_alone", CL_INVALID_LINKER_OPTIONS,
            without_program(t, clLinkProgram(context, 0, NULL, "-enable-link-options", 1,
                                             INPUTS(an_object(t)), NO_CALLBACK, &t->error)));
    REFUSES(t, "uncompiled_input", CL_INVALID_OPERATION,
            without_program(t, clLinkProgram(context, 0, NULL, "", 2,
                                             INPUTS(an_object(t), unbuilt_program(t)), NO_CALLBACK,
                                             &t->error)));
    REFUSES(t, "undefined_function", CL_LINK_PROGRAM_FAILURE,
            without_program(
                t, clLinkProgram(
                       context, 0, NULL, "", 1,
                       INPUTS(compiled(t->env, "uint lost(void);" STORES("lost()"), NULL, NULL)),
                       NO_CALLBACK, &t->error)));
}

static const struct clvet_api_test tests[] = {
    {"api/errors/programs", WALKS(of_sources, of_binaries, of_builds)},
    {"api/errors/linking", WALKS(of_compiling, of_linking)},
};

CLVET_REGISTER_API_TESTS(tests);
