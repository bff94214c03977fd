#include "cli/expectation_checks.h"

#include "base/warnings.h"

#include <stdlib.h>
#include <string.h>

/* What is wrong with the shape, if the rest of the name is a benchmark's. For free(). */
static char *explain_shape(const struct catalog *catalog, const char *name)
{
    char *head = clvet_format("%s", name), *slash = strrchr(head, '/'), *hint = NULL;
    if (slash)
        *slash = '\0';
    const struct test *test = slash ? find_test(catalog, head) : NULL;
    if (test && test->workload && strcmp(test->name, head) == 0) {
        struct clvet_problem problem = {test->workload, test->type};
        char *refusal = clvet_parse_shape(&problem, slash + 1);
        char *text = refusal ? refusal : clvet_shape_text(&problem);
        hint = clvet_format(refusal ? "; as for the shape, %s" : "; write the shape as %s", text);
        free(text);
    }
    free(head);
    return hint ? hint : clvet_format("%s", "");
}

/* No catalog lists a fuzzer's findings, and one has either the suite or the user's kernel files. */
static bool is_for_another_run(const char *name, const struct catalog *catalog)
{
    bool has_given_files = catalog->files.count > 0 && !catalog->files.items[0]->is_built_in;
    return strncmp(name, "fuzz/", strlen("fuzz/")) == 0 ||
           has_given_files != (strncmp(name, "files/", strlen("files/")) == 0);
}

void check_baseline(struct baseline *baseline, const struct catalog *catalog)
{
    size_t unknown = 0;
    for (size_t i = 0; i < baseline->count; i++) {
        struct baseline_entry *entry = &baseline->entries[i];
        const struct test *test = find_test(catalog, entry->name);
        if (!test && is_for_another_run(entry->name, catalog))
            continue;
        if (!test) {
            char *hint = explain_shape(catalog, entry->name);
            warn_of_entry(&unknown, "%s: no test is called '%s', and no case%s", entry->place,
                          entry->name, hint);
            free(hint);
        } else if (test->api_test && strcmp(test->name, entry->name) == 0) {
            entry->withdrawn_rule = test->api_test->withdrawn_rule;
        }
    }
    warn_of_the_rest(unknown, "entries of the baseline match nothing");
}

static void offer_cases(struct name_patterns *patterns, struct test *test)
{
    const struct clvet_case_list *cases = cases_of(test);
    for (size_t i = 0; i < cases->count; i++) {
        char *name = clvet_format("%s/%s", test->name, cases->items[i].name);
        offer_name(patterns, name);
        free(name);
    }
}

/* The cases come last, since listing them takes time and is seldom needed. */
void check_name_patterns(struct name_patterns *patterns, const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count && patterns->useful_count < patterns->count; i++) {
        offer_name(patterns, catalog->tests[i].name);
        if (catalog->tests[i].file)
            offer_name(patterns, whole_name(&catalog->tests[i]));
    }
    for (size_t i = 0; i < catalog->count && patterns->useful_count < patterns->count; i++) {
        const struct test *test = &catalog->tests[i];
        if (test->workload && test->workload->dimensions[0])
            offer_benchmark(patterns, test->name, clvet_dimension_count(test->workload));
    }
    for (size_t i = 0; i < catalog->count && patterns->useful_count < patterns->count; i++)
        offer_cases(patterns, &catalog->tests[i]);
    warn_of_useless_patterns(patterns);
}
