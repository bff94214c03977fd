/* The ways in which a group shares data. Each fills a new array, which is read after a barrier. Any
 * other statements may stand between its steps, since they have no permit for the array. */
#include "programs/generator.h"

enum { MOST_SHARED_ARRAYS = 8 };

struct sharing {
    struct generator *g;
    struct node *block;
    struct context context;
    unsigned array;
};

static struct type type_of(struct sharing at)
{
    return at.g->program->variables[at.array].type;
}

static struct node *draw_own_cell(struct sharing at)
{
    return draw_group_cell(at.g, at.array, draw_query(at.g, LOCAL_INDEX));
}

static void add_barrier(struct sharing at)
{
    add_child(at.block, draw_barrier(at.g, at.g->program->variables[at.array].space));
}

static void add_other_work(struct sharing at)
{
    if (chance(at.g, 30))
        draw_statements(at.g, at.block, at.context, 1);
}

static struct node *draw_store(struct sharing at, struct node *cell)
{
    return new_assignment(cell, draw_expression(at.g, type_of(at), 1, false));
}

/* Each of these returns how the array may be read once a barrier has followed. */

static struct permit fill_own_cells(struct sharing at)
{
    add_child(at.block, draw_store(at, draw_own_cell(at)));
    return (struct permit){at.array, READ_ONLY, GROUP_CELLS, .is_uniform = true};
}

static struct permit broadcast(struct sharing at)
{
    struct generator *g = at.g;
    struct node *sender =
        chance(g, 60) ? new_index_constant(g, 0) : draw_below(g, draw_query(g, GROUP_SIZE), true);
    struct node *is_sender = new_operation(EQUAL, draw_query(g, LOCAL_INDEX), sender);
    struct node *store = draw_store(at, new_place(g, at.array, new_index_constant(g, 0)));
    add_child(at.block, new_if(is_sender, new_block(store, NULL)));
    return (struct permit){at.array, READ_ONLY, BELOW_LENGTH, 1, true};
}

enum { LONGEST_TILE = 40 };

static struct permit load_tile(struct sharing at)
{
    struct generator *g = at.g;
    size_t length = 1 + below(g, LONGEST_TILE);
    unsigned index = add_variable(g, (struct variable){"i", PRIVATE, g->index_type});
    struct node *start = new_assignment(new_place(g, index, NULL), draw_query(g, LOCAL_INDEX));
    struct node *step = new_step(g, index, ADD, draw_query(g, GROUP_SIZE));
    struct node *test =
        new_operation(LESS, new_place(g, index, NULL), new_index_constant(g, (int64_t)length));
    permit(g, (struct permit){index, READ_ONLY});
    struct node *store = draw_store(at, new_place(g, at.array, new_place(g, index, NULL)));
    g->scope_count--;
    add_child(at.block, new_loop(start, test, step, new_block(store, NULL)));
    return (struct permit){at.array, READ_ONLY, BELOW_LENGTH, length, true};
}

/* Appends a loop in which `*distance` goes through powers of two, and returns its body. */
static struct sharing add_rounds(struct sharing at, bool may_halve, unsigned *distance)
{
    struct generator *g = at.g;
    *distance = add_variable(g, (struct variable){"d", PRIVATE, g->index_type});
    bool halves = may_halve && chance(g, 60);
    struct node *size = draw_query(g, GROUP_SIZE), *one = new_index_constant(g, 1);
    struct node *first = halves ? new_operation(DIVIDE, size, new_index_constant(g, 2)) : one;
    struct node *test = new_operation(halves ? GREATER : LESS, new_place(g, *distance, NULL),
                                      halves ? new_index_constant(g, 0) : size);
    struct node *step =
        new_step(g, *distance, halves ? SHIFT_RIGHT : SHIFT_LEFT, halves ? one : copy_node(one));
    struct node *body = new_block(NULL, NULL);
    add_child(at.block,
              new_loop(new_assignment(new_place(g, *distance, NULL), first), test, step, body));
    permit(g, (struct permit){*distance, READ_ONLY, .is_uniform = true});
    return (struct sharing){g, body, {true, true, .depth = at.context.depth + 1}, at.array};
}

static struct node *draw_neighbour(struct sharing at, enum operation way, unsigned distance)
{
    return new_operation(way, draw_query(at.g, LOCAL_INDEX), new_place(at.g, distance, NULL));
}

static struct node *draw_accumulation(struct sharing at, struct node *value)
{
    struct node *own = draw_own_cell(at);
    return new_assignment(own, draw_combination(at.g, copy_node(own), value));
}

/* In each round the work-items below the distance take in the cell that far above theirs. */
static struct permit fold_tree(struct sharing at)
{
    struct generator *g = at.g;
    struct permit result = fill_own_cells(at);
    bool waits_first = chance(g, 50);
    if (!waits_first)
        add_barrier(at);
    size_t scope_count = g->scope_count;
    unsigned distance;
    struct sharing round = add_rounds(at, true, &distance);
    if (waits_first)
        add_barrier(round);
    struct node *works = draw_neighbour(at, LESS, distance);
    struct node *partner = draw_neighbour(at, ADD, distance);
    struct node *exists = new_operation(LESS, copy_node(partner), draw_query(g, GROUP_SIZE));
    struct node *update = draw_accumulation(at, draw_group_cell(g, at.array, partner));
    add_child(round.block, new_if(new_operation(BOTH, works, exists), new_block(update, NULL)));
    add_other_work(round);
    if (!waits_first)
        add_barrier(round);
    g->scope_count = scope_count;
    return result;
}

/* In each round all read another's cell, and then change their own: a scan, or a stencil. */
static struct permit sweep(struct sharing at)
{
    struct generator *g = at.g;
    struct permit result = fill_own_cells(at);
    size_t scope_count = g->scope_count;
    unsigned distance;
    struct sharing round = add_rounds(at, false, &distance);
    add_barrier(round);
    bool scans = chance(g, 60);
    unsigned taken = declare_variable(
        g, round.block, "t", scans ? new_constant(type_of(at), 0) : draw_place(g, &result, false));
    if (scans) {
        struct node *cell = draw_group_cell(g, at.array, draw_neighbour(at, SUBTRACT, distance));
        add_child(round.block,
                  new_if(draw_neighbour(at, AT_LEAST, distance),
                         new_block(new_assignment(new_place(g, taken, NULL), cell), NULL)));
    }
    add_other_work(round);
    add_barrier(round);
    add_child(round.block, draw_accumulation(at, new_place(g, taken, NULL)));
    g->scope_count = scope_count;
    return result;
}

struct permit draw_counters(struct generator *g, unsigned variable, enum extent extent)
{
    static const enum operation updates[] = {ADD, ADD, ADD, SUBTRACT, MIN, MAX, AND, OR, XOR};
    enum operation update = ONE_OF(g, updates);
    bool is_unsigned = update <= SUBTRACT || chance(g, 50);
    g->program->variables[variable].type = scalar_of(is_unsigned ? UINT : INT);
    return (struct permit){variable, ATOMIC_UPDATE, extent, 1 + below(g, 4), .update = update};
}

struct node *draw_update(struct generator *g, const struct permit *permit, struct context context)
{
    bool by_sub_groups = g->has[SUB_GROUPS] && context.is_converged && chance(g, 70);
    unsigned number = 0;
    for (unsigned i = 0; i < joint_operation_count; i++)
        if (joint_operations[i].combination == permit->update &&
            joint_operations[i].span <= (by_sub_groups ? INTO_COMMON_CELL : INTO_CELL))
            number = i;
    struct node *cell = draw_place(g, permit, joint_operations[number].span == INTO_COMMON_CELL);
    return new_node((struct node){JOINT, .which = number}, cell,
                    draw_expression(g, cell->type, 1, false));
}

static struct permit count_atomically(struct sharing at)
{
    struct generator *g = at.g;
    struct permit counters = draw_counters(g, at.array, GROUP_CELLS), result = fill_own_cells(at);
    add_barrier(at);
    add_child(at.block, draw_update(g, &counters, at.context));
    size_t scope_count = g->scope_count;
    permit(g, counters);
    draw_statements(g, at.block, at.context, below(g, 3));
    g->scope_count = scope_count;
    return result;
}

static unsigned draw_array(struct generator *g)
{
    struct variable array = {"shared", LOCAL, chance(g, 40) ? g->index_type : draw_type(g)};
    size_t cells = clvet_max(product_of(g->program->range.local), LONGEST_TILE);
    size_t bytes = cells * clvet_max(bytes_of(array.type), sizeof(int32_t));
    if (g->local_bytes + bytes > g->rules->local_bytes || chance(g, 10)) {
        array = (struct variable){"scratch", GLOBAL, scalar_of(array.type.element)};
    } else {
        g->local_bytes += bytes;
        array.qualifiers = chance(g, 20) ? IS_PASSED : 0;
    }
    array.qualifiers |= chance(g, 4) ? IS_VOLATILE : 0;
    return add_variable(g, array);
}

/* When this runs again, a barrier must part the new stores from the old reads. It comes either
 * first or last, and nothing may jump past one that comes last. */
void draw_sharing(struct generator *g, struct node *block, struct context context)
{
    static struct permit (*const ways[])(struct sharing) = {fill_own_cells,   fold_tree, sweep,
                                                            count_atomically, broadcast, load_tile};
    if (g->shared_count++ >= MOST_SHARED_ARRAYS)
        return;
    struct sharing at = {g, block, context, draw_array(g)};
    unsigned is_local = g->program->variables[at.array].space == LOCAL;
    unsigned may_loop = g->rules->wishes[LOOPS] != NEVER;
    const unsigned weights[] = {
        6, 3 * may_loop, 3 * may_loop, 5 * g->has[ATOMICS], 3 * is_local, 2 * is_local * may_loop};
    bool waits_last = context.is_repeated && chance(g, 60);
    at.context.depth++;
    if (waits_last)
        at.context = (struct context){true, true, .depth = at.context.depth};
    else if (context.is_repeated)
        add_barrier(at);
    struct permit reading = ways[draw_weighted(g, weights, CLVET_COUNT(ways))](at);
    add_other_work(at);
    add_barrier(at);
    size_t scope_count = g->scope_count;
    permit(g, reading);
    add_other_work(at);

    bool uniform;
    struct node *target = draw_target(g, context, &uniform);
    struct node *value = adapt(g, draw_place(g, &reading, uniform), target->type);
    add_child(block, new_assignment(target, draw_combination(g, copy_node(target), value)));
    if (waits_last) {
        add_barrier(at);
        g->scope_count = scope_count;
    }
}
