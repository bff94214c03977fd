#include "samples.h"

void *build_samples(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("samples.cl")), NULL);
}

cl_kernel sample_kernel(const struct trial *t, const char *name)
{
    return clvet_take_kernel(t->env->prepared, name);
}

void expect_first_word(const struct trial *t, cl_mem buffer, cl_uint needed, const char *what)
{
    cl_uint word;
    clvet_read_buffer(t->env, buffer, sizeof word, &word);
    CLVET_EXPECT(word == needed, "a kernel with %s stored %u, and must store %u", what, word,
                 needed);
}

void expect_result(const struct trial *t, cl_kernel kernel, cl_uint needed, const char *what)
{
    cl_mem out = clvet_bind_new_buffer(t->env, kernel, 0, BYTES, t->host);
    clvet_run_kernel(t->env, kernel, 1, 1);
    expect_first_word(t, out, needed, what);
}
