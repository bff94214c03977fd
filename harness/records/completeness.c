#include "records/completeness.h"

#include "records/resuming.h"

#include <stdlib.h>

static const char shards_source[] = "shards", unfinished_source[] = "unfinished";

static const json_t *shard_of(const json_t *part)
{
    return json_object_get(part, "shard");
}

static void check_shard(const json_t *part, const char *path)
{
    const json_t *shard = shard_of(part);
    double index = number_of(shard, "index"), count = number_of(shard, "count");
    if (shard && !(index >= 1 && index <= count && count <= MAX_SHARDS))
        quit(WRONG_CALL, "%s: the run record's shard is damaged", path);
}

void add_parts(json_t *parts, const char *path, const json_t *run, const json_t *plan,
               size_t recorded)
{
    check_shard(run, path);
    size_t i;
    const json_t *part;
    json_array_foreach(json_object_get(run, "parts"), i, part) {
        check_shard(part, path);
    }
    json_array_extend(parts, json_object_get(run, "parts"));
    json_array_append_new(
        parts, json_pack("{so ss sO* sO* sI sf sb}", "file", json_text(path), "selection",
                         text_of(plan, "selection"), "shard", json_object_get(run, "shard"),
                         "partial_tests", json_object_get(plan, "partial_tests"), "recorded",
                         (json_int_t)recorded, "missing", count_missing_cases(plan, recorded),
                         "searching", has_flag(plan, "searching")));
}

static bool is_finished(const json_t *part)
{
    return number_of(part, "missing") == 0 && !has_flag(part, "searching");
}

static bool same_split(const json_t *a, const json_t *b)
{
    return number_of(a, "count") == number_of(b, "count") &&
           has_text(a, "selection", text_of(b, "selection"));
}

static void add_gap(json_t *gaps, const char *source, char *reason)
{
    json_array_append_new(gaps, make_incident(source, CLVET_FAIL, reason));
    free(reason);
}

/* Checks the split that the part at `first` belongs to, and marks the parts of it as seen. */
static void check_split(json_t *gaps, const json_t *parts, size_t first, bool *seen)
{
    const json_t *sample = json_array_get(parts, first);
    double count = number_of(shard_of(sample), "count");
    bool finished[MAX_SHARDS + 1] = {false}, has_other_split = false;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i), *shard = shard_of(part);
        double index = number_of(shard, "index");
        if (!same_split(shard, shard_of(sample))) {
            has_other_split |= shard != NULL;
            continue;
        }
        seen[i] = true;
        finished[(size_t)index] |= is_finished(part);
    }
    char *lacking = NULL;
    for (size_t index = 1; index <= (size_t)count; index++)
        if (!finished[index])
            clvet_append(&lacking, "%s%zu/%g", lacking ? ", " : "", index, count);
    if (lacking)
        add_gap(gaps, shards_source,
                clvet_format("missing or unfinished: shard %s of the run that wrote %s%s", lacking,
                             text_of(sample, "file"),
                             has_other_split
                                 ? " (other files here split other cases, or in other ways)"
                                 : ""));
    free(lacking);
}

static bool is_finished_elsewhere(const json_t *parts, const json_t *part)
{
    const char *selection = text_of(part, "selection");
    size_t i;
    const json_t *other;
    json_array_foreach(parts, i, other) {
        if (*selection && has_text(other, "selection", selection) && is_finished(other))
            return true;
    }
    return false;
}

static char *describe_unfinished(const json_t *part)
{
    double recorded = number_of(part, "recorded");
    if (has_flag(part, "searching"))
        return clvet_format("the run that wrote %s did not finish", text_of(part, "file"));
    return clvet_format("%s has %.0f of its %.0f cases: the run did not finish",
                        text_of(part, "file"), recorded, recorded + number_of(part, "missing"));
}

json_t *find_gaps(const json_t *parts, bool one_shard_will_do)
{
    json_t *gaps = json_array(), *part;
    bool *seen = clvet_allocate(json_array_size(parts), sizeof *seen);
    bool stands_alone = one_shard_will_do && json_array_size(parts) == 1;
    size_t i;
    json_array_foreach(parts, i, part) {
        if (shard_of(part) && !stands_alone) {
            if (!seen[i])
                check_split(gaps, parts, i, seen);
        } else if (!is_finished(part) && !is_finished_elsewhere(parts, part)) {
            add_gap(gaps, unfinished_source, describe_unfinished(part));
        }
    }
    free(seen);
    return gaps;
}

bool is_gap(const json_t *incident)
{
    return has_text(incident, "source", shards_source) ||
           has_text(incident, "source", unfinished_source);
}

bool is_derived_from_parts(const json_t *incident, const json_t *run)
{
    return is_gap(incident) && json_array_size(json_object_get(run, "parts")) > 0;
}

json_t *list_partial_tests(const json_t *parts)
{
    json_t *tests = json_object(), *part;
    size_t i;
    json_array_foreach(parts, i, part) {
        json_object_update(tests, json_object_get(part, "partial_tests"));
    }
    return tests;
}
