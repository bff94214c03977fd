/* The entry points that the ICD loader calls, the choice of a fault, and the running of its hooks.
 */
#include "layer/layer.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

const cl_icd_dispatch *driver;
const struct fault *fault;

static const char *trigger; /* hooks sleep while this is set */
static atomic_size_t counts[CALL_KIND_COUNT];

static struct fault *known_faults;
static size_t known_fault_count;

void register_faults(const struct fault *rows, size_t count)
{
    known_faults = checked(realloc(known_faults, (known_fault_count + count) * sizeof *rows));
    memcpy(known_faults + known_fault_count, rows, count * sizeof *rows);
    known_fault_count += count;
}

/* A loader passes over a layer that fails, and a misspelt fault must not look like a good run. */
static const struct fault *find_fault(const char *name)
{
    static const struct fault none = {"none"};
    if (!name || !*name)
        return &none;
    for (size_t i = 0; i < known_fault_count; i++)
        if (strcmp(known_faults[i].name, name) == 0)
            return &known_faults[i];
    fprintf(stderr, "CLVET_FAULT: there is no fault '%s'. There are:", name);
    for (size_t i = 0; i < known_fault_count; i++)
        fprintf(stderr, " %s", known_faults[i].name);
    fputc('\n', stderr);
    _Exit(EXIT_FAILURE);
}

void *checked(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

void look_for_trigger(const char *source)
{
    if (trigger && strstr(source, trigger))
        trigger = NULL;
}

static void run_hook(hook *function, struct call *call)
{
    if (function && !trigger && (!fault->when || fault->when(call)))
        function(call);
}

bool begin_call(struct call *call)
{
    call->number = ++counts[call->kind];
    run_hook(fault->before[call->kind], call);
    return !call->dropped && call->error == CL_SUCCESS;
}

cl_int end_call(struct call *call)
{
    if (call->error == CL_SUCCESS)
        run_hook(fault->after[call->kind], call);
    return call->error;
}

cl_int end_command(struct call *call, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    if (call->dropped)
        call->error = driver->clEnqueueMarkerWithWaitList(call->queue, wait_count, waits, event);
    return end_call(call);
}

size_t call_count(enum call_kind kind)
{
    return counts[kind];
}

void drop(struct call *call)
{
    call->dropped = true;
}

void refuse(struct call *call)
{
    call->error = CL_OUT_OF_RESOURCES;
}

static void replace_entry_points(cl_icd_dispatch *table, const cl_icd_dispatch *replacements)
{
    void (*entry)(void);
    for (size_t at = 0; replacements && at < sizeof *table; at += sizeof entry) {
        memcpy(&entry, (const char *)replacements + at, sizeof entry);
        if (entry)
            memcpy((char *)table + at, &entry, sizeof entry);
    }
}

EXPORTED cl_int CL_API_CALL clGetLayerInfo(cl_layer_info query, size_t room, void *out,
                                           size_t *bytes_out)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    return query == CL_LAYER_API_VERSION
               ? give_answer(&version, sizeof version, room, out, bytes_out)
               : CL_INVALID_VALUE;
}

EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint entry_count, const cl_icd_dispatch *target,
                                        cl_uint *entry_count_out, const cl_icd_dispatch **table_out)
{
    static cl_icd_dispatch table;
    const cl_uint own_count = sizeof table / sizeof table.clFinish;
    if (entry_count < own_count || !target || !entry_count_out || !table_out)
        return CL_INVALID_VALUE;
    driver = target;
    fault = find_fault(getenv("CLVET_FAULT"));
    trigger = getenv("CLVET_FAULT_TRIGGER");

    table = *target;
    intercept_lifetime(&table);
    intercept_queries(&table);
    intercept_limits(&table);
    intercept_programs(&table);
    intercept_transfers(&table);
    intercept_launches(&table);
    intercept_events(&table);
    replace_entry_points(&table, fault->replacements);
    *entry_count_out = own_count;
    *table_out = &table;
    return CL_SUCCESS;
}
