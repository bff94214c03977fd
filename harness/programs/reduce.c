/* The host rules out invalid edits for next to nothing. Valid ones go to the driver in batches,
 * which grow while the failure survives them, and are halved when it does not. */
#include "programs/reduce.h"

#include "base/text.h"
#include "programs/edits.h"

#include <stdlib.h>
#include <string.h>

struct pass {
    edit *edit;
    size_t first_batch;
    bool keeps_wrong_buffer; /* only edits that leave its expected values as they are */
    bool is_global;
};

struct reducer {
    struct reduction *reduction;
    json_t *tried; /* by hash */
    bool has_progress, is_stopped;
};

/* Nodes are counted parents first and from the last statement back. So uses go before definitions,
 * large pieces before small, and an edit leaves the numbers below its own as they were. */
struct cursor {
    size_t node, variant;
};

struct candidate {
    struct program *program;
    struct specimen *specimen;
};

static bool find_below(struct site *site, struct node *parent, size_t *left)
{
    for (size_t i = parent->count; i-- > 0;) {
        if ((*left)-- == 0) {
            site->parent = parent;
            site->position = i;
            return true;
        }
        if (find_below(site, parent->children[i], left))
            return true;
    }
    return false;
}

static bool find_site(struct site *site, size_t number)
{
    for (size_t i = 0; i < site->program->function_count; i++) {
        site->function = site->program->functions[i];
        if (is_called(site->program, i) && find_below(site, site->function, &number))
            return true;
    }
    return false;
}

static const struct kernel_argument *find_buffer(const struct specimen *specimen, int variable)
{
    for (size_t i = 0; i < specimen->argument_count; i++)
        if ((int)specimen->arguments[i].variable == variable)
            return &specimen->arguments[i];
    return NULL;
}

static bool has_output(const struct specimen *specimen)
{
    for (size_t i = 0; i < specimen->argument_count; i++)
        if (specimen->arguments[i].is_written)
            return true;
    return false;
}

/* Even a crash keeps an output, so that its test checks something once the crash is mended. */
static bool can_show_failure(const struct reduction *reduction, const struct pass *pass,
                             const struct specimen *specimen)
{
    if (reduction->wrong_buffer < 0)
        return has_output(specimen) || !has_output(reduction->specimen);
    const struct kernel_argument *was = find_buffer(reduction->specimen, reduction->wrong_buffer);
    const struct kernel_argument *is = find_buffer(specimen, reduction->wrong_buffer);
    if (!is || !was || !pass->keeps_wrong_buffer)
        return is || !was;
    return is->length == was->length && memcmp(is->after, was->after, bytes_of_argument(is)) == 0;
}

static struct quantity key_of(const struct specimen *specimen)
{
    struct quantity key;
    snprintf(key.text, sizeof key.text, "%llx", (unsigned long long)specimen->hash);
    return key;
}

static void free_candidate(struct candidate candidate)
{
    free_program(candidate.program);
    free_specimen(candidate.specimen);
}

/* Applies the next edit from the cursor on that gives a valid program not yet tried. */
static bool edit_further(const struct reducer *reducer, const struct pass *pass,
                         struct candidate *candidate, struct cursor *cursor)
{
    const struct reduction *reduction = reducer->reduction;
    struct site site = {copy_program(candidate->program), reduction->rules};
    while (find_site(&site, cursor->node)) {
        enum effect effect = pass->edit(site, cursor->variant++);
        if (effect == NO_MORE_VARIANTS)
            *cursor = (struct cursor){cursor->node + 1};
        if (effect != EDITED)
            continue;
        const char *fault;
        struct candidate edited = {site.program,
                                   make_specimen(site.program, reduction->rules, &fault)};
        if (edited.specimen && !json_object_get(reducer->tried, key_of(edited.specimen).text) &&
            !(candidate->specimen && candidate->specimen->hash == edited.specimen->hash) &&
            can_show_failure(reduction, pass, edited.specimen)) {
            free_candidate(*candidate);
            *candidate = edited;
            return true;
        }
        free_candidate(edited);
        site.program = copy_program(candidate->program);
    }
    free_program(site.program);
    return false;
}

/* Takes over the candidate. */
static bool try_candidate(struct reducer *reducer, struct candidate candidate)
{
    struct reduction *reduction = reducer->reduction;
    json_object_set_new(reducer->tried, key_of(candidate.specimen).text, json_true());
    enum ruling ruling = reduction->try(candidate.specimen, reduction->context);
    reducer->is_stopped = ruling == STOP_REDUCING;
    if (ruling != STILL_FAILS) {
        free_candidate(candidate);
        return false;
    }
    free_candidate((struct candidate){reduction->program, reduction->specimen});
    reduction->program = candidate.program;
    reduction->specimen = candidate.specimen;
    return reducer->has_progress = true;
}

static void run_pass(struct reducer *reducer, struct pass pass)
{
    struct cursor cursor = {0};
    size_t batch = clvet_max(pass.first_batch, 1), streak = 0;
    while (!reducer->is_stopped) {
        struct candidate candidate = {copy_program(reducer->reduction->program)};
        struct cursor end = cursor, after_last = cursor;
        size_t count = 0;
        for (; count < batch && edit_further(reducer, &pass, &candidate, &end); count++) {
            after_last = end;
            end.variant = pass.is_global ? end.variant : 0; /* the site has a new node */
        }
        if (count == 0) {
            free_candidate(candidate);
            return;
        }
        bool is_kept = try_candidate(reducer, candidate);
        streak = is_kept ? streak + 1 : 0;
        cursor = is_kept ? end : count == 1 ? after_last : cursor;
        batch = !is_kept ? clvet_max(count / 2, 1) : streak >= 2 ? 2 * count : count;
    }
}

static void repeat_passes(struct reducer *reducer, const struct pass *passes, size_t count)
{
    do {
        reducer->has_progress = false;
        for (size_t i = 0; i < count; i++)
            run_pass(reducer, passes[i]);
    } while (reducer->has_progress && !reducer->is_stopped);
}

/* What decides a program's traits comes first, so that a duplicate is told early. */
bool reduce(struct reduction *reduction)
{
    static const struct pass slicing = {remove_straight_work, 256, true};
    static const struct pass passes[] = {{simplify_options, 4, .is_global = true},
                                         {shrink_launch, 1, .is_global = true},
                                         {remove_statement, 2},
                                         {simplify_types, 2, .is_global = true},
                                         {unwrap_statement},
                                         {simplify_variables, 4, .is_global = true},
                                         {simplify_expression},
                                         {inline_variable, 2}};
    struct reducer reducer = {reduction, json_object()};
    json_object_set_new(reducer.tried, key_of(reduction->specimen).text, json_true());
    if (reduction->wrong_buffer >= 0)
        run_pass(&reducer, slicing);
    repeat_passes(&reducer, passes, CLVET_COUNT(passes));
    json_decref(reducer.tried);
    return !reducer.is_stopped;
}
