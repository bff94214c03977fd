#include "language.h"

#include <clvet/registry.h>

#include <fenv.h>

bool has_opencl_c_2(const struct clvet_environment *env)
{
    return clvet_newest_c_version(&env->device, 1) >= CLVET_VERSION(2, 0);
}

void require_opencl_c_2(const struct clvet_environment *env)
{
    CLVET_REQUIRE(has_opencl_c_2(env), "needs OpenCL C 2.0");
}

bool has_feature(const struct clvet_environment *env, const char *feature)
{
    if (feature && strncmp(feature, "cl_", 3) == 0)
        return is_extension_available(env->device, feature);
    if (feature && strcmp(feature, "__opencl_c_int64") == 0)
        return clvet_supports_int64(env);
    return !feature || clvet_newest_c_version(&env->device, 1) == CLVET_VERSION(2, 0) ||
           (has_opencl_c_2(env) && clvet_has_c_feature(env->device, feature));
}

void require_feature(const struct clvet_environment *env, const char *feature)
{
    CLVET_REQUIRE(has_feature(env, feature), "the device lacks %s%s",
                  strncmp(feature, "cl_", 3) ? "the feature " : "", feature);
}

const char *extension_of(const struct type *type)
{
    return type->id == F16 ? "cl_khr_fp16" : type->id == F64 ? "cl_khr_fp64" : NULL;
}

bool has_type(const struct clvet_environment *env, const struct type *type)
{
    return extension_of(type) ? is_extension_available(env->device, extension_of(type))
                              : type->bits < 64 || clvet_supports_int64(env);
}

void require_type(const struct clvet_environment *env, const struct type *type)
{
    CLVET_REQUIRE(has_type(env, type), "the device lacks the type %s", type->c_name);
}

/* Every host that clvet builds for is little-endian. */
uint64_t load_bits(const void *elements, size_t bytes_each, size_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, (const char *)elements + index * bytes_each, bytes_each);
    return bits;
}

void store_bits(void *elements, size_t bytes_each, size_t index, uint64_t bits)
{
    memcpy((char *)elements + index * bytes_each, &bits, bytes_each);
}

const void *keep_row(const void *row, size_t bytes)
{
    static struct kept {
        const struct kept *next;
        max_align_t row[];
    } const *all;
    struct kept *kept = clvet_allocate(1, sizeof *kept + bytes);
    kept->next = all;
    all = kept;
    return memcpy(kept->row, row, bytes);
}

struct clvet_case *in_default_tier(struct clvet_case *added)
{
    added->tier = CLVET_DEFAULT_TIER;
    return added;
}

void list_table(struct clvet_case_list *list, const void *table)
{
    *list = clvet_list_cases(
        &(struct clvet_api_test){"a table", .cases = *(const struct clvet_case_table *)table});
    for (size_t i = 0; i < list->count; i++)
        in_default_tier(&list->items[i]);
}

cl_program build_batch(const struct clvet_environment *env, const char *file_name,
                       const char *options, statement_writer *write)
{
    clvet_require_compiler(env);
    const char *statements = "";
    for (size_t place = 0; place < env->case_count; place++) {
        const char *statement = clvet_own_memory(write(env, place));
        if (statement && !strstr(statements, statement)) /* cases may share one */
            statements = OWNED_TEXT("%s \\\n    %s", statements, statement);
    }
    if (!*statements)
        return NULL;
    clvet_phase("building the program");
    const char *file = clvet_own_memory(clvet_load_source(file_name));
    cl_program program = clvet_create_program(
        env, OWNED_TEXT("#define BATCH%s\n%s", statements, file), OWNED_TEXT("-w %s", options));
    fesetround(FE_TONEAREST); /* a driver may have left another mode */
    clvet_phase("preparing the built program");
    return program;
}

void enqueue_in_groups(const struct clvet_environment *env, cl_kernel kernel, size_t items,
                       size_t most)
{
    size_t group = clvet_group_size_for(env, kernel, most);
    while (items % group != 0)
        group--;
    CLVET_CL(clEnqueueNDRangeKernel(env->queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
}

void *fetch_buffer(const struct clvet_environment *env, cl_mem buffer, size_t bytes)
{
    void *contents = owned_zeros(bytes, 1);
    clvet_read_buffer(env, buffer, bytes, contents);
    return contents;
}

void expect_error(cl_int found, cl_int needed, cl_int also)
{
    CLVET_EXPECT(found == needed || (also && found == also), "the call gives %s, and must give %s",
                 clvet_error_name(found), clvet_error_name(needed));
}

void *owned_zeros(size_t count, size_t size)
{
    return clvet_own_memory(clvet_allocate(count, size));
}
