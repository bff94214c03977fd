#include "programs/edits.h"

void replace_node(struct site site, struct node *replacement)
{
    free_node(node_at(site));
    site.parent->children[site.position] = replacement;
}

/* Puts the statements of `block`, which it consumes, in the place of the site's. */
static enum effect splice(struct site site, struct node *block)
{
    struct node *parent = site.parent;
    free_node(take_child(parent, site.position));
    while (parent->count > site.position)
        add_child(block, take_child(parent, site.position));
    while (block->count > 0)
        add_child(parent, take_child(block, 0));
    free_node(block);
    return EDITED;
}

enum effect remove_statement(struct site site, size_t variant)
{
    if (variant > 0)
        return NO_MORE_VARIANTS;
    if (site.parent->kind == SWITCH && site.position > 0 && site.parent->count > 2) {
        free_node(take_child(site.parent, site.position));
        return EDITED;
    }
    return site.parent->kind == BLOCK ? splice(site, new_block(NULL, NULL)) : NO_MORE_VARIANTS;
}

enum effect remove_straight_work(struct site site, size_t variant)
{
    return site.parent->kind == BLOCK && !has_meeting(site.program, node_at(site))
               ? remove_statement(site, variant)
               : NO_MORE_VARIANTS;
}

static struct node *inline_call(const struct program *program, const struct node *call)
{
    const struct node *function = program->functions[call->which];
    struct node *block = new_block(NULL, NULL);
    for (size_t i = 1; i < call->count; i++)
        add_child(block,
                  new_assignment(copy_node(function->children[i]), copy_node(call->children[i])));
    for (size_t i = 0; i < function->children[0]->count; i++)
        add_child(block, copy_node(function->children[0]->children[i]));
    add_child(block,
              new_assignment(copy_node(call->children[0]), copy_node(function->children[1])));
    return block;
}

static bool leaves_loop(const struct node *node)
{
    bool leaves = node->kind == BREAK || node->kind == CONTINUE;
    for (size_t i = 0; (node->kind == IF || node->kind == BLOCK) && i < node->count; i++)
        leaves |= leaves_loop(node->children[i]);
    return leaves;
}

/* One turn in its place; or a plain loop; or one whose last statement has become its step. */
static enum effect unwrap_loop(struct site site, size_t variant)
{
    struct node *loop = node_at(site), *body = loop->children[LOOP_BODY];
    if (variant == 0) {
        struct node *block = copy_node(loop->children[LOOP_START]);
        for (size_t i = 0; i < body->count; i++)
            if (!leaves_loop(body->children[i]))
                add_child(block, copy_node(body->children[i]));
        return splice(site, block);
    }
    if (variant == 1 && loop->which != PLAIN_LOOP) {
        loop->which = PLAIN_LOOP;
        return EDITED;
    }
    if (variant == 2 && loop->children[LOOP_STEP]->count == 0 && body->count > 0) {
        add_child(loop->children[LOOP_STEP], take_child(body, body->count - 1));
        return EDITED;
    }
    if (variant == 3 && loop->children[LOOP_START]->count == 0 &&
        loop->children[LOOP_STEP]->count && site.position > 0) {
        add_child(loop->children[LOOP_START], take_child(site.parent, site.position - 1));
        return EDITED;
    }
    return variant < 3 ? UNCHANGED : NO_MORE_VARIANTS;
}

enum effect unwrap_statement(struct site site, size_t variant)
{
    struct node *node = node_at(site);
    if (node->kind == LOOP)
        return unwrap_loop(site, variant);
    if ((node->kind == IF || node->kind == SWITCH) && variant + 1 < node->count) {
        struct node *branch = node->children[variant + 1];
        if (branch->count == 0)
            return UNCHANGED;
        branch = copy_node(branch);
        if (node->kind == SWITCH && branch->children[branch->count - 1]->kind == BREAK)
            free_node(take_child(branch, branch->count - 1));
        return splice(site, branch);
    }
    if ((node->kind == CALL || node->kind == JOINT) && variant == 0) {
        replace_node(site,
                     new_assignment(copy_node(node->children[0]), copy_node(node->children[1])));
        return EDITED;
    }
    if (node->kind == CALL && variant == 1)
        return splice(site, inline_call(site.program, node));
    bool is_barrier = node->kind == BARRIER;
    if ((is_barrier || node->kind == JOINT) && variant == !is_barrier &&
        !(is_barrier && node->which == LOCAL_FENCE)) {
        replace_node(site, new_node((struct node){BARRIER, .which = LOCAL_FENCE}, NULL, NULL));
        return EDITED;
    }
    return NO_MORE_VARIANTS;
}

static void substitute(struct node *parent, unsigned variable, const struct node *value)
{
    for (size_t i = 0; i < parent->count; i++) {
        if (parent->children[i]->kind == PLACE && parent->children[i]->which == variable)
            replace_node((struct site){.parent = parent, .position = i}, copy_node(value));
        else
            substitute(parent->children[i], variable, value);
    }
}

/* A value that is used once, or is a mere name or number, takes the place of its variable. */
enum effect inline_variable(struct site site, size_t variant)
{
    const struct node *node = node_at(site);
    if (variant > 0 || node->kind != ASSIGNMENT || node->children[0]->kind != PLACE ||
        node->children[0]->count > 0)
        return NO_MORE_VARIANTS;
    unsigned variable = node->children[0]->which;
    const struct node *value = node->children[1];
    bool is_short = value->count == 0 && value->kind != QUERY;
    if (count_mentions(site.program, value, variable) > 0 ||
        (!is_short && count_mentions(site.program, site.function, variable) > 2))
        return NO_MORE_VARIANTS;
    struct node *definition = take_child(site.parent, site.position);
    substitute(site.function->children[0], variable, value);
    free_node(definition);
    return EDITED;
}

static bool is_target(struct site site)
{
    enum node_kind kind = site.parent->kind;
    return kind == FUNCTION
    || (site.position == 0 && (kind == ASSIGNMENT || kind == JOINT || kind == CALL));
}

/* Only a condition or an index may change its type. */
static struct node *fit(struct site site, struct node *value)
{
    enum node_kind kind = site.parent->kind;
    struct type type = node_at(site)->type;
    if (is_whole_scalar(value->type) &&
        (kind == IF || kind == LOOP || kind == SWITCH || kind == PLACE))
        return value;
    return value->type.width == type.width ? new_conversion(type.element, value) : value;
}

static struct node *simplify_operator(const struct node *node)
{
    struct node *simpler = copy_node(node);
    if (node->kind == OPERATION && node->count >= 2 && node->which > MULTIPLY &&
        node->which < EQUAL) {
        while (simpler->count > 2)
            free_node(take_child(simpler, 0));
        simpler->which = ADD;
    } else if (node->kind == CONVERSION && node->children[0]->kind == CONVERSION) {
        free_node(simpler);
        return new_conversion(node->type.element, copy_node(node->children[0]->children[0]));
    } else if (node->kind == CONVERSION) {
        simpler->which = false;
    } else if (node->kind == QUERY && (node->which == GLOBAL_INDEX || node->which >= LOCAL_ID)) {
        simpler->which = LOCAL_INDEX;
        simpler->value = 0;
    } else if (node->kind == VECTOR) {
        while (simpler->count > 1)
            free_node(take_child(simpler, 1));
    }
    return simpler;
}

/* Nothing reads better in a loop than i++. */
static bool is_increment(struct site site)
{
    const struct node *node = node_at(site);
    return site.parent->kind == ASSIGNMENT && node->kind == OPERATION && node->which <= SUBTRACT &&
           node->children[0]->count == 0 &&
           same_node(node->children[0], site.parent->children[0]) &&
           node->children[1]->kind == CONSTANT && node->children[1]->value == 1;
}

/* A number that it has been, or 1; or one of its operands; or a plainer operator. */
enum effect simplify_expression(struct site site, size_t variant)
{
    const struct node *node = node_at(site);
    size_t operands = clvet_min(node->count, MOST_OPERANDS);
    if (!is_expression(node) || variant > operands + 2 || is_increment(site))
        return NO_MORE_VARIANTS;
    bool is_small = node->seen >= 0 && node->seen <= 8;
    struct node *simpler;
    if (is_target(site)) {
        if (node->kind != SWIZZLE || variant > 0)
            return NO_MORE_VARIANTS;
        const struct node *whole = node->children[0];
        replace_node((struct site){.parent = site.parent, .position = 1},
                     new_constant(whole->type, 1));
        simpler = copy_node(whole);
    } else if (variant == 0) {
        simpler = new_constant(node->type, node->kind == CONSTANT ? node->value : node->seen);
    } else if (variant == 1) {
        if (is_small && (node->seen != 0 || node->kind == CONSTANT))
            return UNCHANGED;
        simpler = new_constant(node->type, 1);
    } else if (variant - 2 < operands) {
        if (node->children[variant - 2]->kind == CONSTANT)
            return UNCHANGED;
        simpler = fit(site, copy_node(node->children[variant - 2]));
    } else {
        simpler = simplify_operator(node);
    }
    bool is_same = same_node(simpler, node);
    replace_node(site, simpler);
    return is_same ? UNCHANGED : EDITED;
}
