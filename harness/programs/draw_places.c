/* Variables, and the cells of them that a work-item may touch. */
#include "programs/generator.h"

size_t draw_weighted(struct generator *g, const unsigned *weights, size_t count)
{
    size_t total = 0, chosen = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    for (size_t left = below(g, clvet_max(total, 1));
         chosen + 1 < count && left >= weights[chosen];)
        left -= weights[chosen++];
    return chosen;
}

unsigned add_variable(struct generator *g, struct variable variable)
{
    g->program->variables[g->program->variable_count] = variable;
    return g->program->variable_count++;
}

void permit(struct generator *g, struct permit permit)
{
    g->scope[g->scope_count++] = permit;
}

struct type draw_type(struct generator *g)
{
    return g->palette[below(g, g->palette_count)];
}

struct node *new_place(const struct generator *g, unsigned variable, struct node *index)
{
    return new_node((struct node){PLACE, g->program->variables[variable].type, variable}, index,
                    NULL);
}

struct node *new_index_constant(const struct generator *g, int64_t value)
{
    return new_constant(g->index_type, value);
}

struct node *draw_query(struct generator *g, enum query query)
{
    if ((query == LOCAL_INDEX || query == GLOBAL_INDEX) && chance(g, 90))
        return new_place(g, query == LOCAL_INDEX ? g->local_index : g->global_index, NULL);
    if (query == GROUP_SIZE && chance(g, 50))
        query = GROUP_SIZE_IN_FIGURES;
    size_t dimension = query >= LOCAL_ID ? below(g, g->program->range.dimensions) : 0;
    return new_node((struct node){QUERY, g->index_type, query, (int64_t)dimension}, NULL, NULL);
}

struct node *draw_group_cell(struct generator *g, unsigned variable, struct node *index)
{
    if (g->program->variables[variable].space == LOCAL)
        return new_place(g, variable, index);
    struct node *group = draw_query(g, GROUP_INDEX);
    struct node *first = new_operation(MULTIPLY, group, draw_query(g, GROUP_SIZE));
    return new_place(g, variable, new_operation(ADD, first, index));
}

/* One of the ways in which work-items pair up: own, mirrored, a neighbour, or any other. */
static struct node *draw_partner(struct generator *g, enum query own, enum query count,
                                 bool uniform)
{
    struct node *size = draw_query(g, count);
    size_t way = uniform ? 0 : below(g, 6);
    if (way == 0)
        return draw_below(g, size, uniform);
    struct node *index = draw_query(g, own);
    if (way == 1)
        return new_operation(SUBTRACT, new_operation(SUBTRACT, size, new_index_constant(g, 1)),
                             index);
    if (way <= 3) {
        struct node *distance = new_index_constant(g, 1 << below(g, 3));
        return new_operation(REMAINDER, new_operation(way == 2 ? ADD : XOR, index, distance), size);
    }
    free_node(size);
    return index;
}

struct node *draw_place(struct generator *g, const struct permit *permit, bool uniform)
{
    struct node *index = NULL;
    if (permit->extent == GROUP_CELLS)
        return draw_group_cell(g, permit->variable,
                               draw_partner(g, LOCAL_INDEX, GROUP_SIZE, uniform));
    if (permit->extent == ALL_CELLS)
        index = draw_partner(g, GLOBAL_INDEX, TOTAL_SIZE, uniform);
    else if (permit->extent == OWN_CELL)
        index = draw_query(g, GLOBAL_INDEX);
    else if (permit->extent == BELOW_LENGTH && chance(g, 60))
        index = new_constant(scalar_of(INT), (int64_t)below(g, permit->length));
    else if (permit->extent == BELOW_LENGTH)
        index = draw_below(g, new_index_constant(g, (int64_t)permit->length), uniform);
    struct node *place = new_place(g, permit->variable, index);
    place->type.width = permit->width ? permit->width : place->type.width;
    return place;
}

struct node *draw_target(struct generator *g, struct context context, bool *uniform)
{
    unsigned weights[CLVET_COUNT(g->scope)];
    for (size_t i = 0; i < g->scope_count; i++) {
        const struct permit *one = &g->scope[i];
        bool may_change = one->use == READ_WRITE && (context.is_converged || !one->is_uniform);
        weights[i] = !may_change ? 0 : one->is_uniform ? 1 : one->extent == BELOW_LENGTH ? 5 : 3;
    }
    const struct permit *chosen = &g->scope[draw_weighted(g, weights, g->scope_count)];
    *uniform = chosen->is_uniform;
    return draw_place(g, chosen, false);
}

unsigned declare_variable(struct generator *g, struct node *block, const char *stem,
                          struct node *value)
{
    unsigned variable = add_variable(g, (struct variable){stem, PRIVATE, value->type});
    add_child(block, new_assignment(new_place(g, variable, NULL), value));
    return variable;
}
