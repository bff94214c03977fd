#include "claim.h"

struct question {
    const struct rules *rules;
    const struct call *call;
    unsigned result;
    const struct type *type;
    struct wanted wanted;
};

static bool is_right(const struct question *question, uint64_t bits)
{
    return !judge_lane(question->rules, question->call, question->result, &question->wanted, bits)
                .broken;
}

/* The last right encoding on the way from `right` to `end`, by bisection. */
static uint64_t find_edge(const struct question *question, uint64_t right, uint64_t end)
{
    for (uint64_t step = top_bit(question->type); step > 0; step /= 2) {
        uint64_t next = right < end ? right + step : right - step;
        if (step <= (right < end ? end - right : right - end) && is_right(question, next))
            right = next;
    }
    return right;
}

static uint64_t gap_between(uint64_t a, uint64_t b)
{
    return a > b ? a - b : b - a;
}

/* Some readers count ULPs in encodings, and some in the wanted value's. This holds for either. */
bool claim_holds(const struct claim *claim, uint64_t bits)
{
    bits &= all_bits(claim->type);
    if (claim->kind == NOT_BITS)
        return bits != claim->bits;
    bool is_near = gap_between(bits, claim->bits) <= claim->steps;
    if (claim->kind == NEAR_BITS || is_near)
        return is_near;
    real value = decode_number(claim->type, bits).value;
    real wanted = decode_number(claim->type, claim->bits).value;
    if (value == wanted || !isfinite(wanted))
        return value == wanted || (isnan(value) && isnan(wanted));
    return fabsl(value - wanted) <=
           (claim->kind == WITHIN ? claim->distance : claim->steps * ulp_at(claim->type, wanted));
}

/* Where denormals may be flushed, results that lie far apart are right. */
static bool may_flush(const struct question *question)
{
    const struct overload *overload = question->rules->overload;
    struct call call = *question->call;
    bool is_tiny = fabsl(question->wanted.number.value) < 2 * least_normal(question->type) &&
                   question->wanted.number.value != 0 &&
                   question->rules->arithmetic.of[question->type->id].flushes;
    for (unsigned i = 0; i < overload->operand_count; i++)
        is_tiny |= question->rules->arithmetic.of[overload->operands[i].type->id].flushes &&
                   is_subnormal(overload->operands[i].type, operand_of(&call, i)->value);
    return is_tiny;
}

/* The plainest claim that tells the wrong result from the right ones, which run from `low` to
 * `high`. It may let one more pass, on the side where `found` is not. */
static struct claim claim_range(struct claim claim, uint64_t low, uint64_t high, uint64_t found)
{
    const struct type *type = claim.type;
    real ulp = ulp_at(type, decode_number(type, claim.bits).value);
    bool is_even = ulp == ulp_at(type, decode_number(type, high).value) &&
                   (high & exponent_bits(type)) != exponent_bits(type);
    claim.steps = claim.bits - low > high - claim.bits ? claim.bits - low : high - claim.bits;
    if ((is_even || claim.steps == 0) && claim.kind == NEAR_VALUE && !claim_holds(&claim, found))
        return claim;
    claim.kind = NEAR_BITS;
    if (!claim_holds(&claim, found))
        return claim;
    claim.steps = (high - low + 1) / 2;
    claim.bits = found > high ? high - claim.steps : low + claim.steps;
    return claim;
}

static struct claim claim_real(const struct question *question, uint64_t found)
{
    const struct type *type = question->type;
    const struct wanted *wanted = &question->wanted;
    real value = wanted->number.value;
    real rounded = round_to_type(type, value, question->rules->rounding);
    struct claim claim = {type->bits == 16 ? NEAR_BITS : NEAR_VALUE, type,
                          encode_real(type, rounded)};
    struct claim exclusion = {NOT_BITS, type, found};
    if (may_flush(question) || !is_right(question, claim.bits))
        return exclusion;
    if (isnan(value))
        return type->bits == 16 ? exclusion : claim;
    uint64_t sign = claim.bits & top_bit(type);
    uint64_t low = find_edge(question, claim.bits, sign);
    uint64_t high = find_edge(question, claim.bits, sign | exponent_bits(type));
    struct score score =
        judge_lane(question->rules, question->call, question->result, wanted, found);
    if (score.is_absolute && type->bits > 16) {
        claim.kind = WITHIN;
        claim.distance = (double)(score.limit + fabsl(rounded - value));
        return claim_holds(&claim, found) ? exclusion : claim;
    }
    bool crosses_zero = low == sign && is_right(question, sign ^ top_bit(type));
    claim = claim_range(claim, low, high, found);
    bool is_plain_zero = claim.kind == NEAR_VALUE && low == high;
    return (crosses_zero && !is_plain_zero) || claim_holds(&claim, found) ? exclusion : claim;
}

struct claim make_claim(const struct rules *rules, const struct call *call, unsigned result,
                        uint64_t found)
{
    const struct type *type = rules->overload->results[result].type;
    struct question question = {rules, call, result, type, find_wanted(call, result)};
    found &= all_bits(type);
    if (question.wanted.open || question.wanted.has_other || question.wanted.ignored_bits)
        return (struct claim){NOT_BITS, type, found};
    if (compares_bits(rules->overload, result))
        return (struct claim){NEAR_BITS, type, question.wanted.number.bits & all_bits(type)};
    return claim_real(&question, found);
}
