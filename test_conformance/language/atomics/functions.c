/* The atomic functions of OpenCL C 2.0, alone on a cell and with others. However they took turns,
 * each found what the one before it left. */
#include "orders.h"

enum { GROUP = 64, GROUPS = 4, CONTENDING_GROUPS = 2048, SLOT = 8 };

enum effect { LOAD, STORE, SWAP, ADD, SUB, OR, XOR, AND, MIN, MAX, SET, SET_AGAIN };

/* In a statement, $ stands for _explicit and @ for the order and scope; # is @ with an order for a
 * failure too. All are nothing in the plain form. */
static const struct function {
    const char *name;
    enum effect effect;
    const char *statement;
    unsigned orders; /* a bit for each */
} functions[] = {
#define ANY_ORDER ((1 << ORDERS) - 1)
#define OR_FULL_ORDER(order) (1 << RELAXED | 1 << (order) | 1 << SEQ_CST)
#define FETCH(key, effect)                                                                         \
    "atomic_fetch_" key, effect, "found = atomic_fetch_" key "$(cell, value@)", ANY_ORDER
#define COMPARE(kind)                                                                              \
    "atomic_compare_exchange_" kind, SWAP,                                                         \
        "EXCHANGE(atomic_compare_exchange_" kind "$(cell, &found, value#))", ANY_ORDER
    {"atomic_init", STORE, "atomic_init(cell, value)"},
    {"atomic_load", LOAD, "found = atomic_load$(cell@)", OR_FULL_ORDER(ACQUIRE)},
    {"atomic_store", STORE, "atomic_store$(cell, value@)", OR_FULL_ORDER(RELEASE)},
    {"atomic_exchange", SWAP, "found = atomic_exchange$(cell, value@)", ANY_ORDER},
    {COMPARE("strong")},
    {COMPARE("weak")},
    {FETCH("add", ADD)},
    {FETCH("sub", SUB)},
    {FETCH("or", OR)},
    {FETCH("xor", XOR)},
    {FETCH("and", AND)},
    {FETCH("min", MIN)},
    {FETCH("max", MAX)},
    {"atomic_flag_test_and_set", SET, "found = atomic_flag_test_and_set$(cell@)", ANY_ORDER},
    {"atomic_flag_clear", SET_AGAIN,
     "atomic_flag_test_and_set_explicit(cell, WEAKLY); atomic_flag_clear$(cell@); "
     "found = atomic_flag_test_and_set_explicit(cell, WEAKLY)",
     OR_FULL_ORDER(RELEASE)},
};

/* Those without a type of their own are as wide as an address. */
static const struct operand {
    const char *name, *c_name;
    enum type_id type;
} operands[] = {
    {"i32", "int", I32},          {"u32", "uint", U32},         {"i64", "long", I64},
    {"u64", "ulong", U64},        {"f32", "float", F32},        {"f64", "double", F64},
    {"intptr", "intptr_t", I8},   {"uintptr", "uintptr_t", U8}, {"size", "size_t", U8},
    {"ptrdiff", "ptrdiff_t", I8},
};

enum space { GLOBAL, LOCAL, GENERIC, SPACES };

static const char *const space_names[SPACES] = {"global", "local", "generic"};

struct overload {
    const struct operand *operand;
    enum space space;
    enum order order;
    enum scope scope;
    unsigned said; /* how many of those two the call names */
};

static bool is_on_flags(const struct function *function)
{
    return function->effect >= SET;
}

static const struct type *type_of(const struct clvet_environment *env,
                                  const struct overload *overload)
{
    enum type_id id = overload->operand->type;
    if (id < I32)
        id += clvet_query_number(env, CL_DEVICE_ADDRESS_BITS) == 64 ? I64 : I32;
    return &scalar_types[id];
}

/* Why the overload cannot be tested here, or NULL. */
static const char *obstacle(const struct clvet_environment *env, const struct overload *overload)
{
    if (!has_opencl_c_2(env))
        return "needs OpenCL C 2.0";
    if (!has_order(env, overload->order, false) || !has_scope(env, overload->scope, false))
        return "the device lacks the memory order or scope";
    if (overload->space == GENERIC && !has_feature(env, "__opencl_c_generic_address_space"))
        return "the device has no generic address space";
    if (type_of(env, overload)->bits == 64 &&
        !(is_extension_available(env->device, "cl_khr_int64_base_atomics") &&
          is_extension_available(env->device, "cl_khr_int64_extended_atomics")))
        return "the device lacks 64-bit atomics";
    return NULL;
}

static char *write_call(const struct clvet_environment *env, size_t place)
{
    static const enum order on_failure[ORDERS] = {RELAXED, ACQUIRE, RELAXED, ACQUIRE, SEQ_CST};
    const struct function *function = env->argument;
    const struct overload *overload = env->cases[place].row;
    const char *c_name = overload->operand->c_name;
    if (obstacle(env, overload))
        return NULL;
    char *text = clvet_format("CALL(%zu, %s, atomic_%s, %s, ", place, space_names[overload->space],
                              is_on_flags(function) ? "flag" : c_name, c_name);
    for (const char *next = function->statement; *next; next++) {
        if (!strchr("$@#", *next))
            clvet_append(&text, "%c", *next);
        else if (overload->said && *next == '$')
            clvet_append(&text, "_explicit");
        else if (overload->said)
            clvet_append(&text, ", memory_order_%s%s%s%s%s", order_names[overload->order],
                         *next == '#' ? ", memory_order_" : "",
                         *next == '#' ? order_names[on_failure[overload->order]] : "",
                         overload->said > 1 ? ", " : "",
                         overload->said > 1 ? scope_in_c(overload->scope) : "");
    }
    clvet_append(&text, ")");
    return text;
}

struct round {
    const struct type *type;
    enum effect effect;
    size_t items, sharers;
    uint64_t *first, *values;
    const uint64_t *last, *found;
};

static uint64_t apply(const struct round *round, uint64_t old, uint64_t value)
{
    const uint64_t sign = round->type->is_signed ? top_bit(round->type) : 0;
    const uint64_t less = (value ^ sign) < (old ^ sign) ? value : old;
    const uint64_t results[] = {
        old,         value,       value, old + value,        old - value, old | value,
        old ^ value, old & value, less,  old ^ value ^ less, 1,           1};
    return results[round->effect] & all_bits(round->type);
}

/* Few bits for `or` and many for `and`, so that a crowd keeps them at work. Never 0, nor NaN. */
static uint64_t draw(const struct round *round, uint64_t key, uint64_t index, bool is_operand)
{
    const uint64_t random = clvet_random_bits(key, index),
                   bit = (uint64_t)1 << random % round->type->bits;
    if (round->effect >= SET)
        return is_operand;
    if (is_float(round->type))
        return encode_real(round->type, clvet_uniform(key, index, 1, 1000) * (random & 1 ? -1 : 1));
    const bool is_sparse = round->sharers > 1 && (round->effect == OR || round->effect == AND);
    const uint64_t bits = !is_sparse ? random | bit : round->effect == OR ? bit : ~bit;
    return bits & all_bits(round->type);
}

static void launch(const struct clvet_environment *env, cl_kernel kernel, cl_uint which,
                   cl_uint is_local, struct round *round, size_t group)
{
    const size_t cells = round->items / round->sharers;
    const cl_uint sharers = (cl_uint)round->sharers;
    const uint64_t key = clvet_random_bits(env->seed, which);
    round->first = owned_zeros(cells, SLOT);
    round->values = owned_zeros(round->items, SLOT);
    for (size_t i = 0; i < cells; i++)
        round->first[i] = draw(round, ~key, i, false);
    for (size_t i = 0; i < round->items; i++)
        round->values[i] = draw(round, key, i, true);
    CLVET_SET_ARGUMENT(kernel, 0, which);
    CLVET_SET_ARGUMENT(kernel, 1, sharers);
    CLVET_SET_ARGUMENT(kernel, 2, is_local);
    cl_mem cell_buffer = clvet_bind_new_buffer(env, kernel, 3, cells * SLOT, round->first);
    cl_mem value_buffer = clvet_bind_new_buffer(env, kernel, 4, round->items * SLOT, round->values);
    clvet_run_kernel(env, kernel, round->items, group);
    round->last = fetch_buffer(env, cell_buffer, cells * SLOT);
    round->found = fetch_buffer(env, value_buffer, round->items * SLOT);
}

static void *build_overloads(const struct clvet_environment *env)
{
    cl_program program =
        build_batch(env, "atomic_functions.cl", OWNED_TEXT("-DGROUP=%d", GROUP), write_call);
    if (!program)
        return NULL;
    cl_kernel kernel = clvet_take_kernel(program, "apply");
    const size_t group = clvet_group_size_for(env, kernel, GROUP);
    launch(env, kernel, (cl_uint)env->case_count, false,
           &(struct round){&scalar_types[I32], LOAD, group, 1}, group);
    return kernel;
}

static void judge_alone(const struct round *round, size_t cell, uint64_t last)
{
    const uint64_t first = round->first[cell], value = round->values[cell],
                   found = round->found[cell];
    CLVET_EXPECT((found == first || round->effect == STORE) && last == apply(round, first, value),
                 "on a cell of its own that holds 0x%" PRIX64 ", with the operand 0x%" PRIX64
                 ", it gives 0x%" PRIX64 " and leaves 0x%" PRIX64 ", and must leave 0x%" PRIX64
                 "%s",
                 first, value, found, last, apply(round, first, value),
                 round->effect == STORE ? "" : " and give what the cell held");
}

/* The values found and the last one are the values left and the first one, in some order, so any
 * hash of them has the same sum. */
static void judge_shared(const struct round *round, size_t cell, uint64_t last)
{
    uint64_t balance = clvet_random_bits(0, last) - clvet_random_bits(0, round->first[cell]);
    bool is_an_operand = false;
    for (size_t i = cell * round->sharers; i < (cell + 1) * round->sharers; i++) {
        balance += clvet_random_bits(0, round->found[i]) -
                   clvet_random_bits(0, apply(round, round->found[i], round->values[i]));
        is_an_operand |= last == round->values[i];
    }
    CLVET_EXPECT(round->effect == STORE ? is_an_operand : balance == 0,
                 "%zu work-items on one cell take it from 0x%" PRIX64 " to 0x%" PRIX64
                 ", and no order of their calls explains that and their results",
                 round->sharers, round->first[cell], last);
}

static void try_sharing(const struct clvet_environment *env, bool is_local, size_t groups,
                        size_t sharers)
{
    const struct function *function = env->argument;
    const size_t group = clvet_group_size_for(env, env->prepared, GROUP);
    struct round round = {type_of(env, env->row), function->effect, groups * group, sharers};
    launch(env, env->prepared, (cl_uint)env->case_index, is_local, &round, group);
    for (size_t cell = 0; cell < round.items / sharers; cell++)
        (sharers == 1 ? judge_alone : judge_shared)(
            &round, cell, is_on_flags(function) ? round.last[cell] != 0 : round.last[cell]);
}

static void test_overload(const struct clvet_environment *env)
{
    const struct function *function = env->argument;
    const struct overload *overload = env->row;
    const char *reason = obstacle(env, overload);
    CLVET_REQUIRE(!reason, "%s", reason);
    const size_t group = clvet_group_size_for(env, env->prepared, GROUP);
    const bool can_share = function->orders && function->effect != SET_AGAIN;
    for (enum space space = GLOBAL; space <= LOCAL; space++) {
        if (overload->space != space && overload->space != GENERIC)
            continue;
        try_sharing(env, space == LOCAL, GROUPS, 1);
        if (can_share)
            try_sharing(env, space == LOCAL, GROUPS, group);
    }

    /* Enough groups that a CPU's threads overlap. A loop of exchanges takes quadratic time on a
     * GPU. */
    const bool is_long = overload->said == 0 && !strstr(function->statement, "EXCHANGE");
    const size_t groups = is_long ? CONTENDING_GROUPS : 4 * GROUPS;
    if (can_share && overload->space == GLOBAL && overload->scope != WORK_GROUP)
        try_sharing(env, false, groups, groups * group);
}

static void add_overload(struct clvet_case_list *list, const struct function *function,
                         struct overload overload)
{
    const bool has_order_name = overload.said && function->orders;
    struct clvet_case *added = ADD_CASE(
        list, overload, "%s/%s%s%s%s%s", is_on_flags(function) ? "flag" : overload.operand->name,
        space_names[overload.space], has_order_name ? "-" : "",
        has_order_name ? order_names[overload.order] : "",
        overload.said > 1 && function->orders ? "-" : "",
        overload.said > 1 && function->orders ? scope_names[overload.scope] : "");
    added->needs.extensions[0] = extension_of(&scalar_types[overload.operand->type]);
    if (function->effect == ADD && overload.operand == operands)
        added->tier = CLVET_SMOKE_TIER;
}

/* Each type has the weakest form and the plain one, and int has all the others too. */
static void add_forms(struct clvet_case_list *list, const struct function *function,
                      struct overload overload)
{
    const bool has_all = overload.operand == operands && overload.space != GENERIC;
    for (overload.order = RELAXED; overload.order < ORDERS; overload.order++) {
        const bool is_valid = has_all && function->orders & 1 << overload.order;
        overload.said = 2;
        for (overload.scope = WORK_GROUP; overload.scope < SCOPES; overload.scope++)
            if (is_valid || (overload.order == RELAXED && overload.scope == WORK_GROUP))
                add_overload(list, function, overload);
        overload.scope = DEVICE;
        overload.said = 1;
        if (is_valid)
            add_overload(list, function, overload);
        overload.said = 0;
        if (function->orders && overload.order == SEQ_CST)
            add_overload(list, function, overload);
    }
}

static bool takes(const struct function *function, const struct operand *operand)
{
    if (is_on_flags(function))
        return operand == operands;
    return function->effect <= SWAP || !is_float(&scalar_types[operand->type]);
}

static void list_overloads(struct clvet_case_list *list, const void *function)
{
    EACH(operand, operands)
        for (enum space space = GLOBAL; space < SPACES && takes(function, operand); space++)
            if (space == GLOBAL || operand->type >= I32)
                add_forms(list, function, (struct overload){operand, space});
}

__attribute__((constructor)) static void register_atomic_functions(void)
{
    static struct clvet_api_test tests[CLVET_COUNT(functions)];
    for (size_t i = 0; i < CLVET_COUNT(tests); i++)
        tests[i] = (struct clvet_api_test){
            clvet_format("builtins/atomics/%s", functions[i].name), test_overload, &functions[i],
            .list_cases = list_overloads, .prepare = build_overloads};
    clvet_register_api_tests(tests, CLVET_COUNT(tests));
}
