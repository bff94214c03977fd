#include "schedule/catalog.h"

#include <stdlib.h>
#include <string.h>

static void add_test(struct catalog *catalog, struct test test)
{
    catalog->tests = clvet_grow(catalog->tests, catalog->count, sizeof test);
    catalog->tests[catalog->count++] = test;
}

static void add_workload(struct catalog *catalog, const struct clvet_workload *workload)
{
    for (size_t v = 0; v < CLVET_MAX_VARIANTS && workload->variants[v].name; v++) {
        for (size_t t = 0; t < CLVET_TYPE_COUNT && workload->types[t]; t++) {
            if (!clvet_variant_has_type(&workload->variants[v], workload->types[t]))
                continue;
            struct test test = {.workload = workload,
                                .variant = &workload->variants[v],
                                .type = workload->types[t]};
            test.name = clvet_format("%s/%s/%s", workload->name, test.variant->name,
                                     clvet_type_info(test.type)->name);
            add_test(catalog, test);
        }
    }
}

static void add_kernel_file(struct catalog *catalog, const struct kernel_file *file)
{
    if (file->test_count == 0)
        add_test(catalog,
                 (struct test){clvet_format("%s", file->name), &file->build_test, .file = file});
    for (size_t i = 0; i < file->test_count; i++) {
        const struct clvet_workload *workload = file->tests[i]->workload;
        add_test(catalog, (struct test){clvet_format("%s", workload->name), NULL, workload,
                                        workload->variants, workload->types[0], file});
    }
}

const char *whole_name(const struct test *test)
{
    return test->file ? test->file->name : test->name;
}

static size_t line_of(const struct test *test)
{
    return test->workload ? ((const struct file_test *)test->workload->context)->line : 0;
}

/* API tests come first. They check every launch that they make, which a timed batch cannot, so a
 * fault in one of a process's first launches shows. Kernel files come last. */
static int compare_tests(const void *a, const void *b)
{
    const struct test *left = a, *right = b;
    if (left->file != right->file)
        return !left->file ? -1 : !right->file ? 1 : strcmp(left->file->name, right->file->name);
    if (left->file)
        return line_of(left) < line_of(right) ? -1 : 1;
    if (!left->workload || !right->workload)
        return left->workload ? 1 : right->workload ? -1 : strcmp(left->name, right->name);
    if (left->workload != right->workload)
        return strcmp(left->workload->name, right->workload->name);
    if (left->variant != right->variant)
        return left->variant < right->variant ? -1 : 1;
    return (int)left->type - (int)right->type;
}

static void add_registered_tests(struct catalog *catalog)
{
    for (size_t i = 0; clvet_workload_at(i); i++)
        add_workload(catalog, clvet_workload_at(i));
    for (size_t i = 0; clvet_api_test_at(i); i++)
        add_test(catalog, (struct test){.name = clvet_format("%s", clvet_api_test_at(i)->name),
                                        .api_test = clvet_api_test_at(i)});
}

static void add_position(struct catalog *catalog, const char *name, size_t position)
{
    if (json_object_get(catalog->positions, name))
        quit(GATE_FAILED, "two tests are called %s", name);
    json_object_set_new_nocheck(catalog->positions, name, json_integer((json_int_t)position));
}

struct catalog load_catalog(const struct words *paths)
{
    struct catalog catalog = {.positions = json_object(),
                              .files = paths->count ? collect_kernel_files(paths)
                                                    : collect_built_in_files()};
    if (paths->count == 0)
        add_registered_tests(&catalog);
    for (size_t i = 0; i < catalog.files.count; i++)
        add_kernel_file(&catalog, catalog.files.items[i]);
    if (!catalog.tests)
        quit(GATE_FAILED, "no tests are built into this program");
    qsort(catalog.tests, catalog.count, sizeof *catalog.tests, compare_tests);
    for (size_t i = 0; i < catalog.count; i++) {
        const struct test *test = &catalog.tests[i];
        add_position(&catalog, test->name, i);
        if (test->file && test->workload && (i == 0 || test[-1].file != test->file))
            add_position(&catalog, test->file->name, i);
    }
    return catalog;
}

void free_catalog(struct catalog *catalog)
{
    for (struct test *test = catalog->tests; test < catalog->tests + catalog->count; test++) {
        for (size_t i = 0; i < test->cases.count; i++)
            free((char *)test->cases.items[i].name);
        free(test->cases.items);
        json_decref(test->case_positions);
        free_words(&test->shapes);
        free_words(&test->case_globs);
        free(test->name);
    }
    free(catalog->tests);
    json_decref(catalog->positions);
    free_kernel_files(&catalog->files);
}

const struct clvet_case_list *cases_of(struct test *test)
{
    if (test->api_test && test->cases.count == 0)
        test->cases = clvet_list_cases(test->api_test);
    return &test->cases;
}

static bool has_case(struct test *test, const char *name)
{
    if (!test->case_positions) {
        test->case_positions = json_object();
        const struct clvet_case_list *cases = cases_of(test);
        for (size_t i = 0; i < cases->count; i++)
            json_object_set_new(test->case_positions, cases->items[i].name,
                                json_integer((json_int_t)i));
    }
    return json_object_get(test->case_positions, name) != NULL;
}

static bool takes_shape(const struct test *test, const char *shape)
{
    struct clvet_problem problem = {test->workload, test->type};
    char *refusal = clvet_parse_shape(&problem, shape);
    char *spelling = refusal ? NULL : clvet_shape_text(&problem);
    bool takes = spelling && strcmp(spelling, shape) == 0;
    free(spelling);
    free(refusal);
    return takes;
}

const struct test *find_test(const struct catalog *catalog, const char *name)
{
    char *head = clvet_format("%s", name), *slash;
    const json_t *position;
    while (!(position = json_object_get(catalog->positions, head)) && (slash = strrchr(head, '/')))
        *slash = '\0';
    const char *rest = name + strlen(head);
    free(head);
    struct test *test = position ? &catalog->tests[json_integer_value(position)] : NULL;
    if (!test || !*rest)
        return test;
    if (strlen(test->name) > (size_t)(rest - name)) /* a kernel file has no such case */
        return NULL;
    return (test->workload ? takes_shape(test, rest + 1) : has_case(test, rest + 1)) ? test : NULL;
}

static void add_extensions(const struct clvet_requirements *needs, struct words *extensions)
{
    for (size_t i = 0; i < CLVET_MAX_REQUIREMENTS && needs->extensions[i]; i++)
        if (!contains_word(extensions, needs->extensions[i]))
            add_word(extensions, needs->extensions[i]);
}

static void add_named_extensions(const char *names, struct words *extensions)
{
    struct words named = {0};
    split_words(&named, names ? names : "");
    for (size_t i = 0; i < named.count; i++)
        add_extensions(&(struct clvet_requirements){.extensions = {named.items[i]}}, extensions);
    free_words(&named);
}

static bool computes_in_double(const struct test *test)
{
    return clvet_type_info(test->type)->arithmetic == CLVET_F64;
}

void list_needed_extensions(const struct test *test, const struct clvet_case *one,
                            struct words *extensions)
{
    if (test->api_test) {
        add_extensions(&test->api_test->needs, extensions);
        add_named_extensions(test->file ? test->file->extensions : NULL, extensions);
    } else {
        add_named_extensions(computes_in_double(test) ? "cl_khr_fp64" : "", extensions);
        add_named_extensions(test->workload->extensions, extensions);
        add_named_extensions(test->variant->extensions, extensions);
    }
    if (one)
        add_extensions(&one->needs, extensions);
}

/* CTest does not know how much memory there is. */
static bool may_need_idle_device(const struct clvet_requirements *needs)
{
    return needs->idle_device || needs->large_buffers;
}

static bool needs_idle_device(struct test *test)
{
    bool needs = test->api_test && may_need_idle_device(&test->api_test->needs);
    const struct clvet_case_list *cases = cases_of(test);
    for (size_t i = 0; i < cases->count; i++)
        needs |= may_need_idle_device(&cases->items[i].needs);
    return needs;
}

void list_labels(struct test *test, struct words *labels)
{
    if (test->workload && !test->file)
        add_word(labels, "benchmarks");
    char *name = clvet_format("%s", whole_name(test)), *rest = NULL;
    char *part = strtok_r(name, "/", &rest);
    for (size_t i = 0; part && i < (test->workload ? 3 : 2); i++, part = strtok_r(NULL, "/", &rest))
        add_word(labels, part);
    free(name);
    list_needed_extensions(test, NULL, labels);
    if (needs_idle_device(test))
        add_word(labels, "idle_device");
}
