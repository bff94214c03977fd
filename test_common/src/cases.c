#include <clvet/registry.h>

#include <stdlib.h>
#include <string.h>

struct clvet_case *clvet_add_case(struct clvet_case_list *list, const void *row, const char *format,
                                  ...)
{
    va_list arguments;
    va_start(arguments, format);
    list->items = clvet_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count] = (struct clvet_case){clvet_vformat(format, arguments), row};
    va_end(arguments);
    return &list->items[list->count++];
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A name must survive being a pattern, a word for the shell and a field of a baseline. */
static void check_names(const char *test_name, struct clvet_case_list list)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+=-/";
    const char **names = clvet_allocate(list.count, sizeof *names);
    for (size_t i = 0; i < list.count; i++)
        names[i] = list.items[i].name;
    qsort(names, list.count, sizeof *names, compare_names);
    for (size_t i = 0; i < list.count; i++) {
        if (!*names[i] || names[i][strspn(names[i], plain)])
            clvet_fail("%s has a case called '%s', and a name takes letters, digits and _.+=-/",
                       test_name, names[i]);
        if (i > 0 && strcmp(names[i - 1], names[i]) == 0)
            clvet_fail("two cases are called %s/%s", test_name, names[i]);
    }
    free(names);
}

struct clvet_case_list clvet_list_cases(const struct clvet_api_test *test)
{
    struct clvet_case_list list = {0};
    const struct clvet_case_table *table = &test->cases;
    for (size_t offset = 0; list.count < table->count; offset += table->row_bytes) {
        const char *const *name = (const void *)((const char *)table->first_name + offset);
        clvet_add_case(&list, (const char *)table->rows + offset, "%s", *name ? *name : "");
    }
    if (test->list_cases) {
        test->list_cases(&list, test->argument);
        if (list.count == 0)
            clvet_fail("%s lists no cases", test->name);
    }
    check_names(test->name, list);
    return list;
}
