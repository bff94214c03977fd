/* Tests whose cases are a few lines of OpenCL C each. They share a file and one kernel. */
#ifndef LANGUAGE_SNIPPETS_H
#define LANGUAGE_SNIPPETS_H

#include "../language.h"

/* It runs in every work-item, with a random `x`, and must leave x + `plus` in out[0]. snippet.cl
 * says what else it may use. */
struct snippet {
    const char *name;
    cl_uint plus;
    const char *statement; /* without one, the file's function of that name is called */
    const char *feature;   /* that it needs, besides the table's */
    const char *note;      /* for when it sets out[1], where the specification is unclear */
    bool is_apart;         /* its data could spoil the others', so it has a program to itself */
};

struct snippets {
    const char *file_name, *feature;
    const struct snippet *rows;
    size_t count;
    void (*set_up)(const struct clvet_environment *env); /* or NULL */
};

void list_snippets(struct clvet_case_list *list, const void *snippets);
void *build_snippets(const struct clvet_environment *env);
void test_snippet(const struct clvet_environment *env);

#define SNIPPETS(file_name, feature, rows, set_up)                                                 \
    test_snippet, &(const struct snippets){file_name, feature, rows, CLVET_COUNT(rows), set_up},   \
        .list_cases = list_snippets, .prepare = build_snippets

#endif
