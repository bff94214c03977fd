#include "gate/pairing.h"

#include <stdlib.h>

static void add_pair(struct pairs *pairs, const json_t *old, const json_t *new)
{
    pairs->items = clvet_grow(pairs->items, pairs->count, sizeof *pairs->items);
    pairs->items[pairs->count++] = (struct pair){old, new};
}

/* An index is {"<name> <memory> <threads>": {device: [record, ...]}}. */
static json_t *places_of(json_t *index, const json_t *record, const char *name_key, bool adds)
{
    char *key = clvet_format("%s %s %g", text_of(record, name_key), text_of(record, "memory"),
                             number_of(record, "threads"));
    json_t *places = adds ? member_or_new(index, key, json_object) : json_object_get(index, key);
    free(key);
    return places;
}

static json_t *index_cases(json_t *cases, const char *name_key)
{
    json_t *index = json_object(), *record;
    const char *identity;
    json_object_foreach(cases, identity, record) {
        if (*text_of(record, name_key))
            json_array_append(member_or_new(places_of(index, record, name_key, true),
                                            text_of(record, "device"), json_array),
                              record);
    }
    return index;
}

/* A case that each run has on one device only is paired whatever their ids: those change when a
 * driver is installed, and a pool of devices deals cases out anew in each run. */
static const json_t *find_partners(json_t *old_index, json_t *new_index, const json_t *old)
{
    json_t *places = places_of(new_index, old, "name", false);
    if (json_object_size(places) == 1 &&
        json_object_size(places_of(old_index, old, "name", false)) == 1)
        return json_object_iter_value(json_object_iter(places));
    return json_object_get(places, text_of(old, "device"));
}

/* A test that passed may have had rules that did not apply, and one that failed rules that held.
 * Those cases are new, unless all are so. */
static bool went_alike(const json_t *whole, const json_t *one)
{
    return has_failed(one) || has_text(one, "status", text_of(whole, "status"));
}

static void add_partners(struct pairs *pairs, const json_t *old, const json_t *partners,
                         json_t *unpaired)
{
    bool any_alike = false;
    size_t i;
    const json_t *partner;
    json_array_foreach(partners, i, partner) {
        any_alike |= went_alike(old, partner);
    }
    json_array_foreach(partners, i, partner) {
        add_pair(pairs, !any_alike || went_alike(old, partner) ? old : NULL, partner);
        char *key = identity_key(partner);
        json_object_del(unpaired, key);
        free(key);
    }
    if (!partners)
        add_pair(pairs, old, NULL);
}

struct pairs pair_cases(json_t *old_cases, json_t *new_cases)
{
    struct pairs pairs = {0};
    json_t *old_index = index_cases(old_cases, "name");
    json_t *by_name = index_cases(new_cases, "name"), *by_test = index_cases(new_cases, "test");
    json_t *unpaired = json_copy(new_cases), *record;
    const char *identity;
    json_object_foreach(old_cases, identity, record) {
        const json_t *partners = find_partners(old_index, by_name, record);
        add_partners(&pairs, record,
                     partners ? partners : find_partners(old_index, by_test, record), unpaired);
    }
    json_object_foreach(unpaired, identity, record) {
        add_pair(&pairs, NULL, record);
    }
    json_decref(unpaired);
    json_decref(by_test);
    json_decref(by_name);
    json_decref(old_index);
    return pairs;
}
