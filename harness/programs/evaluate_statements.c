/* A work-item that takes another way than the rest waits for the node at which it goes on. */
#include "programs/machine.h"

#include <stdlib.h>

/* In lanes computed. The limit ends a loop that an edit has made endless. */
enum { MOST_WORK = 4000000, MOST_TURNS = 1100 };

struct exits {
    const struct node *breaking, *continuing, *returning;
};

static void execute(struct machine *machine, struct node *statement, struct exits exits);

/* Goes to the next work-item that is awake, for a loop in which `*next` starts at 0. */
static bool next_awake(struct machine *machine, size_t *next)
{
    while (*next < machine->item_count && machine->waits_for[*next])
        ++*next;
    machine->item = (*next)++;
    return machine->item < machine->item_count && !machine->fault;
}

static void wait_for_node(struct machine *machine, const struct node *node)
{
    machine->waits_for[machine->item] = node;
    machine->awake_count--;
}

static void all_wait_for(struct machine *machine, const struct node *node)
{
    for (size_t next = 0; next_awake(machine, &next);)
        wait_for_node(machine, node);
}

static void wake(struct machine *machine, const struct node *node)
{
    for (size_t i = 0; i < machine->item_count; i++) {
        if (machine->waits_for[i] == node) {
            machine->waits_for[i] = NULL;
            machine->awake_count++;
        }
    }
}

static void sort_out(struct machine *machine, struct node *condition, const struct node *if_false)
{
    for (size_t next = 0; next_awake(machine, &next);)
        if (!evaluate_scalar(machine, condition))
            wait_for_node(machine, if_false);
}

static void execute_if(struct machine *machine, struct node *node, struct exits exits)
{
    sort_out(machine, node->children[0], node->children[2]);
    execute(machine, node->children[1], exits);
    all_wait_for(machine, node);
    wake(machine, node->children[2]);
    execute(machine, node->children[2], exits);
    wake(machine, node);
}

static void execute_loop(struct machine *machine, struct node *loop, struct exits exits)
{
    struct node *body = loop->children[LOOP_BODY];
    bool must_be_even = !machine->allows_uneven_loops && has_meeting(machine->program, body);
    size_t entered = machine->awake_count;
    execute(machine, loop->children[LOOP_START], exits);
    for (size_t turn = 0; !machine->fault; turn++) {
        if (turn > 0 || loop->which != DO_LOOP)
            sort_out(machine, loop->children[LOOP_TEST], loop);
        if (machine->awake_count == 0)
            break;
        if (must_be_even && machine->awake_count != entered)
            machine->fault = "a barrier is in an uneven loop";
        if (turn == MOST_TURNS || machine->work > MOST_WORK)
            machine->fault = "it takes too long";
        execute(machine, body, (struct exits){loop, body, exits.returning});
        wake(machine, body);
        execute(machine, loop->children[LOOP_STEP], exits);
    }
    wake(machine, loop);
}

static void execute_switch(struct machine *machine, struct node *node, struct exits exits)
{
    for (size_t next = 0; next_awake(machine, &next);) {
        uint64_t value = (uint64_t)evaluate_scalar(machine, node->children[0]);
        wait_for_node(machine,
                      node->children[value < node->count - 1 ? value + 1 : node->count - 1]);
    }
    exits.breaking = node;
    for (size_t i = 1; i < node->count; i++) {
        wake(machine, node->children[i]);
        execute(machine, node->children[i], exits);
    }
    wake(machine, node);
}

static void meet(struct machine *machine)
{
    if (machine->awake_count != machine->item_count)
        machine->fault = "some work-items miss a barrier";
}

static void combine(struct machine *machine, const struct node *node, int64_t *total,
                    int64_t operand)
{
    operate(joint_operations[node->which].combination, node->children[0]->type,
            (const int64_t[MOST_OPERANDS]){*total, operand}, total);
    machine->work++;
}

static void execute_atomic(struct machine *machine, struct node *node)
{
    const struct joint_operation *joint = &joint_operations[node->which];
    struct node *target = node->children[0];
    int64_t first_index = 0;
    for (size_t next = 0; next_awake(machine, &next);) {
        int64_t operand = evaluate_scalar(machine, node->children[1]);
        int64_t index = evaluate_scalar(machine, target->children[0]);
        first_index = machine->item == 0 ? index : first_index;
        if (joint->span == INTO_COMMON_CELL && index != first_index)
            machine->fault = "the result depends on the sub-groups";
        int64_t *cell = reach(machine, target->which, index,
                              (struct access){UPDATING, .combination = joint->combination});
        if (cell)
            combine(machine, node, cell, operand);
    }
}

static void execute_collective(struct machine *machine, struct node *node)
{
    enum span span = joint_operations[node->which].span;
    int64_t *totals = clvet_allocate(machine->item_count + 1, sizeof *totals);
    for (size_t next = 0; next_awake(machine, &next);) {
        int64_t *own = &totals[machine->item + 1];
        *own = evaluate_scalar(machine, node->children[1]);
        if (machine->item > 0 && span >= ALL_OPERANDS)
            combine(machine, node, own, own[-1]);
    }
    for (size_t next = 0; next_awake(machine, &next);) {
        size_t last = span == FIRST_OPERAND  ? 1
                      : span == ALL_OPERANDS ? machine->item_count
                                             : machine->item + (span != BEFORE_OWN);
        assign(machine, node->children[0], (const int64_t[MOST_LANES]){totals[last]});
    }
    free(totals);
}

/* Each of the two nodes is read in a function of its own. */
static void pass(struct machine *machine, size_t from, struct node *value, size_t to,
                 struct node *target)
{
    int64_t lanes[MOST_LANES];
    for (size_t next = 0; next_awake(machine, &next);) {
        machine->function = from;
        evaluate(machine, value, lanes);
        machine->function = to;
        assign(machine, target, lanes);
    }
}

static void execute_call(struct machine *machine, struct node *call)
{
    struct node *function = machine->program->functions[call->which];
    size_t caller = machine->function;
    for (size_t i = 0; i < machine->program->variable_count; i++)
        forget_contents(&machine->stores[call->which][i]);
    for (size_t i = 1; i < call->count; i++)
        pass(machine, caller, call->children[i], call->which, function->children[i]);
    execute(machine, function->children[0], (struct exits){.returning = function});
    wake(machine, function);
    pass(machine, call->which, function->children[1], caller, call->children[0]);
    machine->function = caller;
}

static void execute_filling(struct machine *machine, struct node *node)
{
    int64_t lanes[MOST_LANES];
    for (size_t i = 0; i < node->count; i++) {
        for (size_t next = 0; next_awake(machine, &next);) {
            evaluate(machine, node->children[i], lanes);
            int64_t *cell = reach(machine, node->which, (int64_t)i, (struct access){WRITING});
            for (unsigned lane = 0; cell && lane < node->children[i]->type.width; lane++)
                cell[lane] = lanes[lane];
        }
    }
}

static void execute_joint(struct machine *machine, struct node *node)
{
    enum span span = joint_operations[node->which].span;
    if (span != INTO_CELL)
        meet(machine);
    (span <= INTO_COMMON_CELL ? execute_atomic : execute_collective)(machine, node);
}

static void execute(struct machine *machine, struct node *statement, struct exits exits)
{
    if (machine->fault || machine->awake_count == 0)
        return;
    switch (statement->kind) {
    case BLOCK:
        for (size_t i = 0; i < statement->count; i++)
            execute(machine, statement->children[i], exits);
        break;
    case ASSIGNMENT:
        pass(machine, machine->function, statement->children[1], machine->function,
             statement->children[0]);
        break;
    case FILLING:
        execute_filling(machine, statement);
        break;
    case IF:
        execute_if(machine, statement, exits);
        break;
    case LOOP:
        execute_loop(machine, statement, exits);
        break;
    case SWITCH:
        execute_switch(machine, statement, exits);
        break;
    case BARRIER:
        meet(machine);
        machine->local_period += (statement->which & LOCAL_FENCE) != 0;
        machine->global_period += (statement->which & GLOBAL_FENCE) != 0;
        break;
    case JOINT:
        execute_joint(machine, statement);
        break;
    case CALL:
        execute_call(machine, statement);
        break;
    default:
        all_wait_for(machine, statement->kind == BREAK      ? exits.breaking
                              : statement->kind == CONTINUE ? exits.continuing
                                                            : exits.returning);
    }
}

void run_machine(struct machine *machine)
{
    const struct program *program = machine->program;
    struct node *kernel = program->functions[0];
    machine->awake_count = machine->item_count = product_of(program->range.local);
    machine->waits_for = clvet_allocate(machine->item_count, sizeof(struct node *));
    for (; machine->group < product_of(program->range.groups); machine->group++) {
        for (size_t i = 0; i < program->variable_count; i++)
            if (program->variables[i].space != GLOBAL)
                forget_contents(&machine->stores[0][i]);
        execute(machine, kernel->children[0], (struct exits){.returning = kernel});
        wake(machine, kernel);
    }
}

void free_machine(struct machine *machine)
{
    for (size_t function = 0; function < MOST_FUNCTIONS; function++)
        for (size_t i = 0; i < MOST_VARIABLES; i++)
            free_store(&machine->stores[function][i]);
    free(machine->waits_for);
}
