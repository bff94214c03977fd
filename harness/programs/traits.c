#include "programs/traits.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

struct survey {
    const struct program *program;
    struct needs needs;
    struct words traits;
    bool uses[OPERATION_COUNT];
};

static void note(struct survey *survey, bool holds, const char *trait)
{
    if (holds && !contains_word(&survey->traits, trait))
        add_word(&survey->traits, trait);
}

/* Any loop or index needs some of these, so they count only where there is nothing else. */
static bool is_commonplace(enum operation operation)
{
    return operation <= COMPLEMENT || (operation >= EQUAL && operation <= EITHER);
}

static void survey_expression(struct survey *survey, const struct node *node)
{
    survey->needs.doubles |= node->type.element == DOUBLE;
    note(survey, is_real(node->type.element), "float");
    note(survey, node->type.width > 1, "vector");
    note(survey, elements[node->type.element].bits < 32, "narrow integer");
    note(survey, node->kind == CONVERSION && node->which, "saturated conversion");
    if (node->kind == OPERATION)
        survey->uses[node->which] = true;
    if (node->kind != PLACE)
        return;
    const struct variable *variable = &survey->program->variables[node->which];
    note(survey, variable->length > 0, "private array");
    note(survey, variable->qualifiers & IS_MEMBER, "struct");
    note(survey, variable->qualifiers & IS_VOLATILE, "volatile");
    note(survey, !same_type(node->type, variable->type), "vload or vstore");
}

static void survey_statement(struct survey *survey, const struct node *node)
{
    bool meets = has_meeting(survey->program, node);
    note(survey, node->kind == LOOP && meets, "barrier in a loop");
    note(survey, (node->kind == IF || node->kind == SWITCH) && meets, "barrier in a branch");
    note(survey, node->kind == LOOP && !meets, "loop");
    note(survey, node->kind == BREAK || node->kind == CONTINUE || node->kind == RETURN,
         "early exit");
    note(survey, node->kind == FILLING, "private array");
    note(survey, node->kind == SWITCH, "switch");
    note(survey, node->kind == CALL, "helper");
    note(survey, node->kind == BARRIER && node->which != SUB_GROUP_FENCE, "barrier");
    note(survey, node->kind == BARRIER && node->which == SUB_GROUP_FENCE, "sub-group barrier");
    survey->needs.sub_groups |= node->kind == BARRIER && node->which == SUB_GROUP_FENCE;
    if (node->kind != JOINT)
        return;
    const struct joint_operation *joint = &joint_operations[node->which];
    note(survey, true, joint->feature == ATOMICS ? "atomic" : joint->name);
    survey->needs.sub_groups |= joint->feature == SUB_GROUPS;
    survey->needs.work_groups |= joint->feature == WORK_GROUPS;
}

static void survey_node(struct survey *survey, const struct node *node)
{
    (is_expression(node) ? survey_expression : survey_statement)(survey, node);
    for (size_t i = 0; i < node->count; i++)
        survey_node(survey, node->children[i]);
}

static struct survey survey_program(const struct program *program)
{
    struct survey survey = {program};
    for (size_t i = 0; i < program->function_count; i++)
        if (is_called(program, i))
            survey_node(&survey, program->functions[i]);
    return survey;
}

struct needs find_needs(const struct program *program)
{
    struct survey survey = survey_program(program);
    free_words(&survey.traits);
    return survey.needs;
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *describe_traits(const struct program *program)
{
    struct survey survey = survey_program(program);
    for (enum operation i = 0; i < OPERATION_COUNT; i++)
        note(&survey, survey.uses[i] && !is_commonplace(i), operations[i].name);
    bool is_plain = survey.traits.count == 0;
    for (enum operation i = 0; i < OPERATION_COUNT; i++)
        note(&survey, survey.uses[i] && is_plain, operations[i].name);
    note(&survey, survey.traits.count == 0, "plain code");
    note(&survey, product_of(program->range.local) > 1, "several work-items");
    note(&survey, program->range.dimensions > 1, "several dimensions");
    note(&survey, program->option != NULL, program->option);
    qsort(survey.traits.items, survey.traits.count, sizeof(char *), compare_words);
    bool is_barrier_placed = contains_word(&survey.traits, "barrier in a loop") ||
                             contains_word(&survey.traits, "barrier in a branch");
    char *text = NULL;
    for (size_t i = 0; i < survey.traits.count; i++)
        if (!is_barrier_placed || strcmp(survey.traits.items[i], "barrier") != 0)
            clvet_append(&text, "%s%s", text ? ", " : "", survey.traits.items[i]);
    free_words(&survey.traits);
    return text;
}
