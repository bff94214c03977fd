/* Each limit reaches the minimum for the device's version and profile. */
#include "queries.h"

enum { KIB = 1 << 10, MIB = 1 << 20, GIB = 1 << 30 };

/* A column of 0 repeats the one before it. A table ends with an empty row. */
struct minimum {
    cl_device_info query;
    uint32_t full[3];     /* from OpenCL 1.0, 1.1 and 2.0 */
    uint32_t embedded[3]; /* the same */
};

static const struct minimum of_every_device[] = {
    {CL_DEVICE_MAX_COMPUTE_UNITS, {1}, {1}},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, {1}, {1}},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, {MIB}, {KIB}},
    {0},
};

static const struct minimum unless_custom[] = {
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, {3}, {3}},
    {CL_DEVICE_MAX_PARAMETER_SIZE, {256, 1024}, {256}},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, {64 * KIB}, {KIB}},
    {CL_DEVICE_MAX_CONSTANT_ARGS, {8}, {4}},
    {CL_DEVICE_LOCAL_MEM_SIZE, {16 * KIB, 32 * KIB}, {KIB}},
    {0},
};

static const struct minimum of_images[] = {
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, {128}, {8}},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, {8, 8, 64}, {1, 1, 8}},
    {CL_DEVICE_MAX_SAMPLERS, {16}, {8}},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, {4096, 8192, 16384}, {2048}},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, {4096, 8192, 16384}, {2048}},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, {2048}, {0, 0, 2048}},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, {2048}, {0, 0, 2048}},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, {2048}, {0, 0, 2048}},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, {65536}, {2048}},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, {2048}, {256}},
    {0},
};

static const struct minimum of_read_write_images[] = {
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, {64}, {8}},
    {0},
};

static const struct minimum of_images_from_buffers[] = {
    {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, {1}, {1}},
    {CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, {1}, {1}},
    {0},
};

static const struct minimum of_pipes[] = {
    {CL_DEVICE_MAX_PIPE_ARGS, {16}, {16}},
    {CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, {1}, {1}},
    {CL_DEVICE_PIPE_MAX_PACKET_SIZE, {1024}, {1024}},
    {0},
};

static const struct minimum of_device_queues[] = {
    {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, {16 * KIB}, {16 * KIB}},
    {CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, {256 * KIB}, {64 * KIB}},
    {CL_DEVICE_MAX_ON_DEVICE_QUEUES, {1}, {1}},
    {CL_DEVICE_MAX_ON_DEVICE_EVENTS, {1024}, {1024}},
    {0},
};

static const struct minimum of_global_variables[] = {
    {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, {64 * KIB}, {64 * KIB}},
    {0},
};

static const struct minimum of_sub_groups[] = {
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, {1}, {1}},
    {0},
};

static void check_at_least(const struct clvet_environment *env, cl_device_info query,
                           uint64_t needed)
{
    if (!has_query(env, query))
        return;
    uint64_t value = clvet_query_number(env, query);
    cl_version version = clvet_device_version(env->device);
    CLVET_CHECK(
        value >= needed,
        "%s is %" PRIu64 ", and must be at least %" PRIu64 " in the %s profile of OpenCL %u.%u",
        query_name(query), value, needed, clvet_is_embedded_profile(env) ? "embedded" : "full",
        CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));
}

static void check_minima(const struct clvet_environment *env, const struct minimum *table)
{
    for (const struct minimum *row = table; row->query; row++) {
        const uint32_t *columns = clvet_is_embedded_profile(env) ? row->embedded : row->full;
        size_t column =
            (size_t)clvet_version_at_least(env, 1, 1) + clvet_version_at_least(env, 2, 0);
        while (column > 0 && columns[column] == 0)
            column--;
        check_at_least(env, row->query, columns[column]);
    }
}

/* From OpenCL 3.0, the limits of a feature that the device lacks are 0. */
static void check_feature(const struct clvet_environment *env, const struct minimum *table,
                          const char *feature, bool supported)
{
    if (supported)
        check_minima(env, table);
    else if (clvet_version_at_least(env, 3, 0))
        for (const struct minimum *row = table; row->query; row++)
            CLVET_CHECK(clvet_query_number(env, row->query) == 0,
                        "%s is %" PRIu64 ", and must be 0 on a device without %s",
                        query_name(row->query), clvet_query_number(env, row->query), feature);
}

/* A quarter of the memory, but from OpenCL 2.0 no more than 1 GiB; and never under a floor. */
static uint64_t least_allocation(const struct clvet_environment *env)
{
    bool modern = clvet_version_at_least(env, 2, 0);
    uint64_t share = clvet_query_number(env, CL_DEVICE_GLOBAL_MEM_SIZE) / 4;
    uint64_t floor = clvet_is_embedded_profile(env) ? MIB : modern ? 32 * MIB : 128 * MIB;
    if (modern && share > GIB)
        share = GIB;
    return share > floor ? share : floor;
}

static void check_work_item_sizes(const struct clvet_environment *env)
{
    size_t bytes;
    const size_t *sizes =
        clvet_own_memory(clvet_device_info(env->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, &bytes));
    uint64_t dimensions = clvet_query_number(env, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
    CLVET_CHECK(bytes / sizeof *sizes == dimensions,
                "CL_DEVICE_MAX_WORK_ITEM_SIZES has %zu entries, and must have the %" PRIu64
                " of CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS",
                bytes / sizeof *sizes, dimensions);
    for (size_t axis = 0; axis < bytes / sizeof *sizes; axis++)
        CLVET_CHECK(sizes[axis] >= 1,
                    "CL_DEVICE_MAX_WORK_ITEM_SIZES[%zu] is 0, and must be at least 1", axis);
}

static void test_minima(const struct clvet_environment *env)
{
    check_minima(env, of_every_device);
    check_at_least(env, CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, clvet_largest_type_bytes(env));
    if (!is_custom_device(env)) {
        check_minima(env, unless_custom);
        check_work_item_sizes(env);
        check_at_least(env, CL_DEVICE_MEM_BASE_ADDR_ALIGN, 8 * clvet_largest_type_bytes(env));
        check_at_least(env, CL_DEVICE_MAX_MEM_ALLOC_SIZE, least_allocation(env));
        check_at_least(env, CL_DEVICE_GLOBAL_MEM_SIZE,
                       clvet_query_number(env, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    }
}

static void test_image_minima(const struct clvet_environment *env)
{
    bool images = clvet_query_number(env, CL_DEVICE_IMAGE_SUPPORT),
         all = images && is_opencl_2(env);
    check_feature(env, of_images, "images", images);
    check_feature(env, of_read_write_images, "images",
                  all || (images && query_if_known(env, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)));
    check_feature(env, of_images_from_buffers, "cl_khr_image2d_from_buffer",
                  all || clvet_advertises(env, "cl_khr_image2d_from_buffer"));
    for (const struct minimum *row = of_images_from_buffers; row->query; row++) {
        size_t alignment = (size_t)query_if_known(env, row->query);
        CLVET_CHECK(alignment == 0 || clvet_is_power_of_two(alignment),
                    "%s is %zu, and must be a power of two", query_name(row->query), alignment);
    }
}

static void test_feature_minima(const struct clvet_environment *env)
{
    bool all = is_opencl_2(env);
    check_feature(env, of_pipes, "pipes", all || query_if_known(env, CL_DEVICE_PIPE_SUPPORT));
    check_feature(env, of_device_queues, "device-side enqueue",
                  all || query_if_known(env, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES));
    if (all || clvet_query_number(env, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE))
        check_minima(env, of_global_variables);
    if (all || clvet_advertises(env, "cl_khr_subgroups"))
        check_minima(env, of_sub_groups);
}

static const struct clvet_api_test tests[] = {
    {"api/device_info/minima", test_minima},
    {"api/device_info/image_minima", test_image_minima},
    {"api/device_info/feature_minima", test_feature_minima, .needs.version = CLVET_VERSION(2, 0)},
};

CLVET_REGISTER_API_TESTS(tests);
