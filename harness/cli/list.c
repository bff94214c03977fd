#include "cli/commands.h"

#include "schedule/patterns.h"
#include "schedule/shapes.h"

#include <stdio.h>

static void print_words(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        printf(" %s", words->items[i]);
    free_words(words);
}

static void print_family(const struct clvet_family *family)
{
    printf("\n  family %s", family->name);
    for (size_t p = 0; p < clvet_parameter_count(family); p++) {
        const struct clvet_parameter *parameter = &family->parameters[p];
        printf("\n    %s:", parameter->name);
        for (size_t v = 0; v < clvet_parameter_value_count(parameter); v++)
            printf(" %zu", parameter->values[v]);
    }
}

static void print_choices(const struct test *test)
{
    printf("\n  shapes, as ");
    for (size_t i = 0; i < clvet_dimension_count(test->workload); i++)
        printf("%s%s", i ? "x" : "", test->workload->dimensions[i]);
    putchar(':');
    struct words shapes = {0};
    list_all_shapes(test->workload, &shapes);
    print_words(&shapes);
    for (size_t f = 0; f < CLVET_MAX_FAMILIES && test->variant->families[f]; f++)
        print_family(test->variant->families[f]);
}

static void print_cases(struct test *test, enum clvet_tier tier)
{
    const struct clvet_case_list *cases = cases_of(test);
    for (size_t i = 0; i < cases->count; i++)
        if (is_case_selected(test, &cases->items[i], tier))
            printf("\n  %s/%s", test->name, cases->items[i].name);
}

enum exit_status list_command(struct options *options)
{
    struct catalog catalog = load_catalog();
    select_tests(&catalog, &options->patterns);
    for (struct test *test = catalog.tests; test < catalog.tests + catalog.count; test++) {
        if (!test->selected)
            continue;
        fputs(test->name, stdout);
        struct words labels = {0};
        if (options->labels)
            list_labels(test, &labels);
        print_words(&labels);
        if (options->report.verbose && test->workload)
            print_choices(test);
        else if (options->report.verbose)
            print_cases(test, options->job.tier);
        putchar('\n');
    }
    free_catalog(&catalog);
    return GATE_PASSED;
}
