/* What a compiler would check. With this and the evaluator as judges, an edit may be careless. */
#include "programs/tree.h"

struct surroundings {
    const struct program *program;
    bool may_break, may_continue;
};

static bool children_have(const struct node *node, struct type type)
{
    for (size_t i = 0; i < node->count; i++)
        if (!same_type(node->children[i]->type, type))
            return false;
    return true;
}

static bool is_good_place(const struct program *program, const struct node *node)
{
    const struct variable *variable = &program->variables[node->which];
    if (node->count != is_array(variable) ||
        (node->count && !is_whole_scalar(node->children[0]->type)))
        return false;
    if (variable->space == GLOBAL && variable->type.width == 3) /* its padding has no set value */
        return false;
    return same_type(node->type, variable->type) ||
           (same_type(scalar_of(node->type.element), variable->type) && is_array(variable) &&
            !(variable->qualifiers & IS_VOLATILE));
}

static bool is_good_operation(const struct program *program, const struct node *node)
{
    const struct operation_facts *facts = &operations[node->which];
    struct type operands = node->children[0]->type;
    return node->count == facts->arity && children_have(node, operands) &&
           is_in_domain(facts->domain, operands) && program->standard >= facts->since &&
           same_type(node->type, node->which >= EQUAL ? scalar_of(INT) : operands);
}

/* With `is_target`, a lane may be named once only. */
static bool is_good_swizzle(const struct node *node, bool is_target)
{
    struct type source = node->children[0]->type;
    unsigned named = 0;
    for (unsigned i = 0; i < node->type.width; i++) {
        unsigned lane = lane_of(node, i);
        if (lane >= source.width || (is_target && named >> lane & 1))
            return false;
        named |= 1U << lane;
    }
    return source.width > 1 && source.element == node->type.element;
}

static bool is_target(const struct program *program, const struct node *node)
{
    const struct node *place = node->kind == SWIZZLE ? node->children[0] : node;
    if (place->kind != PLACE)
        return false;
    const struct variable *variable = &program->variables[place->which];
    if (place != node)
        return variable->space == PRIVATE && same_type(place->type, variable->type) &&
               is_good_swizzle(node, true);
    return !variable->is_input && variable->space != ARGUMENT;
}

static bool is_plain_target(const struct program *program, const struct node *node)
{
    return node->kind == PLACE && is_target(program, node) &&
           same_type(node->type, program->variables[node->which].type);
}

static bool is_good_joint(const struct program *program, const struct node *node)
{
    const struct joint_operation *joint = &joint_operations[node->which];
    const struct node *target = node->children[0];
    return is_plain_target(program, target) && children_have(node, target->type) &&
           is_in_domain(joint->domain, target->type) &&
           (program->variables[target->which].space != PRIVATE || joint->span > INTO_COMMON_CELL) &&
           (joint->feature == ATOMICS || program->standard >= 20) &&
           (joint->span != FIRST_OPERAND || program->range.dimensions == 1);
}

static bool is_good_call(const struct program *program, const struct node *node)
{
    const struct node *function = program->functions[node->which];
    for (size_t i = 1; i < node->count; i++)
        if (!same_type(node->children[i]->type, function->children[i]->type))
            return false;
    return is_plain_target(program, node->children[0]) &&
           same_type(node->children[0]->type, function->children[1]->type);
}

static bool is_clause(const struct node *block)
{
    return block->count == 0 || (block->count == 1 && block->children[0]->kind == ASSIGNMENT);
}

static bool is_good_loop(const struct node *node)
{
    const struct node *start = node->children[LOOP_START], *step = node->children[LOOP_STEP];
    return is_whole_scalar(node->children[LOOP_TEST]->type) && is_clause(start) &&
           is_clause(step) && (node->which != DO_LOOP || start->count + step->count == 0);
}

static bool are_parameters_good(const struct program *program, const struct node *function)
{
    for (size_t i = 1; i < function->count; i++) {
        const struct node *parameter = function->children[i];
        if (parameter->kind != PLACE || belongs_to_kernel(&program->variables[parameter->which]) ||
            (i > 1 && parameter->which == function->children[i - 1]->which))
            return false;
    }
    return true;
}

static bool is_good_by_itself(struct surroundings around, const struct node *node)
{
    const struct program *program = around.program;
    switch (node->kind) {
    case CONSTANT:
        return saturate(node->type.element, node->type.element, node->value) == node->value;
    case QUERY:
        return is_whole_scalar(node->type) && node->value < program->range.dimensions;
    case PLACE:
        return is_good_place(program, node);
    case OPERATION:
        return is_good_operation(program, node);
    case CONVERSION:
        return node->type.width == node->children[0]->type.width &&
               !(node->which && is_real(node->type.element));
    case SWIZZLE:
        return is_good_swizzle(node, false);
    case VECTOR:
        return node->type.width > 1 && (node->count == 1 || node->count == node->type.width) &&
               children_have(node, scalar_of(node->type.element));
    case ASSIGNMENT:
        return is_target(program, node->children[0]) &&
               children_have(node, node->children[0]->type);
    case FILLING:
        return node->count == program->variables[node->which].length &&
               children_have(node, program->variables[node->which].type);
    case IF:
    case SWITCH:
        return is_whole_scalar(node->children[0]->type);
    case LOOP:
        return is_good_loop(node);
    case BREAK:
        return around.may_break;
    case CONTINUE:
        return around.may_continue;
    case BARRIER:
        return node->which != SUB_GROUP_FENCE || program->standard >= 20;
    case JOINT:
        return is_good_joint(program, node);
    case CALL:
        return is_good_call(program, node);
    case FUNCTION:
        return are_parameters_good(program, node);
    default:
        return true;
    }
}

static bool is_good(struct surroundings around, const struct node *node)
{
    bool good = is_good_by_itself(around, node);
    around.may_break |= node->kind == LOOP || node->kind == SWITCH;
    around.may_continue |= node->kind == LOOP;
    for (size_t i = 0; good && i < node->count; i++)
        good = is_good(around, node->children[i]);
    return good;
}

bool is_well_formed(const struct program *program)
{
    for (size_t i = 0; i < program->function_count; i++)
        if (is_called(program, i) &&
            !is_good((struct surroundings){program}, program->functions[i]))
            return false;
    return true;
}
