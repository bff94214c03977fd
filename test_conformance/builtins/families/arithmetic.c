#include "arithmetic.h"

/* Double always rounds to nearest, as the host does. For a narrower type, an inexact sum is made
 * odd in its last place, so that rounding it again gives what rounding once would. */
real rounded_sum(const struct call *call, real x, real y)
{
    double a = (double)x, b = (double)y, sum = a + b;
    if (call->overload->type->id == F64 || !isfinite(sum))
        return sum;
    double from_b = sum - a, lost = (a - (sum - from_b)) + (b - from_b); /* Knuth's TwoSum */
    bool is_odd = encode_real(&scalar_types[F64], sum) & 1;
    return lost == 0 || is_odd ? sum : nextafter(sum, copysign(INFINITY, lost));
}

struct wide multiply_add(bool is_signed, uint64_t x, uint64_t y, uint64_t z)
{
    uint64_t x_low = (uint32_t)x, x_high = x >> 32, y_low = (uint32_t)y, y_high = y >> 32;
    uint64_t first = x_high * y_low + (x_low * y_low >> 32);
    uint64_t second = x_low * y_high + (uint32_t)first;
    struct wide result = {x_high * y_high + (first >> 32) + (second >> 32), x * y + z};
    result.high += result.low < z;
    if (is_signed) /* read as unsigned, a negative number is 2⁶⁴ too large */
        result.high -= (x >> 63 ? y : 0) + (y >> 63 ? x : 0) + (z >> 63);
    return result;
}

uint64_t saturate(const struct type *type, struct wide value)
{
    uint64_t most = type->is_signed ? top_bit(type) - 1 : all_bits(type);
    if (type->is_signed && value.high >> 63)
        return value.high == UINT64_MAX && value.low >= ~most ? value.low : ~most;
    return value.high == 0 && value.low <= most ? value.low : most;
}

bool is_less(const struct type *type, struct number x, struct number y)
{
    return is_float(type)    ? x.value < y.value
           : type->is_signed ? (int64_t)x.bits < (int64_t)y.bits
                             : x.bits < y.bits;
}

struct wanted compare_operands(const struct call *call)
{
    const struct type *type = call->overload->type;
    int outcome = isnan(call->x.value) || isnan(call->y.value) ? IF_UNORDERED
                  : is_less(type, call->x, call->y)            ? IF_LESS
                  : is_less(type, call->y, call->x)            ? IF_GREATER
                                                               : IF_EQUAL;
    return want_truth(call, outcome & call->overload->function->parameter);
}

struct wanted choose_operand(const struct call *call)
{
    uint64_t mask = call->overload->width == 1 ? UINT64_MAX : top_bit(call->overload->type);
    return want_bits(call->z.bits & mask ? call->y.bits : call->x.bits);
}

struct wanted copy_operand(const struct call *call)
{
    return want_bits(call->x.bits);
}

/* A 64-bit integer may have more digits than the host's widest type, so it is rounded as bits. */
static real round_long(const struct call *call, const struct type *to, enum rounding rounding)
{
    bool negative = call->x.value < 0;
    uint64_t magnitude = negative ? -call->x.bits : call->x.bits;
    int dropped = magnitude ? 64 - __builtin_clzll(magnitude) - to->digits : 0;
    if (dropped <= 0)
        return call->x.value;
    uint64_t kept = magnitude >> dropped, rest = magnitude - (kept << dropped);
    uint64_t half = (uint64_t)1 << (dropped - 1);
    bool away = rounding == TO_NEAREST ? rest > half || (rest == half && kept & 1)
                                       : rest > 0 && rounding == (negative ? DOWNWARD : UPWARD);
    return (real)(kept + away) * (real)half * (negative ? -2 : 2);
}

/* Without saturation, a floating-point value that is out of range gives what the device likes. */
static struct wanted convert_float_to_integer(const struct call *call)
{
    const struct function *function = call->overload->function;
    const struct type *to = function->destination;
    real whole = round_to_whole(call->x.value, function->rounding ? function->rounding : TO_ZERO);
    real half = (real)top_bit(to), least = to->is_signed ? -half : 0;
    if (whole >= least && whole < least + 2 * half)
        return want_bits(whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole);
    if (!function->saturates)
        return want_anything();
    uint64_t most = to->is_signed ? top_bit(to) - 1 : all_bits(to);
    return want_bits(isnan(whole) ? 0 : whole < 0 ? most + 1 : most);
}

struct wanted convert_operand(const struct call *call)
{
    const struct function *function = call->overload->function;
    const struct type *from = call->overload->type, *to = function->destination;
    if (is_float(to) && from->bits == 64 && !is_float(from))
        return want_real(round_long(call, to, call->rounding));
    if (is_float(to))
        return want_real(call->x.value);
    if (is_float(from))
        return convert_float_to_integer(call);
    bool negative = call->x.value < 0;
    if (!function->saturates)
        return want_bits(call->x.bits);
    return want_bits(negative && !to->is_signed
                         ? 0
                         : saturate(to, (struct wide){negative ? UINT64_MAX : 0, call->x.bits}));
}
