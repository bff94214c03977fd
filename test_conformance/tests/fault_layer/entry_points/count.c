/* An OpenCL layer that tells which entry points a program calls. It appends to the file that
 * CLVET_ENTRY_POINTS names: "known NAME" for each function of cl.h, "called NAME" at a process's
 * first call, and "succeeded NAME" at its first that gives no error. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

static const cl_icd_dispatch *driver;
static int report = -1;

static void tell_once(atomic_bool *was_told, const char *what, const char *name)
{
    if (!atomic_exchange(was_told, true))
        dprintf(report, "%s %s\n", what, name);
}

#define TELL(what, name)                                                                           \
    do {                                                                                           \
        static atomic_bool was_told;                                                               \
        tell_once(&was_told, what, #name);                                                         \
    } while (0)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define ENTRY_POINT(type, name, parameters, arguments)                                             \
    static type CL_API_CALL count_##name parameters                                                \
    {                                                                                              \
        TELL("called", name);                                                                      \
        type result = driver->name arguments;                                                      \
        if (_Generic(result, cl_int : !result, default : !!result))                                \
            TELL("succeeded", name);                                                               \
        return result;                                                                             \
    }
#define VOID_ENTRY_POINT(type, name, parameters, arguments)                                        \
    static type CL_API_CALL count_##name parameters                                                \
    {                                                                                              \
        TELL("called", name);                                                                      \
        driver->name arguments;                                                                    \
        TELL("succeeded", name);                                                                   \
    }
// NOLINTEND(bugprone-macro-parentheses)
#include "entry_points.h"
#undef ENTRY_POINT
#undef VOID_ENTRY_POINT

#define ENTRY_POINT(type, name, parameters, arguments)                                             \
    table->name = count_##name;                                                                    \
    dprintf(report, "known %s\n", #name);
#define VOID_ENTRY_POINT ENTRY_POINT

static void intercept_all(cl_icd_dispatch *table){
#include "entry_points.h"
}

EXPORTED cl_int CL_API_CALL
    clGetLayerInfo(cl_layer_info query, size_t room, void *out, size_t *bytes_out)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (query != CL_LAYER_API_VERSION || (out && room < sizeof version))
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, &version, sizeof version);
    if (bytes_out)
        *bytes_out = sizeof version;
    return CL_SUCCESS;
}

/* A loader passes over a layer that fails, and a run that counts nothing must not look good. */
EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint entry_count, const cl_icd_dispatch *target,
                                        cl_uint *entry_count_out, const cl_icd_dispatch **table_out)
{
    static cl_icd_dispatch table;
    const char *path = getenv("CLVET_ENTRY_POINTS");
    report = open(path ? path : "", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (report < 0) {
        perror("CLVET_ENTRY_POINTS must name a file to write");
        _Exit(EXIT_FAILURE);
    }
    *entry_count_out = sizeof table / sizeof table.clFinish;
    if (entry_count < *entry_count_out)
        return CL_INVALID_VALUE;
    driver = target;
    table = *target;
    intercept_all(&table);
    *table_out = &table;
    return CL_SUCCESS;
}
