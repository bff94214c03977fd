#include "programs/edits.h"

static bool is_kernel_body(struct site site)
{
    return site.parent == site.program->functions[0];
}

static enum effect lower(size_t *number, size_t lower_number)
{
    if (lower_number == 0 || lower_number >= *number)
        return UNCHANGED;
    *number = lower_number;
    return EDITED;
}

static void visit(struct node *parent, void (*change)(struct site, const void *), const void *how)
{
    for (size_t i = 0; i < parent->count; i++) {
        visit(parent->children[i], change, how);
        change((struct site){.parent = parent, .position = i}, how);
    }
}

static void visit_all(struct program *program, void (*change)(struct site, const void *),
                      const void *how)
{
    for (size_t i = 0; i < program->function_count; i++)
        visit(program->functions[i], change, how);
}

static void ask_of_first_dimension(struct site site, const void *unused)
{
    (void)unused;
    if (node_at(site)->kind == QUERY)
        node_at(site)->value = 0;
}

static enum effect flatten_range(struct program *program, const struct ground_rules *rules)
{
    struct launch_range *range = &program->range;
    if (range->dimensions == 1 || product_of(range->local) > rules->group_extents[0])
        return UNCHANGED;
    *range = (struct launch_range){
        1, {product_of(range->local), 1, 1}, {product_of(range->groups), 1, 1}};
    visit_all(program, ask_of_first_dimension, NULL);
    return EDITED;
}

enum effect shrink_launch(struct site site, size_t variant)
{
    static const size_t sizes[] = {2, 4, 16, 64, 1, 3, 8, 32};
    enum { WAYS = CLVET_COUNT(sizes) + 2 };
    struct launch_range *range = &site.program->range;
    if (!is_kernel_body(site) || variant > WAYS * range->dimensions)
        return NO_MORE_VARIANTS;
    if (variant == 0)
        return flatten_range(site.program, site.rules);
    size_t dimension = (variant - 1) / WAYS, way = (variant - 1) % WAYS;
    return way < 2 ? lower(&range->groups[dimension], way + 1)
                   : lower(&range->local[dimension], sizes[way - 2]);
}

/* The plainest language is 1.2, which the most drivers take. */
enum effect simplify_options(struct site site, size_t variant)
{
    struct program *program = site.program;
    const struct ground_rules *rules = site.rules;
    if (!is_kernel_body(site) || variant >= 3 + program->function_count)
        return NO_MORE_VARIANTS;
    bool changes;
    if (variant == 0) {
        changes = program->option != NULL;
        program->option = NULL;
    } else if (variant == 1) {
        changes = program->requires_group_size;
        program->requires_group_size = false;
    } else if (variant == 2) {
        changes = program->standard != 12 && rules->standards[rules->standard_count - 1] >= 12;
        program->standard = changes ? 12 : program->standard;
    } else {
        changes = program->functions[variant - 3]->which;
        program->functions[variant - 3]->which = false;
    }
    return changes ? EDITED : UNCHANGED;
}

struct retyping {
    enum element from, to;
    unsigned widest;
    bool *has_changed;
};

static void retype(struct type *type, const struct retyping *how)
{
    struct type old = *type;
    type->element = old.element == how->from ? how->to : old.element;
    type->width = (unsigned)clvet_min(old.width, how->widest);
    *how->has_changed |= !same_type(old, *type);
}

static void retype_swizzle(struct node *node)
{
    uint64_t lanes = 0;
    for (unsigned i = 0; i < node->type.width; i++)
        lanes |= (uint64_t)(lane_of(node, i) % node->children[0]->type.width) << 4 * i;
    node->value = (int64_t)lanes;
}

static void retype_node(struct site site, const void *how)
{
    struct node *node = node_at(site);
    if (!is_expression(node))
        return;
    enum element old = node->type.element;
    retype(&node->type, how);
    if (node->kind == CONSTANT && node->type.element != old)
        node->value = wrap(node->type.element, (uint64_t)node->value);
    if (node->kind == SWIZZLE)
        retype_swizzle(node);
    while (node->kind == VECTOR && node->count > node->type.width)
        free_node(take_child(node, node->count - 1));
    if (node->kind == OPERATION && node->which >= ANY_LESS && node->children[0]->type.width == 1)
        node->which = LESS;
    bool does_nothing = node->kind == SWIZZLE
                            ? node->children[0]->type.width == 1
                            : (node->kind == CONVERSION || node->kind == VECTOR) &&
                                  same_type(node->type, node->children[0]->type);
    if (does_nothing)
        replace_node(site, take_child(node, 0));
}

/* Narrows all vectors, or turns one element into a plainer one everywhere. */
enum effect simplify_types(struct site site, size_t variant)
{
    static const struct retyping ways[] = {{.widest = 1},
                                           {.widest = 2},
                                           {.widest = 4},
                                           {UINT, INT, MOST_LANES},
                                           {CHAR, INT, MOST_LANES},
                                           {UCHAR, INT, MOST_LANES},
                                           {SHORT, INT, MOST_LANES},
                                           {USHORT, INT, MOST_LANES},
                                           {LONG, INT, MOST_LANES},
                                           {ULONG, INT, MOST_LANES},
                                           {ULONG, UINT, MOST_LANES},
                                           {FLOAT, INT, MOST_LANES},
                                           {DOUBLE, INT, MOST_LANES},
                                           {DOUBLE, FLOAT, MOST_LANES}};
    if (!is_kernel_body(site) || variant >= CLVET_COUNT(ways))
        return NO_MORE_VARIANTS;
    bool has_changed = false;
    struct retyping how = ways[variant];
    how.has_changed = &has_changed;
    visit_all(site.program, retype_node, &how);
    for (size_t i = 0; i < site.program->variable_count; i++)
        retype(&site.program->variables[i].type, &how);
    return has_changed ? EDITED : UNCHANGED;
}

struct shortening {
    unsigned variable;
    size_t length;   /* 0 makes it a scalar */
    bool keeps_last; /* of its first values */
};

static void shorten(struct site site, const void *argument)
{
    const struct shortening *how = argument;
    struct node *node = node_at(site);
    if ((node->kind != PLACE && node->kind != FILLING) || node->which != how->variable)
        return;
    if (node->kind == PLACE && how->length == 0)
        free_node(take_child(node, 0));
    else if (node->kind == PLACE && node->children[0]->kind == CONSTANT)
        node->children[0]->value %= (int64_t)how->length;
    while (node->kind == FILLING && node->count > clvet_max(how->length, 1))
        free_node(take_child(node, how->keeps_last ? 0 : node->count - 1));
    if (node->kind == FILLING && how->length == 0) {
        struct node *value = take_child(node, 0);
        struct node *place = new_node((struct node){PLACE, value->type, how->variable}, NULL, NULL);
        replace_node(site, new_assignment(place, value));
    }
}

static enum effect shorten_array(struct program *program, struct shortening how)
{
    struct variable *variable = &program->variables[how.variable];
    if (variable->length <= how.length)
        return UNCHANGED;
    variable->length = how.length;
    visit_all(program, shorten, &how);
    return EDITED;
}

enum effect simplify_variables(struct site site, size_t variant)
{
    enum {
        UNQUALIFY,
        KEEP_FIRST,
        KEEP_LAST,
        MAKE_PAIR,
        HALVE,
        FILL_WITH_ONES,
        FILL_BY_COUNTING,
        WAYS
    };
    struct program *program = site.program;
    if (!is_kernel_body(site) || variant >= WAYS * program->variable_count)
        return NO_MORE_VARIANTS;
    unsigned index = (unsigned)(variant / WAYS), way = variant % WAYS;
    struct variable *variable = &program->variables[index];
    if (count_mentions(program, site.parent, index) == 0)
        return UNCHANGED;
    if (way >= KEEP_FIRST && way <= HALVE) {
        size_t length = way <= KEEP_LAST   ? 0
                        : way == MAKE_PAIR ? 2
                                           : clvet_max(variable->length / 2, 2);
        return shorten_array(program, (struct shortening){index, length, way == KEEP_LAST});
    }
    enum fill fill = way == FILL_WITH_ONES ? ONES : COUNTING;
    if (way == UNQUALIFY ? !variable->qualifiers : variable->fill <= fill)
        return UNCHANGED;
    if (way == UNQUALIFY)
        variable->qualifiers = 0;
    else
        variable->fill = fill;
    return EDITED;
}
