/* Each limit reaches the minimum for the device's version and profile. */
#include "conditions.h"

enum { KIB = 1 << 10, MIB = 1 << 20, GIB = 1 << 30 };

/* A column of 0 repeats the one before it. A table ends with an empty row. */
struct minimum {
    cl_device_info query;
    uint32_t full[3];     /* from OpenCL 1.0, 1.1 and 2.0 */
    uint32_t embedded[3]; /* the same */
    enum condition condition;
    void (*check)(const struct clvet_environment *env); /* in place of the columns */
};

static void check_at_least(const struct clvet_environment *env, uint64_t needed)
{
    const struct minimum *row = env->row;
    uint64_t value = clvet_query_number(env, row->query);
    cl_version version = clvet_device_version(env->device);
    CLVET_EXPECT(
        value >= needed,
        "%s is %" PRIu64 ", and must be at least %" PRIu64 " in the %s profile of OpenCL %u.%u",
        query_name(row->query), value, needed, clvet_is_embedded_profile(env) ? "embedded" : "full",
        CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));
}

static void check_columns(const struct clvet_environment *env)
{
    const struct minimum *row = env->row;
    const uint32_t *columns = clvet_is_embedded_profile(env) ? row->embedded : row->full;
    size_t column = (size_t)clvet_version_at_least(env, 1, 1) + clvet_version_at_least(env, 2, 0);
    while (column > 0 && columns[column] == 0)
        column--;
    check_at_least(env, columns[column]);
}

static void check_type_bytes(const struct clvet_environment *env)
{
    check_at_least(env, clvet_largest_type_bytes(env));
}

static void check_type_bits(const struct clvet_environment *env)
{
    check_at_least(env, 8 * clvet_largest_type_bytes(env));
}

/* A quarter of the memory, but from OpenCL 2.0 no more than 1 GiB; and never under a floor. */
static void check_allocation(const struct clvet_environment *env)
{
    bool modern = clvet_version_at_least(env, 2, 0);
    uint64_t share = clvet_query_number(env, CL_DEVICE_GLOBAL_MEM_SIZE) / 4;
    uint64_t floor = clvet_is_embedded_profile(env) ? MIB : modern ? 32 * MIB : 128 * MIB;
    if (modern && share > GIB)
        share = GIB;
    check_at_least(env, share > floor ? share : floor);
}

static void check_memory(const struct clvet_environment *env)
{
    check_at_least(env, clvet_query_number(env, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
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

static void check_power_of_two(const struct clvet_environment *env)
{
    const struct minimum *row = env->row;
    size_t value = (size_t)clvet_query_number(env, row->query);
    CLVET_EXPECT(clvet_is_power_of_two(value), "%s is %zu, and must be a power of two%s",
                 query_name(row->query), value, condition_words(row->condition));
}

static const struct minimum of_devices[] = {
    {CL_DEVICE_MAX_COMPUTE_UNITS, {1}, {1}},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, {1}, {1}},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, {MIB}, {KIB}},
    {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, .check = check_type_bytes},
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, {3}, {3}, NOT_CUSTOM},
    {CL_DEVICE_MAX_PARAMETER_SIZE, {256, 1024}, {256}, NOT_CUSTOM},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, {64 * KIB}, {KIB}, NOT_CUSTOM},
    {CL_DEVICE_MAX_CONSTANT_ARGS, {8}, {4}, NOT_CUSTOM},
    {CL_DEVICE_LOCAL_MEM_SIZE, {16 * KIB, 32 * KIB}, {KIB}, NOT_CUSTOM},
    {CL_DEVICE_MAX_WORK_ITEM_SIZES, .condition = NOT_CUSTOM, check_work_item_sizes},
    {CL_DEVICE_MEM_BASE_ADDR_ALIGN, .condition = NOT_CUSTOM, check_type_bits},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, .condition = NOT_CUSTOM, check_allocation},
    {CL_DEVICE_GLOBAL_MEM_SIZE, .condition = NOT_CUSTOM, check_memory},
    {0},
};

static const struct minimum of_images[] = {
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, {128}, {8}, IMAGES},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, {8, 8, 64}, {1, 1, 8}, IMAGES},
    {CL_DEVICE_MAX_SAMPLERS, {16}, {8}, IMAGES},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, {4096, 8192, 16384}, {2048}, IMAGES},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, {4096, 8192, 16384}, {2048}, IMAGES},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, {2048}, {0, 0, 2048}, IMAGES},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, {2048}, {0, 0, 2048}, IMAGES},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, {2048}, {0, 0, 2048}, IMAGES},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, {65536}, {2048}, IMAGES},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, {2048}, {256}, IMAGES},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, {64}, {8}, READ_WRITE_IMAGES},
    {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, .condition = IMAGES_FROM_BUFFERS, check_power_of_two},
    {CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, .condition = IMAGES_FROM_BUFFERS, check_power_of_two},
    {0},
};

static const struct minimum of_features[] = {
    {CL_DEVICE_MAX_PIPE_ARGS, {16}, {16}, PIPES},
    {CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, {1}, {1}, PIPES},
    {CL_DEVICE_PIPE_MAX_PACKET_SIZE, {1024}, {1024}, PIPES},
    {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, {16 * KIB}, {16 * KIB}, DEVICE_ENQUEUE},
    {CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, {256 * KIB}, {64 * KIB}, DEVICE_ENQUEUE},
    {CL_DEVICE_MAX_ON_DEVICE_QUEUES, {1}, {1}, DEVICE_ENQUEUE},
    {CL_DEVICE_MAX_ON_DEVICE_EVENTS, {1024}, {1024}, DEVICE_ENQUEUE},
    {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, {64 * KIB}, {64 * KIB}, GLOBAL_VARIABLES},
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, {1}, {1}, SUB_GROUPS},
    {0},
};

static void list_minima(struct clvet_case_list *list, const void *table)
{
    for (const struct minimum *row = table; row->query; row++)
        add_query_case(list, row, row->query);
}

/* From OpenCL 3.0, the limits of a feature that the device lacks are 0. */
static void test_minimum(const struct clvet_environment *env)
{
    const struct minimum *row = env->row;
    require_query(env, row->query);
    if (condition_holds(env, row->condition)) {
        (row->check ? row->check : check_columns)(env);
        return;
    }
    require_applicable(row->condition != NOT_CUSTOM && clvet_version_at_least(env, 3, 0));
    uint64_t value = clvet_query_number(env, row->query);
    CLVET_EXPECT(value == 0, "%s is %" PRIu64 ", and must be 0 except%s", query_name(row->query),
                 value, condition_words(row->condition));
}

static const struct clvet_api_test tests[] = {
    {"api/device_info/minima", test_minimum, of_devices, .list_cases = list_minima},
    {"api/device_info/image_minima", test_minimum, of_images, .list_cases = list_minima},
    {"api/device_info/feature_minima", test_minimum, of_features, .list_cases = list_minima,
     .needs.version = CLVET_VERSION(2, 0)},
};

CLVET_REGISTER_API_TESTS(tests);
