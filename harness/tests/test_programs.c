#include "unit.h"

#include "programs/generate.h"
#include "programs/reduce.h"

static const struct ground_rules everything = {
    .standards = {11, 12, 20, 30}, 4, true, true, true, true, true, 1024, {1024, 1024, 64}, 16384};

static struct specimen *draw_specimen(const struct ground_rules *rules, uint64_t key,
                                      const char **fault)
{
    struct program *program = generate_program(rules, key);
    struct specimen *specimen = make_specimen(program, rules, fault);
    free_program(program);
    return specimen;
}

UNIT_TEST(generated_programs_are_valid_as_they_come)
{
    uint64_t count = getenv("CLVET_FULL_TESTS") ? 10000 : 120, too_large = 0;
    for (uint64_t key = 0; key < count; key++) {
        struct ground_rules rules = everything;
        rules.wishes[UNEVEN_LOOPS] = key % 8 ? SOMETIMES : ALWAYS;
        const char *fault;
        free_specimen(draw_specimen(&rules, key, &fault));
        if (fault && !strstr(fault, " too "))
            fail_msg("program %d: %s", (int)key, fault);
        too_large += fault != NULL;
    }
    assert_true(too_large < count / 20);
}

UNIT_TEST(a_key_gives_one_program)
{
    const char *fault;
    struct specimen *first = draw_specimen(&everything, 1, &fault);
    struct specimen *again = draw_specimen(&everything, 1, &fault);
    struct specimen *other = draw_specimen(&everything, 2, &fault);
    assert_string_equal(first->source, again->source);
    assert_true(first->hash == again->hash && first->hash != other->hash);
    free_specimen(first);
    free_specimen(again);
    free_specimen(other);
}

UNIT_TEST(a_kernel_file_asks_for_the_features_that_its_program_uses)
{
    struct ground_rules rules = everything;
    rules.standards[0] = 30;
    rules.standard_count = 1;
    rules.has_sub_group_extension = false;
    size_t with_sub_groups = 0, with_work_groups = 0;
    for (uint64_t key = 0; key < 40; key++) {
        struct specimen *specimen = draw_specimen(&rules, key, &(const char *){NULL});
        if (!specimen)
            continue;
        char *text;
        size_t length;
        FILE *file = open_memstream(&text, &length);
        write_kernel_file(file, specimen, "drawn", "");
        fclose(file);
        bool sub_groups = strstr(specimen->source, "sub_group_") != NULL;
        bool work_groups = strstr(specimen->source, " work_group_reduce") != NULL;
        assert_int_equal(strstr(text, "features: __opencl_c_subgroups") != NULL, sub_groups);
        assert_true(!work_groups || strstr(text, " __opencl_c_work_group_collective_functions"));
        with_sub_groups += sub_groups;
        with_work_groups += work_groups;
        free(text);
        free_specimen(specimen);
    }
    assert_true(with_sub_groups > 0 && with_work_groups > 0);
}

static bool some_program_has(const struct ground_rules *rules, const char *text)
{
    bool found = false;
    for (uint64_t key = 0; key < 20 && !found; key++) {
        const char *fault;
        struct specimen *specimen = draw_specimen(rules, key, &fault);
        found = specimen && strstr(specimen->source, text);
        free_specimen(specimen);
    }
    return found;
}

UNIT_TEST(features_can_be_switched_on_and_off)
{
    static const struct {
        enum feature feature;
        const char *sign;
    } signs[] = {{BARRIERS, " barrier("},
                 {SWITCHES, "switch"},
                 {EXITS, "continue"},
                 {SHARING, "local "},
                 {STRUCTS, "struct"},
                 {HELPERS, "helper"},
                 {VECTORS, ".s"},
                 {INTEGER_TYPES, "short"},
                 {FLOATS, "float"},
                 {BUILT_INS, "hadd("},
                 {ATOMICS, "atomic_"},
                 {SUB_GROUPS, "sub_group_"},
                 {WORK_GROUPS, " work_group_"},
                 {DIMENSIONS, "_id(1)"},
                 {OPTIONS, "reqd_"}};
    for (size_t i = 0; i < CLVET_COUNT(signs); i++) {
        struct ground_rules rules = everything;
        rules.group_size = 4;
        rules.wishes[signs[i].feature] = ALWAYS;
        if (!some_program_has(&rules, signs[i].sign))
            fail_msg("no program has '%s'", signs[i].sign);
        rules.wishes[signs[i].feature] = NEVER;
        if (some_program_has(&rules, signs[i].sign))
            fail_msg("a program has '%s'", signs[i].sign);
    }
}

/* Small programs, written by hand, for two groups of four. */
enum { OWN, SHARED, OUT, COUNTER };
static const struct type number = {INT, 1};

static struct node *constant(int64_t value)
{
    return new_constant(number, value);
}

static struct node *query(enum query which)
{
    return new_node((struct node){QUERY, number, which}, NULL, NULL);
}

static struct node *place(unsigned variable, struct node *index)
{
    return new_node((struct node){PLACE, number, variable}, index, NULL);
}

static struct node *barrier(enum fence fence)
{
    return new_node((struct node){BARRIER, .which = fence}, NULL, NULL);
}

static struct node *store(struct node *value)
{
    return new_assignment(place(OUT, query(GLOBAL_INDEX)), value);
}

static struct node *only_if(struct node *condition, struct node *statement)
{
    struct node *node = new_node((struct node){IF}, condition, new_block(statement, NULL));
    add_child(node, new_block(NULL, NULL));
    return node;
}

static struct node *repeat(struct node *bound, struct node *statement)
{
    struct node *next = new_operation(ADD, place(COUNTER, NULL), constant(1));
    struct node *loop = new_node((struct node){LOOP},
                                 new_block(new_assignment(place(COUNTER, NULL), constant(0)), NULL),
                                 new_operation(LESS, place(COUNTER, NULL), bound));
    add_child(loop, new_block(new_assignment(place(COUNTER, NULL), next), NULL));
    add_child(loop, new_block(statement, NULL));
    return loop;
}

static struct node *atomic(enum operation combination)
{
    unsigned which = 0;
    while (joint_operations[which].combination != combination)
        which++;
    return new_node((struct node){JOINT, .which = which}, place(OUT, constant(0)),
                    query(LOCAL_INDEX));
}

static const char *judge(struct node *first, struct node *second, struct node *third)
{
    struct node *body = new_block(first, second);
    if (third)
        add_child(body, third);
    struct program program = {{new_node((struct node) { FUNCTION }, body, NULL)},
                              1,
                              {{"own", PRIVATE, number, .length = 2},
                               {"shared", LOCAL, number},
                               {"out", GLOBAL, number},
                               {"i", PRIVATE, number}},
                              4,
                              {1, {4, 1, 1}, {2, 1, 1}},
                              12};
    const char *fault;
    free_specimen(make_specimen(&program, &everything, &fault));
    free_node(program.functions[0]);
    return fault ? fault : "valid";
}

static const char *judge_exchange(struct node *between)
{
    struct node *mirrored = new_operation(SUBTRACT, constant(3), query(LOCAL_INDEX));
    return judge(new_assignment(place(SHARED, query(LOCAL_INDEX)), constant(7)), between,
                 store(place(SHARED, mirrored)));
}

UNIT_TEST(the_evaluator_sees_races)
{
    const char *race = "a data race";
    assert_string_equal(judge_exchange(barrier(LOCAL_FENCE)), "valid");
    assert_string_equal(judge_exchange(barrier(GLOBAL_FENCE)), race);
    assert_string_equal(judge_exchange(store(constant(1))), race);
    assert_string_equal(judge(new_assignment(place(OUT, query(LOCAL_INDEX)), constant(1)),
                              barrier(GLOBAL_FENCE), NULL),
                        race);
    assert_string_equal(judge(atomic(MAX), atomic(MAX), NULL), "valid");
    assert_string_equal(judge(atomic(MAX), barrier(GLOBAL_FENCE), atomic(XOR)), race);
    assert_string_equal(judge(atomic(MAX), store(constant(1)), NULL), race);
}

static void assert_fault(struct node *statement, const char *part)
{
    assert_mentions(clvet_format("%s", judge(statement, NULL, NULL)), part);
}

UNIT_TEST(the_evaluator_sees_what_is_undefined)
{
    struct node *largest = new_conversion(FLOAT, constant(1 << 24));
    assert_fault(store(new_conversion(INT, new_operation(ADD, largest, copy_node(largest)))),
                 "inexact");
    assert_fault(store(new_operation(ADD, constant(INT32_MAX), query(GROUP_INDEX))), "undefined");
    assert_fault(store(new_operation(DIVIDE, constant(1), query(LOCAL_INDEX))), "undefined");
    assert_fault(store(new_operation(REMAINDER, constant(INT32_MIN), constant(-1))), "undefined");
    assert_fault(store(place(SHARED, constant(0))), "never written");
    assert_fault(store(place(COUNTER, NULL)), "never written");
    assert_fault(new_assignment(place(OWN, query(LOCAL_INDEX)), constant(1)), "out of bounds");
    assert_fault(only_if(query(GROUP_INDEX), barrier(LOCAL_FENCE)), "valid");
    assert_fault(only_if(query(LOCAL_INDEX), barrier(LOCAL_FENCE)), "miss a barrier");
    assert_fault(repeat(constant(INT32_MAX), store(constant(1))), "too long");
    assert_fault(repeat(query(LOCAL_INDEX), only_if(constant(0), barrier(LOCAL_FENCE))), "uneven");
    assert_fault(new_node((struct node){BREAK}, NULL, NULL), "not compile");
}

UNIT_TEST(arithmetic_follows_the_language)
{
    static const struct {
        enum operation operation;
        struct type type;
        int64_t operands[MOST_OPERANDS], result;
    } examples[] = {
        {SHIFT_LEFT, {UCHAR, 1}, {1, 9}, 0}, /* promoted first */
        {SHIFT_LEFT, {UCHAR, 2}, {1, 9}, 2},
        {SHIFT_RIGHT, {INT, 1}, {-8, -31}, -4},
        {DIVIDE, {ULONG, 1}, {-1, 2}, INT64_MAX},
        {ADD_SAT, {LONG, 1}, {INT64_MIN, -1}, INT64_MIN},
        {SUB_SAT, {CHAR, 4}, {100, -100}, 127},
        {RHADD, {INT, 1}, {-3, 0}, -1},
        {ROTATE, {SHORT, 1}, {INT16_MIN, 17}, 1},
        {CLZ, {USHORT, 1}, {1}, 15},
        {MUL_HI, {INT, 1}, {-1, 1}, -1},
        {MAD_SAT, {UINT, 1}, {UINT32_MAX, UINT32_MAX, 1}, UINT32_MAX},
    };
    int64_t result;
    for (size_t i = 0; i < CLVET_COUNT(examples); i++) {
        assert_true(
            operate(examples[i].operation, examples[i].type, examples[i].operands, &result));
        assert_int_equal(result, examples[i].result);
    }
    const int64_t large[MOST_OPERANDS] = {UINT16_MAX, UINT16_MAX};
    assert_true(operate(MULTIPLY, (struct type){USHORT, 2}, large, &result));
    assert_false(operate(MULTIPLY, (struct type){USHORT, 1}, large, &result));
}

static bool has_barrier_in_loop(const struct specimen *specimen)
{
    const char *loop = strstr(specimen->source, "\n    for (");
    return loop && strstr(loop, "\n        barrier(");
}

static enum ruling pretend_to_be_a_driver(const struct specimen *candidate, void *tries)
{
    ++*(size_t *)tries;
    return has_barrier_in_loop(candidate) ? STILL_FAILS : NO_LONGER_FAILS;
}

UNIT_TEST(reduction_leaves_little_but_the_cause)
{
    size_t reduced = 0, tries = 0;
    for (uint64_t key = 0; reduced < 4; key++) {
        const char *fault;
        struct reduction reduction = {generate_program(&everything, key),
                                      NULL,
                                      &everything,
                                      -1,
                                      pretend_to_be_a_driver,
                                      &tries};
        reduction.specimen = make_specimen(reduction.program, &everything, &fault);
        if (reduction.specimen && has_barrier_in_loop(reduction.specimen)) {
            assert_true(reduce(&reduction));
            assert_true(has_barrier_in_loop(reduction.specimen));
            assert_in_range(strlen(reduction.specimen->source), 1, 300);
            assert_int_equal(product_of(reduction.specimen->range.local), 1);
            reduced++;
        }
        free_program(reduction.program);
        free_specimen(reduction.specimen);
    }
    assert_in_range(tries / reduced, 1, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_programs_are_valid_as_they_come),
        cmocka_unit_test(a_key_gives_one_program),
        cmocka_unit_test(a_kernel_file_asks_for_the_features_that_its_program_uses),
        cmocka_unit_test(features_can_be_switched_on_and_off),
        cmocka_unit_test(the_evaluator_sees_races),
        cmocka_unit_test(the_evaluator_sees_what_is_undefined),
        cmocka_unit_test(arithmetic_follows_the_language),
        cmocka_unit_test(reduction_leaves_little_but_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
