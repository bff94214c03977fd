#include "expressions.h"

static char *store_expression(const struct clvet_environment *env, size_t place)
{
    const struct expression *expression = env->cases[place].row;
    return clvet_format("results[%zu] = %s;", place * SAMPLES, expression->text);
}

void *evaluate_expressions(const struct clvet_environment *env, const char *type, size_t type_bytes,
                           const void *operands)
{
    cl_kernel kernel = compile_batch(env, "expressions.cl", "evaluate",
                                     OWNED_TEXT("-DTYPE=%s", type), store_expression);
    size_t bytes = env->case_count * SAMPLES * type_bytes;
    void *results = clvet_seeded_bytes(env, 0, bytes);
    clvet_bind_new_buffer(env, kernel, 0, SAMPLES * OPERANDS * type_bytes, operands);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, bytes, results);
    clvet_run_kernel(env, kernel, SAMPLES, 1);
    clvet_read_buffer(env, buffer, bytes, results);
    return results;
}
