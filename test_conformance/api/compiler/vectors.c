/* Loads, arithmetic, built-ins, conversions and stores give the same at every vector width. The
 * operands are integers whose products nearly fill the type, so every result is exact. */
#include "../rules.h"

#include <clvet/element.h>

enum { COUNT = 96, OPERANDS = 3 };

static const unsigned widths[] = {1, 2, 3, 4, 8, 16};
static const char *const operations[] = {"a * b + c", "the built-in for a * c + b",
                                         "a < b ? max(a, c) : min(b, c)", "a - b through int"};

struct element {
    const char *name;
    size_t size;
    unsigned operand_bits;    /* without the sign */
    enum clvet_type floating; /* 0 for an integer */
};

static void store(const struct element *type, void *elements, size_t index, int64_t value)
{
    void *at = (char *)elements + index * type->size;
    if (type->floating)
        clvet_encode(type->floating, &(double){(double)value}, at, 1);
    else if (type->size == 1)
        *(int8_t *)at = (int8_t)value;
    else if (type->size == 2)
        *(int16_t *)at = (int16_t)value;
    else if (type->size == 4)
        *(int32_t *)at = (int32_t)value;
    else
        *(int64_t *)at = value;
}

static void expect_element(const struct element *type, const void *elements, size_t index,
                           int64_t needed)
{
    const void *at = (const char *)elements + index * type->size;
    double value = 0;
    int64_t whole = type->size == 1   ? *(const int8_t *)at
                    : type->size == 2 ? *(const int16_t *)at
                    : type->size == 4 ? *(const int32_t *)at
                                      : *(const int64_t *)at;
    if (type->floating)
        clvet_decode(type->floating, at, &value, 1);
    if (type->floating ? value == (double)needed : whole == needed)
        return;
    size_t row = index / COUNT;
    unsigned width = widths[row / CLVET_COUNT(operations)];
    clvet_fail("%s on %s at width %u gives %s in lane %zu, and must give %" PRId64,
               operations[row % CLVET_COUNT(operations)], type->name, width,
               type->floating ? clvet_format("%.17g", value) : clvet_format("%" PRId64, whole),
               index % COUNT % width, needed);
}

static int64_t result_of(size_t operation, int64_t a, int64_t b, int64_t c)
{
    const int64_t results[] = {a * b + c, a * c + b, a < b ? (a > c ? a : c) : (b < c ? b : c),
                               a - b};
    return results[operation];
}

static void test_vectors(const struct clvet_environment *env)
{
    const struct element *type = env->argument;
    CLVET_REQUIRE(type->size < 8 || clvet_supports_int64(env), "the device has no 64-bit integers");
    const char *options = clvet_own_memory(clvet_format(
        "-DTYPE=%s -DCOUNT=%d -DFUSED=%s", type->name, COUNT, type->floating ? "fma" : "mad_sat"));
    cl_kernel kernel = clvet_compile_kernel(env, "compiler_vectors.cl", "at_each_width", options);

    int64_t operands[OPERANDS * COUNT], most = ((int64_t)1 << type->operand_bits) - 1;
    void *in = clvet_own_memory(clvet_allocate(CLVET_COUNT(operands), type->size));
    for (size_t i = 0; i < CLVET_COUNT(operands); i++) {
        operands[i] = (int64_t)(clvet_random_bits(env->seed, i) % (uint64_t)(2 * most + 1)) - most;
        store(type, in, i, operands[i]);
    }
    size_t results = CLVET_COUNT(widths) * CLVET_COUNT(operations) * COUNT;
    void *out = clvet_seeded_bytes(env, 0, results * type->size);
    clvet_bind_new_buffer(env, kernel, 0, CLVET_COUNT(operands) * type->size, in);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, results * type->size, out);
    clvet_run_kernel(env, kernel, COUNT, 0);
    clvet_read_buffer(env, buffer, results * type->size, out);

    for (size_t i = 0; i < results; i++) {
        const int64_t *a = &operands[i % COUNT];
        size_t operation = i / COUNT % CLVET_COUNT(operations);
        expect_element(type, out, i, result_of(operation, a[0], a[COUNT], a[2 * COUNT]));
    }
}

static const struct clvet_api_test tests[] = {
    {"api/compiler/vectors_char", test_vectors, &(const struct element){"char", 1, 3}},
    {"api/compiler/vectors_short", test_vectors, &(const struct element){"short", 2, 7}},
    {"api/compiler/vectors_int", test_vectors, &(const struct element){"int", 4, 15}},
    {"api/compiler/vectors_long", test_vectors, &(const struct element){"long", 8, 30}},
    {"api/compiler/vectors_float", test_vectors,
     &(const struct element){"float", 4, 12, CLVET_F32}},
    {"extensions/cl_khr_fp16/vectors", test_vectors,
     &(const struct element){"half", 2, 5, CLVET_F16}, .needs.extensions = {"cl_khr_fp16"}},
    {"extensions/cl_khr_fp64/vectors", test_vectors,
     &(const struct element){"double", 8, 26, CLVET_F64}, .needs.extensions = {"cl_khr_fp64"}},
};

CLVET_REGISTER_API_TESTS(tests);
