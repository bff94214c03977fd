#include "programs/printer.h"

#include "programs/traits.h"

#include <stdlib.h>
#include <string.h>

struct order {
    unsigned variables[MOST_VARIABLES];
    bool is_listed[MOST_VARIABLES];
    size_t count;
};

static void list_variables(struct order *order, const struct node *node)
{
    if ((node->kind == PLACE || node->kind == FILLING) && !order->is_listed[node->which]) {
        order->is_listed[node->which] = true;
        order->variables[order->count++] = node->which;
    }
    for (size_t i = 0; i < node->count; i++)
        list_variables(order, node->children[i]);
}

struct printer begin_printing(const struct program *program, const size_t *lengths)
{
    struct printer printer = {program, lengths};
    struct order order = {0};
    for (size_t i = program->function_count; i-- > 0;)
        if (is_called(program, i))
            list_variables(&order, program->functions[i]);
    for (size_t i = 0; i < order.count; i++) {
        const char *stem = program->variables[order.variables[i]].stem;
        size_t before = 0, namesakes = 0;
        for (size_t other = 0; other < order.count; other++) {
            bool is_namesake = strcmp(program->variables[order.variables[other]].stem, stem) == 0;
            namesakes += is_namesake;
            before += is_namesake && other < i;
        }
        snprintf(printer.names[order.variables[i]].text, sizeof printer.names->text, "%s%.0u", stem,
                 namesakes > 1 ? (unsigned)before + 1 : 0);
    }
    return printer;
}

bool is_handed_on(const struct printer *printer, const struct node *function, unsigned variable)
{
    const struct variable *about = &printer->program->variables[variable];
    if (!belongs_to_kernel(about) || about->qualifiers & IS_MEMBER ||
        count_mentions(printer->program, function, variable) == 0)
        return false;
    return function != printer->program->functions[0] || about->space >= GLOBAL ||
           about->qualifiers & IS_PASSED;
}

bool uses_struct(const struct printer *printer, const struct node *function)
{
    const struct program *program = printer->program;
    for (unsigned i = 0; i < program->variable_count; i++)
        if (program->variables[i].qualifiers & IS_MEMBER && count_mentions(program, function, i))
            return true;
    return false;
}

static void declare(struct printer *printer, unsigned index, bool is_parameter)
{
    const struct variable *variable = &printer->program->variables[index];
    bool is_pointer = is_parameter && is_array(variable);
    const char *space = variable->qualifiers & IS_CONSTANT ? "constant "
                        : variable->is_input               ? "global const "
                        : variable->space == GLOBAL        ? "global "
                        : variable->space == LOCAL         ? "local "
                                                           : "";
    EMIT(printer, "%s%s%s %s%s%s", space, variable->qualifiers & IS_VOLATILE ? "volatile " : "",
         name_of(variable->type).text, is_pointer ? "*" : "",
         variable->qualifiers & IS_RESTRICT ? "restrict " : "", printer->names[index].text);
    if (is_array(variable) && !is_pointer)
        EMIT(printer, "[%zu]", variable->length ? variable->length : printer->lengths[index]);
    printer->is_declared[index] = true;
}

static void print_parameters(struct printer *printer)
{
    const struct node *function = printer->function;
    size_t count = 0;
    for (size_t i = 1; i < function->count; i++) {
        EMIT(printer, "%s", count++ ? ", " : "");
        declare(printer, function->children[i]->which, true);
    }
    for (unsigned i = 0; i < printer->program->variable_count; i++) {
        if (is_handed_on(printer, function, i)) {
            EMIT(printer, "%s", count++ ? ", " : "");
            declare(printer, i, true);
        }
    }
    if (function->count > 1 && uses_struct(printer, function))
        EMIT(printer, ", struct state *s");
    EMIT(printer, "%s)\n{\n", count ? "" : "void");
}

static void print_head(struct printer *printer, size_t number)
{
    const struct node *function = printer->function;
    const size_t *local = printer->program->range.local;
    if (number == 0 && printer->program->requires_group_size)
        EMIT(printer, "__attribute__((reqd_work_group_size(%zu, %zu, %zu)))\n", local[0], local[1],
             local[2]);
    if (number == 0)
        EMIT(printer, "kernel void k(");
    else
        EMIT(printer, "%s%s helper%zu(", function->which ? "__attribute__((noinline)) " : "",
             name_of(function->children[1]->type).text, number);
    print_parameters(printer);
}

/* The body is written first, since only then is it known what it leaves to be declared above it. */
static void print_function(struct printer *printer, size_t number)
{
    const struct program *program = printer->program;
    const struct node *function = printer->function = program->functions[number];
    memset(printer->is_declared, false, sizeof printer->is_declared);
    print_head(printer, number);
    char *head = printer->text;
    printer->text = clvet_format("%s", "");
    print_statements(printer, function->children[0]);
    char *body = printer->text;
    printer->text = head;

    if (number == 0 && uses_struct(printer, function))
        EMIT(printer, "    struct state s;\n");
    for (unsigned i = 0; i < program->variable_count; i++) {
        if (printer->is_declared[i] || program->variables[i].qualifiers & IS_MEMBER ||
            count_mentions(program, function, i) == 0)
            continue;
        EMIT(printer, "    ");
        declare(printer, i, false);
        EMIT(printer, ";\n");
    }
    EMIT(printer, "%s", body);
    print_format(printer, number ? "    return $2;\n}\n" : "}\n", function, PRIMARY);
    free(body);
}

static void print_struct(struct printer *printer)
{
    EMIT(printer, "struct state {");
    for (unsigned i = 0; i < printer->program->variable_count; i++) {
        if (printer->program->variables[i].qualifiers & IS_MEMBER && *printer->names[i].text) {
            EMIT(printer, " ");
            declare(printer, i, false);
            EMIT(printer, ";");
        }
    }
    EMIT(printer, " };\n");
}

void print_program(struct printer *printer)
{
    const struct program *program = printer->program;
    struct needs needs = find_needs(program);
    if (needs.doubles && program->standard < 12)
        EMIT(printer, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (needs.sub_groups && program->standard < 30)
        EMIT(printer, "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n");
    if (uses_struct(printer, program->functions[0]))
        print_struct(printer);
    for (size_t i = program->function_count; i-- > 0;)
        if (is_called(program, i))
            print_function(printer, i);
}
