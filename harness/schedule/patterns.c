#include "schedule/patterns.h"

#include "schedule/shapes.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_LEADING_DIR) == 0;
}

/* A pattern for a benchmark's cases ends in a shape, or is a glob over the shapes that the workload
 * lists. */
static bool select_shapes(struct test *test, const char *pattern)
{
    size_t before = test->shapes.count;
    const char *slash = strrchr(pattern, '/');
    if (slash && !strpbrk(slash, "*?[")) {
        char *head = clvet_format("%.*s", (int)(slash - pattern), pattern);
        bool spells_out_a_test = strchr(head, '/') != strrchr(head, '/');
        if (fnmatch(head, test->name, 0) == 0 &&
            (spells_out_a_test || strspn(slash + 1, "0123456789")))
            add_word(&test->shapes, slash + 1);
        free(head);
    } else {
        struct words listed = {0};
        list_all_shapes(test->workload, &listed);
        for (size_t i = 0; i < listed.count; i++) {
            char *name = clvet_format("%s/%s", test->name, listed.items[i]);
            if (fnmatch(pattern, name, 0) == 0)
                add_word(&test->shapes, listed.items[i]);
            free(name);
        }
        free_words(&listed);
    }
    return test->shapes.count > before;
}

static bool matches_case(const char *pattern, const struct test *test, const struct clvet_case *one,
                         bool in_full)
{
    char *name = clvet_format("%s/%s", test->name, one->name);
    bool found = in_full ? strcmp(pattern, name) == 0 : matches(pattern, name);
    free(name);
    return found;
}

static bool select_api_cases(struct test *test, const char *pattern)
{
    size_t literal = clvet_min(strcspn(pattern, "*?[\\"), strlen(test->name));
    if (strncmp(pattern, test->name, literal) != 0) /* which saves listing its cases */
        return false;
    const struct clvet_case_list *cases = cases_of(test);
    for (size_t i = 0; i < cases->count; i++) {
        if (matches_case(pattern, test, &cases->items[i], false)) {
            add_word(&test->case_globs, pattern);
            return true;
        }
    }
    return false;
}

bool is_case_selected(const struct test *test, const struct clvet_case *one, enum clvet_tier tier)
{
    bool selected = test->is_wanted_whole && one->tier <= tier;
    for (size_t i = 0; i < test->case_globs.count && !selected; i++)
        selected = matches_case(test->case_globs.items[i], test, one, one->tier > tier);
    return selected;
}

/* Leaving out a prefix such as "cl_khr_" counts as one slip. */
static size_t distance_to(const char *pattern, const char *part)
{
    const char *found = strstr(part, pattern);
    bool lacks_prefix = found && found > part && found[-1] == '_' && strcmp(found, pattern) == 0;
    return lacks_prefix ? 1 : edit_distance(pattern, part);
}

struct nearest {
    char *name;
    size_t distance;
};

/* Compares the pattern with every run of whole parts of the name, so that "matmull" leads to
 * "matmul", and "cl_khr_kernel_clock" to "extensions/cl_khr_kernel_clock". */
static void consider_name(struct nearest *nearest, const char *pattern, const char *name)
{
    for (size_t end = 1; end <= strlen(name); end++) {
        if (name[end] != '/' && name[end] != '\0')
            continue;
        char *leading = clvet_format("%.*s", (int)end, name);
        for (const char *part = leading; part; part = strchr(part, '/')) {
            part += *part == '/';
            size_t distance = distance_to(pattern, part);
            if (distance < nearest->distance) {
                free(nearest->name);
                *nearest = (struct nearest){clvet_format("%s", leading), distance};
            }
        }
        free(leading);
    }
}

static char *nearest_name(const struct catalog *catalog, const char *pattern)
{
    struct nearest nearest = {.distance = SIZE_MAX};
    for (struct test *test = catalog->tests; test < catalog->tests + catalog->count; test++) {
        consider_name(&nearest, pattern, test->name);
        for (size_t i = 0; matches(test->name, pattern) && i < cases_of(test)->count; i++) {
            char *name = clvet_format("%s/%s", test->name, cases_of(test)->items[i].name);
            consider_name(&nearest, pattern, name);
            free(name);
        }
    }
    return nearest.name;
}

static void apply_pattern(struct catalog *catalog, const char *given)
{
    size_t length = strlen(given);
    char *pattern =
        clvet_format("%.*s", (int)(length - (length > 1 && given[length - 1] == '/')), given);
    struct test *end = catalog->tests + catalog->count;
    bool found = false;
    for (struct test *test = catalog->tests; test < end; test++)
        if (matches(pattern, test->name))
            found = test->selected = test->is_wanted_whole = true;

    bool names_tests = found;
    for (struct test *test = catalog->tests; test < end && !names_tests; test++)
        if (test->workload ? select_shapes(test, pattern) : select_api_cases(test, pattern))
            found = test->selected = true;
    if (!found)
        quit(WRONG_CALL, "no test matches '%s'. Did you mean '%s'? 'clvet list' prints all names.",
             given, nearest_name(catalog, pattern));
    free(pattern);
}

void select_tests(struct catalog *catalog, const struct words *patterns)
{
    if (patterns->count == 0)
        apply_pattern(catalog, "*");
    for (size_t i = 0; i < patterns->count; i++)
        apply_pattern(catalog, patterns->items[i]);
}

void leave_out_long_checks(struct catalog *catalog)
{
    for (struct test *test = catalog->tests; test < catalog->tests + catalog->count; test++)
        if ((test->api_test && test->api_test->grows_with_tier) ||
            (test->file && strncmp(test->name, "regressions/", strlen("regressions/")) == 0))
            test->selected = false;
}
