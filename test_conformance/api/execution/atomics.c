/* Atomic functions act one at a time, on all their bits. In whatever order they came, each found
 * what another left: the values found and the last one are the values left and the first one. */
#include "../rules.h"

#include <stdlib.h>

enum { GROUP = 64, GLOBAL_GROUPS = 64 };

enum operation { ADD, SUB, XCHG, INC, DEC, CMPXCHG, MIN, MAX, AND, OR, XOR };

/* clang-format off */
#define BOTH_SIGNS(name, operation) {name, operation, true}, {name, operation, false}
/* clang-format on */

static const struct function {
    const char *name;
    enum operation operation;
    bool is_signed;
} functions[] = {
    BOTH_SIGNS("add", ADD), BOTH_SIGNS("sub", SUB), BOTH_SIGNS("xchg", XCHG),
    BOTH_SIGNS("inc", INC), BOTH_SIGNS("dec", DEC), BOTH_SIGNS("cmpxchg", CMPXCHG),
    BOTH_SIGNS("min", MIN), BOTH_SIGNS("max", MAX), BOTH_SIGNS("and", AND),
    BOTH_SIGNS("or", OR),   BOTH_SIGNS("xor", XOR),
};

struct atomics {
    unsigned bits;
    bool local;
    enum operation first, last;
    bool is_of_extension; /* which spells the functions atom_, not atomic_ */
};

/* A row of `items` values for each case, and a cell for each, as the device stores them. */
struct contention {
    size_t items;
    void *first, *last, *values, *found;
};

static const char *type_name(const struct atomics *atomics, bool is_signed)
{
    return atomics->bits == 64 ? (is_signed ? "long" : "ulong") : (is_signed ? "int" : "uint");
}

static const char *prefix(const struct atomics *atomics)
{
    return atomics->is_of_extension ? "atom" : "atomic";
}

static uint64_t load(const struct atomics *atomics, const void *cells, size_t index)
{
    return atomics->bits == 64 ? ((const uint64_t *)cells)[index]
                               : ((const uint32_t *)cells)[index];
}

static void store(const struct atomics *atomics, void *cells, size_t index, uint64_t value)
{
    if (atomics->bits == 64)
        ((uint64_t *)cells)[index] = value;
    else
        ((uint32_t *)cells)[index] = (uint32_t)value;
}

static uint64_t apply(const struct function *function, unsigned bits, uint64_t old, uint64_t value)
{
    uint64_t sign = (uint64_t)function->is_signed << (bits - 1);
    bool less = (value ^ sign) < (old ^ sign);
    const uint64_t results[] = {
        old + value,        old - value,        value,       old + 1,     old - 1,    old + value,
        less ? value : old, less ? old : value, old & value, old | value, old ^ value};
    return results[function->operation] & UINT64_MAX >> (64 - bits);
}

/* Counting carries across the two halves, and one bit at a time keeps `and` and `or` at work. */
static uint64_t first_value(enum operation operation, unsigned bits, uint64_t random)
{
    const uint64_t carry = (uint64_t)1 << bits / 2;
    return operation == INC   ? carry - 1
           : operation == DEC ? carry
           : operation == AND ? UINT64_MAX
           : operation == OR  ? 0
                              : random;
}

static uint64_t operand(enum operation operation, unsigned bits, uint64_t random)
{
    uint64_t bit = (uint64_t)1 << random % bits;
    return operation == AND ? ~bit : operation == OR ? bit : random;
}

static void list_functions(struct clvet_case_list *list, const void *argument)
{
    const struct atomics *atomics = argument;
    for (const struct function *row = functions; row < functions + CLVET_COUNT(functions); row++)
        if (row->operation >= atomics->first && row->operation <= atomics->last)
            clvet_add_case(list, row, "%s/%s", row->name, type_name(atomics, row->is_signed));
}

static char *call_function(const struct clvet_environment *env, size_t place)
{
    const struct function *function = env->cases[place].row;
    const char *form = function->operation == CMPXCHG ? "ADD_BY_EXCHANGE"
                       : function->operation == INC || function->operation == DEC ? "UNARY"
                                                                                  : "BINARY";
    return clvet_format("%s(%s_%s, %s, %zu)", form, prefix(env->argument), function->name,
                        type_name(env->argument, function->is_signed), place);
}

static void *contend(const struct clvet_environment *env)
{
    const struct atomics *atomics = env->argument;
    const char *options = OWNED_TEXT("-DCELL=%s -DCELLS=%zu%s", type_name(atomics, false),
                                     env->case_count, atomics->local ? " -DLOCAL" : "");
    cl_kernel kernel =
        compile_batch(env, "execution_atomics.cl", "contend", options, call_function);
    const size_t group = clvet_group_size_for(env, kernel, GROUP);
    const size_t items = atomics->local ? group : GLOBAL_GROUPS * group;
    const size_t cell_bytes = env->case_count * atomics->bits / 8, value_bytes = items * cell_bytes;

    struct contention *run = clvet_own_memory(clvet_allocate(1, sizeof *run));
    *run = (struct contention){
        items, clvet_seeded_bytes(env, 0, cell_bytes), clvet_seeded_bytes(env, 1, cell_bytes),
        clvet_seeded_bytes(env, 2, value_bytes), clvet_seeded_bytes(env, 3, value_bytes)};
    for (size_t place = 0; place < env->case_count; place++) {
        enum operation operation = ((const struct function *)env->cases[place].row)->operation;
        uint64_t key = clvet_random_bits(env->seed, operation);
        store(atomics, run->first, place, first_value(operation, atomics->bits, key));
        for (size_t i = 0; i < items; i++)
            store(atomics, run->values, place * items + i,
                  operand(operation, atomics->bits, clvet_random_bits(key, i)));
    }
    cl_mem cells = clvet_bind_new_buffer(env, kernel, 0, cell_bytes, run->first);
    cl_mem values = clvet_bind_new_buffer(env, kernel, 1, value_bytes, run->values);
    clvet_run_kernel(env, kernel, items, group);
    clvet_read_buffer(env, cells, cell_bytes, run->last);
    clvet_read_buffer(env, values, value_bytes, run->found);
    return run;
}

static int ascending(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void test_balance(const struct clvet_environment *env)
{
    const struct atomics *atomics = env->argument;
    const struct function *function = env->row;
    const struct contention *run = env->prepared;
    const size_t count = run->items + 1;
    uint64_t *found = clvet_own_memory(clvet_allocate(2 * count, sizeof *found)),
             *left = found + count;
    found[0] = load(atomics, run->last, env->case_index);
    left[0] = load(atomics, run->first, env->case_index);
    for (size_t i = 1, at = env->case_index * run->items; i < count; i++, at++) {
        found[i] = load(atomics, run->found, at);
        left[i] = apply(function, atomics->bits, found[i], load(atomics, run->values, at));
    }
    qsort(found, count, sizeof *found, ascending);
    qsort(left, count, sizeof *left, ascending);
    for (size_t i = 0; i < count; i++)
        CLVET_EXPECT(found[i] == left[i],
                     "%s_%s on %s found 0x%" PRIX64 " where the other work-items left 0x%" PRIX64
                     ", and must find what one of them left",
                     prefix(atomics), function->name, type_name(atomics, function->is_signed),
                     found[i], left[i]);
}

#define ATOMICS(...)                                                                               \
    test_balance, &(const struct atomics){__VA_ARGS__}, .list_cases = list_functions,              \
                                                        .prepare = contend

/* They are optional in the embedded profile of OpenCL 1.1 and 1.2. */
#define OF_32_BITS(space, local)                                                                   \
    "api/execution/" space "_atomics", ATOMICS(32, local, ADD, XOR),                               \
        .needs.version = CLVET_VERSION(1, 1),                                                      \
        .needs.extensions[0] = "cl_khr_" space "_int32_base_atomics",                              \
        .needs.extensions[1] = "cl_khr_" space "_int32_extended_atomics"

#define OF_EXTENSION(extension, name, ...)                                                         \
    "extensions/" extension "/" name, ATOMICS(__VA_ARGS__, true), .needs.extensions[0] = (extension)

static const struct clvet_api_test tests[] = {
    {OF_32_BITS("global", false)},
    {OF_32_BITS("local", true)},
    {OF_EXTENSION("cl_khr_global_int32_base_atomics", "functions", 32, false, ADD, CMPXCHG)},
    {OF_EXTENSION("cl_khr_global_int32_extended_atomics", "functions", 32, false, MIN, XOR)},
    {OF_EXTENSION("cl_khr_local_int32_base_atomics", "functions", 32, true, ADD, CMPXCHG)},
    {OF_EXTENSION("cl_khr_local_int32_extended_atomics", "functions", 32, true, MIN, XOR)},
    {OF_EXTENSION("cl_khr_int64_base_atomics", "global", 64, false, ADD, CMPXCHG)},
    {OF_EXTENSION("cl_khr_int64_base_atomics", "local", 64, true, ADD, CMPXCHG)},
    {OF_EXTENSION("cl_khr_int64_extended_atomics", "global", 64, false, MIN, XOR)},
    {OF_EXTENSION("cl_khr_int64_extended_atomics", "local", 64, true, MIN, XOR)},
};

CLVET_REGISTER_API_TESTS(tests);
