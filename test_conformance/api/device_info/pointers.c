/* A kernel's pointer has the size and the byte order that the device reports. It is aligned to the
 * type that it points to, and need be no more. */
#include "../memory/mirror.h"

/* A buffer that is aligned to half of what it needs is right by chance every other time. */
enum { BUFFERS = 32 };

struct pointer_facts {
    cl_uint address, word, bits, first_byte;
};

static void *compile_pointers(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("pointers.cl")),
                                clvet_supports_int64(env) ? "-DLARGEST_TYPE=long16"
                                                          : "-DLARGEST_TYPE=int16");
}

static struct pointer_facts describe_pointer(const struct clvet_environment *env,
                                             const char *kernel_name, cl_mem pointee)
{
    cl_kernel kernel = clvet_take_kernel(env->prepared, kernel_name);
    struct pointer_facts facts = {0};
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 0, sizeof facts, &facts);
    CLVET_SET_ARGUMENT(kernel, 1, pointee);
    clvet_run_kernel(env, kernel, 1, 1);
    clvet_read_buffer(env, buffer, sizeof facts, &facts);
    return facts;
}

static const struct pointee {
    const char *name, *words;
    bool is_largest_type, is_sub_buffer;
} pointees[] = {
    {"word", "a buffer of uint"},
    {"largest_type", "a buffer of the largest type", true},
    {"sub_buffer", "a sub-buffer of the largest type at CL_DEVICE_MEM_BASE_ADDR_ALIGN", true, true},
};

static void test_alignment(const struct clvet_environment *env)
{
    const struct pointee *pointee = env->row;
    size_t size = pointee->is_largest_type ? clvet_largest_type_bytes(env) : sizeof(cl_uint);
    for (size_t count = 1; count <= BUFFERS; count++) {
        size_t origin =
            pointee->is_sub_buffer ? (2 * (count % 4) + 1) * sub_buffer_alignment(env) : 0;
        struct mirror mirror = create_mirror(env, 0, origin + count * size, 0);
        if (pointee->is_sub_buffer)
            mirror = sub_mirror(&mirror, origin, count * size);
        struct pointer_facts facts = describe_pointer(
            env, pointee->is_largest_type ? "describe_largest" : "describe_word", mirror.buffer);
        CLVET_EXPECT(
            facts.address % size == 0,
            "the address of %s ends in 0x%08X, and must be a multiple of the type's %zu bytes",
            pointee->words, facts.address, size);
        clvet_expect_same_bytes(&facts.word, mirror.expected, sizeof facts.word,
                                "what a kernel reads of %s", pointee->words);
    }
}

static struct pointer_facts describe_word(const struct clvet_environment *env)
{
    return describe_pointer(env, "describe_word",
                            clvet_create_buffer(env, sizeof(cl_uint), &(cl_uint){0x01020304}));
}

static void check_address_bits(const struct clvet_environment *env)
{
    uint64_t reported = clvet_query_number(env, CL_DEVICE_ADDRESS_BITS);
    cl_uint bits = describe_word(env).bits;
    CLVET_EXPECT(reported == bits,
                 "CL_DEVICE_ADDRESS_BITS is %" PRIu64 ", and must be the %u of a kernel's pointer",
                 reported, bits);
}

static void check_byte_order(const struct clvet_environment *env)
{
    uint64_t little = clvet_query_number(env, CL_DEVICE_ENDIAN_LITTLE);
    struct pointer_facts facts = describe_word(env);
    bool lowest_first = facts.first_byte == facts.word % 256;
    CLVET_EXPECT(little == lowest_first,
                 "CL_DEVICE_ENDIAN_LITTLE is %" PRIu64 ", and must be %d, as a kernel finds it",
                 little, lowest_first);
}

static const struct rule addressing[] = {{"address_bits", check_address_bits},
                                         {"endian_little", check_byte_order}};

static const struct clvet_api_test tests[] = {
    {"api/device_info/alignment", test_alignment, .cases = CLVET_CASES(pointees),
     .prepare = compile_pointers, .needs.version = CLVET_VERSION(1, 1),
     .withdrawn_rule = "more alignment than a pointer's type has"},
    {"api/device_info/addressing", RULES(addressing), .prepare = compile_pointers},
};

CLVET_REGISTER_API_TESTS(tests);
