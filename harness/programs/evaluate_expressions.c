#include "programs/machine.h"

#include <string.h>

int64_t *reach(struct machine *machine, unsigned variable, int64_t index, struct access access)
{
    const struct variable *about = &machine->program->variables[variable];
    size_t length = about->space == PRIVATE ? clvet_max(about->length, 1) : INT32_MAX;
    if (!machine->fault && (uint64_t)index >= length)
        machine->fault = "an index is out of bounds";
    if (machine->fault)
        return NULL;
    access.group = (uint16_t)machine->group;
    access.item = (uint16_t)machine->item;
    access.period = about->space == LOCAL ? machine->local_period : machine->global_period;
    struct store *store =
        &machine->stores[belongs_to_kernel(about) ? 0 : machine->function][variable];
    size_t first = about->space == PRIVATE ? machine->item * length : 0;
    int64_t *lanes = NULL;
    machine->fault =
        touch_cell(machine->program, variable, store, first + (size_t)index, access, &lanes);
    return lanes;
}

/* Copies to or from a place. A vload or vstore covers several cells. */
static void transfer(struct machine *machine, struct node *place, const int64_t *from, int64_t *to)
{
    unsigned width = machine->program->variables[place->which].type.width;
    uint64_t cells = place->type.width / width;
    uint64_t index = place->count ? (uint64_t)evaluate_scalar(machine, place->children[0]) : 0;
    for (uint64_t i = 0; i < cells; i++) {
        int64_t *lanes =
            reach(machine, place->which, index > INT32_MAX ? -1 : (int64_t)(index * cells + i),
                  (struct access){from ? WRITING : READING});
        if (lanes)
            memcpy(from ? lanes : to + i, from ? from + i : lanes, width * sizeof *lanes);
    }
}

void assign(struct machine *machine, struct node *target, const int64_t lanes[MOST_LANES])
{
    if (target->kind == PLACE) {
        transfer(machine, target, lanes, NULL);
        return;
    }
    int64_t whole[MOST_LANES];
    evaluate(machine, target->children[0], whole);
    for (unsigned i = 0; i < target->type.width; i++)
        whole[lane_of(target, i)] = lanes[i];
    transfer(machine, target->children[0], whole, NULL);
}

static size_t coordinate(size_t index, const size_t sizes[3], size_t dimension)
{
    for (size_t i = 0; i < dimension; i++)
        index /= sizes[i];
    return index % sizes[dimension];
}

static size_t answer(const struct machine *machine, enum query query, size_t dimension)
{
    const struct launch_range *range = &machine->program->range;
    size_t index = 0;
    switch (query) {
    case LOCAL_INDEX:
        return machine->item;
    case GROUP_INDEX:
        return machine->group;
    case GLOBAL_INDEX:
        for (size_t i = range->dimensions; i-- > 0;)
            index = index * range->local[i] * range->groups[i] + answer(machine, GLOBAL_ID, i);
        return index;
    case TOTAL_SIZE:
        return machine->item_count * product_of(range->groups);
    case LOCAL_ID:
        return coordinate(machine->item, range->local, dimension);
    case GROUP_ID:
        return coordinate(machine->group, range->groups, dimension);
    case GLOBAL_ID:
        return answer(machine, GROUP_ID, dimension) * range->local[dimension] +
               answer(machine, LOCAL_ID, dimension);
    default:
        return machine->item_count;
    }
}

static void mend_operation(struct node *node)
{
    bool is_whole = !is_real(node->type.element);
    if (node->count == 3)
        free_node(take_child(node, 2));
    node->which = node->count == 1 ? COMPLEMENT : is_whole ? XOR : MIN;
}

static void evaluate_operation(struct machine *machine, struct node *node, int64_t *lanes)
{
    struct type type = node->children[0]->type;
    int64_t operands[MOST_LANES][MOST_OPERANDS];
    memset(operands, 0, type.width * sizeof operands[0]);
    for (size_t i = 0; i < node->count; i++) {
        evaluate(machine, node->children[i], lanes);
        for (unsigned lane = 0; lane < type.width; lane++)
            operands[lane][i] = lanes[lane];
    }
    unsigned true_count = 0;
    for (unsigned lane = 0; lane < type.width && !machine->fault; lane++) {
        const int64_t *own = operands[lane];
        bool is_defined = operate(node->which, type, own, &lanes[lane]);
        if (!is_defined && machine->mends) {
            mend_operation(node);
            machine->has_mended = operate(node->which, type, own, &lanes[lane]);
        } else if (!is_defined) {
            machine->fault = "a result is undefined or inexact";
        }
        true_count += lanes[lane] != 0;
    }
    if (node->which == ANY_LESS || node->which == ALL_LESS)
        lanes[0] = true_count >= (node->which == ANY_LESS ? 1 : type.width);
}

/* Between integers the high bits are lost. To or from a float, the value must fit. */
static void convert(struct machine *machine, struct node *node, int64_t *lanes)
{
    enum element to = node->type.element, from = node->children[0]->type.element;
    evaluate(machine, node->children[0], lanes);
    for (unsigned i = 0; i < node->type.width; i++) {
        int64_t nearest = saturate(to, from, lanes[i]);
        if (nearest != lanes[i] && !node->which && (is_real(to) || is_real(from))) {
            if (machine->mends && !is_real(to))
                node->which = true;
            else
                machine->fault = "a conversion is undefined or inexact";
        }
        lanes[i] = node->which || is_real(to) ? nearest : wrap(to, (uint64_t)lanes[i]);
    }
}

static void swizzle(struct machine *machine, struct node *node, int64_t *lanes)
{
    int64_t source[MOST_LANES];
    evaluate(machine, node->children[0], source);
    for (unsigned i = 0; i < node->type.width; i++)
        lanes[i] = source[lane_of(node, i)];
}

void evaluate(struct machine *machine, struct node *expression, int64_t lanes[MOST_LANES])
{
    unsigned width = expression->type.width;
    machine->work += width;
    for (unsigned i = 0; i < width; i++)
        lanes[i] = expression->kind == CONSTANT ? expression->value : 0;
    switch (expression->kind) {
    case QUERY:
        lanes[0] = wrap(expression->type.element,
                        answer(machine, expression->which, (size_t)expression->value));
        break;
    case PLACE:
        if (machine->program->variables[expression->which].space == ARGUMENT)
            lanes[0] = machine->program->variables[expression->which].value;
        else
            transfer(machine, expression, NULL, lanes);
        break;
    case OPERATION:
        evaluate_operation(machine, expression, lanes);
        break;
    case CONVERSION:
        convert(machine, expression, lanes);
        break;
    case SWIZZLE:
        swizzle(machine, expression, lanes);
        break;
    case VECTOR:
        for (unsigned i = 0; i < width; i++)
            lanes[i] = i < expression->count ? evaluate_scalar(machine, expression->children[i])
                                             : lanes[0];
        break;
    default:
        break;
    }
    expression->seen = lanes[0];
}

int64_t evaluate_scalar(struct machine *machine, struct node *expression)
{
    int64_t lanes[MOST_LANES];
    evaluate(machine, expression, lanes);
    return lanes[0];
}
