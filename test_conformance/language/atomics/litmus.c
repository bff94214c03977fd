/* Litmus tests: no round of thousands may end in a way that the memory model forbids. */
#include "orders.h"

enum { ROLES = 4, REGISTERS = 4, VARIABLES = 4, GROUP = 64, INSTANCES = 1 << 14, UNSEEN = 9 };

/* An outcome is a digit for each of a, b, c and d, and then x and y at the end. A register that was
 * never set is 9. In the row, `allowed` has a word for each outcome, with ? for any digit. */
struct litmus {
    const char *name;
    enum order order, fence_order; /* the strongest that it uses */
    const char *roles[ROLES];
    const char *allowed;
};

#define PUBLISHED "09??1? 17??1?"
#define NOT_BOTH_0 "01??11 10??11 11??11"

static const struct litmus orderings[] = {
    {"coherent_reads",
     RELAXED,
     RELAXED,
     {"STORE(x, 1, relaxed); STORE(x, 2, relaxed)", "a = LOAD(x, relaxed); b = LOAD(x, relaxed)"},
     "00??2? 01??2? 02??2? 11??2? 12??2? 22??2?"},
    {"coherent_write_and_read",
     RELAXED,
     RELAXED,
     {"STORE(x, 1, relaxed); a = LOAD(x, relaxed)", "STORE(x, 2, relaxed); b = LOAD(x, relaxed)"},
     "12??1? 12??2? 11??1? 22??2?"},
    {"atomic_update",
     RELAXED,
     RELAXED,
     {"a = ADD(x, 1, relaxed)", "b = SWAP(x, 2, relaxed)"},
     "01??2? 20??3?"},
    {"message_passing",
     ACQ_REL,
     RELAXED,
     {"data = 7; STORE(x, 1, release)", "if ((a = LOAD(x, acquire))) b = data"},
     PUBLISHED},
    {"message_passing_by_updates",
     ACQ_REL,
     RELAXED,
     {"data = 7; SWAP(x, 1, acq_rel)", "if ((a = ADD(x, 0, acq_rel))) b = data"},
     PUBLISHED},
    {"message_after_stale_read",
     ACQ_REL,
     RELAXED,
     {"STORE(y, 1, relaxed); STORE(x, 1, release)",
      "c = LOAD(y, relaxed); a = LOAD(x, acquire); b = LOAD(y, relaxed)"},
     "000?11 01??11 11??11"},
    {"release_sequence",
     ACQ_REL,
     RELAXED,
     {"data = 7; ADD(x, 1, release)", "ADD(x, 2, relaxed)",
      "if ((a = LOAD(x, acquire)) & 1) b = data"},
     "09??3? 29??3? 17??3? 37??3?"},
    {"load_buffering",
     ACQ_REL,
     RELAXED,
     {"a = LOAD(x, acquire); STORE(y, 1, release)", "b = LOAD(y, acquire); STORE(x, 1, release)"},
     "00??11 01??11 10??11"},
    {"causality",
     ACQ_REL,
     RELAXED,
     {"data = 7; STORE(x, 1, release)", "if ((c = LOAD(x, acquire))) STORE(y, 1, release)",
      "if ((a = LOAD(y, acquire))) b = data"},
     "090?10 091?11 171?11"},
    {"store_buffering",
     SEQ_CST,
     RELAXED,
     {"STORE(x, 1, seq_cst); a = LOAD(y, seq_cst)", "STORE(y, 1, seq_cst); b = LOAD(x, seq_cst)"},
     NOT_BOTH_0},
    {"crossed_writes",
     SEQ_CST,
     RELAXED,
     {"STORE(x, 1, seq_cst); STORE(y, 2, seq_cst)", "STORE(y, 1, seq_cst); STORE(x, 2, seq_cst)"},
     "????12 ????21 ????22"},
    {"independent_reads",
     SEQ_CST,
     RELAXED,
     {"STORE(x, 1, seq_cst)", "a = LOAD(x, seq_cst); b = LOAD(y, seq_cst)", "STORE(y, 1, seq_cst)",
      "c = LOAD(y, seq_cst); d = LOAD(x, seq_cst)"},
     "0???11 ?1??11 ??0?11 ???111"},
};

#define FENCED_MESSAGE(before, after)                                                              \
    {"data = 7; " before "; STORE(x, 1, relaxed)",                                                 \
     "if ((a = LOAD(x, relaxed))) { " after "; b = data; }"},                                      \
        PUBLISHED

static const struct litmus fences[] = {
    {"message_passing", RELAXED, ACQ_REL, FENCED_MESSAGE("FENCE(release)", "FENCE(acquire)")},
    {"message_passing_acq_rel", RELAXED, ACQ_REL,
     FENCED_MESSAGE("FENCE(acq_rel)", "FENCE(acq_rel)")},
    {"fence_to_acquire",
     ACQ_REL,
     ACQ_REL,
     {"data = 7; FENCE(release); STORE(x, 1, relaxed)", "if ((a = LOAD(x, acquire))) b = data"},
     PUBLISHED},
    {"release_to_fence",
     ACQ_REL,
     ACQ_REL,
     {"data = 7; STORE(x, 1, release)",
      "if ((a = LOAD(x, relaxed))) { FENCE(acquire); b = data; }"},
     PUBLISHED},
    {"store_buffering",
     RELAXED,
     SEQ_CST,
     {"STORE(x, 1, relaxed); FENCE(seq_cst); a = LOAD(y, relaxed)",
      "STORE(y, 1, relaxed); FENCE(seq_cst); b = LOAD(x, relaxed)"},
     NOT_BOTH_0},
};

/* These are fences for a work-group. */
static const struct litmus older_fences[] = {
    {"message_passing", RELAXED, ACQ_REL, FENCED_MESSAGE("mem_fence(FLAGS)", "mem_fence(FLAGS)")},
    {"write_and_read", RELAXED, ACQ_REL,
     FENCED_MESSAGE("write_mem_fence(FLAGS)", "read_mem_fence(FLAGS)")},
};

struct table {
    const struct litmus *rows;
    size_t count;
    enum scope widest;
};

struct trial {
    const struct litmus *litmus;
    enum scope scope;
    bool is_local;
};

static bool is_possible(const struct clvet_environment *env, const struct trial *trial)
{
    const struct litmus *litmus = trial->litmus;
    return has_order(env, litmus->order, false) && has_scope(env, trial->scope, false) &&
           (litmus->fence_order == RELAXED ||
            (has_order(env, litmus->fence_order, true) && has_scope(env, trial->scope, true)));
}

static cl_uint count_roles(const struct litmus *litmus)
{
    cl_uint count = 0;
    while (count < ROLES && litmus->roles[count])
        count++;
    return count;
}

static char *write_test(const struct clvet_environment *env, size_t place)
{
    const struct trial *trial = env->cases[place].row;
    if (!is_possible(env, trial))
        return NULL;
    char *text = clvet_format("TEST(%zu", place);
    EACH(role, trial->litmus->roles)
        clvet_append(&text, ", %s", *role ? *role : "");
    clvet_append(&text, ")");
    return text;
}

/* In local memory, few enough for the embedded profile's 1 KiB. */
static size_t rounds_of(const struct trial *trial)
{
    return trial->is_local ? 1 : 16;
}

static void *build_tests(const struct clvet_environment *env)
{
    const struct trial *trial = env->cases[0].row;
    const char *options = OWNED_TEXT("-DSCOPE=%s -DROUNDS=%zu -DGROUP=%d%s",
                                     scope_in_c(trial->scope), rounds_of(trial), GROUP / 2,
                                     trial->is_local              ? " -DLOCAL"
                                     : trial->scope != WORK_GROUP ? " -DACROSS_GROUPS"
                                                                  : "");
    cl_program program = build_batch(env, "litmus.cl", options, write_test);
    return program ? clvet_take_kernel(program, "litmus") : NULL;
}

static bool is_allowed(const char *allowed, const char *outcome)
{
    const size_t length = strlen(outcome);
    for (const char *word = allowed;; word += length + 1) {
        size_t same = 0;
        while (same < length && (word[same] == '?' || word[same] == outcome[same]))
            same++;
        if (same == length || !word[length])
            return same == length;
    }
}

static char digit(cl_uint value)
{
    return (char)(value <= 9 ? '0' + value : '#');
}

static void judge(const struct litmus *litmus, size_t count, const cl_uint *seen,
                  const cl_uint *variables)
{
    const char *outcomes = "";
    for (size_t i = 0; i < count; i++, seen += REGISTERS) {
        const char outcome[] = {digit(seen[0]),
                                digit(seen[1]),
                                digit(seen[2]),
                                digit(seen[3]),
                                digit(variables[i]),
                                digit(variables[count + i]),
                                '\0'};
        if (strstr(outcomes, outcome))
            continue;
        outcomes = OWNED_TEXT("%s %s", outcomes, outcome);
        CLVET_EXPECT(is_allowed(litmus->allowed, outcome),
                     "round %zu of %zu of { %s } and { %s }%s ends with a, b, c, d, x and y as %s, "
                     "and the memory "
                     "model allows only %s",
                     i, count, litmus->roles[0], litmus->roles[1],
                     litmus->roles[2] ? " and others" : "", outcome, litmus->allowed);
    }
    clvet_note("%zu rounds end with a, b, c, d, x and y as%s", count, outcomes);
}

static void test_trial(const struct clvet_environment *env)
{
    const struct trial *trial = env->row;
    CLVET_REQUIRE(is_possible(env, trial), "the device lacks the memory order or scope");
    cl_kernel kernel = env->prepared;
    const cl_uint which = (cl_uint)env->case_index, roles = count_roles(trial->litmus);
    const bool is_across = trial->scope != WORK_GROUP;
    const size_t most = clvet_group_size_for(env, kernel, GROUP);
    const size_t lanes = is_across ? most : most / roles, group = is_across ? most : lanes * roles;
    CLVET_REQUIRE(lanes > 0, "a work-group is too small for the test's work-items");
    const size_t wanted = env->tier >= CLVET_FULL_TIER ? 64 * INSTANCES
                          : is_across                  ? INSTANCES
                                                       : INSTANCES / 8;
    const size_t count = clvet_round_up(wanted, lanes * rounds_of(trial));
    const size_t seen_bytes = count * REGISTERS * sizeof(cl_uint),
                 variable_bytes = count * VARIABLES * sizeof(cl_uint);

    cl_uint *unseen = owned_zeros(seen_bytes, 1);
    for (size_t i = 0; i < count * REGISTERS; i++)
        unseen[i] = UNSEEN;
    CLVET_SET_ARGUMENT(kernel, 0, which);
    CLVET_SET_ARGUMENT(kernel, 1, roles);
    cl_mem variables =
        clvet_bind_new_buffer(env, kernel, 2, variable_bytes, owned_zeros(variable_bytes, 1));
    cl_mem seen = clvet_bind_new_buffer(env, kernel, 3, seen_bytes, unseen);
    clvet_bind_new_buffer(env, kernel, 4, GROUP * sizeof(cl_uint),
                          owned_zeros(GROUP, sizeof(cl_uint)));
    clvet_run_kernel(env, kernel, count / rounds_of(trial) * roles, group);
    judge(trial->litmus, count, fetch_buffer(env, seen, seen_bytes),
          fetch_buffer(env, variables, variable_bytes));
}

/* A program for each place. */
static void list_trials(struct clvet_case_list *list, const void *argument)
{
    const struct table *table = argument;
    for (unsigned place = 0; place <= 1 + table->widest; place++) {
        for (size_t i = 0; i < table->count; i++) {
            const struct trial trial = {&table->rows[i], place ? place - 1 : WORK_GROUP,
                                        place == 0};
            struct clvet_case *added =
                ADD_CASE(list, trial, "%s/%s-%s", trial.litmus->name,
                         trial.is_local ? "local" : "global", scope_names[trial.scope]);
            added->batch = place;
        }
    }
}

#define TABLE(rows, widest)                                                                        \
    test_trial, &(const struct table){rows, CLVET_COUNT(rows), widest},                            \
        .list_cases = list_trials, .prepare = build_tests, .grows_with_tier = true

static const struct clvet_api_test tests[] = {
    {"api/language/memory_model", TABLE(orderings, ALL_DEVICES)},
    {"builtins/atomics/atomic_work_item_fence", TABLE(fences, ALL_DEVICES)},
    {"builtins/atomics/mem_fence", TABLE(older_fences, WORK_GROUP)},
};

CLVET_REGISTER_API_TESTS(tests);
