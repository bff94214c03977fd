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

static void print_parameters(const struct clvet_family *family)
{
    for (size_t p = 0; p < clvet_parameter_count(family); p++) {
        const struct clvet_parameter *parameter = &family->parameters[p];
        printf("\n    %s:", parameter->name);
        for (size_t v = 0; v < clvet_parameter_value_count(parameter); v++)
            printf(" %zu", parameter->values[v]);
    }
}

static void print_shapes(const struct clvet_workload *workload, const char *indent)
{
    printf("\n%sshapes, as ", indent);
    for (size_t i = 0; i < clvet_dimension_count(workload); i++)
        printf("%s%s", i ? "x" : "", workload->dimensions[i]);
    putchar(':');
    struct words shapes = {0};
    list_all_shapes(workload, &shapes);
    print_words(&shapes);
}

static void print_choices(const struct test *test)
{
    print_shapes(test->workload, "  ");
    for (size_t f = 0; f < CLVET_MAX_FAMILIES && test->variant->families[f]; f++) {
        printf("\n  family %s", test->variant->families[f]->name);
        print_parameters(test->variant->families[f]);
    }
}

static void print_cases(struct test *test, enum clvet_tier tier)
{
    const struct clvet_case_list *cases = cases_of(test);
    for (size_t i = 0; i < cases->count; i++)
        if (is_case_selected(test, &cases->items[i], tier))
            printf("\n  %s/%s", test->name, cases->items[i].name);
}

static void print_file_test(const struct test *test)
{
    printf("\n  %s", test->name);
    if (test->workload->dimensions[0])
        print_shapes(test->workload, "    ");
    print_parameters(test->variant->families[0]);
}

static void print_details(struct test *test, enum clvet_tier tier)
{
    if (!test->workload)
        print_cases(test, tier);
    else if (test->file)
        print_file_test(test);
    else
        print_choices(test);
}

enum exit_status list_command(struct options *options)
{
    struct catalog catalog = load_catalog(&options->kernel_files);
    select_tests(&catalog, &options->patterns);
    const char *last = NULL;
    for (struct test *test = catalog.tests; test < catalog.tests + catalog.count; test++) {
        if (!test->selected)
            continue;
        if (whole_name(test) != last) {
            printf("%s%s", last ? "\n" : "", whole_name(test));
            struct words labels = {0};
            if (options->labels)
                list_labels(test, &labels);
            print_words(&labels);
        }
        last = whole_name(test);
        if (options->report.verbose)
            print_details(test, options->job.tier);
        if (test->file && test->file->mistake)
            warn("%s", test->file->mistake);
    }
    putchar('\n');
    free_catalog(&catalog);
    return GATE_PASSED;
}
