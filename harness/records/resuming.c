#include "records/resuming.h"

#include <math.h>

static const json_t *setting_of(const json_t *run, const char *name)
{
    return json_object_get(json_object_get(run, "settings"), name);
}

const char *find_other_setting(const json_t *a, const json_t *b)
{
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(a, "settings"), name, value) {
        if (setting_of(b, name) && !json_equal(setting_of(b, name), value))
            return name;
    }
    return NULL;
}

static void check_same_inputs(const char *path, const json_t *earlier, const json_t *present)
{
    const json_t *was = json_object_get(earlier, "input_hashes");
    const char *file;
    json_t *hash;
    json_object_foreach(json_object_get(present, "input_hashes"), file, hash) {
        if (!was)
            warn("%s does not say what %s held; if that has changed, start afresh", path, file);
        else if (!json_equal(json_object_get(was, file), hash))
            quit(WRONG_CALL, "cannot resume %s: the input file %s has changed since", path, file);
    }
}

void check_same_run(const char *path, const json_t *earlier, const json_t *present)
{
    const json_t *shard = json_object_get(present, "shard"),
                 *was = json_object_get(earlier, "shard");
    if ((shard || was) && !json_equal(shard, was))
        quit(WRONG_CALL, "cannot resume %s: it is another --shard, or one of other cases", path);

    const json_t *seed = json_object_get(present, "seed");
    if (json_is_integer(seed) && !json_equal(seed, json_object_get(earlier, "seed")))
        quit(WRONG_CALL, "cannot resume %s: it was run with --seed %lld", path,
             (long long)json_integer_value(json_object_get(earlier, "seed")));

    const char *setting = find_other_setting(earlier, present);
    if (setting)
        quit(WRONG_CALL, "cannot resume %s: it was run with another %s, %s", path, setting,
             json_dumps(setting_of(earlier, setting), JSON_ENCODE_ANY));
    check_same_inputs(path, earlier, present);
}

void check_same_device(const char *path, const json_t *earlier, const json_t *present)
{
    const char *name = text_of(present, "name"), *driver = text_of(present, "driver");
    if (earlier && !(has_text(earlier, "name", name) && has_text(earlier, "driver", driver)))
        quit(WRONG_CALL, "cannot resume %s: %s was %s with driver %s, and is now %s with driver %s",
             path, text_of(present, "id"), text_of(earlier, "name"), text_of(earlier, "driver"),
             name, driver);
    const char *label = text_of(present, "label");
    if (*label && *text_of(earlier, "label") && !has_text(earlier, "label", label))
        quit(WRONG_CALL, "cannot resume %s: it was run with --label %s", path,
             text_of(earlier, "label"));
}

/* A file does not name the cases that it lacks. So those of an unfinished selection stay owed until
 * that selection is resumed, or one that has all the recorded cases and is no smaller. */
json_t *revise_plan(const json_t *earlier, struct selection_size size)
{
    const char *selection = json_string_value(size.fingerprint), *key;
    if (has_text(earlier, "selection", selection))
        return NULL;
    json_t *owed = json_object(), *debt;
    json_object_update(owed, json_object_get(earlier, "owed"));
    double planned = number_of(earlier, "planned_cases"), recorded = (double)size.recorded;
    if (planned > recorded)
        json_object_set_new(owed, text_of(earlier, "selection"),
                            json_pack("{sf sf}", "missing", planned - recorded, "of", planned));

    void *next;
    json_object_foreach_safe(owed, next, key, debt)
    {
        if (size.covers_file && (double)size.selected >= number_of(debt, "of"))
            json_object_del(owed, key);
    }
    json_object_del(owed, selection);
    return json_pack("{ss ss sI so}", "kind", "plan", "selection", selection, "planned_cases",
                     (json_int_t)size.recorded + (json_int_t)size.pending, "owed", owed);
}

double count_missing_cases(const json_t *plan, size_t recorded)
{
    double missing = fmax(number_of(plan, "planned_cases") - (double)recorded, 0);
    const char *selection;
    json_t *debt;
    json_object_foreach(json_object_get(plan, "owed"), selection, debt) {
        missing += fmax(number_of(debt, "missing"), 0);
    }
    return missing;
}
