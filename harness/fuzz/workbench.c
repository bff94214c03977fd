#include "fuzz/workbench.h"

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

static void set_argument(struct workbench *workbench, cl_uint position)
{
    const struct kernel_argument *argument = &workbench->order->specimen->arguments[position];
    size_t bytes = bytes_of_argument(argument);
    if (argument->space != GLOBAL) {
        CLVET_CL(clSetKernelArg(workbench->kernel, position, bytes, argument->before));
        return;
    }
    struct buffer *buffer = &workbench->buffers[position];
    size_t guard_bytes = workbench->order->has_guards ? (size_t)sysconf(_SC_PAGESIZE) : 0;
    *buffer = (struct buffer){MEMORY_COPY, guard_bytes, bytes};
    workbench->backend->allocate(buffer);
    struct owned_buffer *owned = clvet_allocate(1, sizeof *owned);
    *owned = (struct owned_buffer){workbench->backend, *buffer};
    clvet_own(owned, release_buffer);
    CLVET_CL(clSetKernelArg(workbench->kernel, position, sizeof(cl_mem), &buffer->body));
}

void set_arguments(struct workbench *workbench)
{
    size_t count = workbench->order->specimen->argument_count;
    workbench->buffers = clvet_own_memory(clvet_allocate(count, sizeof *workbench->buffers));
    for (cl_uint i = 0; i < count; i++)
        set_argument(workbench, i);
}

static void *contents_before(const struct workbench *workbench, size_t position, enum zone zone)
{
    if (zone == BODY)
        return workbench->order->specimen->arguments[position].before;
    size_t bytes = zone_bytes(&workbench->buffers[position], zone);
    void *contents = clvet_own_memory(clvet_allocate(bytes + sizeof(uint32_t), 1));
    fill_canary((struct canary){CLVET_F32, position % 16, zone}, contents,
                bytes + sizeof(uint32_t));
    return contents;
}

static void upload_zone(const struct workbench *workbench, size_t position, enum zone zone)
{
    workbench->backend->transfer(&workbench->buffers[position], zone, TO_DEVICE,
                                 contents_before(workbench, position, zone));
}

static void *download_zone(const struct workbench *workbench, size_t position, enum zone zone)
{
    const struct buffer *buffer = &workbench->buffers[position];
    void *contents = clvet_own_memory(clvet_allocate(zone_bytes(buffer, zone), 1));
    workbench->backend->transfer(buffer, zone, FROM_DEVICE, contents);
    return contents;
}

/* The worker goes on, since a new one can cost ten builds. Whatever it finds later is checked in a
 * fresh process. */
static void check_guard(const struct workbench *workbench, size_t position, enum zone zone)
{
    if (memcmp(download_zone(workbench, position, zone), contents_before(workbench, position, zone),
               zone_bytes(&workbench->buffers[position], zone)) == 0)
        return;
    if_it_fails_blame(STRAY_WRITE);
    clvet_fail("the kernel wrote %s '%s'", zone == FRONT_GUARD ? "before" : "past the end of",
               workbench->order->specimen->arguments[position].name.text);
}

/* Returns what is wrong with the buffer, which the case owns, or NULL. */
static char *compare_buffer(const struct workbench *workbench, size_t position)
{
    const struct kernel_argument *argument = &workbench->order->specimen->arguments[position];
    const void *actual = download_zone(workbench, position, BODY);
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

void upload_buffers(const struct workbench *workbench)
{
    for (size_t i = 0; i < workbench->order->specimen->argument_count; i++)
        for (enum zone zone = FRONT_GUARD; zone <= BACK_GUARD; zone++)
            if (workbench->buffers[i].body && (zone == BODY || workbench->order->has_guards))
                upload_zone(workbench, i, zone);
}

const char *check_buffers(const struct workbench *workbench)
{
    const struct specimen *specimen = workbench->order->specimen;
    char *trouble = NULL;
    for (size_t i = 0; i < specimen->argument_count; i++) {
        if (workbench->buffers[i].guard_bytes > 0) {
            check_guard(workbench, i, FRONT_GUARD);
            check_guard(workbench, i, BACK_GUARD);
        }
        if (!trouble && workbench->buffers[i].body)
            trouble = compare_buffer(workbench, i);
    }
    return trouble;
}
