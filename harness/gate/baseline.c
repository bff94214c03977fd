#include "gate/baseline.h"

#include "base/warnings.h"
#include "gate/rows.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* deqp-runner takes the results of a run as a baseline, so any of its statuses may stand in one.
 * They mean here what they mean in its RunnerStatus::with_baseline. */
static const struct expected_outcome *find_outcome(const char *status)
{
    static const struct expected_outcome fail = {"fail", true, {[CLVET_FAIL] = true}};
    static const struct expected_outcome crash = {"crash", true, {[CLVET_CRASH] = true}};
    static const struct expected_outcome timeout = {"timeout", true, {[CLVET_TIMEOUT] = true}};
    static const struct expected_outcome either = {
        "fail or crash", false, {[CLVET_FAIL] = true, [CLVET_CRASH] = true}};
    static const struct expected_outcome missing = {"no result", true};
    static const struct expected_outcome nothing = {"no failure"};
    static const struct {
        const char *glob;
        const struct expected_outcome *outcome;
    } statuses[] = {
        {"Fail", &fail},
        {"Crash", &crash},
        {"Timeout", &timeout},
        {"ExpectedFail", &either},
        {"Missing", &missing},
        {"Pass", &nothing},
        {"Skip", &nothing},
        {"Warn", &nothing},
        {"Flake", &nothing},
        {"KnownFlake", &nothing},
        {"UnexpectedPass", &nothing},
        {"UnexpectedImprovement", &nothing},
        {"UnexpectedImprovement(*)", &nothing},
    };
    for (size_t i = 0; i < CLVET_COUNT(statuses); i++)
        if (fnmatch(statuses[i].glob, status, FNM_CASEFOLD) == 0)
            return statuses[i].outcome;
    return NULL;
}

bool forgives(const struct baseline_entry *entry, const json_t *record)
{
    for (enum clvet_status status = CLVET_FAIL; status <= CLVET_TIMEOUT; status++)
        if (entry->outcome->forgives[status] && has_status(record, status))
            return true;
    return false;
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
                      const struct expected_outcome *outcome, const char *scope)
{
    size_t i;
    const json_t *position, *namesakes = json_object_get(baseline->by_name, name);
    json_array_foreach(namesakes, i, position) {
        const struct baseline_entry *earlier = entry_at(baseline, position);
        if (!same_scope(earlier->scope, scope))
            continue;
        if (earlier->outcome != outcome)
            quit_at_line(lines, "%s has another status at %s", name, earlier->place);
        return;
    }
    add_position(baseline->by_name, name, baseline->count);
    baseline->entries = clvet_grow(baseline->entries, baseline->count, sizeof *baseline->entries);
    baseline->entries[baseline->count] = (struct baseline_entry){
        .name = clvet_format("%s", name),
        .outcome = outcome,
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

static bool is_header(const char *first, const char *second)
{
    static const char *const for_names[] = {"name", "test", "case", "test name", "test case"};
    static const char *const for_statuses[] = {"stat", "result", "expect", "outcome", "verdict"};
    bool found = false;
    for (size_t i = 0; i < CLVET_COUNT(for_names); i++)
        found |= strcasecmp(first, for_names[i]) == 0;
    for (size_t i = 0; i < CLVET_COUNT(for_statuses); i++)
        found |= strcasestr(second, for_statuses[i]) != NULL;
    return found && *second && !strchr(first, '/');
}

static char *take_cell(char **rest)
{
    if (!*rest)
        return "";
    *rest += strspn(*rest, SEPARATORS " ");
    return trim(strsep(rest, SEPARATORS));
}

static void read_entry(struct baseline *baseline, const struct lines *lines, char *text,
                       const char *scope, size_t *flakes)
{
    char *name = take_cell(&text), *status = take_cell(&text);
    const struct expected_outcome *outcome = find_outcome(status);
    if (!outcome && is_header(name, status))
        return;
    if (!*status)
        quit_at_line(lines, "expected a name, a comma, and Fail, Crash or Timeout; or a # before "
                            "a comment");
    if (!outcome)
        quit_at_line(lines,
                     "the status must be Fail, Crash, Timeout or another of deqp-runner's, not "
                     "'%s'",
                     status);
    if (strcasestr(status, "flake"))
        warn_of_entry(flakes,
                      "%s:%zu: %s forgives nothing in a baseline; list the case in --flakes",
                      lines->path, lines->number, status);
    add_entry(baseline, lines, name, outcome, scope);
}

void flatten_comment(char *text)
{
    text[strcspn(text, "\n")] = '\0';
    for (; (text = strpbrk(text, SEPARATORS "\"")); text++)
        *text = ' ';
}

/* Keeps only what no spreadsheet changes: words of ASCII, with one space between them. */
static char *flatten_scope(char *scope)
{
    flatten_comment(scope);
    char *end = scope;
    for (const char *from = scope; *from; from++)
        if ((unsigned char)*from < 0x80 && (*from != ' ' || (end > scope && end[-1] != ' ')))
            *end++ = *from;
    *end = '\0';
    return trim(scope);
}

/* Comments on neighbouring lines are one reason. */
static void read_comment(struct baseline *baseline, char *comment, bool goes_on, char **scope)
{
    enum { LONGEST_REASON = 1000 };
    char **reason = &baseline->reasons.items[baseline->reasons.count - 1];
    if (strncmp(comment, SCOPE_COMMENT, strlen(SCOPE_COMMENT)) == 0) {
        free(*scope);
        *scope = clvet_format("%s", flatten_scope(comment + strlen(SCOPE_COMMENT)));
    } else if (!goes_on) {
        add_word(&baseline->reasons, comment);
    } else if (strlen(*reason) < LONGEST_REASON) {
        clvet_append(reason, " %s", comment);
    }
}

void read_baseline(struct baseline *baseline, struct lines lines)
{
    if (!baseline->by_name) {
        baseline->by_name = json_object();
        baseline->by_leading_part = json_object();
    }
    add_word(&baseline->reasons, "");
    char *scope = NULL;
    size_t after_reason = 0, flakes = 0;
    while (next_line(&lines)) {
        struct row row = read_row(lines.text);
        if (*row.text) {
            read_entry(baseline, &lines, row.text, scope, &flakes);
            free(scope);
            scope = NULL;
        } else if (row.comment) {
            read_comment(baseline, row.comment, lines.number == after_reason, &scope);
            after_reason = scope ? 0 : lines.number + 1;
        }
    }
    free(scope);
    warn_of_the_rest(flakes, "flakes in the baseline forgive nothing");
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
        add_word(&scopes, flatten_scope(scope));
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

/* Of the entries that apply, one that forgives the record is preferred. */
static const struct baseline_entry *choose_entry(const struct baseline *baseline,
                                                 const json_t *positions, const json_t *record,
                                                 const json_t *device)
{
    const struct baseline_entry *chosen = NULL;
    size_t i;
    const json_t *position;
    json_array_foreach(positions, i, position) {
        const struct baseline_entry *entry = entry_at(baseline, position);
        if ((!chosen || forgives(entry, record)) && applies(entry, record, device))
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
