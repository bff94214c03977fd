#include "gate/baseline.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A spreadsheet may have put quotes around it. */
static char *take_field(char **rest)
{
    char *field = *rest ? trim(strsep(rest, ",")) : "";
    size_t length = strlen(field);
    if (length < 2 || field[0] != '"' || field[length - 1] != '"')
        return field;
    field[length - 1] = '\0';
    return trim(field + 1);
}

static enum clvet_status parse_status(const struct lines *lines, const char *text)
{
    static const enum clvet_status failures[] = {CLVET_FAIL, CLVET_CRASH, CLVET_TIMEOUT};
    for (size_t i = 0; i < CLVET_COUNT(failures); i++)
        if (strcasecmp(text, clvet_status_name(failures[i])) == 0)
            return failures[i];
    if (!*text)
        quit_at_line(lines, "expected a name, a comma, and Fail, Crash or Timeout");
    quit_at_line(lines, "the status must be Fail, Crash or Timeout, not '%s'", text);
}

static struct baseline_entry *entry_at(const struct baseline *baseline, const json_t *position)
{
    return &baseline->entries[json_integer_value(position)];
}

static void add_position(json_t *index, const char *name, size_t position)
{
    if (!json_object_get(index, name))
        json_object_set_new_nocheck(index, name, json_array());
    json_array_append_new(json_object_get(index, name), json_integer((json_int_t)position));
}

static bool same_scope(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void add_entry(struct baseline *baseline, const struct lines *lines, char *name,
                      enum clvet_status status, const char *scope)
{
    size_t i;
    const json_t *position, *namesakes = json_object_get(baseline->by_name, name);
    json_array_foreach(namesakes, i, position) {
        const struct baseline_entry *earlier = entry_at(baseline, position);
        if (!same_scope(earlier->scope, scope))
            continue;
        if (earlier->status != status)
            quit_at_line(lines, "%s has another status at %s", name, earlier->place);
        return;
    }
    add_position(baseline->by_name, name, baseline->count);
    baseline->entries = clvet_grow(baseline->entries, baseline->count, sizeof *baseline->entries);
    baseline->entries[baseline->count] = (struct baseline_entry){
        .name = clvet_format("%s", name),
        .status = status,
        .place = clvet_format("%s:%zu", lines->path, lines->number),
        .scope = scope ? clvet_format("%s", scope) : NULL,
        .reason = baseline->reasons.items[baseline->reasons.count - 1],
    };
    char *slash = strrchr(name, '/');
    if (slash) {
        *slash = '\0';
        add_position(baseline->by_leading_part, name, baseline->count);
    }
    baseline->count++;
}

/* Returns false for an empty row or a quoted comment, as a spreadsheet saves them. */
static bool read_entry(struct baseline *baseline, const struct lines *lines, const char *scope)
{
    char *rest = lines->text, *name = take_field(&rest), *status_text = take_field(&rest);
    if (!*status_text && (!*name || strcmp(name, "\"") == 0))
        return false;
    enum clvet_status status = parse_status(lines, status_text);
    if (!*name)
        quit_at_line(lines, "the name is missing");
    add_entry(baseline, lines, name, status, scope);
    return true;
}

void flatten_comment(char *text)
{
    text[strcspn(text, "\n")] = '\0';
    for (; (text = strpbrk(text, ",;\t\"")); text++)
        *text = ' ';
}

/* Comments on neighbouring lines are one reason. */
static void read_comment(struct baseline *baseline, char *comment, bool goes_on, char **scope)
{
    enum { LONGEST_REASON = 1000 };
    char **reason = &baseline->reasons.items[baseline->reasons.count - 1];
    if (strncmp(comment, SCOPE_COMMENT, strlen(SCOPE_COMMENT)) == 0) {
        flatten_comment(comment);
        free(*scope);
        *scope = clvet_format("%s", trim(comment + strlen(SCOPE_COMMENT)));
    } else if (!goes_on) {
        add_word(&baseline->reasons, comment);
    } else if (strlen(*reason) < LONGEST_REASON) {
        clvet_append(reason, " %s", comment);
    }
}

/* No name contains #, so it starts a comment wherever it stands. */
void read_baseline(struct baseline *baseline, struct lines lines)
{
    if (!baseline->by_name) {
        baseline->by_name = json_object();
        baseline->by_leading_part = json_object();
    }
    add_word(&baseline->reasons, "");
    char *scope = NULL;
    size_t after_reason = 0;
    while (next_line(&lines)) {
        char *comment = lines.text;
        strsep(&comment, "#");
        if (read_entry(baseline, &lines, scope)) {
            free(scope);
            scope = NULL;
        } else if (comment) {
            read_comment(baseline, trim(comment), lines.number == after_reason, &scope);
            after_reason = scope ? 0 : lines.number + 1;
        }
    }
    free(scope);
}

void free_baseline(struct baseline *baseline)
{
    for (size_t i = 0; i < baseline->count; i++) {
        free(baseline->entries[i].name);
        free(baseline->entries[i].place);
        free(baseline->entries[i].scope);
    }
    free(baseline->entries);
    json_decref(baseline->by_name);
    json_decref(baseline->by_leading_part);
    free_words(&baseline->reasons);
}

struct words list_scopes(const json_t *record, const json_t *device)
{
    const char *id = text_of(record, "device");
    char *mode = describe_mode(record);
    struct words scopes = {0};
    for (size_t kind = 0; kind < SCOPE_COUNT; kind++) {
        char *scope = clvet_format("%.*s %s", (int)(kind & 1 ? strlen(id) : strcspn(id, ":")), id,
                                   text_of(device, "name"));
        if (kind & 2)
            clvet_append(&scope, " (%s)", *mode ? mode + strlen(", ") : "copy memory");
        flatten_comment(scope);
        add_word(&scopes, trim(scope));
        free(scope);
    }
    free(mode);
    return scopes;
}

static bool applies(const struct baseline_entry *entry, const json_t *record, const json_t *device)
{
    if (!entry->scope)
        return true;
    struct words scopes = list_scopes(record, device);
    bool in_scope = contains_word(&scopes, entry->scope);
    free_words(&scopes);
    return in_scope;
}

/* Of the entries that apply, one with the record's status is preferred. */
static const struct baseline_entry *choose_entry(const struct baseline *baseline,
                                                 const json_t *positions, const json_t *record,
                                                 const json_t *device)
{
    const struct baseline_entry *chosen = NULL;
    size_t i;
    const json_t *position;
    json_array_foreach(positions, i, position) {
        const struct baseline_entry *entry = entry_at(baseline, position);
        if ((!chosen || has_status(record, entry->status)) && applies(entry, record, device))
            chosen = entry;
    }
    return chosen;
}

const struct baseline_entry *find_baseline_entry(const struct baseline *baseline,
                                                 const json_t *record, const json_t *device)
{
    if (baseline->count == 0)
        return NULL;
    char *test = test_of(record);
    bool is_failed_test = has_failed(record) && has_text(record, "name", test);
    const json_t *candidates[] = {
        json_object_get(baseline->by_name, text_of(record, "name")),
        json_object_get(is_failed_test ? baseline->by_leading_part : baseline->by_name, test)};
    free(test);
    const struct baseline_entry *entry = NULL;
    for (size_t i = 0; i < CLVET_COUNT(candidates) && !entry; i++)
        entry = choose_entry(baseline, candidates[i], record, device);
    return entry;
}
