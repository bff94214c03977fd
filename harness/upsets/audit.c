#include "upsets/audit.h"

#include "upsets/host_kernels.h"

#include <stdlib.h>
#include <string.h>

enum { TIME_BETWEEN_AUDITS_PER_AUDIT = 100 };

struct kept {
    const char *place;
    size_t buffer, like; /* the checker's, and the instance's that it is shaped as */
    enum zone zone;
    size_t bytes;
    void *copy;
    uint64_t hash;
};

uint64_t hash_block(const void *block, size_t bytes)
{
    uint64_t hash = EMPTY_HASH, word;
    size_t at = 0;
    for (; at + sizeof word <= bytes; at += sizeof word) {
        memcpy(&word, (const char *)block + at, sizeof word);
        hash = ((hash << 5 | hash >> 59) ^ word) * 0x9E3779B97F4A7C15;
    }
    return hash_bytes(hash, (const char *)block + at, bytes - at);
}

static void keep(struct audit *audit, struct kept kept)
{
    kept.hash = hash_block(kept.copy, kept.bytes);
    audit->items = clvet_grow(audit->items, audit->count, sizeof kept);
    audit->items[audit->count++] = kept;
}

/* What a zone holds before a launch. */
static void *copy_start(const struct instance *instance, size_t buffer, enum zone zone)
{
    size_t bytes = zone_bytes(&instance->buffers[buffer], zone);
    void *copy = allocate_pages(bytes);
    if (zone == BODY && (instance->contents[buffer] || instance->is_restored[buffer]))
        memcpy(copy, stage_contents(instance, buffer), bytes);
    else
        fill_canary(instance_canary(instance, buffer, zone), copy, bytes);
    return copy;
}

static void keep_zone(struct audit *audit, const struct instance *instance, size_t buffer,
                      enum zone zone)
{
    size_t bytes = zone_bytes(&instance->buffers[buffer], zone);
    bool is_constant = instance->contents[buffer] && !instance->is_restored[buffer];
    if (bytes > 0 && (zone != BODY || is_constant))
        keep(audit, (struct kept){zone == BODY ? "input" : "guard zone", buffer, buffer, zone,
                                  bytes, copy_start(instance, buffer, zone)});
}

struct audit begin_audit(const struct instance *instance)
{
    struct audit audit = {0};
    for (size_t buffer = 0; buffer < plan_buffer_count(&instance->plan); buffer++)
        for (enum zone zone = FRONT_GUARD; zone <= BACK_GUARD; zone++)
            keep_zone(&audit, instance, buffer, zone);
    return audit;
}

void free_audit(struct audit *audit)
{
    for (size_t i = 0; i < audit->count; i++)
        free(audit->items[i].copy);
    free(audit->items);
}

static void transfer(const struct checker *checker, const struct kept *kept,
                     enum direction direction, void *contents)
{
    checker->instance->job.device->backend->transfer(&checker->buffers[kept->buffer], kept->zone,
                                                     direction, contents);
}

void keep_answer(struct audit *audit, const struct checker *checker, size_t output, size_t buffer,
                 void *contents)
{
    struct kept kept = {"stored answer", buffer, output, BODY, checker->buffers[output].body_bytes,
                        contents};
    keep(audit, kept);
    if (buffer != ON_THE_HOST_ALONE)
        transfer(checker, &kept, TO_DEVICE, contents);
}

void keep_start(struct audit *audit, const struct checker *checker, size_t like, size_t buffer)
{
    struct kept kept = {"input",
                        buffer,
                        like,
                        BODY,
                        checker->buffers[like].body_bytes,
                        copy_start(checker->instance, like, BODY)};
    keep(audit, kept);
    transfer(checker, &kept, TO_DEVICE, kept.copy);
}

static json_t *describe_upset(const struct instance *instance, const struct kept *kept,
                              const char *place, const void *wrong, const void *right)
{
    struct finding finding =
        compare_on_host(wrong, right, kept->bytes, element_bytes_of(instance, kept->like));
    json_t *description = describe_finding(&finding, place, instance, kept->like);
    if (kept->zone != BODY)
        json_object_set_new(description, "where",
                            json_sprintf("%s %s", kept->zone == BACK_GUARD ? "after" : "before",
                                         text_of(description, "buffer")));
    return description;
}

/* Returns the description of what it has mended, or NULL. */
static json_t *mend(const struct checker *checker, const struct kept *kept)
{
    void *found = kept->copy;
    if (kept->buffer != ON_THE_HOST_ALONE) {
        found = staging_memory(kept->bytes);
        transfer(checker, kept, FROM_DEVICE, found);
        if (memcmp(found, kept->copy, kept->bytes) == 0)
            return NULL;
    }
    if (hash_block(kept->copy, kept->bytes) == kept->hash) {
        if (found == kept->copy)
            return NULL;
        transfer(checker, kept, TO_DEVICE, kept->copy);
        return describe_upset(checker->instance, kept, kept->place, found, kept->copy);
    }
    if (hash_block(found, kept->bytes) != kept->hash)
        clvet_fail_fatally("no sound copy of the %s is left", kept->place);
    json_t *description = describe_upset(checker->instance, kept, "host copy", kept->copy, found);
    memcpy(kept->copy, found, kept->bytes);
    return description;
}

bool run_audit(struct audit *audit, const struct checker *checker, struct error_log *log)
{
    clvet_phase("auditing the inputs and the stored answer");
    uint64_t start = clvet_now_ns();
    bool spoils_launches = false;
    for (const struct kept *kept = audit->items; kept < audit->items + audit->count; kept++) {
        json_t *description = mend(checker, kept);
        if (!description)
            continue;
        spoils_launches |= kept->zone == BODY && has_text(description, "place", kept->place);
        count_error(log, description, log->launch, RETRY_TO_COME);
    }
    uint64_t end = clvet_now_ns();
    audit->next_ns = end + TIME_BETWEEN_AUDITS_PER_AUDIT * (end - start);
    return spoils_launches;
}

bool is_audit_due(const struct audit *audit)
{
    return clvet_now_ns() >= audit->next_ns;
}
