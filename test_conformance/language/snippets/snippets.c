#include "snippets.h"

enum { WORDS = 16, GROUP = 8, ITEMS = 3 * GROUP };

void list_snippets(struct clvet_case_list *list, const void *snippets)
{
    const struct snippets *table = snippets;
    for (size_t i = 0; i < table->count; i++)
        in_default_tier(clvet_add_case(list, &table->rows[i], "%s", table->rows[i].name))->batch =
            table->rows[i].is_apart;
}

static char *write_snippet(const struct clvet_environment *env, size_t place)
{
    const struct snippet *snippet = env->cases[place].row;
    if (!has_feature(env, snippet->feature))
        return NULL;
    return snippet->statement
               ? clvet_format("case %zu: { %s; } break;", place, snippet->statement)
               : clvet_format("case %zu: test_%s(x, out, stage); break;", place, snippet->name);
}

static const cl_uint *run_snippet(const struct clvet_environment *env, cl_kernel kernel,
                                  cl_uint which, const cl_uint *inputs)
{
    const size_t bytes = sizeof(cl_uint[ITEMS][WORDS]);
    CLVET_SET_ARGUMENT(kernel, 0, which);
    clvet_bind_new_buffer(env, kernel, 1, ITEMS * sizeof(cl_uint), inputs);
    cl_mem out = clvet_bind_new_buffer(env, kernel, 2, bytes, owned_zeros(bytes, 1));
    enqueue_in_groups(env, kernel, ITEMS, GROUP);
    return fetch_buffer(env, out, bytes);
}

void *build_snippets(const struct clvet_environment *env)
{
    const struct snippets *table = env->argument;
    require_feature(env, table->feature);
    if (table->set_up)
        table->set_up(env);
    cl_program program = build_batch(
        env, table->file_name, OWNED_TEXT("-DWORDS=%d -DGROUP=%d", WORDS, GROUP), write_snippet);
    if (!program)
        return NULL;
    cl_kernel kernel = clvet_take_kernel(program, "run_snippet");
    run_snippet(env, kernel, (cl_uint)env->case_count, owned_zeros(ITEMS, sizeof(cl_uint)));
    return kernel;
}

void test_snippet(const struct clvet_environment *env)
{
    const struct snippets *table = env->argument;
    const struct snippet *snippet = env->row;
    require_feature(env, snippet->feature);
    const cl_uint *inputs = clvet_seeded_bytes(env, 0, ITEMS * sizeof *inputs);
    const cl_uint *out = run_snippet(env, env->prepared, (cl_uint)env->case_index, inputs);
    for (size_t i = 0; i < ITEMS; i++)
        CLVET_EXPECT(out[i * WORDS] == inputs[i] + snippet->plus,
                     "%s%s in %s gives %u in work-item %zu, where x is %u, and must give x + %u",
                     snippet->statement ? "" : "test_",
                     snippet->statement ? snippet->statement : snippet->name, table->file_name,
                     out[i * WORDS], i, inputs[i], snippet->plus);
    if (snippet->note && out[1])
        clvet_note("%s", snippet->note);
}
