/* The 32-bit atomic functions lose no update, and return the old value. */
#include "../rules.h"

static const char *const cell_names[] = {"atomic_inc",    "atomic_dec",
                                         "atomic_add",    "atomic_sub",
                                         "atomic_min",    "atomic_max",
                                         "atomic_and",    "atomic_or",
                                         "atomic_xor",    "the count of atomic_cmpxchg's winners",
                                         "atomic_cmpxchg"};
enum { CELLS = CLVET_COUNT(cell_names), GLOBAL_GROUPS = 64, MASK = 0x0FF00FF0 };

static void apply(cl_uint *cells, cl_uint value)
{
    cells[0]++;
    cells[1]--;
    cells[2] += value;
    cells[3] -= value;
    cells[4] = value < cells[4] ? value : cells[4];
    cells[5] = value > cells[5] ? value : cells[5];
    cells[6] &= value | MASK;
    cells[7] |= value & MASK;
    cells[8] ^= value;
    cells[9] += cells[10] == 0;
    cells[10] = 7;
}

static void test_atomics(const struct clvet_environment *env)
{
    const char *name = env->argument;
    cl_kernel kernel = clvet_compile_kernel(env, "execution_atomics.cl", name,
                                            clvet_own_memory(clvet_format("-DCELLS=%d", CELLS)));
    size_t group = clvet_group_size_for(env, kernel, 64);
    size_t items = strcmp(name, "in_local") == 0 ? group : GLOBAL_GROUPS * group;
    size_t bytes = items * sizeof(cl_uint);
    cl_uint expected[CELLS] = {[4] = CL_UINT_MAX, [6] = CL_UINT_MAX}, actual[CELLS];
    const cl_uint *values = clvet_seeded_bytes(env, 0, bytes);
    cl_uint *marks = clvet_own_memory(clvet_allocate(bytes, 1));
    cl_mem cell_buffer = clvet_bind_new_buffer(env, kernel, 0, sizeof expected, expected);
    clvet_bind_new_buffer(env, kernel, 1, bytes, values);
    cl_mem mark_buffer = clvet_bind_new_buffer(env, kernel, 2, bytes, marks);
    clvet_run_kernel(env, kernel, items, group);
    clvet_read_buffer(env, cell_buffer, sizeof actual, actual);
    clvet_read_buffer(env, mark_buffer, bytes, marks);

    for (size_t i = 0; i < items; i++) {
        apply(expected, values[i]);
        CLVET_EXPECT(marks[i] == 1, "atomic_inc returned %zu to %u work-items, and must to one", i,
                     marks[i]);
    }
    for (size_t i = 0; i < CELLS; i++)
        CLVET_EXPECT(actual[i] == expected[i], "%s over %zu work-items gives %u, and must give %u",
                     cell_names[i], items, actual[i], expected[i]);
}

/* They are optional in the embedded profile of OpenCL 1.1 and 1.2. */
static const struct clvet_api_test tests[] = {
    {"api/execution/global_atomics",
     test_atomics,
     "in_global",
     {.version = CLVET_VERSION(1, 1),
      .extensions = {"cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics"}}},
    {"api/execution/local_atomics",
     test_atomics,
     "in_local",
     {.version = CLVET_VERSION(1, 1),
      .extensions = {"cl_khr_global_int32_base_atomics", "cl_khr_local_int32_base_atomics",
                     "cl_khr_local_int32_extended_atomics"}}},
};

CLVET_REGISTER_API_TESTS(tests);
