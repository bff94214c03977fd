#include "programs/printer.h"

static void begin_line(struct printer *printer)
{
    EMIT(printer, "%*s", 4 * (int)printer->depth, "");
}

/* A variable is declared where it is first set, if `scope`, which holds that statement, has all its
 * mentions. Returns whether this is such a statement. */
static bool declares(const struct printer *printer, const struct node *statement,
                     const struct node *scope)
{
    const struct program *program = printer->program;
    if (statement->kind != ASSIGNMENT && statement->kind != FILLING)
        return false;
    const struct node *target = statement->kind == FILLING ? statement : statement->children[0];
    if (target->kind == SWIZZLE || (target->kind == PLACE && target->count > 0))
        return false;
    unsigned variable = target->which;
    bool is_owner = !belongs_to_kernel(&program->variables[variable]) ||
                    (printer->function == program->functions[0] &&
                     !(program->variables[variable].qualifiers & IS_MEMBER));
    return is_owner && count_mentions(program, statement, variable) == 1 &&
           count_mentions(program, scope, variable) ==
               count_mentions(program, printer->function, variable);
}

static void print_declaration(struct printer *printer, const struct node *statement)
{
    bool is_filling = statement->kind == FILLING;
    unsigned index = is_filling ? statement->which : statement->children[0]->which;
    const struct variable *variable = &printer->program->variables[index];
    printer->is_declared[index] = true;
    EMIT(printer, "%s%s %s", variable->qualifiers & IS_VOLATILE ? "volatile " : "",
         name_of(variable->type).text, printer->names[index].text);
    if (is_filling)
        EMIT(printer, "[%zu]", variable->length);
    for (size_t i = !is_filling; i < statement->count; i++) {
        EMIT(printer, "%s", !is_filling ? " = " : i ? ", " : " = {");
        print_assigned(printer, statement->children[i]);
    }
    EMIT(printer, "%s", is_filling ? "}" : "");
}

static void print_assignment(struct printer *printer, const struct node *node)
{
    const struct node *target = node->children[0], *value = node->children[1];
    if (target->kind == PLACE &&
        !same_type(target->type, printer->program->variables[target->which].type)) {
        EMIT(printer, "vstore%u(", target->type.width);
        print_format(printer, "$2, ", node, PRIMARY);
        print_format(printer, "$1, ", target, PRIMARY);
        print_variable(printer, target->which);
        EMIT(printer, ")");
        return;
    }
    print_expression(printer, target, CHOICE);
    if (value->kind != OPERATION || value->which > SHIFT_RIGHT ||
        !same_node(value->children[0], target)) {
        EMIT(printer, " = ");
        print_assigned(printer, value);
        return;
    }
    const char *sign = operations[value->which].name;
    const struct node *operand = value->children[1];
    if (value->which <= SUBTRACT && is_whole_scalar(value->type) && operand->kind == CONSTANT &&
        operand->value == 1) {
        EMIT(printer, "%s%s", sign, sign);
        return;
    }
    EMIT(printer, " %s= ", sign);
    print_expression(printer, operand, CHOICE);
}

static void print_filling(struct printer *printer, const struct node *node)
{
    for (size_t i = 0; i < node->count; i++) {
        EMIT(printer, "%s", i ? ", " : "");
        print_variable(printer, node->which);
        EMIT(printer, "[%zu] = ", i);
        print_assigned(printer, node->children[i]);
    }
}

static void print_call(struct printer *printer, const struct node *call)
{
    const struct program *program = printer->program;
    const struct node *function = program->functions[call->which];
    print_expression(printer, call->children[0], CHOICE);
    EMIT(printer, " = helper%u(", call->which);
    for (size_t i = 1; i < call->count; i++) {
        EMIT(printer, "%s", i > 1 ? ", " : "");
        print_assigned(printer, call->children[i]);
    }
    for (unsigned i = 0; i < program->variable_count; i++)
        if (is_handed_on(printer, function, i))
            EMIT(printer, ", %s", printer->names[i].text);
    if (uses_struct(printer, function))
        EMIT(printer, ", %ss", printer->function == program->functions[0] ? "&" : "");
    EMIT(printer, ")");
}

/* A statement that fits on a line, less its semicolon. */
static void print_simple(struct printer *printer, const struct node *node, const struct node *scope)
{
    static const char *const barriers[] = {
        [LOCAL_FENCE] = "barrier(CLK_LOCAL_MEM_FENCE)",
        [GLOBAL_FENCE] = "barrier(CLK_GLOBAL_MEM_FENCE)",
        [LOCAL_FENCE | GLOBAL_FENCE] = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)",
        [SUB_GROUP_FENCE] = "sub_group_barrier(CLK_LOCAL_MEM_FENCE)"};
    if (declares(printer, node, scope))
        print_declaration(printer, node);
    else if (node->kind == ASSIGNMENT)
        print_assignment(printer, node);
    else if (node->kind == FILLING)
        print_filling(printer, node);
    else if (node->kind == JOINT)
        print_format(printer, joint_operations[node->which].format, node, PRIMARY);
    else if (node->kind == CALL)
        print_call(printer, node);
    else if (node->kind == BARRIER)
        EMIT(printer, "%s", barriers[node->which]);
    else if (node->kind == RETURN)
        print_format(printer, printer->function->count > 1 ? "return $2" : "return",
                     printer->function, PRIMARY);
    else
        EMIT(printer, "%s", node->kind == BREAK ? "break" : "continue");
}

static bool is_compound(const struct node *node)
{
    return node->kind == IF || node->kind == LOOP || node->kind == SWITCH;
}

/* Ends the line, or with a `sequel` goes on with that. */
static void print_body(struct printer *printer, const struct node *block, const char *sequel)
{
    bool has_braces = block->count != 1 || is_compound(block->children[0]) ||
                      declares(printer, block->children[0], block);
    EMIT(printer, "%s%s", has_braces ? " {" : "", block->count ? "\n" : "");
    print_statements(printer, block);
    if (block->count && (has_braces || sequel))
        begin_line(printer);
    if (has_braces)
        EMIT(printer, "}%s", sequel ? " " : "\n");
    EMIT(printer, "%s", sequel ? sequel : "");
}

static void print_loop(struct printer *printer, const struct node *loop)
{
    const struct node *start = loop->children[LOOP_START], *step = loop->children[LOOP_STEP];
    if (loop->which == DO_LOOP) {
        EMIT(printer, "do");
        print_body(printer, loop->children[LOOP_BODY], "while");
        print_format(printer, " ($2);\n", loop, PRIMARY);
        return;
    }
    if (loop->which != PLAIN_LOOP) {
        EMIT(printer, "#pragma unroll %d\n", loop->which == UNROLLED_LOOP ? 4 : 1);
        begin_line(printer);
    }
    bool has_clauses = start->count + step->count > 0;
    EMIT(printer, "%s (", has_clauses ? "for" : "while");
    if (start->count)
        print_simple(printer, start->children[0], loop);
    print_format(printer, !has_clauses ? "$2" : step->count ? "; $2; " : "; $2;", loop, PRIMARY);
    if (step->count)
        print_assignment(printer, step->children[0]);
    EMIT(printer, ")");
    print_body(printer, loop->children[LOOP_BODY], NULL);
}

static void print_switch(struct printer *printer, const struct node *node)
{
    print_format(printer, "switch ($1) {\n", node, PRIMARY);
    for (size_t i = 1; i < node->count; i++) {
        begin_line(printer);
        if (i + 1 < node->count)
            EMIT(printer, "case %zu:", i - 1);
        else
            EMIT(printer, "default:");
        print_body(printer, node->children[i], NULL);
    }
    begin_line(printer);
    EMIT(printer, "}\n");
}

static void print_if(struct printer *printer, const struct node *node)
{
    bool has_else = node->children[2]->count > 0;
    if (has_else && node->children[1]->count == 0) {
        print_format(printer, "if (!$1)", node, PREFIX);
        print_body(printer, node->children[2], NULL);
        return;
    }
    print_format(printer, "if ($1)", node, PRIMARY);
    print_body(printer, node->children[1], has_else ? "else" : NULL);
    if (has_else)
        print_body(printer, node->children[2], NULL);
}

void print_statements(struct printer *printer, const struct node *block)
{
    printer->depth++;
    for (size_t i = 0; i < block->count; i++) {
        const struct node *node = block->children[i];
        struct node rest = {BLOCK, .children = block->children + i, .count = block->count - i};
        begin_line(printer);
        if (is_compound(node)) {
            (node->kind == IF     ? print_if
             : node->kind == LOOP ? print_loop
                                  : print_switch)(printer, node);
        } else {
            print_simple(printer, node, &rest);
            EMIT(printer, ";\n");
        }
    }
    printer->depth--;
}
