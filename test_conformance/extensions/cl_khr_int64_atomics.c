/* The 64-bit atomics act one at a time, on all 64 bits. In whatever order they came, each found
 * what another left: the values found and the last one are the values left and the first one. */
#include "../api/rules.h"

#include <stdlib.h>

enum operation { ADD, SUB, XCHG, INC, DEC, CMPXCHG, MIN, MAX, AND, OR, XOR, OPERATION_COUNT };
static const char *const names[] = {"add", "sub", "xchg", "inc", "dec", "cmpxchg",
                                    "min", "max", "and",  "or",  "xor"};

enum { GROUP = 64, GROUPS = 8, MOST_ITEMS = GROUP * GROUPS };

struct atomics {
    bool extended, local;
};

static uint64_t apply(enum operation operation, bool is_signed, uint64_t old, uint64_t value)
{
    bool less = is_signed ? (int64_t)value < (int64_t)old : value < old;
    const uint64_t results[] = {
        old + value,        old - value,        value,       old + 1,     old - 1,    old + value,
        less ? value : old, less ? old : value, old & value, old | value, old ^ value};
    return results[operation];
}

/* Counting carries across the two halves, and one bit at a time keeps `and` and `or` at work. */
static uint64_t first_value(enum operation operation, uint64_t bits)
{
    const uint64_t carry = (uint64_t)1 << 32;
    return operation == INC   ? carry - 1
           : operation == DEC ? carry
           : operation == AND ? UINT64_MAX
           : operation == OR  ? 0
                              : bits;
}

static uint64_t operand(enum operation operation, uint64_t bits)
{
    uint64_t bit = (uint64_t)1 << bits % 64;
    return operation == AND ? ~bit : operation == OR ? bit : bits;
}

static int ascending(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void expect_balance(uint64_t *found, uint64_t *left, size_t count, const char *what)
{
    qsort(found, count, sizeof *found, ascending);
    qsort(left, count, sizeof *left, ascending);
    for (size_t i = 0; i < count; i++)
        CLVET_EXPECT(found[i] == left[i],
                     "%s found 0x%016" PRIX64 " where the other operations left 0x%016" PRIX64
                     ", and must find what one of them left",
                     what, found[i], left[i]);
}

static void check_type(const struct clvet_environment *env, bool is_signed)
{
    const struct atomics *atomics = env->argument;
    const char *type = is_signed ? "long" : "ulong";
    const char *options =
        clvet_own_memory(clvet_format("-DTYPE=%s%s%s", type, atomics->extended ? " -DEXTENDED" : "",
                                      atomics->local ? " -DLOCAL" : ""));
    cl_kernel kernel = clvet_compile_kernel(env, "cl_khr_int64_atomics.cl", "contend", options);
    const size_t group = clvet_group_size_for(env, kernel, GROUP);
    const size_t items = atomics->local ? group : GROUPS * group;
    const size_t base = atomics->extended ? MIN : ADD;
    const size_t count = (atomics->extended ? OPERATION_COUNT : MIN) - base;

    const size_t cell_bytes = count * sizeof(uint64_t), value_bytes = items * cell_bytes;
    uint64_t *first = clvet_seeded_bytes(env, 0, cell_bytes), last[OPERATION_COUNT];
    uint64_t *values = clvet_seeded_bytes(env, 1, value_bytes),
             *old = clvet_seeded_bytes(env, 2, value_bytes);
    for (size_t i = 0; i < count; i++)
        first[i] = first_value(base + i, first[i]);
    for (size_t i = 0; i < items * count; i++)
        values[i] = operand(base + i % count, values[i]);
    cl_mem cell_buffer = clvet_bind_new_buffer(env, kernel, 0, cell_bytes, first);
    cl_mem value_buffer = clvet_bind_new_buffer(env, kernel, 1, value_bytes, values);
    clvet_run_kernel(env, kernel, items, group);
    clvet_read_buffer(env, cell_buffer, cell_bytes, last);
    clvet_read_buffer(env, value_buffer, value_bytes, old);

    for (size_t i = 0; i < count; i++) {
        uint64_t found[MOST_ITEMS + 1] = {last[i]}, left[MOST_ITEMS + 1] = {first[i]};
        for (size_t item = 0, at = i; item < items; item++, at += count) {
            found[item + 1] = old[at];
            left[item + 1] = apply(base + i, is_signed, old[at], values[at]);
        }
        expect_balance(found, left, items + 1,
                       clvet_own_memory(clvet_format("atom_%s on %s", names[base + i], type)));
    }
}

static void test_atomics(const struct clvet_environment *env)
{
    check_type(env, true);
    check_type(env, false);
}

#define ATOMICS_TEST(extension, name, extended, local)                                             \
    {                                                                                              \
        "extensions/" extension "/" name, test_atomics, &(const struct atomics){extended, local},  \
            {.extensions = {extension}},                                                           \
    }

static const struct clvet_api_test tests[] = {
    ATOMICS_TEST("cl_khr_int64_base_atomics", "global", false, false),
    ATOMICS_TEST("cl_khr_int64_base_atomics", "local", false, true),
    ATOMICS_TEST("cl_khr_int64_extended_atomics", "global", true, false),
    ATOMICS_TEST("cl_khr_int64_extended_atomics", "local", true, true),
};

CLVET_REGISTER_API_TESTS(tests);
