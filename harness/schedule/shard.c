#include "schedule/shard.h"

#include <stdlib.h>
#include <string.h>

/* Shards with the same value divided the same list, on whichever devices. */
static json_t *fingerprint_names(const struct schedule *schedule)
{
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < schedule->count; i++)
        hash = hash_bytes(hash, schedule->cases[i].name, strlen(schedule->cases[i].name) + 1);
    return json_hash(hash);
}

json_t *fingerprint_cases(const struct schedule *schedule)
{
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < schedule->count; i++) {
        json_t *identity = identify_case(&schedule->cases[i]);
        char *key = identity_key(identity);
        hash = hash_bytes(hash, key, strlen(key) + 1);
        free(key);
        json_decref(identity);
    }
    return json_hash(hash);
}

/* Whole groups are dealt out in turn, so variants still share a reference and are timed together,
 * and the cases of a batch still share their build. */
json_t *keep_shard(struct schedule *schedule, struct shard shard)
{
    json_t *record = json_pack("{si si so}", "index", (int)shard.index, "count", (int)shard.count,
                               "selection", fingerprint_names(schedule));
    size_t kept = 0, turn = 0, group = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        struct test_case *one = &schedule->cases[i];
        turn += i > 0 && one->group != group;
        group = one->group;
        if (turn % shard.count + 1 == shard.index) {
            schedule->cases[kept++] = *one;
        } else {
            json_object_set_new(schedule->partial_tests, one->test->name, json_true());
            free_case(one);
        }
    }
    schedule->count = kept;
    if (kept == 0)
        warn("shard %u/%u is empty: too few cases are selected", shard.index, shard.count);
    return record;
}
