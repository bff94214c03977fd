#include "programs/generate.h"

#include "programs/generator.h"
#include "programs/machine.h"

#include <stdlib.h>

enum { MOST_OUTPUTS = 10 };

static void draw_features(struct generator *g)
{
    const struct ground_rules *rules = g->rules;
    struct program *program = g->program;
    program->standard = rules->standards[below(g, rules->standard_count)];
    bool wants_groups = false;
    for (enum feature i = 0; i < FEATURE_COUNT; i++) {
        g->has[i] = draw_feature(rules, i, &g->dice);
        wants_groups |=
            g->has[i] && !is_offered(rules, i, program->standard) && is_offered(rules, i, 30);
    }
    if (wants_groups)
        program->standard = rules->standards[rules->standard_count - 1];
    for (enum feature i = 0; i < FEATURE_COUNT; i++)
        g->has[i] &= is_offered(rules, i, program->standard);
    g->has[SHARING] &= rules->wishes[BARRIERS] != NEVER;

    /* None of these may change an exact result. */
    static const char *const options[] = {"-cl-opt-disable", "-cl-opt-disable",
                                          "-cl-no-signed-zeros", "-cl-finite-math-only",
                                          "-cl-denorms-are-zero"};
    program->option = g->has[OPTIONS] ? ONE_OF(g, options) : NULL;
    program->requires_group_size = g->has[OPTIONS] && chance(g, 30);
}

static void draw_range(struct generator *g)
{
    static const size_t lines[] = {1,  2,  2,  3,  4,   4,   5,   7,   8,   8,
                                   8,  13, 16, 16, 17,  24,  31,  32,  32,  33,
                                   48, 64, 64, 64, 100, 128, 128, 256, 257, 1024};
    static const size_t sides[] = {1, 2, 2, 3, 4, 4, 5, 8, 16};
    struct launch_range *range = &g->program->range;
    *range = (struct launch_range){
        g->has[DIMENSIONS] ? 2 + (unsigned)below(g, 2) : 1, {1, 1, 1}, {1, 1, 1}};
    for (unsigned i = 0; i < range->dimensions; i++) {
        size_t room = clvet_min(g->rules->group_size, 1024) / product_of(range->local);
        size_t wanted = range->dimensions == 1 ? ONE_OF(g, lines) : ONE_OF(g, sides);
        range->local[i] =
            clvet_max(clvet_min(wanted, clvet_min(room, g->rules->group_extents[i])), 1);
    }
    for (unsigned i = 0; i < range->dimensions; i++)
        if (product_of(range->local) * product_of(range->groups) <= 64 && chance(g, 50))
            range->groups[i] = 2 + below(g, 2);
}

static void draw_palette(struct generator *g)
{
    static const unsigned widths[] = {2, 2, 3, 4, 4, 4, 8, 16};
    static const enum element indices[] = {INT, INT, INT, INT, UINT, UINT, ULONG, LONG};
    bool has_longs = g->rules->has_longs && g->rules->wishes[INTEGER_TYPES] != NEVER;
    g->index_type = scalar_of(indices[below(g, CLVET_COUNT(indices) - (has_longs ? 0 : 2))]);
    g->palette[g->palette_count++] = scalar_of(chance(g, 50) ? INT : UINT);
    for (int i = 0; i < 2 && g->has[INTEGER_TYPES]; i++)
        g->palette[g->palette_count++] =
            scalar_of(CHAR + (enum element)below(g, has_longs ? 6 : 4));
    enum element real = g->rules->has_doubles && chance(g, 25) ? DOUBLE : FLOAT;
    for (int i = 0; i < 2 && g->has[FLOATS]; i++)
        g->palette[g->palette_count++] = scalar_of(real);
    if (!g->has[VECTORS])
        return;
    g->palette[g->palette_count++] = g->palette[0];
    unsigned width = ONE_OF(g, widths);
    for (size_t i = 1; i < g->palette_count; i++)
        g->palette[i].width = chance(g, 70) ? width : chance(g, 50) ? ONE_OF(g, widths) : 1;
}

/* Vectors are in it as such, or as scalars for vload and vstore. */
static struct permit draw_buffer(struct generator *g, struct variable buffer)
{
    struct permit result = {.is_uniform = buffer.is_input};
    if (buffer.type.width == 3 || (buffer.type.width > 1 && chance(g, 30))) {
        result.width = buffer.type.width;
        buffer.type.width = 1;
    }
    buffer.qualifiers |= chance(g, 15) ? IS_RESTRICT : 0;
    result.variable = add_variable(g, buffer);
    result.use = buffer.is_input ? READ_ONLY : READ_WRITE;
    result.extent = buffer.is_input ? ALL_CELLS : OWN_CELL;
    return result;
}

static void draw_arguments(struct generator *g)
{
    for (size_t count = 1 + below(g, 2); count > 0; count--) {
        struct variable input = {"in", GLOBAL, draw_type(g), .is_input = true};
        input.fill = chance(g, 75) ? SMALL_NUMBERS : ANY_NUMBERS;
        permit(g, draw_buffer(g, input));
    }
    if (chance(g, 20)) {
        struct variable table = {"table", GLOBAL, g->index_type, IS_CONSTANT,
                                 0,       true,   SMALL_NUMBERS};
        permit(g, (struct permit){add_variable(g, table), READ_ONLY, BELOW_LENGTH, 8, true});
    }
    for (size_t count = 1 + below(g, 2); count > 0; count--) {
        struct variable number = {"n", ARGUMENT, g->index_type, .value = (int64_t)below(g, 6)};
        permit(g, (struct permit){add_variable(g, number), READ_ONLY, .is_uniform = true});
    }
    permit(g, draw_buffer(g, (struct variable){"out", GLOBAL, draw_type(g), .fill = COUNTING}));
    if (g->has[ATOMICS]) {
        unsigned counters =
            add_variable(g, (struct variable){"counters", GLOBAL, .fill = COUNTING});
        permit(g, draw_counters(g, counters, BELOW_LENGTH));
    }
}

static struct node *begin_function(struct generator *g, size_t number)
{
    struct node *body = new_block(NULL, NULL);
    g->function = number;
    g->program->functions[number] = new_node((struct node) { FUNCTION }, body, NULL);
    g->local_index = declare_variable(
        g, body, "lid", new_node((struct node){QUERY, g->index_type, LOCAL_INDEX}, NULL, NULL));
    g->global_index = declare_variable(
        g, body, "gid", new_node((struct node){QUERY, g->index_type, GLOBAL_INDEX}, NULL, NULL));
    return body;
}

/* What lives through the whole kernel: a scalar, a vector or an array, by itself or in the struct.
 */
static void draw_state(struct generator *g, struct node *body, unsigned qualifiers, bool is_array)
{
    static const size_t lengths[] = {1, 2, 2, 2, 3, 4, 4, 5, 8};
    struct variable state = {is_array ? "p" : "v", PRIVATE, draw_type(g), qualifiers};
    state.length = is_array ? ONE_OF(g, lengths) : 0;
    state.qualifiers |= chance(g, 3) ? IS_VOLATILE : 0;
    unsigned variable = add_variable(g, state);
    struct node *start =
        is_array ? new_node((struct node){FILLING, .which = variable}, NULL, NULL)
                 : new_node((struct node){ASSIGNMENT}, new_place(g, variable, NULL), NULL);
    bool is_constant = chance(g, 25);
    for (size_t i = 0; i < clvet_max(state.length, 1); i++)
        add_child(start, is_constant
                             ? new_constant(state.type, (int64_t)below(g, 3))
                             : draw_expression(g, state.type, (unsigned)below(g, 2), false));
    add_child(body, start);
    permit(g,
           (struct permit){variable, READ_WRITE, is_array ? BELOW_LENGTH : NO_INDEX, state.length});
}

/* After its last barrier, any work-item may return. */
static void draw_work(struct generator *g, struct node *body, struct context context,
                      int statements)
{
    g->statements_left = statements;
    for (int i = 0; i < statements && g->statements_left > 0; i++)
        draw_statements(g, body, context, 1);
    context = diverge(context);
    context.returning = ANYBODY;
    g->statements_left = 3;
    if (chance(g, 25))
        draw_statements(g, body, context, 2);
}

/* Its first parameter is its result, and its second is uniform. */
static void draw_helper(struct generator *g, size_t number)
{
    size_t scope_count = g->scope_count;
    struct node *body = begin_function(g, number), *function = g->program->functions[number];
    function->which = chance(g, 30);
    for (int i = 0; i < 2; i++) {
        struct variable parameter = {i ? "b" : "a", PRIVATE, i ? g->index_type : draw_type(g)};
        unsigned variable = add_variable(g, parameter);
        add_child(function, new_place(g, variable, NULL));
        permit(g, (struct permit){variable, READ_WRITE, .is_uniform = i > 0});
    }
    bool is_converged = g->needs_convergence[number] = chance(g, 70);
    struct context context = {is_converged, true,
                              .returning = is_converged ? ALL_TOGETHER : ANYBODY, .depth = 1};
    g->most_meetings = 3;
    draw_work(g, body, context, 2 + (int)below(g, 5));
    g->meetings_in[number] = g->meeting_count;
    g->meeting_count = 0;
    g->scope_count = scope_count;
}

/* The elements of an array go side by side, or each to a row of its own. */
static void store_results(struct generator *g, struct node *body, const struct permit *state)
{
    struct type type = g->program->variables[state->variable].type;
    struct permit output = draw_buffer(g, (struct variable){"out", GLOBAL, type});
    bool in_rows = chance(g, 60);
    size_t length = clvet_max(state->length, 1);
    for (size_t i = 0; i < length; i++) {
        struct node *index = draw_query(g, GLOBAL_INDEX),
                    *offset = new_index_constant(g, (int64_t)i);
        if (in_rows) {
            struct launch_range range = g->program->range;
            offset->value *= (int64_t)(product_of(range.local) * product_of(range.groups));
        } else if (length > 1) {
            index = new_operation(MULTIPLY, index, new_index_constant(g, (int64_t)length));
        }
        if (i > 0)
            index = new_operation(ADD, index, copy_node(offset));
        free_node(offset);
        struct node *cell = new_place(g, output.variable, index);
        cell->type = type;
        struct node *position = state->length ? new_constant(scalar_of(INT), (int64_t)i) : NULL;
        add_child(body, new_assignment(cell, new_place(g, state->variable, position)));
    }
}

static void draw_kernel(struct generator *g)
{
    struct program *program = g->program;
    struct node *body = begin_function(g, 0);
    unsigned local_index = g->local_index, global_index = g->global_index;
    for (size_t count = g->has[ARRAYS] ? 1 + below(g, 2) : 0; count > 0; count--)
        draw_state(g, body, 0, true);
    for (size_t count = g->has[STRUCTS] ? 2 + below(g, 2) : 0; count > 0; count--)
        draw_state(g, body, IS_MEMBER, g->has[ARRAYS] && chance(g, 40));

    program->function_count = g->has[HELPERS] ? 2 + below(g, MOST_FUNCTIONS - 1) : 1;
    for (size_t number = program->function_count - 1; number > 0; number--)
        draw_helper(g, number);
    g->function = 0;
    g->most_meetings = 2 + below(g, 8);
    g->local_index = local_index;
    g->global_index = global_index;

    for (size_t count = 1 + below(g, 3); count > 0; count--)
        draw_state(g, body, 0, false);
    draw_work(g, body, (struct context){true, .returning = ALL_TOGETHER}, 5 + (int)below(g, 24));
    for (size_t i = 0, outputs = 0; i < g->scope_count && outputs < MOST_OUTPUTS; i++) {
        if (g->scope[i].use == READ_WRITE &&
            program->variables[g->scope[i].variable].space == PRIVATE) {
            store_results(g, body, &g->scope[i]);
            outputs++;
        }
    }
}

/* Each round leaves fewer operations that can be undefined, so this ends. */
static void mend_arithmetic(struct program *program)
{
    for (bool has_mended = true; has_mended;) {
        struct machine machine = {program, .allows_uneven_loops = true, .mends = true};
        run_machine(&machine);
        has_mended = machine.has_mended;
        free_machine(&machine);
    }
}

struct program *generate_program(const struct ground_rules *rules, uint64_t key)
{
    struct generator g = {{key}, rules, clvet_allocate(1, sizeof *g.program)};
    g.program->data_key = clvet_random_bits(key, UINT64_MAX);
    draw_features(&g);
    draw_range(&g);
    draw_palette(&g);
    draw_leanings(&g);
    draw_arguments(&g);
    draw_kernel(&g);
    mend_arithmetic(g.program);
    return g.program;
}
