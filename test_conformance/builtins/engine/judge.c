#include "judge.h"

#include <float.h>

bool compares_bits(const struct overload *overload, unsigned result)
{
    return !is_float(overload->results[result].type) || overload->function->flags & BITWISE;
}

static struct clvet_tolerance tolerance_of(const struct overload *overload, bool embedded)
{
    const struct function *function = overload->function;
    if (compares_bits(overload, 0))
        return (struct clvet_tolerance){0, INFINITY};
    if (function->destination || overload->build == ROUNDED_BUILD)
        return (struct clvet_tolerance){CLVET_CORRECTLY_ROUNDED, INFINITY};
    const char *name = function->limit ? function->limit : function->name;
    enum clvet_type format = overload->type->format;
    return (struct clvet_tolerance){clvet_ulp_limit(name, format, embedded, overload->width),
                                    clvet_absolute_limit(name, format, embedded, overload->width)};
}

/* Results that are exact or correctly rounded need no spare digits. */
bool has_reference(const struct overload *overload)
{
    return tolerance_of(overload, false).ulps <= CLVET_CORRECTLY_ROUNDED ||
           overload->type->digits + 10 <= LDBL_MANT_DIG;
}

struct rules make_rules(const struct overload *overload, const struct arithmetic *arithmetic)
{
    const struct function *function = overload->function;
    struct rules rules = {overload, *arithmetic, tolerance_of(overload, arithmetic->embedded)};
    if (overload->build == RELAXED_BUILD) {
        rules.relaxed = clvet_relaxed_limit(function->name);
        rules.arithmetic.of[F32].lacks_inf_nan = true;
    }
    if (rules.relaxed || overload->build == FLUSHED_BUILD || function->flags & MAY_FLUSH)
        rules.arithmetic.of[F32].flushes = true;
    rules.rounding = function->rounding ? function->rounding
                     : arithmetic->of[overload->results[0].type->id].rounds_to_zero ? TO_ZERO
                                                                                    : TO_NEAREST;
    return rules;
}

static bool is_special(real value)
{
    return value == 0 || !isfinite(value);
}

/* Annex F of C99 and "Edge Case Behavior" come to this: a zero is exact and has its sign, and so
 * is any value at a zero or an infinity that the type can hold. */
static struct wanted find_plain_wanted(const struct call *call)
{
    const struct function *function = call->overload->function;
    real x = call->x.value, y = call->y.value;
    struct wanted wanted = want_real(function->unary ? function->unary(x) : function->binary(x, y));
    real value = wanted.number.value;
    if (is_special(x) || (function->binary && is_special(y)))
        wanted.prescribed = value == round_to_type(call->overload->type, value, TO_NEAREST) &&
                            !(x == 0 && function->flags & INEXACT_AT_ZERO);
    else
        wanted.prescribed = value == 0 && !(function->flags & UNDERFLOWS);
    return wanted;
}

struct wanted find_wanted(const struct call *call, unsigned result)
{
    const struct function *function = call->overload->function;
    return result == 1        ? function->second_result(call)
           : function->result ? function->result(call)
                              : find_plain_wanted(call);
}

static struct score judge_bits(const struct type *type, const struct wanted *wanted, uint64_t found)
{
    uint64_t mask = all_bits(type) & ~wanted->ignored_bits;
    bool right = !((found ^ wanted->number.bits) & mask) ||
                 (wanted->has_other && !((found ^ wanted->other.bits) & mask));
    return (struct score){right ? NO_RULE_BROKEN : EXACT_RULE};
}

/* Overflow within the limit is allowed: infinity counts as the number after the largest. */
static double distance_in_ulps(const struct type *type, real found, real value)
{
    if (found == value)
        return 0;
    if (!isfinite(value) || isnan(found))
        return isnan(value) && isnan(found) ? 0 : INFINITY;
    real ulp = ulp_at(type, value);
    if (!isinf(found))
        return (double)(fabsl(found - value) / ulp);
    if ((found < 0) != (value < 0))
        return INFINITY;
    return (double)fmaxl((largest_finite(type) - fabsl(value)) / ulp + 1, 0);
}

static enum rule judge_exactly(const struct rules *rules, const struct wanted *wanted, real found,
                               real right, enum rule rule)
{
    if (found != right)
        return isnan(found) && isnan(right) ? NO_RULE_BROKEN : rule;
    bool sign_matters = !wanted->either_zero && !rules->relaxed;
    return sign_matters && !signbit(found) != !signbit(right) ? SIGN_RULE : NO_RULE_BROKEN;
}

/* A device that rounds to zero overflows to the largest finite number. */
static bool may_round_down(const struct rules *rules, const struct type *type, real found,
                           real value)
{
    return rules->rounding == TO_ZERO && fabsl(value) > largest_finite(type) &&
           found == copysignl(largest_finite(type), value);
}

static struct score judge_value(const struct rules *rules, const struct call *call,
                                const struct type *type, const struct wanted *wanted, real found)
{
    real value = wanted->number.value;
    struct clvet_tolerance tolerance =
        rules->relaxed ? clvet_relaxed_tolerance(rules->relaxed, rules->arithmetic.embedded,
                                                 (double)call->x.value, (double)call->y.value)
                       : rules->tolerance;
    struct score score = {.error = distance_in_ulps(type, found, value), .limit = tolerance.ulps};
    if (rules->overload->function->flags & UNSPECIFIED)
        return score;
    if ((wanted->prescribed || isnan(value)) && !rules->relaxed) {
        score.broken = judge_exactly(rules, wanted, found, value, EDGE_RULE);
    } else if (tolerance.ulps <= CLVET_CORRECTLY_ROUNDED) {
        real right = found == value ? value : round_to_type(type, value, rules->rounding);
        score.broken = judge_exactly(rules, wanted, found, right, EXACT_RULE);
        score.limit *= rules->rounding == TO_NEAREST ? 1 : 2;
        if (!score.broken && score.error > score.limit) /* it saturated */
            score.error = 0;
    } else if (may_round_down(rules, type, found, value)) {
        score.error = 0;
    } else {
        if (isfinite(tolerance.absolute)) {
            score.is_absolute = true;
            score.error = isnan(found) ? INFINITY : (double)fabsl(found - value);
            score.limit = (double)(tolerance.absolute * (wanted->scale ? wanted->scale : 1));
        }
        score.broken = score.error > score.limit ? LIMIT_RULE : NO_RULE_BROKEN;
    }
    return score;
}

static bool needs_inf_nan(const struct rules *rules, const struct call *call,
                          const struct type *type, const struct wanted *wanted)
{
    const struct overload *overload = rules->overload;
    if (rules->arithmetic.of[overload->operands[0].type->id].lacks_inf_nan &&
        !(isfinite(call->x.value) && isfinite(call->y.value) && isfinite(call->z.value)))
        return true;
    return rules->arithmetic.of[type->id].lacks_inf_nan &&
           !(fabsl(wanted->number.value) <= largest_finite(type));
}

/* Whether some result within the limit is subnormal before rounding. */
static bool may_be_flushed(const struct type *type, const struct wanted *wanted, struct score score)
{
    real value = wanted->number.value;
    if (score.limit <= CLVET_CORRECTLY_ROUNDED || wanted->prescribed)
        return is_subnormal(type, value);
    return fabsl(value) - score.limit * ulp_at(type, 0) < least_normal(type);
}

static struct score judge_once(const struct rules *rules, const struct call *call, unsigned result,
                               const struct wanted *wanted, uint64_t bits)
{
    const struct type *type = rules->overload->results[result].type;
    if (wanted->open || needs_inf_nan(rules, call, type, wanted))
        return (struct score){0};
    if (compares_bits(rules->overload, result))
        return judge_bits(type, wanted, bits);
    real found = decode_number(type, bits).value;
    struct score score = judge_value(rules, call, type, wanted, found);
    bool is_flushed =
        found == 0 && rules->arithmetic.of[type->id].flushes && may_be_flushed(type, wanted, score);
    bool is_other = score.broken && wanted->has_other &&
                    (found == wanted->other.value || (isnan(found) && isnan(wanted->other.value)));
    return is_flushed || is_other || (rules->relaxed && isinf(score.limit)) ? (struct score){0}
                                                                            : score;
}

/* "Edge Case Behavior in Flush to Zero Mode": any subnormal operands may count as zeros of either
 * sign. Each digit of `choice`, in base 3, keeps an operand or makes it +0 or −0. */
static bool is_right_if_flushed(const struct rules *rules, const struct call *call, unsigned result,
                                uint64_t bits)
{
    const struct overload *overload = rules->overload;
    for (unsigned choice = 1; choice < 27; choice++) {
        struct call flushed = *call;
        bool applies = true;
        for (unsigned i = 0, digits = choice; digits && applies; i++, digits /= 3) {
            if (digits % 3 == 0)
                continue;
            const struct type *type = overload->operands[i].type;
            struct number *operand = operand_of(&flushed, i);
            applies = i < overload->operand_count && rules->arithmetic.of[type->id].flushes &&
                      is_subnormal(type, operand->value);
            if (applies)
                *operand = decode_number(type, digits % 3 == 1 ? 0 : top_bit(type));
        }
        if (!applies)
            continue;
        struct wanted wanted = find_wanted(&flushed, result);
        wanted.either_zero = true; /* after a flush "the sign of the zero is undefined" */
        if (!judge_once(rules, &flushed, result, &wanted, bits).broken)
            return true;
    }
    return false;
}

struct score judge_lane(const struct rules *rules, const struct call *call, unsigned result,
                        const struct wanted *wanted, uint64_t found)
{
    struct score score = judge_once(rules, call, result, wanted, found);
    if (score.broken && !(rules->overload->function->flags & BITWISE) &&
        is_right_if_flushed(rules, call, result, found))
        return (struct score){0};
    return score;
}
