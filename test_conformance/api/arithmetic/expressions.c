#include "expressions.h"

static char *write_kernel(struct expressions expressions)
{
    char *source = clvet_format(
        "%s"
        "typedef %s T;\n"
        "__kernel void evaluate(__global const T *operands, __global T *results)\n"
        "{\n"
        "    operands += get_global_id(0) * %d;\n"
        "    results += get_global_id(0) * %zu;\n"
        "    const T x = operands[0], y = operands[1], z = operands[2];\n",
        strcmp(expressions.type, "double") ? "" : "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n",
        expressions.type, OPERANDS, expressions.count);
    for (size_t i = 0; i < expressions.count; i++)
        clvet_append(&source, "    results[%zu] = %s;\n", i, expressions.texts[i]);
    clvet_append(&source, "}\n");
    return clvet_own_memory(source);
}

void *evaluate(const struct clvet_environment *env, struct expressions expressions,
               const void *operands)
{
    clvet_require_compiler(env);
    cl_program program;
    cl_kernel kernel =
        clvet_build_kernel(env->context, &program, write_kernel(expressions), "evaluate", NULL);
    clvet_own_program(program);
    clvet_own_kernel(kernel);

    size_t bytes = SAMPLES * expressions.count * expressions.type_bytes;
    void *results = clvet_seeded_bytes(env, bytes, bytes);
    clvet_bind_new_buffer(env, kernel, 0, SAMPLES * OPERANDS * expressions.type_bytes, operands);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, bytes, results);
    clvet_run_kernel(env, kernel, SAMPLES, 1);
    clvet_read_buffer(env, buffer, bytes, results);
    return results;
}
