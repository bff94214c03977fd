#include "programs/tree.h"

#include <stdlib.h>
#include <string.h>

struct node *new_node(struct node node, struct node *first, struct node *second)
{
    struct node *made = clvet_allocate(1, sizeof *made);
    *made = node;
    made->children = NULL;
    made->count = 0;
    if (first)
        add_child(made, first);
    if (first && second)
        add_child(made, second);
    return made;
}

void add_child(struct node *parent, struct node *child)
{
    parent->children = clvet_grow(parent->children, parent->count, sizeof(struct node *));
    parent->children[parent->count++] = child;
}

struct node *take_child(struct node *parent, size_t index)
{
    struct node *child = parent->children[index];
    memmove(parent->children + index, parent->children + index + 1,
            (--parent->count - index) * sizeof(struct node *));
    return child;
}

struct node *new_block(struct node *first, struct node *second)
{
    return new_node((struct node){BLOCK}, first, second);
}

struct node *new_constant(struct type type, int64_t value)
{
    return new_node((struct node){CONSTANT, type, .value = value}, NULL, NULL);
}

struct node *new_operation(enum operation operation, struct node *first, struct node *second)
{
    struct type type = operation >= EQUAL ? scalar_of(INT) : first->type;
    return new_node((struct node){OPERATION, type, operation}, first, second);
}

struct node *new_assignment(struct node *target, struct node *value)
{
    return new_node((struct node){ASSIGNMENT}, target, value);
}

struct node *new_conversion(enum element element, struct node *operand)
{
    if (operand->type.element == element)
        return operand;
    return new_node((struct node){CONVERSION, {element, operand->type.width}}, operand, NULL);
}

struct node *copy_node(const struct node *node)
{
    struct node *copy = new_node(*node, NULL, NULL);
    for (size_t i = 0; i < node->count; i++)
        add_child(copy, copy_node(node->children[i]));
    return copy;
}

void free_node(struct node *node)
{
    for (size_t i = 0; i < node->count; i++)
        free_node(node->children[i]);
    free(node->children);
    free(node);
}

bool same_node(const struct node *a, const struct node *b)
{
    bool same = a->kind == b->kind && same_type(a->type, b->type) && a->which == b->which &&
                a->value == b->value && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = same_node(a->children[i], b->children[i]);
    return same;
}

struct program *copy_program(const struct program *program)
{
    struct program *copy = clvet_allocate(1, sizeof *copy);
    *copy = *program;
    for (size_t i = 0; i < program->function_count; i++)
        copy->functions[i] = copy_node(program->functions[i]);
    return copy;
}

void free_program(struct program *program)
{
    for (size_t i = 0; program && i < program->function_count; i++)
        free_node(program->functions[i]);
    free(program);
}

size_t count_mentions(const struct program *program, const struct node *node, unsigned variable)
{
    size_t count = (node->kind == PLACE || node->kind == FILLING) && node->which == variable;
    if (node->kind == CALL && belongs_to_kernel(&program->variables[variable]))
        count += count_mentions(program, program->functions[node->which], variable);
    for (size_t i = 0; i < node->count; i++)
        count += count_mentions(program, node->children[i], variable);
    return count;
}

bool has_meeting(const struct program *program, const struct node *node)
{
    bool has = node->kind == BARRIER ||
               (node->kind == JOINT && joint_operations[node->which].span != INTO_CELL) ||
               (node->kind == CALL && has_meeting(program, program->functions[node->which]));
    for (size_t i = 0; !has && !is_expression(node) && i < node->count; i++)
        has = has_meeting(program, node->children[i]);
    return has;
}

static bool calls(const struct node *node, size_t function)
{
    bool found = node->kind == CALL && node->which == function;
    for (size_t i = 0; !found && !is_expression(node) && i < node->count; i++)
        found = calls(node->children[i], function);
    return found;
}

bool is_called(const struct program *program, size_t function)
{
    bool found = function == 0;
    for (size_t caller = 0; !found && caller < function; caller++)
        found = calls(program->functions[caller], function) && is_called(program, caller);
    return found;
}
