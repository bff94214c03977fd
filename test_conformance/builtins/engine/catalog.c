/* The tests and their cases, as in builtins/math/frexp/f32/4-local. */
#include "overloads.h"
#include "program.h"
#include "run.h"
#include "statements.h"

#include <clvet/accuracy_limits.h>

#include <stdlib.h>
#include <string.h>

/* The rows of one test. */
static struct entry {
    struct clvet_api_test test;
    const struct function *rows;
    size_t row_count;
    const struct entry *next;
} const *entries;

/* Overloads are kept, since cases point to them. */
static const struct overload *keep(const struct overload *overload)
{
    static struct kept {
        struct overload overload;
        const struct kept *next;
    } const *all;
    struct kept *kept = clvet_allocate(1, sizeof *kept);
    *kept = (struct kept){*overload, all};
    all = kept;
    return &kept->overload;
}

static struct clvet_requirements needs_of(const struct overload *overload)
{
    struct clvet_requirements needs = {0};
    unsigned types = TYPE(overload->type->id) | TYPE(overload->results[0].type->id), count = 0;
    if (types & TYPE(F16))
        needs.extensions[count++] = "cl_khr_fp16";
    if (types & TYPE(F64))
        needs.extensions[count] = "cl_khr_fp64";
    return needs;
}

/* One small program for each function: a scalar and one vector, of float or else of int. */
static bool is_smoke(const struct overload *overload)
{
    const struct function *function = overload->function;
    return function->flags & SMOKE && overload->build == PLAIN_BUILD &&
           overload->type->id == (function->types & TYPE(F32) ? F32 : I32) &&
           (overload->width == 1 || overload->width == 4);
}

static void add_case(struct clvet_case_list *list, const struct overload *overload,
                     const char *suffix)
{
    static const char *const builds[] = {"", "-relaxed", "-correctly_rounded", "-flushed"};
    struct clvet_case *added = clvet_add_case(
        list, keep(overload), "%s/%u%s%s%s", overload->type->name, overload->width, suffix,
        builds[overload->build], overload->inputs == ALL_VALUES ? "-all" : "");
    added->needs = needs_of(overload);
    added->tier = overload->inputs == ALL_VALUES ? CLVET_EXHAUSTIVE_TIER
                  : is_smoke(overload)           ? CLVET_SMOKE_TIER
                                                 : CLVET_DEFAULT_TIER;
    added->batch = overload->build;
}

static bool has_every_value_tried(const struct overload *overload)
{
    return overload->operand_count == 1 && overload->build != FLUSHED_BUILD &&
           !(overload->function->flags & (ACROSS_LANES | BITWISE));
}

static void add_spaces(struct clvet_case_list *list, struct overload overload, const char *suffix)
{
    unsigned flags = overload.function->flags;
    enum space last = !overload.has_pointer || overload.build != PLAIN_BUILD ? PRIVATE
                      : flags & LOADS                                        ? CONSTANT
                                                                             : GENERIC;
    for (overload.space = PRIVATE; overload.space <= last; overload.space++) {
        /* A math function's pointer is private unless the name says otherwise. */
        bool is_named = overload.space != PRIVATE || flags & (LOADS | STORES);
        char *name = clvet_format("%s%s%s", suffix, is_named ? "-" : "",
                                  is_named ? space_name(overload.space) : "");
        overload.inputs = SAMPLED;
        add_case(list, &overload, name);
        overload.inputs = ALL_VALUES;
        if (has_every_value_tried(&overload) && overload.operands[0].type->bits <= 16 &&
            overload.space == (flags & LOADS ? GLOBAL : PRIVATE))
            add_case(list, &overload, name);
        free(name);
    }
}

/* As in "-vs" for a vector and a scalar, or "-from8". */
static char *name_suffix(const struct overload *overload, bool mixed, unsigned other_width)
{
    const char *variant = overload->function->variant;
    char *suffix =
        clvet_format("%s%s%s", variant ? "-" : "", variant ? variant : "", mixed ? "-" : "");
    for (unsigned i = 0; mixed && i < overload->operand_count; i++)
        clvet_append(&suffix, "%c", overload->operands[i].width == 1 ? 's' : 'v');
    if (other_width)
        clvet_append(&suffix, "-from%u", other_width);
    return suffix;
}

static unsigned widths_of(const struct function *function)
{
    return function->widths ? function->widths : ALL_WIDTHS;
}

static void add_widths(struct clvet_case_list *list, const struct function *function,
                       const char *signature, const struct type *type, enum build build)
{
    bool mixed = signature != function->signatures;
    unsigned widths = widths_of(function) & (mixed ? VECTOR_WIDTHS : ALL_WIDTHS);
    unsigned other_widths = strchr(signature, 'M') ? POWER_WIDTHS : WIDTH(0);
    for (unsigned width = 1; width <= MOST_LANES; width++) {
        for (unsigned other = 0; widths & WIDTH(width) && other <= MOST_LANES; other++) {
            if (!(other_widths & WIDTH(other)))
                continue;
            struct overload overload = make_overload(function, signature, type, width, other);
            overload.build = build;
            char *suffix = name_suffix(&overload, mixed, other);
            add_spaces(list, overload, suffix);
            free(suffix);
        }
    }
}

static unsigned types_in_build(const struct function *function, enum build build)
{
    bool applies = build == RELAXED_BUILD   ? clvet_relaxed_limit(function->name) != NULL
                   : build == ROUNDED_BUILD ? function->flags & OFFERS_ROUNDING
                                            : function->flags & TRY_FLUSHED;
    return build == PLAIN_BUILD ? function->types : applies ? function->types & TYPE(F32) : 0;
}

static void add_row(struct clvet_case_list *list, const struct function *function, enum build build)
{
    for (enum type_id id = 0; id < TYPE_ID_COUNT; id++) {
        if (!(types_in_build(function, build) & TYPE(id)))
            continue;
        for (const char *signature = function->signatures; *signature;) {
            add_widths(list, function, signature, &scalar_types[id], build);
            signature += strcspn(signature, " ");
            signature += *signature == ' ';
        }
    }
}

static void add_sweeps(struct clvet_case_list *list, const struct function *function)
{
    static const enum type_id swept[] = {I32, U32, F32};
    for (size_t i = 0; i < CLVET_COUNT(swept); i++) {
        const struct type *type = &scalar_types[swept[i]];
        if (!(function->types & TYPE(type->id)) || !(is_float(type) || function->destination))
            continue;
        struct overload overload = make_overload(function, function->signatures, type, 1, 0);
        if (!has_every_value_tried(&overload) || function->flags & (UNSPECIFIED | LOADS))
            continue;
        overload.inputs = SWEPT;
        for (; overload.part < SWEEP_PARTS; overload.part++) {
            struct clvet_case *added =
                clvet_add_case(list, keep(&overload), "%s/all/%02u", type->name, overload.part);
            added->needs = needs_of(&overload);
            added->tier = CLVET_EXHAUSTIVE_TIER;
            /* Four batches, so that with --jobs the device works while the host predicts. */
            added->batch = FLUSHED_BUILD + 1 + 4 * type->id + overload.part / (SWEEP_PARTS / 4);
        }
    }
}

/* The cases of a build are neighbours, and so share a program. */
static void list_cases(struct clvet_case_list *list, const void *argument)
{
    const struct entry *entry = argument;
    for (enum build build = PLAIN_BUILD; build <= FLUSHED_BUILD; build++)
        for (size_t i = 0; i < entry->row_count; i++)
            add_row(list, &entry->rows[i], build);
    for (size_t i = 0; i < entry->row_count; i++)
        add_sweeps(list, &entry->rows[i]);
}

void register_builtins(const char *family, const struct function *rows, size_t count)
{
    for (const struct function *row = rows; row < rows + count; row += entries->row_count) {
        struct entry *entry = clvet_allocate(1, sizeof *entry);
        *entry = (struct entry){.rows = row, .next = entries};
        entries = entry;
        while (row + entry->row_count < rows + count &&
               strcmp(row[entry->row_count].name, row->name) == 0)
            entry->row_count++;
        entry->test = (struct clvet_api_test){
            .name = clvet_format("builtins/%s/%s", family, row->name),
            .run = run_builtin,
            .argument = entry,
            .list_cases = list_cases,
            .prepare = prepare_builtins,
            .grows_with_tier = true,
            /* Conversions are small, and fill the gaps. */
            .builds_slowly = !row->destination || row->flags & (LOADS | STORES),
        };
        clvet_register_api_tests(&entry->test, 1);
    }
}
