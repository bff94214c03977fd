#include "programs/printer.h"

#include <inttypes.h>
#include <string.h>

void print_variable(struct printer *printer, unsigned variable)
{
    bool is_member = printer->program->variables[variable].qualifiers & IS_MEMBER;
    bool in_kernel = printer->function == printer->program->functions[0];
    EMIT(printer, "%s%s",
         !is_member  ? ""
         : in_kernel ? "s."
                     : "s->",
         printer->names[variable].text);
}

/* The least value has no literal, since its negation does not fit. */
static void print_literal(struct printer *printer, enum element element, int64_t value)
{
    const char *suffix = elements[element].suffix ? elements[element].suffix : "";
    if ((element == INT || element == LONG) && value == elements[element].least)
        EMIT(printer, "%s_MIN", element == INT ? "INT" : "LONG");
    else if (is_signed(element))
        EMIT(printer, "%" PRId64 "%s", value, suffix);
    else
        EMIT(printer, "%" PRIu64 "%s", (uint64_t)value, suffix);
}

static void print_query(struct printer *printer, const struct node *node)
{
    static const struct {
        const char *id, *size;
    } functions[] = {[LOCAL_INDEX] = {"local_id", "local_size"},
                     [GROUP_INDEX] = {"group_id", "num_groups"},
                     [GLOBAL_INDEX] = {"global_id", "global_size"},
                     [GROUP_SIZE] = {NULL, "local_size"},
                     [TOTAL_SIZE] = {NULL, "global_size"},
                     [LOCAL_ID] = {"local_id"},
                     [GROUP_ID] = {"group_id"},
                     [GLOBAL_ID] = {"global_id"}};
    const char *id = functions[node->which].id, *size = functions[node->which].size;
    unsigned last = printer->program->range.dimensions - 1;
    if (!size)
        EMIT(printer, "get_%s(%d)", id, (int)node->value);
    for (unsigned i = 0; size && !id && i <= last; i++)
        EMIT(printer, "%sget_%s(%u)", i ? " * " : "", size, i);
    if (!size || !id)
        return;
    EMIT(printer, "get_%s(0)", id);
    if (last == 1)
        EMIT(printer, " + get_%s(0) * get_%s(1)", size, id);
    if (last == 2)
        EMIT(printer, " + get_%s(0) * (get_%s(1) + get_%s(1) * get_%s(2))", size, id, size, id);
}

static bool is_literal(const struct node *node)
{
    return node->kind == CONSTANT || (node->kind == QUERY && node->which == GROUP_SIZE_IN_FIGURES);
}

/* Whether C gives what print_uncast writes another type than the node's. */
static bool needs_cast(const struct node *node)
{
    if (is_literal(node))
        return node->type.width > 1 || is_promoted(node->type);
    if (node->kind == OPERATION)
        return is_promoted(node->type) && operations[node->which].level != PRIMARY;
    if (node->kind == CONVERSION)
        return node->type.width == 1 && !node->which;
    return node->kind == QUERY || node->kind == VECTOR;
}

static enum level level_uncast(const struct printer *printer, const struct node *node)
{
    if (node->kind == OPERATION)
        return operations[node->which].level;
    if (node->kind == VECTOR || (is_literal(node) && node->type.width > 1))
        return CHOICE;
    if (node->kind == CONVERSION && needs_cast(node))
        return needs_cast(node->children[0]) ? PREFIX : level_uncast(printer, node->children[0]);
    if (is_literal(node))
        return node->value < 0 ? PREFIX : PRIMARY;
    bool is_formula = node->which < LOCAL_ID && printer->program->range.dimensions > 1;
    return node->kind == QUERY && is_formula ? SUM : PRIMARY;
}

/* Shifts and bitwise operators are bracketed wherever they meet another operator. */
static enum level level_of_operand(enum level level, bool is_first)
{
    if (level == PRODUCT || level == SUM)
        return is_first ? level : level - 1;
    static const enum level levels[] = {[PRIMARY] = CHOICE, [PREFIX] = PRIMARY,   [BITS] = PREFIX,
                                        [COMPARISON] = SUM, [LOGIC] = COMPARISON, [CHOICE] = SUM};
    return levels[level];
}

void print_format(struct printer *printer, const char *format, const struct node *node,
                  enum level level)
{
    for (const char *mark; (mark = strchr(format, '$')); format = mark + 2) {
        EMIT(printer, "%.*s", (int)(mark - format), format);
        if (mark[1] == 'T')
            EMIT(printer, "%s", name_of(node->type).text);
        else
            print_expression(printer, node->children[mark[1] - '1'],
                             level_of_operand(level, mark[1] == '1'));
    }
    EMIT(printer, "%s", format);
}

static void print_place(struct printer *printer, const struct node *node)
{
    if (!same_type(node->type, printer->program->variables[node->which].type)) {
        EMIT(printer, "vload%u(", node->type.width);
        print_format(printer, "$1, ", node, PRIMARY);
        print_variable(printer, node->which);
        EMIT(printer, ")");
        return;
    }
    print_variable(printer, node->which);
    if (node->count > 0)
        print_format(printer, "[$1]", node, PRIMARY);
}

static void print_uncast(struct printer *printer, const struct node *node)
{
    enum element element = node->type.element;
    if (node->kind == CONSTANT) {
        print_literal(printer, element, node->value);
    } else if (is_literal(node)) {
        print_literal(printer, element, wrap(element, product_of(printer->program->range.local)));
    } else if (node->kind == QUERY) {
        print_query(printer, node);
    } else if (node->kind == PLACE) {
        print_place(printer, node);
    } else if (node->kind == OPERATION) {
        print_format(printer, operations[node->which].format, node,
                     node->which >= ANY_LESS ? COMPARISON : operations[node->which].level);
    } else if (node->kind == CONVERSION) {
        const char *call = node->which ? "convert_$T_sat($1)" : "convert_$T($1)";
        print_format(printer, needs_cast(node) ? "$1" : call, node, PRIMARY);
    } else if (node->kind == SWIZZLE) {
        print_format(printer, "$1.s", node, PREFIX);
        for (unsigned i = 0; i < node->type.width; i++)
            EMIT(printer, "%x", lane_of(node, i));
    } else {
        for (size_t i = 0; i < node->count; i++) {
            EMIT(printer, "%s", i ? ", " : "");
            print_assigned(printer, node->children[i]);
        }
    }
}

static void print_bracketed(struct printer *printer, const struct node *node, enum level loosest)
{
    bool needs_brackets = level_uncast(printer, node) > loosest;
    EMIT(printer, "%s", needs_brackets ? "(" : "");
    print_uncast(printer, node);
    EMIT(printer, "%s", needs_brackets ? ")" : "");
}

void print_expression(struct printer *printer, const struct node *node, enum level loosest)
{
    if (!needs_cast(node)) {
        print_bracketed(printer, node, loosest);
        return;
    }
    EMIT(printer, "%s(%s)", loosest == PRIMARY ? "(" : "", name_of(node->type).text);
    print_bracketed(printer, node, PREFIX);
    EMIT(printer, "%s", loosest == PRIMARY ? ")" : "");
}

void print_assigned(struct printer *printer, const struct node *node)
{
    if (node->type.width == 1)
        print_uncast(printer, node);
    else
        print_expression(printer, node, CHOICE);
}
