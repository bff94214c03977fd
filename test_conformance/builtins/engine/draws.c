#include "draws.h"

#include "judge.h"

#include <clvet/inputs.h>

uint64_t draw_bits(struct draws *draws)
{
    return clvet_random_bits(draws->key, draws->drawn++);
}

int draw_between(struct draws *draws, int least, int most)
{
    return least + (int)((uint32_t)draw_bits(draws) % (unsigned)(most - least + 1));
}

int least_binade(const struct type *type)
{
    return is_float(type) ? 2 - type->top_exponent - type->digits : 0;
}

int greatest_binade(const struct type *type)
{
    return is_float(type) ? type->top_exponent : (int)type->bits - 1 - type->is_signed;
}

uint64_t with_sign(const struct type *type, uint64_t magnitude, bool negative)
{
    return !negative ? magnitude : magnitude ^ (is_float(type) ? top_bit(type) : all_bits(type));
}

uint64_t in_binade(const struct type *type, int exponent, bool negative, uint64_t fraction)
{
    int place =
        (exponent < greatest_binade(type) ? exponent : greatest_binade(type)) - least_binade(type);
    place = place < 0 ? 0 : place;
    int beyond = is_float(type) && place >= type->digits ? place - (type->digits - 1) : 0;
    place -= beyond;
    uint64_t magnitude = ((uint64_t)(beyond + 1) << place) + (fraction >> 1 >> (63 - place));
    return with_sign(type, magnitude, negative);
}

/* Some fractions end in a run of zeros or ones, which makes for exact results, ties and carries. */
uint64_t draw_in_binade(struct draws *draws, const struct type *type, int exponent)
{
    uint64_t fraction = draw_bits(draws), choice = draw_bits(draws);
    uint64_t tail = UINT64_MAX >> (choice >> 8) % (is_float(type) ? type->digits : 32);
    fraction = choice % 8 < 2 ? fraction & ~tail : choice % 8 == 2 ? fraction | tail : fraction;
    return in_binade(type, exponent, choice & 8, fraction);
}

void add_tuple(struct draws *draws, struct tuple tuple)
{
    draws->tuples = clvet_grow(draws->tuples, draws->count, sizeof *draws->tuples);
    draws->tuples[draws->count++] = tuple;
}

enum result_class classify_result(const struct overload *overload, struct tuple tuple)
{
    if (overload->function->flags & ACROSS_LANES)
        return NORMAL_RESULT;
    struct call call = {overload};
    for (unsigned i = 0; i < overload->operand_count; i++)
        *operand_of(&call, i) = decode_number(overload->operands[i].type, tuple.bits[i]);
    struct wanted wanted = find_wanted(&call, 0);
    if (wanted.open || compares_bits(overload, 0))
        return wanted.open ? OPEN_RESULT : NORMAL_RESULT;
    const struct type *type = overload->results[0].type;
    real magnitude = fabsl(wanted.number.value);
    return isnan(magnitude)                   ? NAN_RESULT
           : magnitude > largest_finite(type) ? HUGE_RESULT
           : magnitude >= least_normal(type)  ? NORMAL_RESULT
           : 2 * magnitude > ulp_at(type, 0)  ? TINY_RESULT
                                              : ZERO_RESULT;
}

static uint64_t draw_partner(struct draws *draws, const struct type *type, int lead_exponent)
{
    int reach = is_float(type) ? type->digits + 1 : 4, exponent;
    switch (draw_between(draws, 0, 7)) {
    case 0:
        exponent = lead_exponent + draw_between(draws, -reach, reach);
        break;
    case 1:
        exponent = lead_exponent + draw_between(draws, -1, 1);
        break;
    case 2:
        exponent = -lead_exponent + draw_between(draws, -2, 2);
        break;
    case 3:
        exponent = draw_between(draws, least_binade(type), greatest_binade(type));
        break;
    case 4:
        exponent = draw_between(draws, -12, 11);
        break;
    case 5: /* near 1, at a distance that a large power brings back into range */
        if (is_float(type)) {
            uint64_t steps = draw_bits(draws);
            steps >>= draw_between(draws, 65 - type->digits, 63);
            return in_binade(type, 0, false, 0) + (draw_bits(draws) & 1 ? steps : -steps);
        }
        return draw_bits(draws) & all_bits(type);
    default:
        exponent = draw_between(draws, -4, 4);
    }
    return draw_in_binade(draws, type, exponent);
}

struct tuple with_partners(struct draws *draws, unsigned operand, uint64_t bits)
{
    enum { ATTEMPTS = 6 };
    const struct overload *overload = draws->overload;
    struct tuple tuple = {0};
    tuple.bits[operand] = bits;
    if (overload->operand_count == 1)
        return tuple;
    double lead = (double)decode_number(overload->operands[operand].type, bits).value;
    int exponent = lead != 0 && isfinite(lead) ? ilogb(lead) : 0;
    int attempts = draw_between(draws, 0, 7) ? ATTEMPTS : 1;
    do {
        for (unsigned i = 0; i < overload->operand_count; i++)
            if (i != operand)
                tuple.bits[i] = draw_partner(draws, overload->operands[i].type, exponent);
    } while (--attempts > 0 && classify_result(overload, tuple) != NORMAL_RESULT);
    return tuple;
}
