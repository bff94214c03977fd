/* The places where implementations change their method or lose their digits. */
#include "draws.h"

#include <float.h>

static void add_value(struct draws *draws, unsigned operand, uint64_t magnitude, int neighbours)
{
    const struct type *type = draws->overload->operands[operand].type;
    for (int step = -neighbours; step <= neighbours; step++) {
        uint64_t bits = (magnitude + (uint64_t)step) & all_bits(type);
        if (is_float(type) && bits >= exponent_bits(type))
            continue;
        add_tuple(draws, with_partners(draws, operand, bits));
        add_tuple(draws, with_partners(draws, operand, with_sign(type, bits, true)));
    }
}

static void add_real(struct draws *draws, unsigned operand, real value)
{
    add_value(draws, operand, encode_real(draws->overload->operands[operand].type, value), 1);
}

void add_landmarks(struct draws *draws, unsigned operand)
{
    /* The ends of half and float, and the ties beyond them. */
    static const double ends[] = {0x1p-150,       0x1p-149, FLT_MIN, FLT_MAX,
                                  0x1.ffffffp127, 65504,    65520};
    const struct type *type = draws->overload->operands[operand].type;
    if (!is_float(type)) {
        for (int exponent = 0; exponent <= greatest_binade(type); exponent++)
            add_value(draws, operand, (uint64_t)1 << exponent, 1);
        add_value(draws, operand, 65520, 1);
        return;
    }
    for (size_t i = 0; i < CLVET_COUNT(ends); i++)
        add_real(draws, operand, ends[i]);
    for (int exponent = -26; exponent <= 65; exponent++)
        add_real(draws, operand, ldexp(1, exponent));
    for (int bits = 8; bits <= 32; bits *= 2) /* the ends of the integer types */
        for (int halves = -2; halves <= 2; halves++)
            for (int is_signed = 0; is_signed <= 1; is_signed++)
                add_real(draws, operand, ldexp(1, bits - is_signed) + halves / 2.0);
    for (int i = 1; i <= 16; i++) {
        add_real(draws, operand, i / 4.0);
        add_real(draws, operand, i * REAL_PI / 4);
        add_real(draws, operand, pow(10, i));
        add_real(draws, operand, draw_between(draws, 5, 5 + 24 * i) / 2.0); /* poles of gamma */
    }
    add_real(draws, operand, M_SQRT2);
    add_real(draws, operand, M_SQRT1_2);
}

/* A number halfway between two that have `kept` bits after the highest, and its neighbours. */
static void add_tie(struct draws *draws, int exponent, int kept)
{
    const struct type *type = draws->overload->operands[0].type;
    if (kept < 0 || kept >= (is_float(type) ? type->digits - 1 : exponent))
        return;
    uint64_t half = (uint64_t)1 << (63 - kept);
    uint64_t tie = in_binade(type, exponent, false, (draw_bits(draws) & -half) | half);
    add_value(draws, 0, tie, 1);
    if (!is_float(type)) /* a complement is one more than a negation */
        add_value(draws, 0, tie - 2, 0);
}

/* For rounding to a whole number, and to the result's type with its denormals. */
void add_ties(struct draws *draws)
{
    const struct type *type = draws->overload->operands[0].type;
    const struct type *result = draws->overload->results[0].type;
    bool narrows = is_float(result) && result->digits != type->digits;
    for (int exponent = least_binade(type); exponent <= greatest_binade(type); exponent++) {
        if (is_float(type))
            add_tie(draws, exponent, exponent);
        if (!narrows || exponent > greatest_binade(result))
            continue;
        int above_least = exponent - least_binade(result);
        for (int i = 0; i < 2; i++)
            add_tie(draws, exponent,
                    above_least < result->digits ? above_least : result->digits - 1);
    }
}

struct probe {
    uint64_t bits;
    enum result_class kind;
};

static struct probe probe(const struct draws *draws, struct tuple tuple, unsigned operand,
                          uint64_t bits)
{
    tuple.bits[operand] = bits;
    return (struct probe){bits, classify_result(draws->overload, tuple)};
}

/* A periodic function changes class without end, so the probes are counted. */
static void bisect(struct draws *draws, struct tuple tuple, unsigned operand, struct probe low,
                   struct probe high, int *probes_left)
{
    if (low.kind == high.kind || --*probes_left < 0)
        return;
    if (high.bits - low.bits > 1) {
        struct probe middle = probe(draws, tuple, operand, low.bits + (high.bits - low.bits) / 2);
        bisect(draws, tuple, operand, low, middle, probes_left);
        bisect(draws, tuple, operand, middle, high, probes_left);
        return;
    }
    const struct type *type = draws->overload->operands[operand].type;
    for (uint64_t bits = low.bits - 2; bits != high.bits + 3; bits++) {
        tuple.bits[operand] = bits & all_bits(type);
        if (!is_float(type) || (bits & (top_bit(type) - 1)) < exponent_bits(type))
            add_tuple(draws, tuple);
    }
}

/* Finds, by bisection of the reference, where the result overflows, turns denormal, vanishes or
 * leaves the domain as one operand grows. */
void add_thresholds(struct draws *draws, unsigned operand)
{
    const struct type *type = draws->overload->operands[operand].type;
    const uint64_t stops[] = {1, in_binade(type, 1, false, draw_bits(draws)),
                              (is_float(type) ? exponent_bits(type) : top_bit(type)) - 1};
    for (int negative = 0; negative <= 1; negative++) {
        struct tuple tuple = with_partners(draws, operand, stops[1]);
        for (size_t i = 0; i + 1 < CLVET_COUNT(stops); i++) {
            struct probe a = probe(draws, tuple, operand, with_sign(type, stops[i], negative));
            struct probe b = probe(draws, tuple, operand, with_sign(type, stops[i + 1], negative));
            bisect(draws, tuple, operand, a.bits < b.bits ? a : b, a.bits < b.bits ? b : a,
                   &(int){4 * 64});
        }
    }
}

/* The signed distance to the nearest multiple of π/2, which the host's tan finds exactly. */
static double past_quadrant(double x)
{
    double tangent = tan(x);
    return atan(fabs(tangent) < 1 ? tangent : -1 / tangent);
}

/* Among the multiples q · 2^exponent, those nearest a multiple of π/2 have the denominators q of
 * the continued fraction of 2^exponent / (π/2). Euclid's algorithm yields them. */
void add_hard_reductions(struct draws *draws)
{
    const struct type *type = draws->overload->type;
    double too_many = ldexp(1, type->digits);
    for (int exponent = 1 - type->digits; exponent <= type->top_exponent + 1 - type->digits;
         exponent++) {
        double unit = ldexp(1, exponent), before = 0, before_past = M_PI_2, q = 1;
        for (;;) {
            double past = past_quadrant(q * unit);
            double next = fma(-rint(before_past / past), q, before);
            if (!(fabs(next) < too_many) || fabs(next) <= fabs(q))
                break;
            before = q;
            before_past = past;
            q = next;
        }
        uint64_t bits = encode_real(type, fabs(q) * unit);
        add_tuple(draws, (struct tuple){{with_sign(type, bits, draw_bits(draws) & 1)}});
    }
}
