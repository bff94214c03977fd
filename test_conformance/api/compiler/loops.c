/* A loop runs to its end. Drivers that began with graphics may cut it short, so that no shader can
 * hang the display, and OpenCL allows no such limit. */
#include "../rules.h"

/* Past a counter of 16 bits, and still quick in a simulator. */
enum { TURNS = 100000 };

static void test_long_loop(const struct clvet_environment *env)
{
    const cl_uint turns = TURNS;
    cl_uint expected = *(cl_uint *)clvet_seeded_bytes(env, 0, sizeof expected), actual,
            turns_taken = 0;
    cl_kernel kernel = clvet_compile_kernel(env, "compiler_loop.cl", "iterate", NULL);
    cl_mem state = clvet_bind_new_buffer(env, kernel, 0, sizeof expected, &expected);
    cl_mem count = clvet_bind_new_buffer(env, kernel, 1, sizeof turns_taken, &turns_taken);
    CLVET_SET_ARGUMENT(kernel, 2, turns);
    clvet_run_kernel(env, kernel, 1, 1);
    clvet_read_buffer(env, state, sizeof actual, &actual);
    clvet_read_buffer(env, count, sizeof turns_taken, &turns_taken);

    for (cl_uint turn = 0; turn < turns; turn++)
        expected = 31 * expected + (expected >> 7) + turn;
    CLVET_EXPECT(turns_taken == turns, "a loop of %u turns ended after %u", turns, turns_taken);
    CLVET_EXPECT(actual == expected, "a loop of %u turns gives %u, not %u", turns, actual,
                 expected);
}

static const struct clvet_api_test tests[] = {
    {"api/compiler/long_loop", test_long_loop},
};

CLVET_REGISTER_API_TESTS(tests);
