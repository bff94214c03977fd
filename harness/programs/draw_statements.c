#include "programs/generator.h"

/* A statement adds a few variables, and the kernel's outputs come last. */
enum { DEEPEST = 4, SPARE_VARIABLES = 40 };

struct context diverge(struct context context)
{
    context.is_converged = false;
    context.breaking = context.breaking == ANYBODY ? ANYBODY : NOBODY;
    context.continuing = context.continuing == ANYBODY ? ANYBODY : NOBODY;
    context.returning = context.returning == ANYBODY ? ANYBODY : NOBODY;
    return context;
}

static bool may_meet(const struct generator *g, struct context context)
{
    return context.is_converged && g->meeting_count < g->most_meetings;
}

struct node *new_if(struct node *condition, struct node *then)
{
    struct node *node = new_node((struct node){IF}, condition, then);
    add_child(node, new_block(NULL, NULL));
    return node;
}

struct node *draw_block(struct generator *g, struct context context)
{
    struct node *block = new_block(NULL, NULL);
    size_t scope_count = g->scope_count;
    context.depth++;
    draw_statements(g, block, context, 1 + below(g, 3));
    g->scope_count = scope_count;
    return block;
}

struct node *draw_barrier(struct generator *g, enum space space)
{
    g->meeting_count++;
    unsigned fence = space == GLOBAL ? GLOBAL_FENCE : LOCAL_FENCE;
    return new_node(
        (struct node){BARRIER, .which = chance(g, 10) ? LOCAL_FENCE | GLOBAL_FENCE : fence}, NULL,
        NULL);
}

/* Most build on the old value, so that every step shows in the result. */
static void draw_assignment(struct generator *g, struct node *block, struct context context)
{
    bool uniform;
    struct node *target = draw_target(g, context, &uniform);
    if (target->type.width > 1 && g->program->variables[target->which].space == PRIVATE &&
        chance(g, 25)) {
        unsigned width = 1U << below(g, clvet_log2(target->type.width - 1) + 1);
        target = draw_swizzle(g, target, width, true);
    }
    struct node *value = draw_expression(g, target->type, (unsigned)below(g, 3), uniform);
    if (chance(g, 75))
        value = draw_combination(g, copy_node(target), value);
    add_child(block, new_assignment(target, value));
}

static void draw_lone_barrier(struct generator *g, struct node *block, struct context context)
{
    if (block->count > 0 && block->children[block->count - 1]->kind == BARRIER && chance(g, 85))
        draw_assignment(g, block, context);
    struct node *barrier = draw_barrier(g, chance(g, 85) ? LOCAL : GLOBAL);
    if (g->has[SUB_GROUPS] && chance(g, 15))
        barrier->which = SUB_GROUP_FENCE;
    add_child(block, barrier);
}

static void draw_declaration(struct generator *g, struct node *block, struct context context)
{
    bool uniform = context.is_converged && chance(g, 25);
    struct node *value = draw_expression(g, uniform ? g->index_type : draw_type(g), 2, uniform);
    permit(g, (struct permit){declare_variable(g, block, uniform ? "u" : "t", value), READ_WRITE,
                              .is_uniform = uniform});
}

/* Two places get like mixtures of both old values, as in a swap, a rotation or a complex product.
 * Compilers pack such twins into vectors. */
static void draw_twins(struct generator *g, struct node *block, struct context context)
{
    bool uniform;
    struct node *first = draw_target(g, diverge(context), &uniform);
    struct node *second = draw_target(g, diverge(context), &uniform);
    if (first->count > 0 && first->children[0]->kind == CONSTANT) {
        free_node(second);
        second = copy_node(first);
        second->children[0]->value += first->children[0]->value ? -1 : 1;
        if (g->program->variables[first->which].length < 2)
            second->children[0]->value = 0;
    }
    unsigned kept = declare_variable(g, block, "t", copy_node(first));
    struct node *other = adapt(g, copy_node(second), first->type);
    if (chance(g, 70))
        other = new_operation(MULTIPLY, draw_expression(g, first->type, 0, false), other);
    struct node *mixture = draw_combination(g, new_place(g, kept, NULL), copy_node(other));
    add_child(block, new_assignment(first, mixture));
    mixture = draw_combination(g, new_place(g, kept, NULL), other);
    add_child(block, new_assignment(second, adapt(g, mixture, second->type)));
}

static void draw_if(struct generator *g, struct node *block, struct context context)
{
    bool uniform = context.is_converged && chance(g, 60);
    struct node *condition = draw_condition(g, uniform);
    context = uniform ? context : diverge(context);
    struct node *node = new_node((struct node){IF}, condition, draw_block(g, context));
    add_child(node, chance(g, 35) ? draw_block(g, context) : new_block(NULL, NULL));
    add_child(block, node);
}

static void draw_switch(struct generator *g, struct node *block, struct context context)
{
    bool uniform = context.is_converged && chance(g, 60);
    size_t cases = 2 + below(g, 3);
    struct node *value = draw_below(g, new_index_constant(g, (int64_t)cases), uniform);
    struct node *node = new_node((struct node){SWITCH}, value, NULL);
    context = uniform ? context : diverge(context);
    context.breaking = uniform ? ALL_TOGETHER : ANYBODY;
    for (size_t i = 0; i < cases; i++) {
        add_child(node, draw_block(g, context));
        if (i + 1 < cases && chance(g, 75))
            add_child(node->children[i + 1], new_node((struct node){BREAK}, NULL, NULL));
    }
    add_child(block, node);
}

static void draw_exit(struct generator *g, struct node *block, struct context context)
{
    const enum leave leaves[] = {context.breaking, context.continuing, context.returning};
    const unsigned weights[] = {leaves[0] ? 4 : 0, leaves[1] ? 3 : 0, leaves[2] ? 1 : 0};
    size_t way = draw_weighted(g, weights, CLVET_COUNT(weights));
    if (leaves[way] == NOBODY)
        return;
    bool uniform = leaves[way] == ALL_TOGETHER;
    struct node *condition = draw_condition(g, uniform);
    struct node *then =
        chance(g, 40) ? draw_block(g, uniform ? context : diverge(context)) : new_block(NULL, NULL);
    add_child(then, new_node((struct node){(enum node_kind)(BREAK + way)}, NULL, NULL));
    add_child(block, new_if(condition, then));
}

/* As when a macro is used twice, or a loop is unrolled by hand. */
static void draw_repetition(struct generator *g, struct node *block, struct context context)
{
    struct context repeated = context;
    repeated.is_repeated = true;
    size_t meeting_count = g->meeting_count;
    struct node *steps = draw_block(g, repeated);
    g->meeting_count += g->meeting_count - meeting_count;
    for (size_t i = 0; i < steps->count; i++)
        add_child(block, copy_node(steps->children[i]));
    if (context.is_converged && g->has[BARRIERS] && chance(g, 60))
        draw_lone_barrier(g, block, context);
    while (steps->count > 0)
        add_child(block, take_child(steps, 0));
    free_node(steps);
}

/* Appends `statement`, whose value goes to a new variable and from there into an old one. */
static void keep_result(struct generator *g, struct node *block, struct node *statement)
{
    bool uniform;
    struct node *target = draw_target(g, (struct context){0}, &uniform);
    struct node *result = adapt(g, copy_node(statement->children[0]), target->type);
    add_child(block, statement);
    add_child(block, new_assignment(target, draw_combination(g, copy_node(target), result)));
}

static struct node *new_result(struct generator *g, struct type type)
{
    return new_place(g, add_variable(g, (struct variable){"r", PRIVATE, type}), NULL);
}

static void draw_call(struct generator *g, struct node *block, struct context context)
{
    size_t choices = g->program->function_count - g->function - 1;
    size_t number = g->function + 1 + below(g, clvet_max(choices, 1));
    if (choices == 0 || (g->needs_convergence[number] && !may_meet(g, context)))
        return;
    g->meeting_count += g->meetings_in[number];
    const struct node *function = g->program->functions[number];
    struct node *call = new_node((struct node){CALL, .which = (unsigned)number},
                                 new_result(g, function->children[1]->type), NULL);
    for (size_t i = 1; i < function->count; i++)
        add_child(call, draw_expression(g, function->children[i]->type, 1, i > 1));
    keep_result(g, block, call);
}

static void draw_atomic(struct generator *g, struct node *block, struct context context)
{
    unsigned weights[CLVET_COUNT(g->scope)];
    for (size_t i = 0; i < g->scope_count; i++)
        weights[i] = g->scope[i].use == ATOMIC_UPDATE;
    const struct permit *chosen = &g->scope[draw_weighted(g, weights, g->scope_count)];
    if (chosen->use == ATOMIC_UPDATE)
        add_child(block, draw_update(g, chosen, context));
}

static void draw_collective(struct generator *g, struct node *block, struct context context)
{
    (void)context;
    g->meeting_count += 3; /* as it is often made */
    size_t number;
    const struct joint_operation *joint;
    do {
        joint = &joint_operations[number = below(g, joint_operation_count)];
    } while (!g->has[joint->feature] || joint->span <= INTO_COMMON_CELL ||
             (joint->span == FIRST_OPERAND && g->program->range.dimensions > 1));
    struct type type = scalar_of(draw_type(g).element);
    type = is_in_domain(joint->domain, type) ? type : scalar_of(UINT);
    struct node *operand = draw_expression(g, type, 1, false);
    keep_result(
        g, block,
        new_node((struct node){JOINT, .which = (unsigned)number}, new_result(g, type), operand));
}

static const struct statement_kind {
    statement_drawer *draw;
    unsigned weight;
    enum feature feature; /* FEATURE_COUNT for none */
    bool needs_convergence, nests;
} kinds[] = {
    {draw_assignment, 26, FEATURE_COUNT},
    {draw_declaration, 5, FEATURE_COUNT},
    {draw_twins, 4, FEATURE_COUNT},
    {draw_repetition, 4, FEATURE_COUNT, .nests = true},
    {draw_lone_barrier, 16, BARRIERS, true},
    {draw_if, 14, CONDITIONS, .nests = true},
    {draw_switch, 5, SWITCHES, .nests = true},
    {draw_loop, 18, LOOPS, .nests = true},
    {draw_uneven_loop, 6, UNEVEN_LOOPS, true, true},
    {draw_exit, 10, EXITS},
    {draw_sharing, 10, SHARING, true, true},
    {draw_call, 12, HELPERS},
    {draw_atomic, 8, ATOMICS},
    {draw_collective, 6, SUB_GROUPS, true},
    {draw_collective, 6, WORK_GROUPS, true},
};
_Static_assert(CLVET_COUNT(kinds) <= MOST_STATEMENT_KINDS, "each has a leaning");

void draw_leanings(struct generator *g)
{
    static const unsigned leanings[] = {1, 2, 2, 2, 5};
    for (size_t i = 0; i < CLVET_COUNT(kinds); i++)
        g->leanings[i] = ONE_OF(g, leanings);
}

void draw_statements(struct generator *g, struct node *block, struct context context, size_t count)
{
    for (; count > 0; count--) {
        if (g->program->variable_count + SPARE_VARIABLES > MOST_VARIABLES ||
            (g->statements_left <= 0 && block->count > 0))
            return;
        g->statements_left--;
        bool may_nest = context.depth < DEEPEST && g->statements_left > 0;
        unsigned weights[CLVET_COUNT(kinds)] = {0};
        for (size_t i = 0; i < CLVET_COUNT(kinds); i++)
            if ((kinds[i].feature == FEATURE_COUNT || g->has[kinds[i].feature]) &&
                (may_meet(g, context) || !kinds[i].needs_convergence) &&
                (may_nest || !kinds[i].nests))
                weights[i] = kinds[i].weight * g->leanings[i];
        kinds[draw_weighted(g, weights, CLVET_COUNT(kinds))].draw(g, block, context);
    }
}
