/* A cl_khr_semaphore that the layer supplies, of markers and barriers, and its faulty forms. */
#include "extension_functions.h"
#include "layer/layer.h"

#include <CL/cl_ext.h>
#include <stdlib.h>

struct semaphore {
    cl_context context;
    cl_uint references;
    cl_event signal; /* NULL while it is not signalled */
};

static bool is_fault(const char *name)
{
    return strcmp(fault->name, name) == 0;
}

static const cl_properties binary[] = {CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, 0};

static struct semaphore *exportable; /* the latest, for which every descriptor stands */

static struct semaphore *CL_API_CALL create(cl_context context, const cl_properties *properties,
                                            cl_int *error)
{
    *error = !context                                                   ? CL_INVALID_CONTEXT
             : !properties || !*properties                              ? CL_INVALID_VALUE
             : properties[1] != binary[1] || properties[2] == binary[0] ? CL_INVALID_PROPERTY
                                                                        : CL_SUCCESS;
    if (*error != CL_SUCCESS)
        return NULL;
    if (properties[2] == CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR &&
        !is_fault("semaphore_import_is_new")) {
        exportable->references++;
        return exportable;
    }
    struct semaphore *semaphore = checked(malloc(sizeof *semaphore));
    *semaphore = (struct semaphore){context, 1};
    if (properties[2] == CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR)
        exportable = semaphore;
    return semaphore;
}

static cl_int CL_API_CALL give_handle(struct semaphore *semaphore, cl_device_id device,
                                      cl_uint type, size_t room, void *out, size_t *bytes)
{
    (void)device, (void)type;
    return semaphore == exportable ? give_answer(&(int){0}, sizeof(int), room, out, bytes)
                                   : CL_INVALID_VALUE;
}

static cl_int CL_API_CALL retain(struct semaphore *semaphore)
{
    if (semaphore)
        semaphore->references++;
    return semaphore ? CL_SUCCESS : CL_INVALID_SEMAPHORE_KHR;
}

static cl_int CL_API_CALL release(struct semaphore *semaphore)
{
    if (!semaphore)
        return CL_INVALID_SEMAPHORE_KHR;
    if (--semaphore->references == 0 && semaphore != exportable)
        free(semaphore);
    return CL_SUCCESS;
}

static cl_int CL_API_CALL describe(struct semaphore *semaphore, cl_uint query, size_t room,
                                   void *out, size_t *bytes)
{
    if (!semaphore)
        return CL_INVALID_SEMAPHORE_KHR;
    switch (query) {
    case CL_SEMAPHORE_CONTEXT_KHR:
        return give_answer(&semaphore->context, sizeof(cl_context), room, out, bytes);
    case CL_SEMAPHORE_REFERENCE_COUNT_KHR:
        return give_answer(&semaphore->references, sizeof(cl_uint), room, out, bytes);
    case CL_SEMAPHORE_PROPERTIES_KHR:
        return give_answer(binary, sizeof binary, room, out, bytes);
    case CL_SEMAPHORE_PAYLOAD_KHR:
        return give_answer(&(cl_ulong){!!semaphore->signal}, sizeof(cl_ulong), room, out, bytes);
    case CL_SEMAPHORE_TYPE_KHR:
        return give_answer(&(cl_uint){binary[1]}, sizeof(cl_uint), room, out, bytes);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int check_command(cl_command_queue queue, cl_uint count, struct semaphore *const *list,
                            cl_uint wait_count, const cl_event *waits)
{
    return !queue                  ? CL_INVALID_COMMAND_QUEUE
           : count == 0            ? CL_INVALID_VALUE
           : !*list                ? CL_INVALID_SEMAPHORE_KHR
           : !wait_count != !waits ? CL_INVALID_EVENT_WAIT_LIST
                                   : CL_SUCCESS;
}

static cl_int CL_API_CALL signal_all(cl_command_queue queue, cl_uint count,
                                     struct semaphore *const *list, const cl_ulong *payloads,
                                     cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    (void)payloads;
    cl_int error = check_command(queue, count, list, wait_count, waits);
    for (cl_uint i = 0; i < count && error == CL_SUCCESS; i++)
        if (!list[i]->signal)
            error = driver->clEnqueueMarkerWithWaitList(queue, wait_count, waits, &list[i]->signal);
    return error ? error : driver->clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
}

static cl_int CL_API_CALL wait_for_all(cl_command_queue queue, cl_uint count,
                                       struct semaphore *const *list, const cl_ulong *payloads,
                                       cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    (void)payloads;
    cl_int error = check_command(queue, count, list, wait_count, waits);
    count = is_fault("semaphore_waits_for_first") ? 1 : count;
    for (cl_uint i = 0; i < count && error == CL_SUCCESS; i++) {
        if (!list[i]->signal)
            continue;
        error = driver->clEnqueueBarrierWithWaitList(queue, 1, &list[i]->signal, NULL);
        if (is_fault("semaphore_stays_signalled"))
            continue;
        driver->clReleaseEvent(list[i]->signal);
        list[i]->signal = NULL;
    }
    return error ? error : driver->clEnqueueBarrierWithWaitList(queue, wait_count, waits, event);
}

static void *CL_API_CALL find_function(cl_platform_id platform, const char *name)
{
    static const struct {
        const char *name;
        void (*function)(void);
    } supplied[] = {{"clCreateSemaphoreWithPropertiesKHR", (void (*)(void))create},
                    {"clRetainSemaphoreKHR", (void (*)(void))retain},
                    {"clReleaseSemaphoreKHR", (void (*)(void))release},
                    {"clGetSemaphoreHandleForTypeKHR", (void (*)(void))give_handle},
                    {"clGetSemaphoreInfoKHR", (void (*)(void))describe},
                    {"clEnqueueSignalSemaphoresKHR", (void (*)(void))signal_all},
                    {"clEnqueueWaitSemaphoresKHR", (void (*)(void))wait_for_all}};
    for (size_t i = 0; i < CLVET_COUNT(supplied); i++)
        if (strcmp(name, supplied[i].name) == 0)
            return (union function_address){.function = supplied[i].function}.address;
    return driver->clGetExtensionFunctionAddressForPlatform(platform, name);
}

#define LISTS(query, word)                                                                         \
    NUMBER(CL_DEVICE_SEMAPHORE_##query##_KHR, cl_uint, CL_SEMAPHORE_##word##_KHR)

/* Their events keep the types of a marker and a barrier. */
#define SEMAPHORES                                                                                 \
    REPLACES(.clGetExtensionFunctionAddressForPlatform = find_function),                           \
        .answers = {                                                                               \
            {CL_DEVICE_EXTENSIONS,                                                                 \
             "cl_khr_semaphore cl_khr_external_semaphore cl_khr_external_semaphore_opaque_fd"},    \
            {LISTS(TYPES, TYPE_BINARY)},                                                           \
            {LISTS(IMPORT_HANDLE_TYPES, HANDLE_OPAQUE_FD)},                                        \
            {LISTS(EXPORT_HANDLE_TYPES, HANDLE_OPAQUE_FD)}}

static const struct fault faults[] = {
    {"semaphores_of_markers", SEMAPHORES},
    {"semaphore_waits_for_first", SEMAPHORES},
    {"semaphore_stays_signalled", SEMAPHORES},
    {"semaphore_import_is_new", SEMAPHORES},
    {"semaphores_claimed_only", .added_extension = "cl_khr_semaphore"},
};
REGISTER_FAULTS(faults);
