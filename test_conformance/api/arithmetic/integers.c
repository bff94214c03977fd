/* Integer operators and built-ins are exact, at the ends of the range too. */
#include "expressions.h"

#define SIGNED(value) ((int64_t)(int32_t)(value))

/* On the device, and on the host, where the operands have 64 bits. No divisor is 0 or -1. */
#define OPERATIONS(ROW)                                                                            \
    ROW("multiply_add", "x * y + z", (x * y) + z)                                                  \
    ROW("divide", "x / (y | 1)", x / (y | 1))                                                      \
    ROW("remainder", "x % (y | 1)", x % (y | 1))                                                   \
    ROW("divide_by_constant", "x / 7", x / 7)                                                      \
    ROW("signed_divide", "as_int(x) / as_int((y | 2) & ~1u)", SIGNED(x) / SIGNED((y | 2) & ~1u))   \
    ROW("signed_remainder", "as_int(x) % as_int((y | 2) & ~1u)",                                   \
        SIGNED(x) % SIGNED((y | 2) & ~1u))                                                         \
    ROW("shift_left", "x << y", x << y % 32)                                                       \
    ROW("shift_right", "x >> y", x >> y % 32)                                                      \
    ROW("signed_shift_right", "as_int(x) >> y", (uint64_t)SIGNED(x) >> y % 32)                     \
    ROW("signed_less", "as_int(x) < as_int(y)", SIGNED(x) < SIGNED(y))                             \
    ROW("min", "min(x, y)", x < y ? x : y)                                                         \
    ROW("signed_max", "max(as_int(x), as_int(y))", SIGNED(x) > SIGNED(y) ? x : y)                  \
    ROW("abs", "abs(as_int(x) | 1)", imaxabs(SIGNED(x | 1)))                                       \
    ROW("mul_hi", "mul_hi(x, y)", (x * y) >> 32)                                                   \
    ROW("signed_mul_hi", "mul_hi(as_int(x), as_int(y))", (uint64_t)(SIGNED(x) * SIGNED(y)) >> 32)  \
    ROW("mad24", "mad24(x >> 8, y >> 8, z)", (x >> 8) * (y >> 8) + z)                              \
    ROW("hadd", "hadd(x, y)", (x + y) / 2)                                                         \
    ROW("add_sat", "add_sat(x, y)", x + y > UINT32_MAX ? UINT32_MAX : x + y)                       \
    ROW("sub_sat", "sub_sat(x, y)", x < y ? 0 : x - y)                                             \
    ROW("rotate", "rotate(x, y)", (x << 32 | x) << y % 32 >> 32)                                   \
    ROW("clz", "clz(x)", x ? 31 - clvet_log2((size_t)x) : 32)                                      \
    ROW("bitselect", "bitselect(x, y, z)", (x & ~z) | (y & z))                                     \
    ROW("select", "select(x, y, z & 1)", z & 1 ? y : x)                                            \
    ROW("convert_ushort_sat", "convert_ushort_sat(x)", x > UINT16_MAX ? UINT16_MAX : x)

#define EXPRESSION(name, text, value) {name, text},
#define VALUE(name, text, value) (cl_uint)(value),

static const struct expression expressions[] = {OPERATIONS(EXPRESSION)};

/* The first samples pair the edges. The others are of every length. */
static cl_uint draw_operand(uint64_t key, size_t index)
{
    static const cl_uint edges[] = {0, 1, 31, 32, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    size_t sample = index / OPERANDS, operand = index % OPERANDS;
    if (sample < 64 && operand < 2)
        return edges[sample >> 3 * operand & 7];
    uint64_t bits = clvet_random_bits(key, index);
    return (cl_uint)(bits >> 32) >> (bits & 32 ? bits % 32 : 0);
}

static void *evaluate_integers(const struct clvet_environment *env)
{
    cl_uint operands[SAMPLES * OPERANDS];
    for (size_t i = 0; i < CLVET_COUNT(operands); i++)
        operands[i] = draw_operand(env->seed, i);
    return evaluate_expressions(env, "uint", sizeof(cl_uint), operands);
}

static void test_integers(const struct clvet_environment *env)
{
    const struct expression *expression = env->row;
    const cl_uint *results = (const cl_uint *)env->prepared + env->case_index * SAMPLES;
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint64_t x = draw_operand(env->seed, i * OPERANDS),
                       y = draw_operand(env->seed, i * OPERANDS + 1),
                       z = draw_operand(env->seed, i * OPERANDS + 2);
        const cl_uint values[] = {OPERATIONS(VALUE)}, needed = values[expression - expressions];
        CLVET_EXPECT(results[i] == needed,
                     "%s gives 0x%X for x = 0x%X, y = 0x%X, z = 0x%X, and must give 0x%X",
                     expression->text, results[i], (cl_uint)x, (cl_uint)y, (cl_uint)z, needed);
    }
}

static const struct clvet_api_test tests[] = {
    {"api/arithmetic/integers", test_integers, .cases = CLVET_CASES(expressions),
     .prepare = evaluate_integers},
};

CLVET_REGISTER_API_TESTS(tests);
