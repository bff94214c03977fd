/* The tests builtins/sub_group/<function>, and a case for each form of a function. */
#include "collective.h"

#include <stdlib.h>

enum { USUAL_CLUSTER = 4 };

struct entry {
    struct clvet_api_test test;
    const struct collective *rows;
    size_t row_count;
};

/* A form lasts as long as the program. The links keep it within a leak checker's sight. */
static const struct form *keep(struct form form)
{
    static const struct kept_form {
        struct form form;
        const struct kept_form *next;
    } * forms;
    struct kept_form *kept = clvet_allocate(1, sizeof *kept);
    *kept = (struct kept_form){form, forms};
    forms = kept;
    return &kept->form;
}

static char *name_form(const struct form *form)
{
    const struct collective *function = form->function;
    char *name = clvet_format("%s", function->variant ? function->variant : form->type->name);
    if (function->takes_vectors)
        clvet_append(&name, "/%u", form->width);
    if (form->cluster)
        clvet_append(&name, "/by%u", form->cluster);
    if (form->diverges)
        clvet_append(&name, "-divergent");
    return name;
}

/* A compiler's time goes with the number of calls, so the default tier gives the rarer widths and
 * clusters to one type only. */
static enum clvet_tier first_tier(const struct form *form)
{
    bool is_usual = (form->width == 1 || !form->function->takes_vectors) &&
                    (!form->cluster || form->cluster == USUAL_CLUSTER);
    if (form->type->id == I32)
        return is_usual ? CLVET_SMOKE_TIER : CLVET_DEFAULT_TIER;
    return is_usual || form->width == 3 ? CLVET_DEFAULT_TIER : CLVET_FULL_TIER;
}

static struct clvet_requirements needs_of(const struct form *form)
{
    struct clvet_requirements needs = {0};
    const enum type_id id = form->type->id;
    size_t count = 0;
    if (!form->function->extension && (id < I32 || form->width > 1))
        needs.extensions[count++] = "cl_khr_subgroup_extended_types";
    if (id == F16 || id == F64)
        needs.extensions[count] = id == F16 ? "cl_khr_fp16" : "cl_khr_fp64";
    return needs;
}

/* The functions of the extensions need not be reached by every lane. */
static void add_form(struct clvet_case_list *list, struct form form)
{
    for (int diverges = 0; diverges <= (form.function->extension != NULL); diverges++) {
        form.diverges = diverges;
        char *name = name_form(&form);
        struct clvet_case *added = clvet_add_case(list, keep(form), "%s", name);
        added->needs = needs_of(&form);
        added->tier = first_tier(&form);
        free(name);
    }
}

static void add_type(struct clvet_case_list *list, const struct collective *function,
                     const struct type *type)
{
    const unsigned widths = function->takes_vectors         ? ALL_WIDTHS
                            : function->signature[2] == 'b' ? WIDTH(BALLOT_WORDS)
                                                            : WIDTH(1);
    for (unsigned width = 1; width <= MOST_LANES; width++) {
        if (!(widths & WIDTH(width)))
            continue;
        if (!strchr(function->signature, 'c'))
            add_form(list, (struct form){function, type, width});
        else
            for (unsigned cluster = 1; cluster <= LARGEST_SUB_GROUP; cluster *= 2)
                add_form(list, (struct form){function, type, width, cluster});
    }
}

static unsigned types_of(const struct collective *function)
{
    if (strchr(function->signature, 'T'))
        return function->types ? function->types : ALL_TYPES;
    return function->signature[2] == 'p' ? TYPE(I32) : TYPE(U32);
}

static void list_forms(struct clvet_case_list *list, const void *argument)
{
    const struct entry *entry = argument;
    for (const struct collective *row = entry->rows; row < entry->rows + entry->row_count; row++)
        for (enum type_id id = 0; id < TYPE_ID_COUNT; id++)
            if (types_of(row) & TYPE(id))
                add_type(list, row, &scalar_types[id]);
}

void register_collectives(const struct collective *rows, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(rows[end].name, rows[first].name) == 0)
            end++;
        struct entry *entry = clvet_allocate(1, sizeof *entry);
        *entry = (struct entry){{clvet_format("builtins/sub_group/%s", rows[first].name),
                                 run_collective, entry, .needs.extensions = {rows[first].extension},
                                 .list_cases = list_forms, .prepare = prepare_collective},
                                &rows[first],
                                end - first};
        clvet_register_api_tests(&entry->test, 1);
    }
}
