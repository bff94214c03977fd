/* Listing platforms, opening and closing a context, and unloading. */
#include "layer/layer.h"

#include <stdlib.h>

/* The handle of the extra platform, which never reaches the driver. */
static char extra_platform;

static cl_int CL_API_CALL get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    struct call call = {LOAD};
    if (!begin_call(&call))
        return call.error;
    if (!fault->extra_platform || (platforms ? room == 0 : !count))
        return driver->clGetPlatformIDs(room, platforms, count);

    cl_uint real_count = 0;
    bool more = platforms && room > 1;
    driver->clGetPlatformIDs(more ? room - 1 : 0, more ? platforms + 1 : NULL, &real_count);
    if (platforms && room > 0)
        platforms[0] = (cl_platform_id)&extra_platform;
    if (count)
        *count = real_count + 1;
    return CL_SUCCESS;
}

static cl_int CL_API_CALL get_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                                      cl_device_id *devices, cl_uint *count)
{
    if (platform != (cl_platform_id)&extra_platform)
        return driver->clGetDeviceIDs(platform, type, room, devices, count);
    struct call call = {LIST};
    return begin_call(&call) ? CL_DEVICE_NOT_FOUND : call.error;
}

cl_platform_id real_platform(cl_platform_id platform)
{
    if (platform == (cl_platform_id)&extra_platform)
        driver->clGetPlatformIDs(1, &platform, NULL);
    return platform;
}

static void unload(void)
{
    begin_call(&(struct call){UNLOAD});
}

static cl_context CL_API_CALL create_context(const cl_context_properties *properties,
                                             cl_uint device_count, const cl_device_id *devices,
                                             void(CL_CALLBACK *notify)(const char *, const void *,
                                                                       size_t, void *),
                                             void *user_data, cl_int *error)
{
    struct call call = {OPEN};
    cl_context context = NULL;
    if (begin_call(&call))
        context = driver->clCreateContext(properties, device_count, devices, notify, user_data,
                                          &call.error);
    if (call.number == 1)
        atexit(unload);
    give_error(error, end_call(&call));
    return context;
}

static cl_int CL_API_CALL release_context(cl_context context)
{
    struct call call = {CLOSE};
    if (begin_call(&call))
        call.error = driver->clReleaseContext(context);
    return end_call(&call);
}

void intercept_lifetime(cl_icd_dispatch *table)
{
    table->clGetPlatformIDs = get_platforms;
    table->clGetDeviceIDs = get_devices;
    table->clCreateContext = create_context;
    table->clReleaseContext = release_context;
}
