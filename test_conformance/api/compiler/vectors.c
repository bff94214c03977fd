/* Loads, arithmetic, built-ins, conversions and stores give the same at every vector width. The
 * operands are integers whose products nearly fill the type, so every result is exact. */
#include "../rules.h"

#include <clvet/element.h>

enum { COUNT = 96, OPERANDS = 3 };

enum operation { MULTIPLY_ADD, FUSED, CHOOSE, CONVERT };

static const struct {
    const char *macro, *words;
} operations[] = {{"MULTIPLY_ADD", "a * b + c"},
                  {"FUSED", "the built-in for a * c + b"},
                  {"CHOOSE", "a < b ? max(a, c) : min(b, c)"},
                  {"CONVERT", "a - b through int"}};

/* clang-format off */
#define AT_WIDTH(width) \
    {"multiply_add/" #width, MULTIPLY_ADD, width}, {"fused/" #width, FUSED, width}, \
    {"choose/" #width, CHOOSE, width}, {"convert/" #width, CONVERT, width}
/* clang-format on */

static const struct form {
    const char *name;
    enum operation operation;
    unsigned width;
} forms[] = {AT_WIDTH(1), AT_WIDTH(2), AT_WIDTH(3), AT_WIDTH(4), AT_WIDTH(8), AT_WIDTH(16)};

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

static void expect_element(const struct clvet_environment *env, size_t index, int64_t needed)
{
    const struct element *type = env->argument;
    const struct form *form = env->row;
    const void *at = (const char *)env->prepared + (env->case_index * COUNT + index) * type->size;
    double value = 0;
    int64_t whole = type->size == 1   ? *(const int8_t *)at
                    : type->size == 2 ? *(const int16_t *)at
                    : type->size == 4 ? *(const int32_t *)at
                                      : *(const int64_t *)at;
    if (type->floating)
        clvet_decode(type->floating, at, &value, 1);
    if (type->floating ? value == (double)needed : whole == needed)
        return;
    clvet_fail("%s on %s at width %u gives %s in lane %zu, and must give %" PRId64,
               operations[form->operation].words, type->name, form->width,
               type->floating ? OWNED_TEXT("%.17g", value) : OWNED_TEXT("%" PRId64, whole),
               index % form->width, needed);
}

static int64_t operand_at(const struct clvet_environment *env, size_t index)
{
    const struct element *type = env->argument;
    int64_t most = ((int64_t)1 << type->operand_bits) - 1;
    return (int64_t)(clvet_random_bits(env->seed, index) % (uint64_t)(2 * most + 1)) - most;
}

static char *apply_form(const struct clvet_environment *env, size_t place)
{
    const struct form *form = env->cases[place].row;
    return clvet_format("APPLY(%s, %u, %s, %zu)", operations[form->operation].macro, form->width,
                        form->width == 1 ? "" : OWNED_TEXT("%u", form->width), place);
}

static void *run_forms(const struct clvet_environment *env)
{
    const struct element *type = env->argument;
    if (type->size == 8)
        require_int64(env);
    const char *options = OWNED_TEXT("-DTYPE=%s -DCOUNT=%d -DBUILT_IN=%s", type->name, COUNT,
                                     type->floating ? "fma" : "mad_sat");
    cl_kernel kernel =
        compile_batch(env, "compiler_vectors.cl", "at_each_width", options, apply_form);

    const size_t row_bytes = COUNT * type->size;
    void *in = clvet_own_memory(clvet_allocate(OPERANDS, row_bytes));
    for (size_t i = 0; i < OPERANDS * COUNT; i++)
        store(type, in, i, operand_at(env, i));
    void *out = clvet_seeded_bytes(env, 0, env->case_count * row_bytes);
    clvet_bind_new_buffer(env, kernel, 0, OPERANDS * row_bytes, in);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, env->case_count * row_bytes, out);
    clvet_run_kernel(env, kernel, COUNT, 0);
    clvet_read_buffer(env, buffer, env->case_count * row_bytes, out);
    return out;
}

static void test_form(const struct clvet_environment *env)
{
    const struct form *form = env->row;
    for (size_t i = 0; i < COUNT; i++) {
        int64_t a = operand_at(env, i), b = operand_at(env, COUNT + i),
                c = operand_at(env, 2 * COUNT + i);
        const int64_t results[] = {a * b + c, a * c + b, a < b ? (a > c ? a : c) : (b < c ? b : c),
                                   a - b};
        expect_element(env, i, results[form->operation]);
    }
}

#define OF_TYPE(...)                                                                               \
    test_form, &(const struct element){__VA_ARGS__}, .cases = CLVET_CASES(forms),                  \
                                                     .prepare = run_forms

static const struct clvet_api_test tests[] = {
    {"api/compiler/vectors_char", OF_TYPE("char", 1, 3)},
    {"api/compiler/vectors_short", OF_TYPE("short", 2, 7)},
    {"api/compiler/vectors_int", OF_TYPE("int", 4, 15)},
    {"api/compiler/vectors_long", OF_TYPE("long", 8, 30)},
    {"api/compiler/vectors_float", OF_TYPE("float", 4, 12, CLVET_F32)},
    {"extensions/cl_khr_fp16/vectors", OF_TYPE("half", 2, 5, CLVET_F16),
     .needs.extensions = {"cl_khr_fp16"}},
    {"extensions/cl_khr_fp64/vectors", OF_TYPE("double", 8, 26, CLVET_F64),
     .needs.extensions = {"cl_khr_fp64"}},
};

CLVET_REGISTER_API_TESTS(tests);
