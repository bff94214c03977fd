/* What the operations give, by the rules of OpenCL C. */
#include "programs/operations.h"

/* Unsigned arithmetic wraps. Signed arithmetic must not, and a float must stay exact. */
static bool calculate(enum operation operation, enum element element, int64_t a, int64_t b,
                      int64_t *result)
{
    bool overflows = operation == ADD        ? __builtin_add_overflow(a, b, result)
                     : operation == SUBTRACT ? __builtin_sub_overflow(a, b, result)
                                             : __builtin_mul_overflow(a, b, result);
    if (is_signed(element))
        return !overflows && saturate(element, LONG, *result) == *result;
    *result = wrap(element, (uint64_t)*result);
    return true;
}

static bool divide(enum operation operation, enum element element, int64_t a, int64_t b,
                   int64_t *result)
{
    if (b == 0 || (is_signed(element) && a == elements[element].least && b == -1))
        return false;
    if (is_signed(element))
        *result = operation == DIVIDE ? a / b : a % b;
    else
        *result =
            (int64_t)(operation == DIVIDE ? (uint64_t)a / (uint64_t)b : (uint64_t)a % (uint64_t)b);
    return true;
}

static int64_t add_saturating(enum operation operation, enum element element, int64_t a, int64_t b)
{
    int64_t least = elements[element].least, most = (int64_t)elements[element].most, result;
    bool fits = calculate(operation, element, a, b, &result);
    if (is_signed(element))
        return fits ? result : (b > 0) == (operation == ADD) ? most : least;
    if (operation == ADD)
        return is_less(element, result, a) ? most : result;
    return is_less(element, a, b) ? 0 : result;
}

static uint64_t shift_right(enum element element, int64_t lane, unsigned places)
{
    return is_signed(element) ? (uint64_t)(lane >> places) : (uint64_t)lane >> places;
}

/* The operations that are defined for all operands. The result has yet to be wrapped. */
static uint64_t combine_bits(enum operation operation, enum element element, const int64_t *x)
{
    unsigned bits = elements[element].bits;
    uint64_t a = (uint64_t)x[0], b = (uint64_t)x[1], c = (uint64_t)x[2];
    uint64_t own_bits = a & UINT64_MAX >> (64 - bits);
    unsigned places = (unsigned)(b % bits);
    bool less = is_less(element, x[0], x[1]);
    switch (operation) {
    case AND:
        return a & b;
    case OR:
        return a | b;
    case XOR:
        return a ^ b;
    case SHIFT_LEFT:
        return a << places;
    case SHIFT_RIGHT:
        return shift_right(element, x[0], places);
    case COMPLEMENT:
        return ~a;
    case PICK:
        return less ? c : (uint64_t)x[3];
    case MIN:
        return less ? a : b;
    case MAX:
        return less ? b : a;
    case ABS_DIFF:
        return less ? b - a : a - b;
    case ADD_SAT:
        return (uint64_t)add_saturating(ADD, element, x[0], x[1]);
    case SUB_SAT:
        return (uint64_t)add_saturating(SUBTRACT, element, x[0], x[1]);
    case HADD:
        return shift_right(element, x[0], 1) + shift_right(element, x[1], 1) + (a & b & 1);
    case RHADD:
        return shift_right(element, x[0], 1) + shift_right(element, x[1], 1) + ((a | b) & 1);
    case ROTATE:
        return a << places | own_bits >> (bits - places) % bits;
    case CLZ:
        return own_bits ? (unsigned)__builtin_clzll(own_bits) - (64 - bits) : bits;
    case POPCOUNT:
        return (uint64_t)__builtin_popcountll(own_bits);
    case MUL_HI:
        return a * b >> bits;
    case MAD_SAT:
        return (uint64_t)saturate(element, element, (int64_t)(a * b + c));
    case BITSELECT:
        return (a & ~c) | (b & c);
    case EQUAL:
        return a == b;
    case UNEQUAL:
        return a != b;
    case AT_MOST:
        return less || a == b;
    case GREATER:
        return !less && a != b;
    case AT_LEAST:
        return !less;
    case BOTH:
        return a && b;
    case EITHER:
        return a || b;
    default:
        return less;
    }
}

static bool operate_on(enum operation operation, enum element element, const int64_t *x,
                       int64_t *result)
{
    switch (operation) {
    case ADD:
    case SUBTRACT:
    case MULTIPLY:
        return calculate(operation, element, x[0], x[1], result);
    case DIVIDE:
    case REMAINDER:
        return divide(operation, element, x[0], x[1], result);
    case NEGATE:
        return calculate(SUBTRACT, element, 0, x[0], result);
    case ABS:
    case FABS:
        return calculate(is_less(element, x[0], 0) ? SUBTRACT : ADD, element, 0, x[0], result);
    case FMA:
        return calculate(MULTIPLY, element, x[0], x[1], result) &&
               calculate(ADD, element, *result, x[2], result);
    default:
        *result = (int64_t)combine_bits(operation, element, x);
        *result = is_real(element) ? *result : wrap(element, (uint64_t)*result);
        /* The specification leaves open a difference that the signed type cannot hold. */
        return operation != ABS_DIFF || !is_less(element, *result, 0);
    }
}

bool operate(enum operation operation, struct type type, const int64_t *operands, int64_t *result)
{
    if (!is_promoted(type) || operations[operation].level == PRIMARY)
        return operate_on(operation, type.element, operands, result);
    bool is_defined = operate_on(operation, INT, operands, result);
    *result = wrap(type.element, (uint64_t)*result);
    return is_defined;
}
