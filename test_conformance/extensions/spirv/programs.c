/* The calls that take a module: creating, asking, compiling and linking, and specialising. */
#include "../../api/programs/linking.h"
#include "running.h"

static struct words simple_words(const struct clvet_environment *env)
{
    return words_for(env, find_module("simple"), 0);
}

static cl_program simple_program(const struct clvet_environment *env)
{
    return program_of(env, find_module("simple"));
}

static void check_simple(const struct clvet_environment *env, cl_program program)
{
    check_module(env, find_module("simple"), build_module(env, program), NULL);
}

static cl_program source_program(const struct clvet_environment *env)
{
    return clvet_create_program(env, "__kernel void nothing(void) {}", NULL);
}

static void check_words_are_copied(const struct clvet_environment *env)
{
    const struct words words = simple_words(env);
    cl_program program = program_from(env, program_maker(env), words);
    memset((void *)words.items, 0, words.bytes);
    check_simple(env, program);
}

static void check_extension_function(const struct clvet_environment *env)
{
    const struct words words = simple_words(env);
    check_simple(env, program_from(env, EXTENSION_FUNCTION(env, clCreateProgramWithILKHR), words));
}

static void check_il_query(const struct clvet_environment *env)
{
    const struct words words = simple_words(env);
    expect_reply(ASK(clGetProgramInfo, simple_program(env)), NAMED(CL_PROGRAM_IL), words.items,
                 words.bytes);
}

static void check_il_of_source(const struct clvet_environment *env)
{
    require_spirv(env);
    expect_reply(ASK(clGetProgramInfo, source_program(env)), NAMED(CL_PROGRAM_IL), "", 0);
}

static void check_kernel_names(const struct clvet_environment *env)
{
    cl_program program = build_module(env, simple_program(env));
    expect_reply(ASK(clGetProgramInfo, program), NAMED(CL_PROGRAM_KERNEL_NAMES), "run",
                 sizeof "run");
    expect_word(ASK(clGetKernelInfo, clvet_take_kernel(program, "run")), NAMED(CL_KERNEL_NUM_ARGS),
                2);
}

static void check_binary(const struct clvet_environment *env)
{
    check_simple(env, reloaded(env, build_module(env, simple_program(env))));
}

/* Compiles and links the module that has the kernel, and another unless that is NULL. */
static void check_linked(const struct clvet_environment *env, const char *name, const char *other)
{
    const cl_program parts[] = {program_of(env, find_module(name)),
                                other ? program_of(env, find_module(other)) : NULL};
    require_linker(env);
    const cl_uint count = other ? 2 : 1;
    for (cl_uint i = 0; i < count; i++)
        expect_built(env, parts[i],
                     clCompileProgram(parts[i], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL),
                     "clCompileProgram");
    cl_int error;
    cl_program whole = clLinkProgram(env->context, 0, NULL, NULL, count, parts, NULL, NULL, &error);
    expect_built(env, whole ? clvet_own_program(whole) : NULL, error, "clLinkProgram");
    check_module(env, find_module(name), whole, NULL);
}

static void check_linked_alone(const struct clvet_environment *env)
{
    check_linked(env, "simple", NULL);
}

static void check_imported(const struct clvet_environment *env)
{
    check_linked(env, "importer", "library");
}

static void check_defined_once(const struct clvet_environment *env)
{
    check_linked(env, "once_kernel", NULL);
}

static void check_defined_twice(const struct clvet_environment *env)
{
    check_linked(env, "once_kernel", "once_library");
}

static cl_program special_program(const struct clvet_environment *env)
{
    require_applicable(clvet_version_at_least(env, 2, 2));
    return program_of(env, find_module("specialization"));
}

static void check_last_value(const struct clvet_environment *env)
{
    const struct module *module = find_module("specialization");
    cl_program program = special_program(env);
    specialize(env, module, program, 0);
    const struct value *last = specialize(env, module, program, 1);
    check_module(env, module, build_module(env, program), last);
}

/* No cache may hand out what was built with other values. A program with kernels cannot be built
 * again, so none is taken before the last build. */
static void check_rebuilt(const struct clvet_environment *env)
{
    const struct module *module = find_module("specialization");
    cl_program program = special_program(env);
    specialize(env, module, program, 0);
    build_module(env, program);
    const struct value *last = specialize(env, module, program, 1);
    check_module(env, module, build_module(env, program), last);
}

static void check_set_after_building(const struct clvet_environment *env)
{
    const struct module *module = find_module("specialization");
    cl_program program = build_module(env, special_program(env));
    specialize(env, module, program, 0);
    check_module(env, module, program, NULL);
}

static const struct rule programs[] = {
    {"words_are_copied", check_words_are_copied},
    {"il_query", check_il_query},
    {"il_query_of_source", check_il_of_source},
    {"kernel_names", check_kernel_names},
    {"binary", check_binary},
    {"linked_alone", check_linked_alone},
    {"imported_function", check_imported},
    {"constant_set_twice", check_last_value},
    {"constant_set_between_builds", check_rebuilt},
    {"constant_set_after_building", check_set_after_building},
};

static const struct version {
    const char *name;
    unsigned minor;
} versions[] = {{"1.0", 0}, {"1.1", 1}, {"1.2", 2}, {"1.3", 3}, {"1.4", 4}, {"1.5", 5}, {"1.6", 6}};

static void test_version(const struct clvet_environment *env)
{
    const unsigned minor = ((const struct version *)env->row)->minor;
    require_spirv(env);
    CLVET_REQUIRE(spirv_versions(env) >> minor & 1,
                  "the device does not list this version of SPIR-V");
    check_simple(
        env, program_from(env, program_maker(env), words_for(env, find_module("simple"), minor)));
}

/* `change` is added to the module's first word, and its length is cut to `most_bytes`. */
static cl_int try_to_create(const struct clvet_environment *env, cl_context context, bool has_words,
                            uint32_t change, size_t most_bytes)
{
    const struct words words = simple_words(env);
    *(uint32_t *)words.items += change;
    cl_int error = CL_SUCCESS;
    cl_program program = program_maker(env)(context, has_words ? words.items : NULL,
                                            clvet_min(words.bytes, most_bytes), &error);
    if (program)
        clvet_own_program(program);
    CLVET_EXPECT(!program == (error != CL_SUCCESS), "clCreateProgramWithIL gives %s and %s",
                 program ? "a program" : "NULL", clvet_error_name(error));
    return error;
}

static cl_int set_in_source(const struct clvet_environment *env)
{
    special_program(env);
    return set_constant(source_program(env), 1, sizeof(cl_uint), &(cl_uint){0});
}

#define ZEROS (&(const cl_ulong){0})

static void of_mistakes(struct trial *t)
{
    const struct clvet_environment *env = t->env;
    GIVES(t, "create/no_context", CL_INVALID_CONTEXT, try_to_create(env, NULL, true, 0, SIZE_MAX));
    GIVES(t, "create/no_words", CL_INVALID_VALUE,
          try_to_create(env, t->context, false, 0, SIZE_MAX));
    GIVES(t, "create/no_length", CL_INVALID_VALUE, try_to_create(env, t->context, true, 0, 0));
    GIVES(t, "create/wrong_magic", CL_INVALID_VALUE,
          try_to_create(env, t->context, true, 1, SIZE_MAX));
    GIVES(t, "specialize/source_program", CL_INVALID_PROGRAM, set_in_source(env));
    GIVES(t, "specialize/unknown_id", CL_INVALID_SPEC_ID,
          set_constant(special_program(env), 99, sizeof(cl_uint), ZEROS));
    GIVES(t, "specialize/too_short", CL_INVALID_VALUE,
          set_constant(special_program(env), 1, sizeof(cl_ushort), ZEROS));
    GIVES(t, "specialize/too_long", CL_INVALID_VALUE,
          set_constant(special_program(env), 1, sizeof(cl_ulong), ZEROS));
    GIVES(t, "specialize/wide_truth", CL_INVALID_VALUE,
          set_constant(special_program(env), 2, sizeof(cl_uint), ZEROS));
    GIVES(t, "specialize/no_value", CL_INVALID_VALUE,
          set_constant(special_program(env), 1, sizeof(cl_uint), NULL));
}

static const struct rule shared_definitions[] = {{"one_definition", check_defined_once},
                                                 {"two_definitions", check_defined_twice}};

static const struct clvet_api_test tests[] = {
    {"api/spirv/programs", RULES(programs)},
    {"api/spirv/versions", test_version, .cases = CLVET_CASES(versions)},
    {"api/spirv/errors", WALKS(of_mistakes)},
    {"extensions/cl_khr_il_program/create", check_extension_function,
     .needs.extensions = {"cl_khr_il_program"}},
    {"extensions/cl_khr_spirv_linkonce_odr/link", RULES(shared_definitions),
     .needs.extensions = {"cl_khr_spirv_linkonce_odr"}},
};

CLVET_REGISTER_API_TESTS(tests);
