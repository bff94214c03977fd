/* Finds OpenCL devices and describes them. */
#include "backends/opencl.h"

#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

size_t opencl_count_platforms(void)
{
    cl_uint count = 0;
    cl_int error = clGetPlatformIDs(0, NULL, &count);
    if (error == CL_PLATFORM_NOT_FOUND_KHR)
        return 0;
    CLVET_CL_ERROR(error, "clGetPlatformIDs");
    return count;
}

static cl_platform_id find_platform(size_t index)
{
    size_t count = opencl_count_platforms();
    CLVET_EXPECT(index < count, "platform %zu is no longer listed", index);
    cl_platform_id *platforms = clvet_allocate(count, sizeof(cl_platform_id));
    CLVET_CL(clGetPlatformIDs((cl_uint)count, platforms, NULL));
    cl_platform_id platform = platforms[index];
    free(platforms);
    return platform;
}

size_t opencl_count_devices(size_t platform_index)
{
    cl_uint count = 0;
    cl_int error =
        clGetDeviceIDs(find_platform(platform_index), CL_DEVICE_TYPE_ALL, 0, NULL, &count);
    if (error == CL_DEVICE_NOT_FOUND)
        return 0;
    CLVET_CL_ERROR(error, "clGetDeviceIDs");
    return count;
}

cl_device_id opencl_find_device(const struct device *device)
{
    size_t count = opencl_count_devices(device->platform_index);
    CLVET_EXPECT(device->device_index < count, "the device is no longer listed");
    cl_device_id *ids = clvet_allocate(count, sizeof(cl_device_id));
    CLVET_CL(clGetDeviceIDs(find_platform(device->platform_index), CL_DEVICE_TYPE_ALL,
                            (cl_uint)count, ids, NULL));
    cl_device_id id = ids[device->device_index];
    free(ids);
    return id;
}

/* A number of any width, or 0 if the query fails. Listing is lenient, so that the tests of
 * api/device_info get to name a broken query. */
static uint64_t number(cl_device_id id, cl_device_info query)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value = {.wide = 0};
    size_t size = 0;
    if (clGetDeviceInfo(id, query, sizeof value, &value, &size) != CL_SUCCESS)
        return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static char *platform_text(cl_platform_id platform, cl_platform_info query)
{
    size_t size = 0;
    CLVET_CL(clGetPlatformInfo(platform, query, 0, NULL, &size));
    char *text = clvet_allocate(size + 1, 1);
    CLVET_CL(clGetPlatformInfo(platform, query, size, text, NULL));
    return text;
}

static void describe_platform(struct device *device, cl_device_id id)
{
    cl_platform_id platform = find_platform(device->platform_index);
    device->platform = platform_text(platform, CL_PLATFORM_NAME);
    device->platform_extensions = platform_text(platform, CL_PLATFORM_EXTENSIONS);

    cl_device_id preferred = NULL;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &preferred, NULL);
    device->is_platform_default = preferred == id;
}

static const char *type_name(cl_device_type type)
{
    if (type & CL_DEVICE_TYPE_GPU)
        return "gpu";
    if (type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    return type & CL_DEVICE_TYPE_ACCELERATOR ? "accelerator" : "custom";
}

static cl_version query_version(cl_device_id id, cl_device_info query, const char *prefix)
{
    char text[1024] = "";
    clGetDeviceInfo(id, query, sizeof text - 1, text, NULL);
    return clvet_parse_version(text, prefix);
}

static size_t in_two_digits(cl_version version)
{
    return 10 * CL_VERSION_MAJOR(version) + CL_VERSION_MINOR(version);
}

static void query_c_versions(cl_device_id id, struct clvet_limits *limits)
{
    cl_version version = query_version(id, CL_DEVICE_VERSION, "OpenCL ");
    limits->c_version = in_two_digits(query_version(id, CL_DEVICE_OPENCL_C_VERSION, "OpenCL C "));
    size_t bytes;
    bool answers =
        version >= CLVET_VERSION(3, 0)
            ? clGetDeviceInfo(id, CL_DEVICE_OPENCL_C_ALL_VERSIONS, 0, NULL, &bytes) == CL_SUCCESS
            : version != 0 && limits->c_version != 0;
    limits->newest_c_version = answers ? in_two_digits(clvet_newest_c_version(&id, 1)) : 0;
}

struct clvet_limits opencl_limits(cl_device_id id)
{
    struct clvet_limits limits = {
        .compute_units = clvet_max(number(id, CL_DEVICE_MAX_COMPUTE_UNITS), 1),
        .vector_bytes =
            sizeof(cl_float) * clvet_max(number(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), 1),
        .group_size = clvet_max(number(id, CL_DEVICE_MAX_WORK_GROUP_SIZE), 1),
        .local_bytes = number(id, CL_DEVICE_LOCAL_MEM_SIZE),
        .buffer_bytes = number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
    };
    if (is_extension_available(id, "cl_nv_device_attribute_query"))
        limits.nvidia_capability = 10 * number(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                                   number(id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    size_t bytes;
    size_t *extents = clvet_device_info(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, &bytes);
    for (size_t axis = 0; axis < 3; axis++)
        limits.group_extents[axis] =
            axis < bytes / sizeof *extents ? clvet_max(extents[axis], 1) : 1;
    free(extents);
    query_c_versions(id, &limits);
    return limits;
}

static char *query_features(cl_device_id id)
{
    cl_name_version features[256];
    size_t bytes = 0;
    char *names = NULL;
    if (clGetDeviceInfo(id, CL_DEVICE_OPENCL_C_FEATURES, sizeof features, features, &bytes) ==
        CL_SUCCESS)
        for (size_t i = 0; i < clvet_min(bytes, sizeof features) / sizeof *features; i++)
            clvet_append(&names, "%.*s ", (int)sizeof features[i].name, features[i].name);
    return names;
}

/* Only the embedded profile may round to zero by default. */
static struct clvet_arithmetic query_single_precision(cl_device_id id)
{
    char *profile = clvet_device_info(id, CL_DEVICE_PROFILE, NULL);
    bool embedded = strcmp(profile, "EMBEDDED_PROFILE") == 0;
    free(profile);
    uint64_t config = number(id, CL_DEVICE_SINGLE_FP_CONFIG);
    return (struct clvet_arithmetic){
        .flushes_denormals = !(config & CL_FP_DENORM),
        .rounds_to_zero = embedded && !(config & CL_FP_ROUND_TO_NEAREST),
        .embedded = embedded,
    };
}

static char *name_c_standard(size_t version)
{
    return version > 10 ? clvet_format("CL%zu.%zu", version / 10, version % 10) : NULL;
}

static void add_text(json_t *details, const char *key, char *text)
{
    if (text)
        json_object_set_new(details, key, json_text(text));
    free(text);
}

static json_t *query_details(cl_device_id id)
{
    static const struct {
        const char *key;
        cl_device_info query;
    } numbers[] = {
        {"vendor_id", CL_DEVICE_VENDOR_ID},
        {"clock_mhz", CL_DEVICE_MAX_CLOCK_FREQUENCY},
        {"address_bits", CL_DEVICE_ADDRESS_BITS},
        {"alignment_bits", CL_DEVICE_MEM_BASE_ADDR_ALIGN},
        {"max_constant_bytes", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE},
        {"max_constant_arguments", CL_DEVICE_MAX_CONSTANT_ARGS},
        {"max_parameter_bytes", CL_DEVICE_MAX_PARAMETER_SIZE},
        {"max_image1d_buffer_width", CL_DEVICE_IMAGE_MAX_BUFFER_SIZE},
        {"max_image2d_width", CL_DEVICE_IMAGE2D_MAX_WIDTH},
        {"max_image2d_height", CL_DEVICE_IMAGE2D_MAX_HEIGHT},
        {"max_image3d_width", CL_DEVICE_IMAGE3D_MAX_WIDTH},
        {"max_image3d_height", CL_DEVICE_IMAGE3D_MAX_HEIGHT},
        {"max_image3d_depth", CL_DEVICE_IMAGE3D_MAX_DEPTH},
        {"max_image_array_size", CL_DEVICE_IMAGE_MAX_ARRAY_SIZE},
    };
    json_t *details = json_pack(
        "{ss}", "memory", number(id, CL_DEVICE_HOST_UNIFIED_MEMORY) ? "integrated" : "discrete");
    add_text(details, "pci_bus_id", clvet_pci_bus_id(id));
    add_text(details, "uuid", clvet_uuid(id, CL_DEVICE_UUID_KHR));
    add_text(details, "driver_uuid", clvet_uuid(id, CL_DRIVER_UUID_KHR));
    for (size_t i = 0; i < CLVET_COUNT(numbers); i++) {
        uint64_t value = number(id, numbers[i].query);
        json_object_set_new(details, numbers[i].key,
                            json_integer(value > INT64_MAX ? INT64_MAX : (json_int_t)value));
    }
    return details;
}

void opencl_describe(struct device *device)
{
    cl_device_id id = opencl_find_device(device);
    describe_platform(device, id);
    device->name = clvet_device_info(id, CL_DEVICE_NAME, NULL);
    device->vendor = clvet_device_info(id, CL_DEVICE_VENDOR, NULL);
    device->driver = clvet_device_info(id, CL_DRIVER_VERSION, NULL);
    device->version = clvet_device_info(id, CL_DEVICE_VERSION, NULL);
    device->extensions = clvet_device_info(id, CL_DEVICE_EXTENSIONS, NULL);
    device->type = clvet_format("%s", type_name(number(id, CL_DEVICE_TYPE)));
    device->limits = opencl_limits(id);
    device->has_images = number(id, CL_DEVICE_IMAGE_SUPPORT);
    device->memory_bytes = number(id, CL_DEVICE_GLOBAL_MEM_SIZE);
    device->cache_bytes = number(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    device->shares_host_memory =
        number(id, CL_DEVICE_HOST_UNIFIED_MEMORY) || strcmp(device->type, "cpu") == 0;
    device->timer_resolution_ns = number(id, CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    device->f32 = query_single_precision(id);
    device->details = query_details(id);

    cl_version version = clvet_parse_version(device->version, "OpenCL ");
    device->c_standard = name_c_standard(device->limits.newest_c_version);
    if (version >= CLVET_VERSION(2, 0))
        device->has_svm = CLVET_ENTRY_POINT(clSVMAlloc) && number(id, CL_DEVICE_SVM_CAPABILITIES) &
                                                               CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    if (version >= CLVET_VERSION(3, 0))
        device->features = query_features(id);
}
