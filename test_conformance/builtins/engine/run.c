/* One case: the same operands in many work-items and in one, and then a few as constants. */
#include "run.h"

#include "findings.h"
#include "inputs.h"
#include "layout.h"
#include "overloads.h"
#include "program.h"
#include "reduction.h"
#include "sweep.h"

#include <clvet/checks.h>

enum path { TOGETHER, ALONE, CONSTANTS, PATH_COUNT };

static const char *const path_names[] = {"in large work-groups", "in work-groups of one",
                                         "with constant operands"};

struct run {
    struct rules rules;
    struct operands drawn, constants;
    struct launch launches[PATH_COUNT];
    uint8_t *results;
    size_t result_bytes;
    struct findings findings;
};

static cl_mem upload_operands(const struct clvet_environment *env, const struct operands *operands,
                              size_t *operand_at)
{
    const struct overload *overload = operands->overload;
    size_t bytes = 0;
    for (unsigned i = 0; i < overload->operand_count; i++) {
        operand_at[i] = bytes;
        bytes += room_for(&overload->operands[i], operands->calls);
    }
    uint8_t *memory = memset(clvet_own_memory(clvet_allocate(bytes, 1)), UNWRITTEN, bytes);
    for (unsigned i = 0; i < overload->operand_count; i++) {
        const struct shape *shape = &overload->operands[i];
        const uint64_t *bits = operands->bits[i];
        for (size_t call = 0; call < operands->calls; call++)
            for (unsigned lane = 0; lane < shape->width; lane++)
                write_lane(shape, memory + operand_at[i], call, lane, *bits++);
    }
    return clvet_create_buffer(env, bytes, memory);
}

static void make_calls(const struct clvet_environment *env, struct run *run)
{
    const struct overload *overload = env->row;
    const struct program *program = env->prepared;
    struct launch launch = {env->case_index};
    launch.in = upload_operands(env, &run->drawn, launch.operand_at);
    for (enum path path = TOGETHER; path < PATH_COUNT; path++) {
        launch.with_constants = path == CONSTANTS;
        launch.items = path == CONSTANTS ? run->constants.calls : run->drawn.calls;
        launch.group = path == TOGETHER ? clvet_min(program->group, launch.items) : 1;
        for (unsigned i = 0; i < overload->result_count; i++) {
            launch.result_at[i] = run->result_bytes;
            run->result_bytes += room_for(&overload->results[i], launch.items);
        }
        run->launches[path] = launch;
    }
    run->results = clvet_own_memory(clvet_allocate(run->result_bytes, 1));
    memset(run->results, UNWRITTEN, run->result_bytes);
    cl_mem out = clvet_create_buffer(env, run->result_bytes, run->results);
    clvet_phase("calling %s", overload->function->name);
    for (enum path path = TOGETHER; path < PATH_COUNT; path++) {
        run->launches[path].out = out;
        if (run->launches[path].items > 0)
            enqueue_calls(env, program, &run->launches[path]);
    }
    clvet_read_buffer(env, out, run->result_bytes, run->results);
}

/* Judges one result of the paths from `first` to `last`, which had the same operands. */
static void judge_paths(struct run *run, const struct operands *operands, unsigned result,
                        enum path first, enum path last)
{
    const struct overload *overload = operands->overload;
    const struct shape *shape = &overload->results[result];
    for (size_t index = 0; index < operands->calls; index++) {
        for (unsigned lane = 0; lane < shape->width; lane++) {
            struct call call = call_at(operands, index, lane);
            apply_rules(&run->rules, &call);
            struct wanted wanted = find_wanted(&call, result);
            struct score score = {0};
            uint64_t judged = 0;
            for (enum path path = first; path <= last; path++) {
                const uint8_t *results = run->results + run->launches[path].result_at[result];
                uint64_t found = read_lane(shape, results, index, lane);
                if (path == first || found != judged)
                    score = judge_lane(&run->rules, &call, result, &wanted, found);
                judged = found;
                add_finding(&run->findings, path, &call, result, &wanted, found, score);
            }
        }
    }
}

static bool is_unwritten(const uint8_t *bytes, size_t count)
{
    return count == 0 || (bytes[0] == UNWRITTEN && memcmp(bytes, bytes + 1, count - 1) == 0);
}

static struct origin origin_of(const struct run *run, enum path path)
{
    return (struct origin){path == CONSTANTS ? run->constants : run->drawn, path == CONSTANTS,
                           run->launches[path].group};
}

/* An aligned vector of three may fill its fourth place. */
static void check_gaps(const struct clvet_environment *env, const struct run *run, enum path path)
{
    const struct overload *overload = run->rules.overload;
    const struct shape *shape = &overload->results[0];
    struct shape room = {shape->type, shape->stride, shape->stride};
    const uint8_t *results = run->results + run->launches[path].result_at[0];
    for (size_t call = 0; call < run->launches[path].items; call++) {
        for (unsigned element = 0; element < room.width; element++) {
            if (element - shape->offset < pointer_step(overload) ||
                read_lane(&room, results, call, element) == unwritten_bits(shape->type))
                continue;
            reduce_stray_store(env, origin_of(run, path), call, element);
            clvet_fail("%s changes memory beside the %u elements that it stores, %s",
                       overload->function->name, shape->width, path_names[path]);
        }
    }
}

/* A constant buffer may be as small as 1 KiB. The operands are in a random order. */
static void fit_constant_memory(const struct clvet_environment *env, struct operands *operands,
                                size_t group)
{
    uint64_t room = clvet_query_number(env, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) - 128;
    const struct shape *shape = &operands->overload->operands[0];
    uint64_t fitting = room / (shape->stride * shape->type->bits / 8);
    if (fitting < operands->calls)
        operands->calls = (size_t)(fitting < group ? fitting : fitting - fitting % group);
}

void *prepare_builtins(const struct clvet_environment *env)
{
    struct program *program = prepare_program(env);
    if (program->spare && program->overloads->inputs == SWEPT)
        program->sweep = prepare_sweep(env, program);
    return program;
}

void run_builtin(const struct clvet_environment *env)
{
    const struct overload *overload = env->row;
    const struct program *program = env->prepared;
    require_overload(env, overload);
    if (overload->inputs == SWEPT) {
        run_sweep(env);
        return;
    }
    struct run *run = clvet_own_memory(clvet_allocate(1, sizeof *run));
    run->rules = make_rules(overload, &program->arithmetic);
    run->drawn = draw_operands(overload, env->seed, effort_of(env), program->group);
    run->constants = constant_operands(overload, effort_of(env));
    if (overload->space == CONSTANT)
        fit_constant_memory(env, &run->drawn, program->group);
    make_calls(env, run);

    clvet_phase("judging the results");
    CLVET_EXPECT(!is_unwritten(run->results, room_for(&overload->results[0], run->drawn.calls)),
                 "the results were never written");
    for (unsigned result = 0; result < overload->result_count; result++) {
        judge_paths(run, &run->drawn, result, TOGETHER, ALONE);
        judge_paths(run, &run->constants, result, CONSTANTS, CONSTANTS);
    }
    for (enum path path = TOGETHER; overload->function->flags & STORES && path < PATH_COUNT; path++)
        check_gaps(env, run, path);
    const struct sighting *wrong = sighting_to_reduce(&run->findings);
    if (wrong)
        reduce_wrong_lane(env, &run->rules, wrong, origin_of(run, wrong->source));
    conclude(&run->findings, &run->rules, path_names);
}
