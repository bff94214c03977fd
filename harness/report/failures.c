#include "report/failures.h"

#include "base/terminal.h"
#include "report/case_groups.h"

#include <stdlib.h>
#include <string.h>

enum { INDENT = 4, MOST_TESTS_IN_DETAIL = 3, REASON_LINES = 2, LINES_OF_OTHER_TESTS = 4 };

void print_indented(const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        printf("    %.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static const char *label_of(const json_t *record, struct judged_case judged)
{
    return judged.judgement == UNEXPECTED_PASS ? "unexpected pass" : text_of(record, "status");
}

/* It is broken before options only, where a shell joins it again. */
static void print_replay(const char *command, bool fits_screen)
{
    size_t column = (size_t)printf("    replay: ");
    bool is_quoted = false;
    for (const char *end; *command; command = end) {
        for (end = command; *end && (is_quoted || end == command || strncmp(end, " --", 3) != 0);
             end++)
            is_quoted ^= *end == '\'';
        size_t length = (size_t)(end - command);
        if (fits_screen && *command == ' ' && column + length + strlen(" \\") > SCREEN_COLUMNS)
            column = (size_t)printf(" \\\n%*s", 2 * INDENT - 1, "") - strlen(" \\\n");
        column += (size_t)printf("%.*s", (int)length, command);
    }
    putchar('\n');
}

static void print_ways_on(const json_t *record, const struct baseline_entry *entry,
                          bool fits_screen)
{
    if (entry)
        printf("    %s expects: %s\n", entry->place, entry->outcome->description);
    if (*text_of(record, "replay"))
        print_replay(text_of(record, "replay"), fits_screen);
    if (*text_of(record, "reproducer"))
        printf("    reproducer: %s\n", text_of(record, "reproducer"));
    if (*text_of(record, "reproducer_kind"))
        printf("    which is %s\n", text_of(record, "reproducer_kind"));
}

void print_failure(const json_t *record, const char *label, const struct baseline_entry *entry)
{
    print_coloured(RED, label);
    printf(" %s on %s\n", text_of(record, "name"), text_of(record, "device"));
    print_indented(text_of(record, "reason"));
    print_ways_on(record, entry, false);
}

void print_each_failure(const struct gate *gate)
{
    size_t i;
    const json_t *record;
    json_array_foreach(gate->run.records, i, record) {
        if (is_red(gate->cases[i].judgement))
            print_failure(record, label_of(record, gate->cases[i]), gate->cases[i].entry);
    }
}

static char *name_if_new(const json_t *record, struct judged_case judged)
{
    return is_red(judged.judgement) && !judged.is_unaccepted_defect ? test_of(record) : NULL;
}

static char *name_if_red(const json_t *record, struct judged_case judged)
{
    return is_red(judged.judgement) ? test_of(record) : NULL;
}

static void print_test(const struct gate *gate, const char *test, const json_t *group)
{
    const json_t *first = record_at(gate, group, 0);
    struct judged_case judged = judged_at(gate, group, 0);
    char *names = join_names(gate, group, strlen(test) + 1);
    char *title = json_array_size(group) == 1
                      ? clvet_format(" %s on %s", text_of(first, "name"), text_of(first, "device"))
                      : clvet_format(" %s, %zu cases: %s", test, json_array_size(group), names);
    print_coloured(RED, label_of(first, judged));
    print_wrapped(title, strlen(label_of(first, judged)), INDENT, 1);
    if (*text_of(first, "reason"))
        print_wrapped(text_of(first, "reason"), (size_t)printf("%*s", INDENT, ""), INDENT,
                      REASON_LINES);
    print_ways_on(first, judged.entry, true);
    free(title);
    free(names);
}

/* Failures that no list knows come first. */
void print_failures_by_test(const struct gate *gate)
{
    json_t *tests = group_cases(gate, name_if_new), *all = group_cases(gate, name_if_red), *group;
    json_object_update_missing(tests, all);
    char *others = NULL;
    size_t count = 0;
    const char *test;
    json_object_foreach(tests, test, group) {
        if (++count <= MOST_TESTS_IN_DETAIL)
            print_test(gate, test, group);
        else if (!others || strlen(others) < (size_t)LINES_OF_OTHER_TESTS * SCREEN_COLUMNS)
            clvet_append(&others, "%s%s (%zu)", others ? ", " : "", test,
                         json_array_size(json_object_get(all, test)));
    }
    if (others)
        print_wrapped(others, (size_t)printf("and %zu more: ", count - MOST_TESTS_IN_DETAIL),
                      INDENT, LINES_OF_OTHER_TESTS);
    free(others);
    json_decref(all);
    json_decref(tests);
}
