/* A test for each file under modules/, with a case for each result and type. */
#include "running.h"

/* A batch is one type of the file, with its constants left alone or set. */
static const struct module *module_of(const struct clvet_environment *env)
{
    return (const struct module *)env->argument + env->cases->batch / 2;
}

static void *build_and_run(const struct clvet_environment *env)
{
    const struct module *module = module_of(env);
    if (module->shape.type->id == U64)
        require_int64(env);
    if (module->reads_image)
        require_images(env);
    cl_program program = program_of(env, module);
    const struct value *constant =
        env->cases->batch % 2 ? specialize(env, module, program, 0) : NULL;
    return run_module(env, module, build_module(env, program), constant);
}

static void test_result(const struct clvet_environment *env)
{
    judge_result(env->prepared, env->row);
}

static void add_results(struct clvet_case_list *list, const struct module *module, unsigned batch)
{
    const enum type_id type = module->shape.type->id;
    const bool is_set = batch % 2;
    for (const struct result *result = module->results; result->name; result++) {
        struct clvet_case *added = clvet_add_case(list, result, "%s/%s%s", result->name,
                                                  module->type_name, is_set ? "-set" : "");
        added->batch = batch;
        added->tier = module->shape.type->bits == 32 ? CLVET_SMOKE_TIER : CLVET_DEFAULT_TIER;
        added->needs.version = is_set ? CLVET_VERSION(2, 2) : 0;
        added->needs.extensions[0] = type == F16   ? "cl_khr_fp16"
                                     : type == F64 ? "cl_khr_fp64"
                                                   : NULL;
    }
}

static void list_results(struct clvet_case_list *list, const void *argument)
{
    const struct module *first = argument, *module;
    for (size_t i = 0; (module = module_at(i)); i++)
        for (unsigned is_set = 0; is_set <= module->has_constants; is_set++)
            if (strcmp(module->name, first->name) == 0)
                add_results(list, module, 2 * (unsigned)(module - first) + is_set);
}

/* The tests last as long as the program. */
__attribute__((constructor)) static void register_modules(void)
{
    const struct module *module;
    for (size_t i = 0; (module = module_at(i)); i++) {
        if (module->is_part || (i > 0 && strcmp(module[-1].name, module->name) == 0))
            continue;
        struct clvet_api_test *test = clvet_allocate(1, sizeof *test);
        *test = (struct clvet_api_test){
            module->extension ? clvet_format("extensions/%s/spirv", module->extension)
                              : clvet_format("api/spirv/%s", module->name),
            test_result,
            module,
            .needs = {.extensions = {module->extension}, .features = {module->feature}},
            .list_cases = list_results,
            .prepare = build_and_run,
        };
        clvet_register_api_tests(test, 1);
    }
}
