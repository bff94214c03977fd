#include "statements.h"

#include "overloads.h"

#include <stdlib.h>

const char *space_name(enum space space)
{
    static const char *const names[] = {"private", "global", "local", "generic", "constant"};
    return names[space];
}

/* Not every compiler takes the word "generic", and none needs it. */
static const char *qualifier(enum space space)
{
    return space == GENERIC ? "" : space_name(space);
}

/* The text that stands for each $ in an expression. */
struct terms {
    char *operands[MOST_OPERANDS], *pointer;
    const char *index;
};

static void free_terms(struct terms *terms)
{
    for (unsigned i = 0; i < MOST_OPERANDS; i++)
        free(terms->operands[i]);
    free(terms->pointer);
}

static void append_term(char **text, const struct overload *overload, const struct terms *terms,
                        char code)
{
    if (code == 'r')
        for (unsigned lane = overload->width; lane-- > 0;)
            clvet_append(text, "%x", lane);
    else
        clvet_append(text, "%s",
                     code == 'v'   ? "v"
                     : code == 'p' ? terms->pointer
                     : code == 'i' ? terms->index
                                   : terms->operands[code - '0']);
}

static void append_expression(char **text, const struct overload *overload,
                              const struct terms *terms)
{
    const char *letter = overload->function->expression;
    if (!letter) {
        clvet_append(text, "%s(", overload->function->name);
        for (unsigned i = 0; i < overload->operand_count; i++)
            clvet_append(text, "%s%s", i ? ", " : "", terms->operands[i]);
        clvet_append(text, "%s", overload->has_pointer ? ", p)" : ")");
        return;
    }
    for (; *letter; letter++) {
        if (*letter == '$')
            append_term(text, overload, terms, *++letter);
        else if (*letter == '#')
            clvet_append(text, "%s", width_suffix(overload->width));
        else
            clvet_append(text, "%c", *letter);
    }
}

/* As in "((global float4 *)r0)[i]", for free(). */
static char *element(const struct shape *shape, const char *buffer, unsigned number)
{
    return clvet_format("((global %s%s%s *)%s%u)[i]", *buffer == 'x' ? "const " : "",
                        shape->type->c_name, width_suffix(shape->width), buffer, number);
}

static void append_assignment(char **text, const struct overload *overload,
                              const struct terms *terms)
{
    char *result = element(&overload->results[0], "r", 0);
    clvet_append(text, "%s = ", result);
    append_expression(text, overload, terms);
    clvet_append(text, "; ");
    free(result);
}

static void append_with_second_result(char **text, const struct overload *overload,
                                      const struct terms *terms)
{
    const struct shape *shape = &overload->results[1];
    char *type = clvet_format("%s%s", shape->type->c_name, width_suffix(shape->width));
    char *second = element(shape, "r", 1);
    if (!overload->has_pointer)
        clvet_append(text, "%s v = %s; ", type, terms->operands[0]);
    else if (overload->space == PRIVATE)
        clvet_append(text, "%s v; private %s *p = &v; ", type, type);
    else if (overload->space == LOCAL)
        clvet_append(text, "local %s *p = (local %s *)local_stage; ", type, type);
    else
        clvet_append(text, "%s %s *p = &%s; ", qualifier(overload->space), type, second);
    append_assignment(text, overload, terms);
    if (overload->space == PRIVATE || overload->space == LOCAL)
        clvet_append(text, "%s = %s; ", second, overload->space == LOCAL ? "*p" : "v");
    free(type);
    free(second);
}

/* Local and private memory get a copy of the call's three vectors, and a store copies them back. */
static void append_access(char **text, const struct overload *overload, struct terms *terms)
{
    bool loads = overload->function->flags & LOADS;
    const struct shape *shape = loads ? &overload->operands[0] : &overload->results[0];
    const char *buffer = overload->space == CONSTANT ? "table" : loads ? "x0" : "r0";
    const char *stage = overload->space == LOCAL     ? "local_stage"
                        : overload->space == PRIVATE ? "private_stage"
                                                     : NULL;
    unsigned bytes = shape->stride * shape->type->bits / 8;
    if (overload->space == PRIVATE)
        clvet_append(text, "uchar private_stage[%u] ALIGNED; ", bytes);
    if (stage)
        clvet_append(text, "COPY(%s, (global const uchar *)%s + i * %u, %u); ", stage, buffer,
                     bytes, bytes);
    terms->index = stage ? "1" : "3 * i + 1";
    terms->pointer = clvet_format("(%s %s%s *)%s + %u", qualifier(overload->space),
                                  loads ? "const " : "", shape->type->c_name,
                                  stage ? stage : buffer, shape->offset - pointer_step(overload));
    if (loads) {
        append_assignment(text, overload, terms);
        return;
    }
    append_expression(text, overload, terms);
    clvet_append(text, "; ");
    if (stage)
        clvet_append(text, "COPY(r0 + i * %u, %s, %u); ", bytes, stage, bytes);
}

static void append_call(char **text, const struct overload *overload, struct terms terms)
{
    if (overload->function->flags & (LOADS | STORES))
        append_access(text, overload, &terms);
    else if (overload->result_count == 2)
        append_with_second_result(text, overload, &terms);
    else
        append_assignment(text, overload, &terms);
    free_terms(&terms);
}

void append_memory_call(char **text, const struct overload *overload)
{
    struct terms terms = {0};
    for (unsigned i = 0; i < overload->operand_count; i++)
        terms.operands[i] = element(&overload->operands[i], "x", i);
    append_call(text, overload, terms);
}

static struct terms literal_terms(const struct overload *overload, const uint64_t *const *lanes,
                                  bool exact)
{
    struct terms terms = {0};
    for (unsigned i = 0; i < overload->operand_count; i++)
        append_literal(&terms.operands[i], overload->operands[i].type, lanes[i],
                       overload->operands[i].width, exact);
    return terms;
}

void append_constant_calls(char **text, const struct operands *operands)
{
    for (size_t index = 0; index < operands->calls; index++) {
        struct call call = call_at(operands, index, 0);
        clvet_append(text, "\n        if (i == %zu) { ", index);
        append_call(text, operands->overload, literal_terms(operands->overload, call.lanes, true));
        clvet_append(text, "}");
    }
}

void append_bare_call(char **text, const struct overload *overload, char *const *operands)
{
    struct terms terms = {{operands[0], operands[1], operands[2]}};
    append_expression(text, overload, &terms);
    free_terms(&terms);
}

char *describe_call(const struct overload *overload, const uint64_t *const *lanes)
{
    struct terms terms = literal_terms(overload, lanes, overload->function->flags & BITWISE);
    terms.pointer = clvet_format("p");
    terms.index = "1";
    char *text = NULL;
    if (overload->result_count == 2 && !overload->has_pointer)
        clvet_append(&text, "v = %s, ", terms.operands[0]);
    append_expression(&text, overload, &terms);
    if (overload->function->flags & LOADS)
        clvet_append(&text, " of %s", terms.operands[0]);
    free_terms(&terms);
    return text;
}
