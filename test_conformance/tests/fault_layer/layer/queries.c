/* What devices, platforms, builds and events say. */
#include "layer/layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EXTENSIONS = 256 };

cl_int give_answer(const void *value, size_t bytes, size_t room, void *out, size_t *bytes_out)
{
    if (out && room < bytes)
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, value, bytes);
    if (bytes_out)
        *bytes_out = bytes;
    return CL_SUCCESS;
}

static bool find_answer(cl_uint query, struct answer *answer)
{
    for (size_t i = 0; i < MOST_ANSWERS && fault->answers[i].query; i++) {
        *answer = fault->answers[i];
        if (answer->query == query)
            return true;
    }
    return limit_answer(query, answer);
}

static cl_int give_own_answer(struct answer answer, size_t room, void *out, size_t *bytes_out)
{
    if (answer.text)
        return give_answer(answer.text, strlen(answer.text) + 1, room, out, bytes_out);
    cl_uint narrow = (cl_uint)answer.number;
    const void *value = answer.bytes == sizeof narrow ? (void *)&narrow : &answer.number;
    return give_answer(value, answer.bytes, room, out, bytes_out);
}

/* Both forms of the answer come from one list, so that they agree. */
static cl_int give_extensions(cl_device_id device, cl_device_info query, size_t room, void *out,
                              size_t *bytes_out)
{
    cl_name_version list[MOST_EXTENSIONS + 1];
    size_t bytes = 0, count = 0;
    driver->clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION,
                            MOST_EXTENSIONS * sizeof *list, list, &bytes);
    for (size_t i = 0; i < bytes / sizeof *list; i++)
        if (!fault->removed_extension || strcmp(list[i].name, fault->removed_extension) != 0)
            list[count++] = list[i];
    if (fault->added_extension) {
        list[count] = (cl_name_version){CL_MAKE_VERSION(1, 0, 0)};
        snprintf(list[count++].name, sizeof list->name, "%s", fault->added_extension);
    }
    if (query == CL_DEVICE_EXTENSIONS_WITH_VERSION)
        return give_answer(list, count * sizeof *list, room, out, bytes_out);

    char text[sizeof list] = "", *end = text;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, i ? " " : ""), list[i].name);
    return give_answer(text, strlen(text) + 1, room, out, bytes_out);
}

static cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info query, size_t room,
                                          void *out, size_t *bytes_out)
{
    struct call call = {QUERY, .query = query};
    if (!begin_call(&call))
        return call.error;
    struct answer answer;
    if (find_answer(query, &answer))
        return give_own_answer(answer, room, out, bytes_out);
    const size_t *extents = fault->limits.group_extents;
    if (query == CL_DEVICE_MAX_WORK_ITEM_SIZES && extents[0] && !fault->conceals_limits)
        return give_answer(extents, 3 * sizeof *extents, room, out, bytes_out);
    if ((query == CL_DEVICE_EXTENSIONS || query == CL_DEVICE_EXTENSIONS_WITH_VERSION) &&
        (fault->added_extension || fault->removed_extension))
        return give_extensions(device, query, room, out, bytes_out);
    return driver->clGetDeviceInfo(device, query, room, out, bytes_out);
}

static cl_int CL_API_CALL get_platform_info(cl_platform_id platform, cl_platform_info query,
                                            size_t room, void *out, size_t *bytes_out)
{
    struct answer answer;
    if (find_answer(query, &answer))
        return give_own_answer(answer, room, out, bytes_out);
    return driver->clGetPlatformInfo(real_platform(platform), query, room, out, bytes_out);
}

static cl_int CL_API_CALL get_build_info(cl_program program, cl_device_id device,
                                         cl_program_build_info query, size_t room, void *out,
                                         size_t *bytes_out)
{
    struct answer answer;
    if (find_answer(query, &answer))
        return give_own_answer(answer, room, out, bytes_out);
    char options[4096] = "";
    if (query != CL_PROGRAM_BUILD_OPTIONS ||
        driver->clGetProgramBuildInfo(program, device, query, sizeof options, options, NULL) !=
            CL_SUCCESS)
        return driver->clGetProgramBuildInfo(program, device, query, room, out, bytes_out);
    char *added = strstr(options, " " ADDED_OPTION);
    if (added)
        *added = '\0';
    return give_answer(options, strlen(options) + 1, room, out, bytes_out);
}

static cl_int CL_API_CALL get_timestamp(cl_event event, cl_profiling_info query, size_t room,
                                        void *out, size_t *bytes_out)
{
    struct call call = {TIMESTAMP, .query = query};
    driver->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof call.command, &call.command, NULL);
    if (begin_call(&call))
        call.error =
            driver->clGetEventProfilingInfo(event, call.query, sizeof call.time, &call.time, NULL);
    if (end_call(&call) != CL_SUCCESS)
        return call.error;
    return give_answer(&call.time, sizeof call.time, room, out, bytes_out);
}

void intercept_queries(cl_icd_dispatch *table)
{
    table->clGetDeviceInfo = get_device_info;
    table->clGetPlatformInfo = get_platform_info;
    table->clGetProgramBuildInfo = get_build_info;
    table->clGetEventProfilingInfo = get_timestamp;
}
