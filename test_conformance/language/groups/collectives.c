/* The work-group functions, in each type and in groups of each form. */
#include "../atomics/orders.h"
#include "ranges.h"

enum { SLOT = 8, MOST_FORMS = 7, EXACT_IN_HALF = 2048 };

enum pattern { VOTE, BROADCAST, MIRROR, REDUCE, INCLUSIVE, EXCLUSIVE };
enum operation { ADD, MIN, MAX };

/* A type to call the function on, or a way to call a barrier. */
struct form {
    const char *name;
    enum type_id type;
    const char *call; /* in place of the function's */
    enum scope scope;
    bool is_boolean; /* a predicate that holds is 1, and not any other number */
};

static const struct form each_type[MOST_FORMS] = {{"i32", I32}, {"u32", U32}, {"i64", I64},
                                                  {"u64", U64}, {"f16", F16}, {"f32", F32},
                                                  {"f64", F64}};
static const struct form predicate[MOST_FORMS] = {{"boolean", I32, .is_boolean = true},
                                                  {"i32", I32}};

static const struct form barriers[MOST_FORMS] = {
    {"local", U32, "THROUGH_LOCAL(work_group_barrier(CLK_LOCAL_MEM_FENCE))"},
    {"global", U32, "THROUGH_GLOBAL(work_group_barrier(CLK_GLOBAL_MEM_FENCE))"},
    {"both-work_group", U32,
     "THROUGH_LOCAL(work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, "
     "memory_scope_work_group))"},
    {"global-device", U32,
     "THROUGH_GLOBAL(work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device))", DEVICE},
};

#define FOLD(name, pattern, operation)                                                             \
    "work_group_" name, "work_group_" name "(x)", pattern, operation, each_type
#define FOLDS(name, pattern)                                                                       \
    {FOLD(name "_add", pattern, ADD)}, {FOLD(name "_min", pattern, MIN)},                          \
    {                                                                                              \
        FOLD(name "_max", pattern, MAX)                                                            \
    }

static const struct function {
    const char *name, *call;
    enum pattern pattern;
    enum operation operation;
    const struct form *forms;
} functions[] = {
    {"work_group_all", "work_group_all(x) != 0", VOTE, MIN, predicate},
    {"work_group_any", "work_group_any(x) != 0", VOTE, MAX, predicate},
    {"work_group_broadcast", "work_group_broadcast(x, SOURCE_IDS)", BROADCAST, .forms = each_type},
    {"work_group_barrier", NULL, MIRROR, .forms = barriers},
    FOLDS("reduce", REDUCE),
    FOLDS("scan_inclusive", INCLUSIVE),
    FOLDS("scan_exclusive", EXCLUSIVE),
};

/* Some drivers compile a kernel again for each size of group. */
static const struct geometry geometries[] = {
    {"odd", 1, {37}, {6}},
    {"largest", 1, {SIZE_MAX}, {3}},
    {"single", 1, {1}, {6}},
    {"1d-non_uniform", 1, {37}, {6}, true},
    {"2d", 2, {8, 5}, {2, 3}},
    {"3d", 3, {3, 4, 5}, {2, 2, 2}},
    {"3d-non_uniform", 3, {3, 4, 5}, {2, 2, 2}, true},
};

struct trial {
    const struct form *form;
    const struct geometry *geometry;
};

static bool has_form(const struct clvet_environment *env, const struct form *form)
{
    return has_type(env, &scalar_types[form->type]) && has_scope(env, form->scope, true);
}

static char *write_call(const struct clvet_environment *env, size_t place)
{
    const struct function *function = env->argument;
    const struct form *form = ((const struct trial *)env->cases[place].row)->form;
    if (!has_form(env, form))
        return NULL;
    return clvet_format("CALL(%td, %s, (%s))", form - function->forms,
                        scalar_types[form->type].c_name, form->call ? form->call : function->call);
}

static void *build_calls(const struct clvet_environment *env)
{
    const struct function *function = env->argument;
    require_opencl_c_2(env);
    if (function->pattern != MIRROR)
        require_feature(env, "__opencl_c_work_group_collective_functions");
    const cl_uint axes = ((const struct trial *)env->cases[0].row)->geometry->axes;
    cl_program program = build_batch(env, "work_group_functions.cl",
                                     OWNED_TEXT("-DSOURCE_IDS=SOURCE_%uD", axes), write_call);
    return program ? clvet_take_kernel(program, "apply") : NULL;
}

/* In turn, a group is all false, all true, or that but for one work-item. */
static uint64_t draw_vote(const struct work_item *item, uint64_t key, uint64_t random)
{
    const size_t turn = item->group_id[0] + 2 * item->group_id[1] + 3 * item->group_id[2];
    const bool dissents =
        turn % 4 < 2 && item->rank == clvet_random_bits(key, turn) % item->group_count;
    return (turn % 2 == 0) == dissents ? (uint64_t)1 << random % 32 : 0;
}

/* No sum overflows a signed type, and in any order a floating-point sum is exact. */
static uint64_t draw(const struct function *function, const struct type *type,
                     const struct work_item *item, uint64_t key, uint64_t random)
{
    const bool is_summed = function->pattern >= REDUCE && function->operation == ADD;
    if (function->pattern == VOTE)
        return draw_vote(item, key, random);
    if (!is_float(type))
        return is_summed && type->is_signed ? (uint64_t)((int64_t)decode_number(type, random).bits /
                                                         (int64_t)item->group_count) &
                                                  all_bits(type)
                                            : random & all_bits(type);
    if (!is_summed)
        return encode_real(type, clvet_uniform(random, 0, 0.01, 1000) * (random & 1 ? -1 : 1));
    const double most = ldexp(1, type->digits) / (double)item->group_count;
    const bool is_left_out =
        item->rank % clvet_divide_up(item->group_count, EXACT_IN_HALF) != 0 && most < 1;
    return encode_real(
        type, is_left_out ? 0 : trunc(clvet_uniform(random, 0, -1, 1) * fmax(most, 2)) / 4 + 0.0);
}

static uint64_t identity(const struct type *type, enum operation operation)
{
    if (operation == ADD)
        return 0;
    const uint64_t largest =
        is_float(type) ? exponent_bits(type) : all_bits(type) >> type->is_signed;
    return operation == MIN ? largest
           : is_float(type) ? largest | top_bit(type)
                            : ~largest & all_bits(type);
}

static uint64_t combine(const struct type *type, enum operation operation, uint64_t a, uint64_t b)
{
    const real x = decode_number(type, a).value, y = decode_number(type, b).value;
    const uint64_t sign = type->is_signed ? top_bit(type) : 0;
    if (operation == ADD)
        return is_float(type) ? encode_real(type, x + y) : (a + b) & all_bits(type);
    return (is_float(type) ? x < y : (a ^ sign) < (b ^ sign)) == (operation == MIN) ? a : b;
}

static size_t broadcast_source(const struct work_item *item)
{
    size_t rank = 0;
    for (size_t axis = DIMENSIONS; axis-- > 0;)
        rank =
            rank * item->local_size[axis] + (item->group_id[axis] * 5 + 3) % item->local_size[axis];
    return rank;
}

/* Sets the results of the group that `first` leads. */
static void compute_group(const struct function *function, const struct type *type,
                          const struct range *range, const struct work_item *first,
                          const uint64_t *operands, uint64_t *results)
{
    const enum pattern pattern = function->pattern;
    uint64_t total = identity(type, function->operation);
    for (size_t rank = 0; rank < first->group_count; rank++) {
        const size_t number = number_of_mate(range, first, rank);
        const size_t source =
            pattern == MIRROR ? first->group_count - 1 - rank : broadcast_source(first);
        const uint64_t before = total;
        total = combine(type, function->operation, total,
                        pattern == VOTE ? operands[number] != 0 : operands[number]);
        results[number] = pattern == EXCLUSIVE   ? before
                          : pattern == INCLUSIVE ? total
                                                 : operands[number_of_mate(range, first, source)];
    }
    for (size_t rank = 0; rank < first->group_count && (pattern == VOTE || pattern == REDUCE);
         rank++)
        results[number_of_mate(range, first, rank)] = total;
}

/* The kernel has its own local memory besides. */
static struct range fit_with_stage(const struct clvet_environment *env, struct geometry geometry)
{
    const struct function *function = env->argument;
    const size_t room =
        (size_t)clvet_query_number(env, CL_DEVICE_LOCAL_MEM_SIZE) / 2 / sizeof(cl_uint);
    if (function->pattern == MIRROR)
        geometry.group[0] = clvet_min(geometry.group[0], room);
    const struct range range = fit_geometry(env, env->prepared, &geometry);
    const size_t staged =
        function->pattern == MIRROR ? range.group[0] * range.group[1] * range.group[2] : 1;
    CLVET_CL(clSetKernelArg(env->prepared, 2, staged * sizeof(cl_uint), NULL));
    return range;
}

static void test_trial(const struct clvet_environment *env)
{
    const struct function *function = env->argument;
    const struct trial *trial = env->row;
    const struct type *type = &scalar_types[trial->form->type];
    CLVET_REQUIRE(has_form(env, trial->form), "the device lacks the type or the scope");
    const struct range range = fit_with_stage(env, *trial->geometry);
    const size_t row = (size_t)(trial->form - function->forms) * range.count,
                 bytes = MOST_FORMS * range.count * SLOT;
    uint64_t *slots = owned_zeros(bytes, 1), *operands = slots + row,
             *needed = owned_zeros(range.count, SLOT);
    for (size_t i = 0; i < range.count; i++) {
        const struct work_item item = work_item_at(&range, i);
        operands[i] =
            draw(function, type, &item, ~env->seed, clvet_random_bits(env->seed, row + i));
        if (trial->form->is_boolean)
            operands[i] = operands[i] != 0;
    }
    cl_mem buffer = clvet_bind_new_buffer(env, env->prepared, 0, bytes, slots);
    clvet_bind_new_buffer(env, env->prepared, 1, range.count * sizeof(cl_uint), needed);
    run_range(env, env->prepared, &range);
    const uint64_t *found = (const uint64_t *)fetch_buffer(env, buffer, bytes) + row;
    for (size_t i = 0; i < range.count; i++) {
        const struct work_item item = work_item_at(&range, i);
        if (item.rank == 0)
            compute_group(function, type, &range, &item, operands, needed);
        const real value = decode_number(type, found[i]).value,
                   needed_value = decode_number(type, needed[i]).value;
        CLVET_EXPECT(found[i] == needed[i] || (value == 0 && needed_value == 0),
                     "work-item %zu of a group of %zu x %zu x %zu gets %.20Lg, and must get %.20Lg",
                     item.rank, item.local_size[0], item.local_size[1], item.local_size[2], value,
                     needed_value);
    }
}

/* A broadcast has an overload, and so a program, for each number of dimensions. */
static void list_trials(struct clvet_case_list *list, const void *argument)
{
    const struct function *function = argument;
    EACH(geometry, geometries) {
        for (size_t i = 0; i < MOST_FORMS && function->forms[i].name; i++) {
            const struct trial trial = {&function->forms[i], geometry};
            struct clvet_case *added =
                ADD_CASE(list, trial, "%s/%s", trial.form->name, geometry->name);
            added->needs.extensions[0] = extension_of(&scalar_types[trial.form->type]);
            added->batch = function->pattern == BROADCAST ? geometry->axes : 0;
        }
    }
}

__attribute__((constructor)) static void register_work_group_functions(void)
{
    static struct clvet_api_test tests[CLVET_COUNT(functions)];
    for (size_t i = 0; i < CLVET_COUNT(tests); i++)
        tests[i] = (struct clvet_api_test){
            clvet_format("builtins/work_group/%s", functions[i].name), test_trial, &functions[i],
            .list_cases = list_trials, .prepare = build_calls};
    clvet_register_api_tests(tests, CLVET_COUNT(tests));
}
