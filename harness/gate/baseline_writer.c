#include "gate/baseline_writer.h"

#include "base/folders.h"
#include "base/warnings.h"
#include "gate/rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Reasons go in comments: a driver's text in a field could become a spreadsheet's formula. */
static void write_entry(FILE *file, const json_t *record, const char *scope)
{
    char *reason = clvet_format("%s", text_of(record, "reason"));
    const char *status = text_of(record, "status");
    flatten_comment(reason);
    char *like_a_scope = strstr(reason, SCOPE_COMMENT);
    if (like_a_scope)
        *strchr(like_a_scope, ':') = ' ';
    fprintf(file, "# %s\n", reason);
    free(reason);
    if (*scope)
        fprintf(file, "# " SCOPE_COMMENT " %s\n", scope);
    fprintf(file, "%s,%c%s\n", text_of(record, "name"), toupper((unsigned char)*status),
            status + 1);
}

/* The widest scope of a failure that holds no other outcome of its case, for free(). It is empty if
 * there is none anywhere. */
static char *choose_scope(const json_t *failure, const json_t *namesakes, const json_t *devices)
{
    struct words own = {0};
    bool is_shared[SCOPE_COUNT] = {false};
    size_t i;
    const json_t *other;
    json_array_foreach(namesakes, i, other) {
        if (has_text(other, "status", text_of(failure, "status")))
            continue;
        if (own.count == 0)
            own = list_scopes(failure, device_of(devices, failure));
        struct words theirs = list_scopes(other, device_of(devices, other));
        for (size_t kind = 0; kind < SCOPE_COUNT; kind++)
            is_shared[kind] |= contains_word(&theirs, own.items[kind]);
        free_words(&theirs);
    }
    size_t widest = 0;
    while (widest + 1 < SCOPE_COUNT && is_shared[widest])
        widest++;
    char *scope = clvet_format("%s", own.count > 0 ? own.items[widest] : "");
    free_words(&own);
    return scope;
}

static void write_entries(FILE *file, const json_t *namesakes, const json_t *devices)
{
    struct words written = {0};
    size_t i;
    const json_t *record;
    json_array_foreach(namesakes, i, record) {
        if (!has_failed(record))
            continue;
        char *scope = choose_scope(record, namesakes, devices);
        if (!contains_word(&written, scope)) {
            write_entry(file, record, scope);
            add_word(&written, scope);
        }
        free(scope);
    }
    free_words(&written);
}

/* A result file may come from anywhere. Its names must not become other entries, or formulas. */
static bool can_be_written(const char *name)
{
    return !strpbrk(name, SEPARATORS "#\n") && !strchr("=+-@\" ", *name) &&
           name[strlen(name) - 1] != ' ' && !strstr(name, BYTE_ORDER_MARK);
}

void write_baseline(const char *path, const struct gate *gate)
{
    json_t *by_name = json_object(), *item;
    size_t i;
    json_array_foreach(gate->run.records, i, item) {
        if (gate->cases[i].judgement != SKIPPED && gate->cases[i].judgement != KNOWN_FLAKE &&
            is_kind(item, "case"))
            json_array_append(member_or_new(by_name, text_of(item, "name"), json_array), item);
    }
    struct draft draft = begin_draft(path);
    const char *name;
    size_t left_out = 0;
    json_object_foreach(by_name, name, item) {
        if (can_be_written(name))
            write_entries(draft.file, item, gate->run.devices);
        else
            warn_of_entry(&left_out, "%s: a baseline cannot hold the name '%s'", path, name);
    }
    warn_of_the_rest(left_out, "such names");
    commit_draft(draft);
    json_decref(by_name);
}
