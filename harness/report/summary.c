#include "report/summary.h"

#include "base/terminal.h"
#include "report/case_groups.h"
#include "report/failures.h"
#include "report/unchecked_extensions.h"

#include <stdlib.h>
#include <string.h>

enum { INDENT = 4, BRIEF_SKIPS = 2, BRIEF_DEFECTS = 6, BRIEF_ENTRIES = 10, BRIEF_ENTRY_LINES = 4 };
enum { BRIEF_EXTENSION_LINES = 4 };

void print_devices(json_t *devices)
{
    const char *id;
    json_t *device;
    json_object_foreach(devices, id, device) {
        char *line = clvet_format("Device %s: %s (%s, driver %s)", id, text_of(device, "name"),
                                  text_of(device, "platform"), text_of(device, "driver"));
        if (*text_of(device, "label") || strchr(id, '@'))
            clvet_append(&line, " in %s", machine_of(device));
        print_wrapped(line, 0, INDENT, SIZE_MAX);
        free(line);
    }
    fflush(stdout);
}

static void print_notes(const json_t *record)
{
    const json_t *notes = json_object_get(record, "notes"), *note;
    size_t i;
    json_array_foreach(notes, i, note) {
        if (i == 0)
            printf("%s on %s\n", text_of(record, "name"), text_of(record, "device"));
        print_indented(json_is_string(note) ? json_string_value(note) : "");
    }
}

/* Wrong numbers come before all else, since a program that meets them is not told. */
static size_t weigh(const struct gate *gate, const json_t *group)
{
    bool is_numeric = json_object_get(record_at(gate, group, 0), "accuracy") != NULL;
    return json_array_size(group) + (is_numeric ? json_array_size(gate->run.records) : 0);
}

/* Takes the group out of `groups`; NULL if none is left. */
static json_t *take_weightiest(const struct gate *gate, json_t *groups)
{
    const char *key, *chosen = NULL;
    json_t *group;
    json_object_foreach(groups, key, group) {
        if (!chosen || weigh(gate, group) > weigh(gate, json_object_get(groups, chosen)))
            chosen = key;
    }
    group = chosen ? json_incref(json_object_get(groups, chosen)) : NULL;
    if (group)
        json_object_del(groups, chosen);
    return group;
}

static void print_counted(const char *label, size_t count, const char *text, size_t most_lines)
{
    print_coloured(YELLOW, label);
    size_t start = strlen(label) + (size_t)printf(" %zu: ", count);
    print_wrapped(text, start, INDENT, most_lines);
}

/* A line for each group, or in brief for the `most` weightiest and one for the rest. */
static void print_reasons(const struct gate *gate, json_t *groups, const char *label, size_t most,
                          void (*print)(const struct gate *, const json_t *group, bool in_brief))
{
    json_t *group;
    bool in_brief = most > 0;
    for (; in_brief && most > 0 && (group = take_weightiest(gate, groups)); most--) {
        print(gate, group, true);
        json_decref(group);
    }
    size_t rest = 0;
    const char *key;
    json_object_foreach(groups, key, group) {
        if (in_brief && json_object_size(groups) > 1)
            rest += json_array_size(group);
        else
            print(gate, group, in_brief);
    }
    if (rest > 0) {
        print_coloured(YELLOW, label);
        printf(" %zu: for %zu other reasons\n", rest, json_object_size(groups));
    }
    json_decref(groups);
}

static char *name_skip(const json_t *record, struct judged_case judged)
{
    return judged.judgement == SKIPPED ? clvet_format("%s", text_of(record, "reason")) : NULL;
}

static void print_skip(const struct gate *gate, const json_t *group, bool in_brief)
{
    const char *reason = text_of(record_at(gate, group, 0), "reason");
    print_counted("skipped", json_array_size(group), reason, in_brief ? 1 : SIZE_MAX);
}

static char *name_defect(const json_t *record, struct judged_case judged)
{
    (void)record;
    return judged.judgement == KNOWN_DEFECT ? clvet_format("%s", judged.entry->reason) : NULL;
}

static void print_defect(const struct gate *gate, const json_t *group, bool in_brief)
{
    print_counted("known defect", json_array_size(group), judged_at(gate, group, 0).entry->reason,
                  in_brief ? 1 : SIZE_MAX);
    if (in_brief)
        return;
    char *names = join_names(gate, group, 0);
    print_wrapped(names, (size_t)printf("%*s", INDENT, ""), INDENT, SIZE_MAX);
    free(names);
}

static char *name_whole_entry(const json_t *record, struct judged_case judged)
{
    bool is_whole =
        judged.judgement == EXPECTED_FAILURE && !has_text(record, "name", judged.entry->name);
    return is_whole ? clvet_format("%s", judged.entry->place) : NULL;
}

/* An entry for a whole test can hide a new fault, so it shows what it stands for. */
static void print_whole_entry(const struct gate *gate, const json_t *group, bool in_brief)
{
    char *names = join_names(gate, group, 0);
    char *text = clvet_format("%s absorbed %s", judged_at(gate, group, 0).entry->place, names);
    print_counted("expected", json_array_size(group), text,
                  in_brief ? BRIEF_ENTRY_LINES : SIZE_MAX);
    free(text);
    free(names);
}

static void print_unchecked(const struct gate *gate, bool in_brief)
{
    const char *id;
    json_t *device;
    json_object_foreach(gate->run.devices, id, device) {
        struct words unchecked = list_unchecked_extensions(gate->run.records, device);
        char *text = clvet_format("no case checked these extensions of %s:", id);
        for (size_t i = 0; i < unchecked.count; i++)
            clvet_append(&text, "%s %s", i ? "," : "", unchecked.items[i]);
        if (unchecked.count > 0)
            print_counted("unchecked", unchecked.count, text,
                          in_brief ? BRIEF_EXTENSION_LINES : SIZE_MAX);
        free(text);
        free_words(&unchecked);
    }
}

static void print_counts(const struct gate *gate)
{
    static const char *const names[JUDGEMENT_COUNT] = {"passed",
                                                       "failed",
                                                       "skipped",
                                                       "failed as expected",
                                                       "failed as known defects",
                                                       "failed as known flakes",
                                                       "passed unexpectedly"};
    char *line = NULL;
    for (enum judgement kind = 0; kind < JUDGEMENT_COUNT; kind++)
        if (kind <= SKIPPED || gate->counts[kind] > 0)
            clvet_append(&line, "%s%zu %s", line ? ", " : "", gate->counts[kind], names[kind]);
    size_t incidents = json_array_size(gate->run.incidents);
    if (incidents > 0)
        clvet_append(&line, ", %zu %s outside the cases", incidents,
                     incidents == 1 ? "failure" : "failures");
    print_coloured(gate->status == GATE_PASSED   ? GREEN
                   : gate->status == ALL_SKIPPED ? YELLOW
                                                 : RED,
                   line);
    putchar('\n');
    free(line);
}

static void print_advice(const struct gate *gate, bool in_brief)
{
    size_t known = 0;
    for (size_t i = 0; i < json_array_size(gate->run.records); i++)
        known += gate->cases[i].is_unaccepted_defect;
    if (known > 0)
        printf("%zu of the failures %s of this driver; --known-defects lets %s pass.\n", known,
               known == 1 ? "is a known defect" : "are known defects", known == 1 ? "it" : "them");
    if (in_brief && gate->counts[PASSED] < json_array_size(gate->run.records))
        puts("--verbose shows every case, and each reason in full.");
}

void print_summary(const struct gate *gate, bool in_brief)
{
    size_t i;
    const json_t *record;
    putchar('\n');
    json_array_foreach(in_brief ? NULL : gate->run.records, i, record) {
        print_notes(record);
    }
    print_reasons(gate, group_cases(gate, name_skip), "skipped", in_brief ? BRIEF_SKIPS : 0,
                  print_skip);
    print_unchecked(gate, in_brief);
    print_reasons(gate, group_cases(gate, name_defect), "known defect",
                  in_brief ? BRIEF_DEFECTS : 0, print_defect);
    print_reasons(gate, group_cases(gate, name_whole_entry), "expected",
                  in_brief ? BRIEF_ENTRIES : 0, print_whole_entry);
    (in_brief ? print_failures_by_test : print_each_failure)(gate);
    json_array_foreach(gate->run.incidents, i, record) {
        print_coloured(RED, text_of(record, "status"));
        printf(" %s\n", text_of(record, "source"));
        if (in_brief)
            print_wrapped(text_of(record, "reason"), (size_t)printf("%*s", INDENT, ""), INDENT,
                          SIZE_MAX);
        else
            print_indented(text_of(record, "reason"));
    }
    print_advice(gate, in_brief);
    print_counts(gate);
}
