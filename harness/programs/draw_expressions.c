/* An operation that overflows or rounds for the program's data is replaced later, by the evaluator.
 * So signed and floating arithmetic can be written plainly, as it is in real kernels. */
#include "programs/generator.h"

struct node *draw_swizzle(struct generator *g, struct node *vector, unsigned width, bool is_target)
{
    unsigned from = vector->type.width;
    size_t first = below(g, from), way = below(g, 3);
    uint64_t lanes = 0;
    for (unsigned i = 0; i < width; i++) {
        size_t lane = way == 0 && !is_target ? below(g, from)
                      : way == 1             ? (first + MOST_LANES * from - i) % from
                                             : (first + i) % from;
        lanes |= (uint64_t)lane << 4 * i;
    }
    return new_node((struct node){SWIZZLE, {vector->type.element, width}, .value = (int64_t)lanes},
                    vector, NULL);
}

struct node *adapt(struct generator *g, struct node *value, struct type type)
{
    if (value->type.width > 1 && value->type.width != type.width)
        value = draw_swizzle(g, value, type.width, false);
    if (is_real(type.element) && value->type.element != type.element) {
        value = is_real(value->type.element) ? new_conversion(INT, value) : value;
        value = new_operation(AND, value, new_constant(value->type, 15));
    }
    bool converts = value->type.element != type.element;
    value = new_conversion(type.element, value);
    if (converts && !is_real(type.element) && g->has[BUILT_INS] && chance(g, 20))
        value->which = true;
    return same_type(value->type, type) ? value
                                        : new_node((struct node){VECTOR, type}, value, NULL);
}

static struct node *draw_constant(struct generator *g, struct type type)
{
    enum element element = type.element;
    if (is_real(element) || chance(g, 85)) {
        int64_t size = (int64_t)below(g, chance(g, 80) ? 5 : 32) + 1;
        return new_constant(type, is_signed(element) && chance(g, 15) ? -size : size);
    }
    uint64_t power = UINT64_C(1) << below(g, elements[element].bits);
    const uint64_t edges[] = {0, power, power - 1, -power, elements[element].most};
    return new_constant(type, wrap(element, ONE_OF(g, edges)));
}

static struct node *draw_leaf(struct generator *g, struct type type, bool uniform, bool may_index)
{
    unsigned weights[CLVET_COUNT(g->scope) + 2] = {6, 2};
    for (size_t i = 0; i < g->scope_count; i++) {
        const struct permit *one = &g->scope[i];
        if (one->use == ATOMIC_UPDATE || (uniform && !one->is_uniform) ||
            (!may_index && one->extent != NO_INDEX))
            continue;
        bool is_alike = g->program->variables[one->variable].type.element == type.element;
        weights[i + 2] = (is_alike ? 4 : 1) * (i + 3 >= g->scope_count ? 2 : 1);
    }
    size_t chosen = draw_weighted(g, weights, g->scope_count + 2);
    if (chosen == 0)
        return draw_constant(g, type);
    if (chosen >= 2)
        return adapt(g, draw_place(g, &g->scope[chosen - 2], uniform), type);
    static const enum query shared[] = {GROUP_INDEX, GROUP_ID, GROUP_SIZE};
    static const enum query own[] = {LOCAL_INDEX, LOCAL_ID, GLOBAL_ID};
    return adapt(g, draw_query(g, uniform ? ONE_OF(g, shared) : ONE_OF(g, own)), type);
}

struct node *draw_below(struct generator *g, struct node *limit, bool uniform)
{
    struct node *value = draw_leaf(g, g->index_type, uniform, false);
    if (limit->kind == CONSTANT && clvet_is_power_of_two((size_t)limit->value)) {
        limit->value--;
        return new_operation(AND, value, limit);
    }
    if (is_signed(g->index_type.element))
        value = new_operation(AND, value, new_index_constant(g, 4095));
    return new_operation(REMAINDER, value, limit);
}

static enum operation draw_operation(struct generator *g, struct type type, enum operation last)
{
    unsigned weights[OPERATION_COUNT] = {0};
    for (enum operation i = 0; i <= last; i++)
        if (is_in_domain(operations[i].domain, type) &&
            g->program->standard >= operations[i].since && (g->has[BUILT_INS] || i <= PICK))
            weights[i] = operations[i].weight;
    return (enum operation)draw_weighted(g, weights, last + 1);
}

struct node *draw_combination(struct generator *g, struct node *first, struct node *second)
{
    static const enum operation whole[] = {ADD, ADD, ADD, SUBTRACT, XOR, MULTIPLY};
    static const enum operation real[] = {ADD, ADD, SUBTRACT, MULTIPLY};
    return new_operation(is_real(first->type.element) ? ONE_OF(g, real) : ONE_OF(g, whole), first,
                         second);
}

struct node *draw_expression(struct generator *g, struct type type, unsigned depth, bool uniform)
{
    if (depth == 0 || chance(g, 20))
        return draw_leaf(g, type, uniform, true);
    if (type.width > 1 && chance(g, 15)) {
        struct node *vector = new_node((struct node){VECTOR, type}, NULL, NULL);
        for (unsigned i = 0; i < type.width; i++)
            add_child(vector, draw_leaf(g, scalar_of(type.element), uniform, type.width <= 4));
        return vector;
    }
    if (type.width > 1 && chance(g, 15))
        return draw_swizzle(g, draw_expression(g, type, depth - 1, uniform), type.width, false);
    if (chance(g, 5))
        return adapt(g, draw_expression(g, draw_type(g), depth - 1, uniform), type);
    enum operation operation = draw_operation(g, type, BITSELECT);
    bool likes_constant = operation >= DIVIDE && operation <= SHIFT_RIGHT && operation != XOR;
    struct node *node = new_node((struct node){OPERATION, type, operation}, NULL, NULL);
    for (unsigned i = 0; i < operations[operation].arity; i++)
        add_child(node, i == 1 && likes_constant && chance(g, 70)
                            ? draw_constant(g, type)
                            : draw_expression(g, type, depth - 1, uniform));
    return node;
}

struct node *draw_condition(struct generator *g, bool uniform)
{
    size_t way = below(g, 10);
    if (way == 0) {
        struct node *first = new_conversion(INT, draw_condition(g, uniform));
        struct node *second = new_conversion(INT, draw_condition(g, uniform));
        return new_operation(chance(g, 50) ? BOTH : EITHER, first, second);
    }
    if (way == 1)
        return draw_below(g, new_index_constant(g, 2), uniform);
    struct type type = way <= 3 ? draw_type(g) : g->index_type;
    struct node *first =
        way >= 7 && !uniform ? draw_query(g, LOCAL_INDEX) : draw_leaf(g, type, uniform, true);
    struct node *second = chance(g, 65) ? new_constant(type, (int64_t)below(g, 5))
                                        : draw_expression(g, type, 1, uniform);
    size_t comparison = type.width > 1 ? ANY_LESS + below(g, 2) : EQUAL + below(g, 6);
    return new_operation((enum operation)comparison, first, second);
}
