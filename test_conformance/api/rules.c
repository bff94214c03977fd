#include "rules.h"

void check_rule(const struct clvet_environment *env)
{
    const struct rule *rule = env->row;
    rule->check(env);
}

void require_applicable(bool applies)
{
    CLVET_REQUIRE(applies, "the rule is for devices of another version, profile or capability");
}

void require_images(const struct clvet_environment *env)
{
    CLVET_REQUIRE(clvet_query_number(env, CL_DEVICE_IMAGE_SUPPORT), "the device has no images");
}

void require_int64(const struct clvet_environment *env)
{
    CLVET_REQUIRE(clvet_supports_int64(env), "the device has no 64-bit integers");
}

void (*newer_entry_point(const char *name))(void)
{
    void (*function)(void) = clvet_entry_point(name);
    CLVET_REQUIRE(function, "the OpenCL library is too old to have %s", name);
    return function;
}

cl_kernel compile_batch(const struct clvet_environment *env, const char *file_name,
                        const char *kernel_name, const char *options, statement_writer *write)
{
    clvet_require_compiler(env);
    char *source = clvet_format("#define BATCH");
    for (size_t place = 0; place < env->case_count; place++)
        clvet_append(&source, " \\\n    %s", (char *)clvet_own_memory(write(env, place)));
    clvet_append(&source, "\n%s", (char *)clvet_own_memory(clvet_load_source(file_name)));
    return clvet_take_kernel(clvet_create_program(env, clvet_own_memory(source), options),
                             kernel_name);
}
