/* Dot products of four bytes are exact for each pair of signs, and their sums saturate. */
#include "../api/rules.h"

enum { COUNT = 256 };

static const struct form {
    const char *name;
    bool a_is_signed, b_is_signed, accumulates;
} forms[] = {
    {"dot/uu", false, false},
    {"dot/us", false, true},
    {"dot/su", true, false},
    {"dot/ss", true, true},
    {"dot_acc_sat/uu", false, false, true},
    {"dot_acc_sat/us", false, true, true},
    {"dot_acc_sat/su", true, false, true},
    {"dot_acc_sat/ss", true, true, true},
};

struct operands {
    cl_uint a, b, accumulator;
};

static int64_t extend(uint64_t bits, unsigned width, bool is_signed)
{
    uint64_t range = (uint64_t)1 << width;
    bits %= range;
    return (int64_t)bits - (is_signed && bits >= range / 2 ? (int64_t)range : 0);
}

static bool has_signed_sum(const struct form *form)
{
    return form->a_is_signed || form->b_is_signed;
}

static int64_t reference(const struct form *form, struct operands in)
{
    bool is_signed = has_signed_sum(form);
    int64_t sum = form->accumulates ? extend(in.accumulator, 32, is_signed) : 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        sum += extend(in.a >> shift, 8, form->a_is_signed) *
               extend(in.b >> shift, 8, form->b_is_signed);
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

static char *store_product(const struct clvet_environment *env, size_t place)
{
    const struct form *form = env->cases[place].row;
    return clvet_format(
        "out[%zu] = %s(%s, %s, %s, %s);", place * COUNT, form->accumulates ? "SUM" : "DOT",
        strchr(form->name, '/') + 1, has_signed_sum(form) ? "int" : "uint",
        form->a_is_signed ? "char4" : "uchar4", form->b_is_signed ? "char4" : "uchar4");
}

static void *compute_products(const struct clvet_environment *env)
{
    const char *options = env->argument;
    uint64_t inputs = clvet_query_number(env, CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR);
    CLVET_REQUIRE(options || inputs & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR,
                  "the device takes only packed inputs");
    cl_kernel kernel =
        compile_batch(env, "cl_khr_integer_dot_product.cl", "dot_products", options, store_product);
    const size_t bytes = env->case_count * COUNT * sizeof(cl_uint);
    cl_uint *out = clvet_seeded_bytes(env, 1, bytes);
    clvet_bind_new_buffer(env, kernel, 0, COUNT * sizeof(struct operands), make_operands(env));
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, bytes, out);
    clvet_run_kernel(env, kernel, COUNT, 0);
    clvet_read_buffer(env, buffer, bytes, out);
    return out;
}

static void test_product(const struct clvet_environment *env)
{
    const struct form *form = env->row;
    const struct operands *in = make_operands(env);
    const cl_uint *out = (const cl_uint *)env->prepared + env->case_index * COUNT;
    for (size_t i = 0; i < COUNT; i++) {
        int64_t found = extend(out[i], 32, has_signed_sum(form)), needed = reference(form, in[i]);
        CLVET_EXPECT(found == needed,
                     "%s of %s 0x%08X and %s 0x%08X (accumulator 0x%08X) is %" PRId64
                     ", and must be %" PRId64,
                     form->accumulates ? "dot_acc_sat" : "dot",
                     form->a_is_signed ? "signed" : "unsigned", in[i].a,
                     form->b_is_signed ? "signed" : "unsigned", in[i].b, in[i].accumulator, found,
                     needed);
    }
}

#define PRODUCTS(options)                                                                          \
    test_product, options, .cases = CLVET_CASES(forms), .prepare = compute_products,               \
                           .needs.extensions = {"cl_khr_integer_dot_product"}

static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_integer_dot_product/packed", PRODUCTS("-DPACKED")},
    {"extensions/cl_khr_integer_dot_product/vectors", PRODUCTS(NULL)},
};

CLVET_REGISTER_API_TESTS(tests);
