/* Programs that are compiled in parts, with headers, libraries and binaries, compute what one
 * source would. */
#include "linking.h"

#include <stdatomic.h>

static const char CALLER[] = "uint triple(uint x);\n" STORES("triple(7)");
static const char TRIPLE[] =
    "uint add(uint a, uint b);\nuint triple(uint x) { return add(x, 2 * x); }\n";
static const char ADD[] = "uint add(uint a, uint b) { return a + b; }\n";

enum { RESULT = 21 };

static cl_program object(const struct trial *t, const char *source)
{
    return compiled(t->env, source, NULL, NULL);
}

static void expect_linked(const struct trial *t, const cl_program *inputs)
{
    expect_stored(t->env, linked(t->env, NULL, inputs), RESULT);
}

static cl_program helpers(const struct trial *t)
{
    return library_of(t->env, INPUTS(object(t, TRIPLE), object(t, ADD)));
}

/* Each function adds one to the one before it. */
static void check_chain(const struct trial *t, cl_uint length)
{
    cl_program *inputs = clvet_own_memory(clvet_allocate(length + 2, sizeof(cl_program)));
    inputs[0] = object(t, "uint f1(void) { return 1; }");
    for (cl_uint i = 1; i < length; i++)
        inputs[i] = object(
            t, OWNED_TEXT("uint f%u(void); uint f%u(void) { return f%u() + 1; }", i, i + 1, i));
    inputs[length] = object(t, OWNED_TEXT("uint f%u(void);" STORES("f%u()"), length, length));
    expect_stored(t->env, linked(t->env, NULL, inputs), length);
}

static void check_released_inputs(const struct trial *t)
{
    const size_t scope = clvet_owned_count();
    cl_program program = linked(t->env, NULL, INPUTS(object(t, CALLER), helpers(t)));
    CLVET_CL(clRetainProgram(program));
    clvet_release_owned_after(scope);
    expect_stored(t->env, clvet_own_program(program), RESULT);
}

static void check_reused_object(const struct trial *t)
{
    cl_program caller = object(t, CALLER);
    cl_program first = linked(t->env, NULL, INPUTS(caller, helpers(t)));
    cl_program second =
        linked(t->env, NULL, INPUTS(caller, object(t, "uint triple(uint x) { return x; }")));
    expect_stored(t->env, first, RESULT);
    expect_stored(t->env, second, 7);
}

static void check_unloaded_compiler(const struct trial *t)
{
    cl_program caller = object(t, CALLER);
    CLVET_CL(clUnloadPlatformCompiler(platform_of(t->env)));
    cl_program library = helpers(t);
    CLVET_CL(clUnloadCompiler());
    cl_program program = linked(t->env, NULL, INPUTS(caller, library));
    CLVET_CL(clUnloadPlatformCompiler(platform_of(t->env)));
    expect_stored(t->env, program, RESULT);
}

static void of_objects(struct trial *t)
{
    if (is_turn(t, "objects"))
        expect_linked(t, INPUTS(object(t, CALLER), object(t, TRIPLE), object(t, ADD)));
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "unloaded_compiler"))
        check_unloaded_compiler(t);
    if (is_turn(t, "one_object"))
        expect_linked(t, INPUTS(object(t, STORES("21"))));
    if (is_turn(t, "callee_first"))
        expect_linked(t, INPUTS(object(t, ADD), object(t, TRIPLE), object(t, CALLER)));
    if (is_turn(t, "many_objects"))
        check_chain(t, 8);
    if (is_turn(t, "released_inputs"))
        check_released_inputs(t);
    if (is_turn(t, "reused_object"))
        check_reused_object(t);
    if (is_turn(t, "own_macros"))
        expect_linked(t, INPUTS(compiled(t->env, "uint f(void);" STORES("N * f()"), "-D N=3", NULL),
                                compiled(t->env, "uint f(void) { return N; }", "-D N=7", NULL)));
    if (is_turn(t, "static_namesakes"))
        expect_linked(
            t,
            INPUTS(object(t, "static uint n(void) { return 3; } uint f(void);" STORES("n() * f()")),
                   object(t, "static uint n(void) { return 7; } uint f(void) { return n(); }")));
    if (is_turn(t, "extern_constant"))
        expect_linked(t, INPUTS(object(t, "extern __constant uint table[3];" STORES("table[2]")),
                                object(t, "__constant uint table[3] = {1, 2, 21};")));
    if (is_turn(t, "kernel_calls_kernel"))
        expect_linked(t, INPUTS(object(t, "__kernel void put(__global uint *out, uint x);" STORES(
                                              "(put(out, 20), *out + 1)")),
                                object(t, "__kernel void put(__global uint *out, uint x) "
                                          "{ *out = x + get_global_id(0); }")));
#define BOX "typedef struct { char c; uint4 v; short s; } box; box grow(box b, float3 by);"
    if (is_turn(t, "struct_and_vector"))
        expect_linked(
            t,
            INPUTS(object(t, BOX STORES("grow((box){1, (uint4)(4), 3}, (float3)(1, 2, 17)).v.w")),
                   object(t, BOX "box grow(box b, float3 by) "
                                 "{ b.v = b.c + b.s + (uint)by.z; return b; }")));
    t->tier = CLVET_FULL_TIER;
    if (is_turn(t, "very_many_objects"))
        check_chain(t, 256);
}

static void of_libraries(struct trial *t)
{
    const struct clvet_environment *env = t->env;
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "library"))
        expect_linked(t, INPUTS(object(t, CALLER), helpers(t)));
    if (is_turn(t, "two_libraries"))
        expect_linked(t, INPUTS(library_of(env, INPUTS(object(t, ADD))), object(t, CALLER),
                                library_of(env, INPUTS(object(t, TRIPLE)))));
    if (is_turn(t, "library_of_library"))
        expect_linked(t, INPUTS(library_of(env, INPUTS(object(t, CALLER), helpers(t)))));
    if (is_turn(t, "library_with_link_options"))
        expect_stored(
            env,
            linked(env, "-cl-fast-relaxed-math",
                   INPUTS(object(t, CALLER),
                          linked(env, "-create-library -enable-link-options", INPUTS(helpers(t))))),
            RESULT);
    if (is_turn(t, "object_from_binary"))
        expect_linked(t, INPUTS(reloaded(env, object(t, CALLER)), helpers(t)));
    if (is_turn(t, "library_from_binary"))
        expect_linked(t, INPUTS(object(t, CALLER), reloaded(env, helpers(t))));
    if (is_turn(t, "executable_from_binary")) {
        cl_program program =
            reloaded(env, linked(env, NULL, INPUTS(object(t, CALLER), helpers(t))));
        build_with_options(env, program, NULL);
        expect_stored(env, program, RESULT);
    }
    if (is_turn(t, "binary_of_binary_in_other_context")) {
        cl_program program = clvet_create_program(env, STORES("21"), "");
        env = environment_on(env, context_for(&t->device, 1), t->device);
        for (int round = 0; round < 2; round++)
            build_with_options(env, program = reloaded(env, program), NULL);
        expect_stored(env, program, RESULT);
    }
    static const char *const options[] = {"denorms-are-zero", "no-signed-zeros",
                                          "unsafe-math-optimizations", "finite-math-only",
                                          "fast-relaxed-math"};
    for (size_t i = 0; i < CLVET_COUNT(options); i++)
        if (is_turn(t, "option/%s", options[i]))
            expect_stored(
                env, linked(env, OWNED_TEXT("-cl-%s", options[i]), INPUTS(object(t, STORES("21")))),
                RESULT);
}

/* Static, since a faulty driver may call at any time, even after the case has ended. */
static struct {
    atomic_int count;
    cl_program program;
    cl_build_status status;
} notices;

static void CL_CALLBACK take_notice(cl_program program, void *device)
{
    notices.program = program;
    notices.status = CL_BUILD_NONE;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof notices.status,
                          &notices.status, NULL);
    notices.count++;
}

enum step { BUILD, COMPILE, LINK };

static void check_notice(const struct trial *t, enum step step, bool succeeds)
{
    const char *source = succeeds ? STORES("21") : step == LINK ? CALLER : STORES("undeclared");
    cl_program program = step == LINK ? object(t, source) : program_from_text(t->env, source);
    cl_int error;
    notices.count = 0;
    clvet_allow_unwinding(false); /* while the driver may be at work */
    if (step == BUILD) {
        error = clBuildProgram(program, 0, NULL, NULL, take_notice, t->device);
    } else if (step == COMPILE) {
        error = clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, take_notice, t->device);
    } else {
        program = clLinkProgram(t->context, 0, NULL, NULL, 1, INPUTS(program), take_notice,
                                t->device, &error);
        if (program)
            clvet_own_program(program);
    }
    CLVET_EXPECT(error == CL_SUCCESS || !succeeds, "the call gives %s for a valid program",
                 clvet_error_name(error));
    if (!program) { /* the specification says both that there is one and that there is none */
        clvet_note("a link that fails gives no program");
        clvet_allow_unwinding(true);
        return;
    }
    for (int round = 0; round < (error == CL_SUCCESS ? 6 : 1); round++) /* compilers take long */
        await_count(&notices.count, 1);
    CLVET_EXPECT(notices.count == 1, "the callback was called %d times, and must be called once",
                 notices.count);
    clvet_allow_unwinding(true);
    const cl_build_status needed = succeeds ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    CLVET_EXPECT(notices.program == program, "the callback got another program than the call's");
    CLVET_EXPECT(notices.status == needed,
                 "CL_PROGRAM_BUILD_STATUS is %d in the callback, and must be %d", notices.status,
                 needed);
}

static void of_notices(struct trial *t)
{
    static const char *const steps[] = {"build", "compile", "link"};
    for (enum step step = BUILD; step <= LINK; step++) {
        t->since = step == BUILD ? 0 : CLVET_VERSION(1, 2);
        if (is_turn(t, "%s/success", steps[step]))
            check_notice(t, step, true);
        if (is_turn(t, "%s/failure", steps[step]))
            check_notice(t, step, false);
    }
}

static const struct clvet_api_test tests[] = {
    {"api/programs/link", WALKS(of_objects, of_libraries), .needs.version = CLVET_VERSION(1, 2)},
    {"api/programs/callbacks", WALKS(of_notices)},
};

CLVET_REGISTER_API_TESTS(tests);
