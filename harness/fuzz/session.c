#include "fuzz/session.h"

#include "worker/canary.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct owned_buffer {
    const struct backend *backend;
    struct buffer buffer;
};

static void release_buffer(void *object)
{
    struct owned_buffer *owned = object;
    owned->backend->release(&owned->buffer);
    free(owned);
}

static void set_argument(struct session *session, cl_uint position)
{
    const struct kernel_argument *argument = &session->order->specimen->arguments[position];
    size_t bytes = bytes_of_argument(argument);
    if (argument->space != GLOBAL) {
        CLVET_CL(clSetKernelArg(session->kernel, position, bytes, argument->before));
        return;
    }
    struct buffer *buffer = &session->buffers[position];
    size_t guard_bytes = session->order->has_guards ? (size_t)sysconf(_SC_PAGESIZE) : 0;
    *buffer = (struct buffer){MEMORY_COPY, guard_bytes, bytes};
    session->backend->allocate(buffer);
    struct owned_buffer *owned = clvet_allocate(1, sizeof *owned);
    *owned = (struct owned_buffer){session->backend, *buffer};
    clvet_own(owned, release_buffer);
    CLVET_CL(clSetKernelArg(session->kernel, position, sizeof(cl_mem), &buffer->body));
}

void set_arguments(struct session *session)
{
    size_t count = session->order->specimen->argument_count;
    session->buffers = clvet_own_memory(clvet_allocate(count, sizeof *session->buffers));
    for (cl_uint i = 0; i < count; i++)
        set_argument(session, i);
}

static void *contents_before(const struct session *session, size_t position, enum zone zone)
{
    if (zone == BODY)
        return session->order->specimen->arguments[position].before;
    size_t bytes = zone_bytes(&session->buffers[position], zone);
    void *contents = clvet_own_memory(clvet_allocate(bytes + sizeof(uint32_t), 1));
    fill_canary((struct canary){CLVET_F32, position % 16, zone}, contents,
                bytes + sizeof(uint32_t));
    return contents;
}

static void upload_zone(const struct session *session, size_t position, enum zone zone)
{
    session->backend->transfer(&session->buffers[position], zone, TO_DEVICE,
                               contents_before(session, position, zone));
}

static void *download_zone(const struct session *session, size_t position, enum zone zone)
{
    const struct buffer *buffer = &session->buffers[position];
    void *contents = clvet_own_memory(clvet_allocate(zone_bytes(buffer, zone), 1));
    session->backend->transfer(buffer, zone, FROM_DEVICE, contents);
    return contents;
}

/* The worker goes on, since a new one can cost ten builds. Whatever it finds later is checked in a
 * fresh process. */
static void check_guard(const struct session *session, size_t position, enum zone zone)
{
    if (memcmp(download_zone(session, position, zone), contents_before(session, position, zone),
               zone_bytes(&session->buffers[position], zone)) == 0)
        return;
    if_it_fails_blame(STRAY_WRITE);
    clvet_fail("the kernel wrote %s '%s'", zone == FRONT_GUARD ? "before" : "past the end of",
               session->order->specimen->arguments[position].name.text);
}

/* Returns what is wrong with the buffer, which the case owns, or NULL. */
static char *compare_buffer(const struct session *session, size_t position)
{
    const struct kernel_argument *argument = &session->order->specimen->arguments[position];
    const void *actual = download_zone(session, position, BODY);
    enum element element = argument->type.element;
    size_t width = argument->type.width, count = argument->length * width, wrong = 0, first = 0;
    for (size_t i = count; i-- > 0;) {
        if (!same_lane(element, actual, argument->after, i)) {
            wrong++;
            first = i;
        }
    }
    if (wrong == 0)
        return NULL;
    char *text = clvet_format("%s[%zu]", argument->name.text, first / width);
    if (width > 1)
        clvet_append(&text, ".s%zx", first % width);
    clvet_append(&text, " is %s, not %s; %zu of %zu values are wrong",
                 (char *)clvet_own_memory(describe_lane(element, actual, first)),
                 (char *)clvet_own_memory(describe_lane(element, argument->after, first)), wrong,
                 count);
    report_fields(json_pack("{si}", "wrong_buffer", argument->variable));
    return clvet_own_memory(text);
}

void upload_buffers(const struct session *session)
{
    for (size_t i = 0; i < session->order->specimen->argument_count; i++)
        for (enum zone zone = FRONT_GUARD; zone <= BACK_GUARD; zone++)
            if (session->buffers[i].body && (zone == BODY || session->order->has_guards))
                upload_zone(session, i, zone);
}

const char *check_buffers(const struct session *session)
{
    const struct specimen *specimen = session->order->specimen;
    char *trouble = NULL;
    for (size_t i = 0; i < specimen->argument_count; i++) {
        if (session->buffers[i].guard_bytes > 0) {
            check_guard(session, i, FRONT_GUARD);
            check_guard(session, i, BACK_GUARD);
        }
        if (!trouble && session->buffers[i].body)
            trouble = compare_buffer(session, i);
    }
    return trouble;
}
