/* Asynchronous copies move just their elements, in every type and both ways. */
#include "../language.h"

enum { GROUP = 7, GROUPS = 2, STRIDE = 3, MOST_NEAR_BYTES = 2048 };

enum way { TO_LOCAL, TO_GLOBAL, CHAIN, PAIR, PREFETCH };

struct function {
    const char *name;
    size_t stride;
    enum way first_way, last_way;
};

struct copy {
    const struct type *type;
    unsigned width;
    enum way way;
};

static size_t near_bytes_of(const struct clvet_environment *env)
{
    return clvet_min(MOST_NEAR_BYTES,
                     (size_t)clvet_query_number(env, CL_DEVICE_LOCAL_MEM_SIZE) / 256 * 128);
}

static char *write_copy(const struct clvet_environment *env, size_t place)
{
    static const char *const macros[] = {
        [CHAIN] = "CHAIN", [PAIR] = "PAIR", [PREFETCH] = "PREFETCH"};
    const struct function *function = env->argument;
    const struct copy *copy = env->cases[place].row;
    const char *type = OWNED_TEXT("%s%s", copy->type->c_name, width_suffix(copy->width));
    if (!has_type(env, copy->type))
        return NULL;
    if (copy->way >= CHAIN)
        return clvet_format("%s(%zu, %s)", macros[copy->way], place, type);
    return clvet_format("COPY(%zu, %s, %s, %s, %s)", place, type, function->name,
                        copy->way == TO_LOCAL ? "NEAR, FAR" : "FAR, NEAR",
                        function->stride > 1 ? "STRIDED" : "PLAIN");
}

/* The memory of all groups. */
struct memory {
    uint8_t *far, *near;
};

static struct memory draw_memory(const struct clvet_environment *env)
{
    const size_t bytes = GROUPS * near_bytes_of(env);
    return (struct memory){clvet_seeded_bytes(env, 0, STRIDE * bytes),
                           clvet_seeded_bytes(env, 1, bytes)};
}

static struct memory run_copy(const struct clvet_environment *env, cl_kernel kernel, cl_uint which,
                              cl_uint count, struct memory before)
{
    const size_t bytes = GROUPS * near_bytes_of(env),
                 group = clvet_group_size_for(env, kernel, GROUP);
    const cl_uint stride = STRIDE;
    CLVET_SET_ARGUMENT(kernel, 0, which);
    CLVET_SET_ARGUMENT(kernel, 1, count);
    CLVET_SET_ARGUMENT(kernel, 2, stride);
    cl_mem far = clvet_bind_new_buffer(env, kernel, 3, STRIDE * bytes, before.far);
    cl_mem near = clvet_bind_new_buffer(env, kernel, 4, bytes, before.near);
    clvet_run_kernel(env, kernel, GROUPS * group, group);
    return (struct memory){fetch_buffer(env, far, STRIDE * bytes), fetch_buffer(env, near, bytes)};
}

static void *build_copies(const struct clvet_environment *env)
{
    const size_t bytes = near_bytes_of(env);
    cl_program program =
        build_batch(env, "async_copies.cl",
                    OWNED_TEXT("-DNEAR_BYTES=%zu -DFAR_BYTES=%zu%s", bytes, STRIDE * bytes,
                               env->tier < CLVET_FULL_TIER ? " -DHINTED" : ""),
                    write_copy);
    cl_kernel kernel = program ? clvet_take_kernel(program, "copy") : NULL;
    if (kernel)
        run_copy(env, kernel, (cl_uint)env->case_count, 1, draw_memory(env));
    return kernel;
}

/* A vector of three is copied as one of four, but its fourth element has no defined value. */
static void try_count(const struct clvet_environment *env, size_t count, size_t element_bytes)
{
    const struct function *function = env->argument;
    const struct copy *copy = env->row;
    const size_t bytes = near_bytes_of(env);
    const struct memory needed = draw_memory(env);
    const struct memory found =
        run_copy(env, env->prepared, (cl_uint)env->case_index, (cl_uint)count, needed);
    const size_t used_bytes = copy->type->bits / 8 * copy->width;
    bool leaves_padding = false;
    for (size_t i = 0; i < GROUPS * count; i++) {
        const size_t far =
            i / count * STRIDE * bytes + (1 + i % count * function->stride) * element_bytes;
        const size_t near = i / count * bytes + (1 + i % count) * element_bytes;
        const bool is_out = copy->way == TO_GLOBAL;
        uint8_t *to = is_out ? needed.far + far : needed.near + near;
        const uint8_t *got = is_out ? found.far + far : found.near + near;
        memcpy(to, is_out ? needed.near + near : needed.far + far, element_bytes);
        leaves_padding |=
            memcmp(to + used_bytes, got + used_bytes, element_bytes - used_bytes) != 0;
        memcpy(to + used_bytes, got + used_bytes, element_bytes - used_bytes);
    }
    if (leaves_padding)
        clvet_note("the fourth elements of %zu vectors of three are not copied", count);
    clvet_expect_same_bytes(found.near, needed.near, GROUPS * bytes,
                            "local memory after a copy of %zu elements of %zu bytes", count,
                            element_bytes);
    clvet_expect_same_bytes(found.far, needed.far, GROUPS * STRIDE * bytes,
                            "global memory after a copy of %zu elements of %zu bytes", count,
                            element_bytes);
}

/* Fewer elements than work-items, and as many as leave one unused at each end. */
static void test_copy(const struct clvet_environment *env)
{
    const struct copy *copy = env->row;
    require_type(env, copy->type);
    const size_t element_bytes = copy->type->bits / 8 * (copy->width == 3 ? 4 : copy->width);
    try_count(env, 2, element_bytes);
    try_count(env, near_bytes_of(env) / element_bytes - 2, element_bytes);
}

/* A copy sees only the size of its elements, and compiling one is slow. So below the full tier,
 * vectors come in one type of each size. */
static void add_copy(struct clvet_case_list *list, struct copy copy)
{
    static const char *const endings[] = {"-to_local", "-to_global", "-one_event", "-two_events",
                                          ""};
    const enum type_id id = copy.type->id;
    struct clvet_case *added =
        ADD_CASE(list, copy, "%s/%u%s", copy.type->name, copy.width, endings[copy.way]);
    added->needs.extensions[0] = extension_of(copy.type);
    if (copy.width > 1 && id != U8 && id != I16 && id != F32 && id != I64)
        added->tier = CLVET_FULL_TIER;
}

static void list_copies(struct clvet_case_list *list, const void *argument)
{
    static const unsigned widths[] = {1, 2, 3, 4, 8, 16};
    const struct function *function = argument;
    for (const struct type *type = scalar_types; type < &scalar_types[STORED_HALF]; type++)
        EACH(width, widths)
            for (enum way way = function->first_way; way <= function->last_way && way <= PREFETCH;
                 way++)
                if (function->first_way != CHAIN || (type->id == I32 && *width == 1))
                    add_copy(list, (struct copy){type, *width, way});
}

#define FUNCTION_TEST(name, ...)                                                                   \
    "builtins/async/" name, test_copy, &(const struct function){name, __VA_ARGS__},                \
        .needs.version = CLVET_VERSION(1, 1), .list_cases = list_copies, .prepare = build_copies,  \
        .grows_with_tier = true

static const struct clvet_api_test tests[] = {
    {FUNCTION_TEST("async_work_group_copy", 1, TO_LOCAL, TO_GLOBAL)},
    {FUNCTION_TEST("async_work_group_strided_copy", STRIDE, TO_LOCAL, TO_GLOBAL)},
    {FUNCTION_TEST("wait_group_events", 1, CHAIN, PAIR)},
    {FUNCTION_TEST("prefetch", 1, PREFETCH, PREFETCH)},
};

CLVET_REGISTER_API_TESTS(tests);
