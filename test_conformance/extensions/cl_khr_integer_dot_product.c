/* Dot products of four bytes are exact for each pair of signs, and their sums saturate. */
#include "../api/rules.h"

enum { COUNT = 256, RESULTS = 8 };

struct operands {
    cl_uint a, b, accumulator;
};

static int64_t extend(uint64_t bits, unsigned width, bool is_signed)
{
    uint64_t range = (uint64_t)1 << width;
    bits %= range;
    return (int64_t)bits - (is_signed && bits >= range / 2 ? (int64_t)range : 0);
}

/* The bits of `form` say whether a is signed (4), b is signed (2), and the sum accumulates (1). */
static int64_t reference(size_t form, struct operands in)
{
    bool is_signed = form & 6;
    int64_t sum = form & 1 ? extend(in.accumulator, 32, is_signed) : 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        sum += extend(in.a >> shift, 8, form & 4) * extend(in.b >> shift, 8, form & 2);
    int64_t least = is_signed ? INT32_MIN : 0, most = is_signed ? INT32_MAX : (int64_t)UINT32_MAX;
    return sum < least ? least : sum > most ? most : sum;
}

/* The first half pairs extreme bytes with accumulators at the ends of both ranges. */
static struct operands *make_operands(const struct clvet_environment *env)
{
    static const cl_uint bytes[] = {0x80808080, 0x7F7F7F7F, 0xFFFFFFFF, 0x807F01FF};
    static const cl_uint ends[] = {0x7FFFFFFF, 0x7FFFF000, 0x80000000, 0x80001000,
                                   0xFFFFFFFF, 0xFFFFF000, 0,          1};
    struct operands *in = clvet_seeded_bytes(env, 0, COUNT * sizeof *in);
    for (size_t i = 0; i < COUNT / 2; i++)
        in[i] = (struct operands){bytes[i % 4], bytes[i / 4 % 4], ends[i / 16]};
    return in;
}

static void test_dot_products(const struct clvet_environment *env)
{
    const char *options = env->argument;
    uint64_t inputs = clvet_query_number(env, CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR);
    CLVET_REQUIRE(options || inputs & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR,
                  "the device takes only packed inputs");
    cl_kernel kernel =
        clvet_compile_kernel(env, "cl_khr_integer_dot_product.cl", "dot_products", options);
    const struct operands *in = make_operands(env);
    const size_t bytes = sizeof(cl_uint) * COUNT * RESULTS;
    cl_uint *out = clvet_seeded_bytes(env, 1, bytes);
    clvet_bind_new_buffer(env, kernel, 0, COUNT * sizeof *in, in);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, bytes, out);
    clvet_run_kernel(env, kernel, COUNT, 0);
    clvet_read_buffer(env, buffer, bytes, out);

    for (size_t i = 0; i < (size_t)COUNT * RESULTS; i++) {
        size_t form = i % RESULTS;
        struct operands used = in[i / RESULTS];
        int64_t found = extend(out[i], 32, form & 6), needed = reference(form, used);
        CLVET_EXPECT(found == needed,
                     "%s of %s 0x%08X and %s 0x%08X (accumulator 0x%08X) is %" PRId64
                     ", and must be %" PRId64,
                     form & 1 ? "dot_acc_sat" : "dot", form & 4 ? "signed" : "unsigned", used.a,
                     form & 2 ? "signed" : "unsigned", used.b, used.accumulator, found, needed);
    }
}

static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_integer_dot_product/packed", test_dot_products, "-DPACKED",
     .needs.extensions = {"cl_khr_integer_dot_product"}},
    {"extensions/cl_khr_integer_dot_product/vectors", test_dot_products,
     .needs.extensions = {"cl_khr_integer_dot_product"}},
};

CLVET_REGISTER_API_TESTS(tests);
