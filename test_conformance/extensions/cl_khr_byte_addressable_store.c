/* A store of less than a word changes its own bytes and no others. */
#include "extensions.h"

enum { GROUPS = 64, LARGEST_GROUP = 61 };

static const struct store {
    const char *name; /* of the kernel too */
    size_t bytes;
} stores[] = {
    {"global_u8", 1}, {"global_u8x2", 2}, {"global_u16", 2},
    {"local_u8", 1},  {"local_u8x2", 2},  {"local_u16", 2},
};

static void *build_stores(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    return clvet_create_program(
        env, clvet_own_memory(clvet_load_source("cl_khr_byte_addressable_store.cl")),
        OWNED_TEXT("-DLARGEST_GROUP=%d", LARGEST_GROUP));
}

static void test_store(const struct clvet_environment *env)
{
    const struct store *store = env->row;
    cl_kernel kernel = clvet_take_kernel(env->prepared, store->name);
    const size_t group = clvet_group_size_for(env, kernel, LARGEST_GROUP), items = GROUPS * group,
                 bytes = items * store->bytes;
    const uint8_t *in = clvet_seeded_bytes(env, 0, bytes);
    uint8_t *expected = clvet_seeded_bytes(env, 1, bytes),
            *found = clvet_seeded_bytes(env, 2, bytes);
    clvet_bind_new_buffer(env, kernel, 0, bytes, in);
    cl_mem out = clvet_bind_new_buffer(env, kernel, 1, bytes, expected);
    clvet_run_kernel(env, kernel, items, group);
    clvet_read_buffer(env, out, bytes, found);
    for (size_t i = 0; i < bytes; i++)
        expected[i] = i / store->bytes % 3 ? in[i] : expected[i];
    clvet_expect_same_bytes(found, expected, bytes, "after stores to two elements in three");
}

static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_byte_addressable_store/neighbours", test_store,
     .cases = CLVET_CASES(stores), .prepare = build_stores,
     .needs.extensions = {"cl_khr_byte_addressable_store"}},
};

CLVET_REGISTER_API_TESTS(tests);
