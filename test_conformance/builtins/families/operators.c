/* "Operators" in the OpenCL C specification. A row's parameter is the operator's character. */
#include "arithmetic.h"

/* A scalar narrower than int is computed as an int, and a vector in its own type. */
static const struct type *promoted(const struct call *call)
{
    const struct type *type = call->overload->type;
    return call->overload->width == 1 && type->id < I32 ? &scalar_types[I32] : type;
}

/* x · y + z. The overflow of a signed type is undefined. */
static struct wanted want_polynomial(const struct call *call, uint64_t x, uint64_t y, uint64_t z)
{
    const struct type *type = promoted(call);
    struct wide exact = multiply_add(true, x, y, z);
    bool fits = saturate(type, exact) == exact.low && exact.high == -(exact.low >> 63);
    return type->is_signed && !fits ? want_anything() : want_bits(exact.low);
}

static bool has_quotient(const struct call *call)
{
    const struct type *type = promoted(call);
    return call->y.bits != 0 &&
           !(type->is_signed && call->x.bits == -top_bit(type) && call->y.bits == UINT64_MAX);
}

static void avoid_undefined_quotients(struct call *call, uint64_t random)
{
    (void)random;
    if (!is_float(call->overload->type) && !has_quotient(call))
        call->y.bits = 1;
}

static uint64_t integer_quotient(const struct call *call)
{
    uint64_t x = call->x.bits, y = call->y.bits;
    return promoted(call)->is_signed ? (uint64_t)((int64_t)x / (int64_t)y) : x / y;
}

static struct wanted want_integer(const struct call *call, int symbol, uint64_t x, uint64_t y)
{
    unsigned count = (unsigned)(y % promoted(call)->bits);
    uint64_t sign = call->x.value < 0 ? UINT64_MAX : 0;
    switch (symbol) {
    case '+':
        return want_polynomial(call, y, 1, x);
    case '-':
        return want_polynomial(call, y, UINT64_MAX, x);
    case '*':
        return want_polynomial(call, x, y, 0);
    case '/':
        return has_quotient(call) ? want_bits(integer_quotient(call)) : want_anything();
    case '%':
        return has_quotient(call) ? want_bits(x - integer_quotient(call) * y) : want_anything();
    case '<':
        return want_bits(x << count);
    case '>':
        return want_bits(((x ^ sign) >> count) ^ sign);
    default:
        return want_bits(symbol == '&' ? x & y : symbol == '|' ? x | y : x ^ y);
    }
}

/* In double, a product of narrower types is exact and a quotient can be rounded again. */
static struct wanted want_float(const struct call *call, int symbol, double x, double y)
{
    if (symbol == '+' || symbol == '-')
        return want_real(rounded_sum(call, x, symbol == '+' ? y : -y));
    return (struct wanted){.number.value = symbol == '*' ? x * y : x / y,
                           .prescribed = x == 0 || y == 0 || isinf(x) || isinf(y)};
}

/* With one operand it is ++ or --. */
static struct wanted want_operation(const struct call *call)
{
    int symbol = call->overload->function->parameter;
    struct number y = call->overload->operand_count == 2 ? call->y : (struct number){1, 1};
    return is_float(call->overload->type)
               ? want_float(call, symbol, (double)call->x.value, (double)y.value)
               : want_integer(call, symbol, call->x.bits, y.bits);
}

static struct wanted want_operand(const struct call *call)
{
    return (struct wanted){.number = call->x};
}

static struct wanted want_negation(const struct call *call)
{
    return is_float(call->overload->type) ? want_real(-call->x.value)
                                          : want_integer(call, '-', 0, call->x.bits);
}

static struct wanted want_complement(const struct call *call)
{
    return want_bits(~call->x.bits);
}

static struct wanted want_logic(const struct call *call)
{
    bool x = call->x.value != 0, y = call->y.value != 0;
    int symbol = call->overload->function->parameter;
    return want_truth(call, symbol == '!' ? !x : symbol == '&' ? x && y : x || y);
}

// clang-format off
#define MIXED(result) result ":TT " result ":Tt " result ":tT"

/* The operator, and its assignment as a variant. */
#define ARITHMETIC(name, types, signatures, symbol, text, more_flags, adjustment)                  \
    {name, types, signatures, .result = want_operation, .flags = (more_flags),                     \
     .expression = "$0 " text " $1", .adjust = (adjustment), .parameter = (symbol)},               \
    {name, types, "T:TT=T", .result = want_operation, .second_result = want_operation,             \
     .expression = "$v " text "= $1", .variant = "assign", .adjust = (adjustment),                 \
     .parameter = (symbol)}

/* It gives an unspecified value, but must not trap or spoil another lane. */
#define BY_ZERO(name, symbol, text)                                                                \
    {name, INTEGERS, "P:TT", .result = want_operation, .flags = NO_CONSTANTS,                      \
     .widths = WIDTH(1) | WIDTH(4), .expression = "$0 " text " $1", .variant = "by_zero",          \
     .parameter = (symbol)}

#define STEP(name, symbol, text)                                                                   \
    {name, INTEGERS, "T:T=T", .result = want_operation, .second_result = want_operation,           \
     .expression = text "$v", .variant = "prefix", .parameter = (symbol)},                         \
    {name, INTEGERS, "T:T=T", .result = want_operand, .second_result = want_operation,             \
     .expression = "$v" text, .variant = "postfix", .parameter = (symbol)}

#define TEST(name, want, text, truth)                                                              \
    {name, ALL_TYPES, MIXED("R"), .result = (want), .expression = "$0 " text " $1",                \
     .parameter = (truth)}
// clang-format on

static const struct function operators[] = {
    ARITHMETIC("add", ALL_TYPES, MIXED("P"), '+', "+", TRY_FLUSHED, NULL),
    ARITHMETIC("subtract", ALL_TYPES, MIXED("P"), '-', "-", 0, NULL),
    ARITHMETIC("multiply", ALL_TYPES, MIXED("P"), '*', "*", TRY_FLUSHED, NULL),
    ARITHMETIC("divide", ALL_TYPES, MIXED("P"), '/', "/", SMOKE | OFFERS_ROUNDING | TRY_FLUSHED,
               avoid_undefined_quotients),
    BY_ZERO("divide", '/', "/"),
    ARITHMETIC("modulo", INTEGERS, MIXED("P"), '%', "%", SMOKE, avoid_undefined_quotients),
    BY_ZERO("modulo", '%', "%"),
    ARITHMETIC("and", INTEGERS, MIXED("P"), '&', "&", 0, NULL),
    ARITHMETIC("or", INTEGERS, MIXED("P"), '|', "|", 0, NULL),
    ARITHMETIC("xor", INTEGERS, MIXED("P"), '^', "^", 0, NULL),
    ARITHMETIC("shift_left", INTEGERS, "P:TT P:Tt", '<', "<<", 0, NULL),
    ARITHMETIC("shift_right", INTEGERS, "P:TT P:Tt", '>', ">>", SMOKE, NULL),
    STEP("increment", '+', "++"),
    STEP("decrement", '-', "--"),
    {"plus", ALL_TYPES, "P:T", .result = want_operand, .expression = "+($0)", .limit = "fabs"},
    {"negate", ALL_TYPES, "P:T", .result = want_negation, .expression = "-($0)", .limit = "fabs"},
    {"not", INTEGERS, "P:T", .result = want_complement, .expression = "~$0"},
    TEST("equal", compare_operands, "==", IF_EQUAL),
    TEST("not_equal", compare_operands, "!=", IF_LESS | IF_GREATER | IF_UNORDERED),
    TEST("less", compare_operands, "<", IF_LESS),
    TEST("less_equal", compare_operands, "<=", IF_LESS | IF_EQUAL),
    TEST("greater", compare_operands, ">", IF_GREATER),
    TEST("greater_equal", compare_operands, ">=", IF_GREATER | IF_EQUAL),
    TEST("logical_and", want_logic, "&&", '&'),
    TEST("logical_or", want_logic, "||", '|'),
    {"logical_not", ALL_TYPES, "R:T", .result = want_logic, .expression = "!$0", .parameter = '!'},
    {"conditional", ALL_TYPES, "T:TTS", .result = choose_operand, .flags = BITWISE,
     .expression = "$2 ? $1 : $0"},
};

REGISTER_BUILTINS("operators", operators);
