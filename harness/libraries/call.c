#include "libraries/call.h"

#include "libraries/library.h"

#include <stdlib.h>

static _Thread_local const struct adapter **opened;
static _Thread_local size_t opened_count;

static void open_library(const struct library *library)
{
    for (size_t i = 0; i < opened_count; i++)
        if (opened[i] == library->adapter)
            return;
    load_library(library);
    if (library->adapter->open)
        library->adapter->open();
    opened = clvet_grow(opened, opened_count, sizeof(struct adapter *));
    opened[opened_count++] = library->adapter;
}

void close_libraries(void)
{
    while (opened_count > 0) {
        const struct adapter *adapter = opened[--opened_count];
        if (adapter->close)
            adapter->close();
    }
    free(opened);
}

json_t *open_libraries(const struct backend *backend, const struct clvet_plan *plan)
{
    json_t *versions = json_object();
    for (const struct clvet_step *step = plan->steps; step < plan->steps + plan->step_count;
         step++) {
        const struct library *library =
            step->operation ? find_library(backend, step->operation, plan->problem.type) : NULL;
        if (!library)
            continue;
        open_library(library);
        char *version = library->adapter->version();
        json_object_set_new(versions, library->name, json_text(version));
        free(version);
    }
    return versions;
}

static void enqueue_copy(const struct call *call)
{
    call->backend->copy(call->buffer[0], call->buffer[1]);
}

static struct call *prepare_call(struct call common, const struct clvet_step *step,
                                 const struct buffer *buffers)
{
    static const struct routine copy = {enqueue_copy};
    struct call *call = clvet_allocate(1, sizeof *call);
    *call = common;
    call->routine = &copy;
    if (step->operation != CLVET_COPY)
        call->routine = &find_library(call->backend, step->operation, call->type)
                             ->adapter->routines[step->operation];

    for (size_t i = 0, buffer = 0, size = 0; i < CLVET_MAX_ARGUMENTS; i++) {
        struct clvet_argument argument = step->arguments[i];
        if (argument.kind == CLVET_BUFFER_ARGUMENT)
            call->buffer[buffer++] = &buffers[argument.value];
        if (argument.kind == CLVET_INDEX_ARGUMENT)
            call->size[size++] = (int)argument.value;
    }
    if (call->routine->prepare)
        call->routine->prepare(call);
    return call;
}

static void enqueue_call(const struct call *call)
{
    call->routine->enqueue(call);
}

void prepare_calls(struct call common, const struct clvet_plan *plan, const struct buffer *buffers,
                   struct launch *launches)
{
    for (size_t i = 0; i < plan->step_count; i++) {
        if (!plan->steps[i].operation)
            continue;
        clvet_phase("planning the library's work");
        launches[i].call = prepare_call(common, &plan->steps[i], buffers);
        launches[i].enqueue_call = enqueue_call;
    }
}

void reserve_workspace(struct call *call, size_t bytes)
{
    call->workspace = (struct buffer){.mode = MEMORY_COPY, .body_bytes = bytes};
    if (bytes > 0)
        call->backend->allocate(&call->workspace);
}

void release_calls(const struct launch *launches, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct call *call = launches[i].call;
        if (!call)
            continue;
        if (call->routine->release)
            call->routine->release(call);
        if (call->workspace.body_bytes > 0)
            call->backend->release(&call->workspace);
        free(call->state);
        free(call);
    }
}
