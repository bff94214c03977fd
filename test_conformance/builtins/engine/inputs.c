#include "inputs.h"

#include "draws.h"
#include "judge.h"
#include "overloads.h"

#include <clvet/inputs.h>
#include <clvet/owned.h>

#include <stdlib.h>

/* Each magnitude comes with both signs. Three operands take only the first few, in every mix. */
enum { SPECIALS = 32, FIRST_SPECIALS = 14 };

static uint64_t special_value(const struct type *type, size_t index)
{
    if (!is_float(type)) {
        uint64_t most = top_bit(type) - 1, root = (uint64_t)1 << type->bits / 2, bits = type->bits;
        const uint64_t integers[SPECIALS / 2] = {
            0, 1,        most, 2,        root, root - 1, most - 1,     3,
            7, bits - 1, bits, bits + 1, 31,   32,       most / 2 + 1, most / 3};
        return with_sign(type, integers[index / 2], index % 2);
    }
    uint64_t one = in_binade(type, 0, false, 0), infinity = exponent_bits(type);
    uint64_t binade = (uint64_t)1 << (type->digits - 1);
    uint64_t whole = in_binade(type, type->digits - 1, false, 0); /* the least with no fraction */
    const uint64_t floats[SPECIALS / 2] = {
        0,
        one,
        infinity,
        infinity | binade / 2, /* a quiet NaN: signalling ones are optional */
        infinity - 1,
        1,
        binade,
        binade - 1,
        one - binade,              /* 0.5 */
        one + binade,              /* 2 */
        one + binade + binade / 2, /* 3 */
        one + binade + binade / 4, /* 2.5 */
        one - 1,
        one + 1,
        whole + 1,
        whole - 1,
    };
    return with_sign(type, floats[index / 2], index % 2);
}

/* Those of a single operand are repeated, so that each comes to many lanes. */
static void add_specials(struct draws *draws)
{
    const struct overload *overload = draws->overload;
    unsigned count = overload->operand_count;
    size_t each = count == 3 ? FIRST_SPECIALS : SPECIALS, repeats = count == 1 ? MOST_LANES : 1;
    size_t total = repeats;
    for (unsigned i = 0; i < count; i++)
        total *= each;
    for (size_t mix = 0; mix < total; mix++) {
        struct tuple tuple = {0};
        for (size_t i = 0, digits = mix / repeats; i < count; i++, digits /= each)
            tuple.bits[i] = special_value(overload->operands[i].type, digits % each);
        add_tuple(draws, tuple);
    }
    for (unsigned i = 0; count > 1 && i < count; i++)
        for (size_t j = 0; j < 4 * SPECIALS; j++)
            add_tuple(draws,
                      with_partners(draws, i, special_value(overload->operands[i].type, j / 4)));
}

static void add_binades(struct draws *draws, unsigned operand, unsigned effort)
{
    const struct type *type = draws->overload->operands[operand].type;
    for (int negative = 0; negative <= 1; negative++) {
        for (int exponent = least_binade(type); exponent <= greatest_binade(type); exponent++) {
            /* Most of a function's cases lie near 1, and double has very many binades. */
            unsigned count = is_float(type) && abs(exponent) <= 8 ? 16 * effort
                             : abs(exponent) <= 150               ? effort
                                                                  : (effort + 3) / 4;
            for (unsigned i = 0; i < count; i++) {
                uint64_t bits = i % 2 ? draw_in_binade(draws, type, exponent)
                                      : in_binade(type, exponent, negative, draw_bits(draws));
                add_tuple(draws, with_partners(draws, operand, bits));
            }
        }
    }
}

static void add_sample(struct draws *draws, unsigned effort)
{
    const struct overload *overload = draws->overload;
    add_specials(draws);
    for (unsigned i = 0; i < overload->operand_count; i++) {
        add_binades(draws, i, effort);
        if (overload->function->flags & BITWISE)
            continue;
        add_landmarks(draws, i);
        for (unsigned j = 0; j < (overload->operand_count == 1 ? 1 : effort); j++)
            add_thresholds(draws, i);
    }
    if (overload->operand_count == 1)
        add_ties(draws);
    if (overload->function->flags & PERIODIC)
        add_hard_reductions(draws);
}

/* All in a random order, so that one vector mixes small, huge and special values. Then a quarter
 * again in order, for the paths that need all lanes to be alike. */
static void mix(struct draws *draws)
{
    size_t count = draws->count;
    for (size_t i = 0; i < count; i += 4)
        add_tuple(draws, draws->tuples[i]);
    for (size_t i = count - 1; i > 0; i--) {
        size_t j = (size_t)draw_between(draws, 0, (int)i);
        struct tuple swapped = draws->tuples[i];
        draws->tuples[i] = draws->tuples[j];
        draws->tuples[j] = swapped;
    }
}

static uint64_t *lane_at(const struct operands *operands, unsigned operand, size_t index,
                         unsigned lane)
{
    unsigned width = operands->overload->operands[operand].width;
    return &operands->bits[operand][index * width + (lane < width ? lane : 0)];
}

struct call call_at(const struct operands *operands, size_t index, unsigned lane)
{
    const struct overload *overload = operands->overload;
    struct call call = {overload, lane};
    for (unsigned i = 0; i < overload->operand_count; i++) {
        call.lanes[i] = lane_at(operands, i, index, 0);
        *operand_of(&call, i) =
            decode_number(overload->operands[i].type, *lane_at(operands, i, index, lane));
    }
    return call;
}

static void adjust(struct draws *draws, const struct operands *operands, size_t index)
{
    const struct overload *overload = draws->overload;
    uint64_t random = draw_bits(draws);
    for (unsigned lane = 0; lane < lane_count(overload); lane++) {
        struct call call = call_at(operands, index, lane);
        overload->function->adjust(&call, random);
        for (unsigned i = 0; i < overload->operand_count; i++)
            *lane_at(operands, i, index, lane) = operand_of(&call, i)->bits;
    }
}

/* A program built for relaxed math may assume that there are no infinities or NaNs. */
static uint64_t allowed(const struct overload *overload, const struct type *type, uint64_t bits)
{
    bool is_finite = !is_float(type) || (bits & exponent_bits(type)) != exponent_bits(type);
    return is_finite || overload->build != RELAXED_BUILD ? bits : bits ^ top_bit(type) >> 1;
}

/* Deals the tuples to lanes, going round again to fill the last group, and frees them. */
static struct operands deal(struct draws *draws, size_t group)
{
    const struct overload *overload = draws->overload;
    unsigned lanes = lane_count(overload);
    struct operands operands = {overload,
                                clvet_round_up(clvet_divide_up(draws->count, lanes), group)};
    for (unsigned i = 0; i < overload->operand_count; i++) {
        const struct shape *shape = &overload->operands[i];
        uint64_t *bits = clvet_allocate(operands.calls * shape->width, sizeof *bits);
        operands.bits[i] = clvet_own_memory(bits);
        for (size_t index = 0; index < operands.calls; index++)
            for (unsigned lane = 0; lane < shape->width; lane++)
                *bits++ = allowed(overload, shape->type,
                                  draws->tuples[(index * lanes + lane) % draws->count].bits[i]);
    }
    for (size_t index = 0; overload->function->adjust && index < operands.calls; index++)
        adjust(draws, &operands, index);
    free(draws->tuples);
    return operands;
}

static struct draws start_draws(const struct overload *overload, uint64_t seed)
{
    uint64_t key = clvet_random_bits(seed, overload->type->id * 32 + overload->width);
    for (const char *letter = overload->function->name; *letter; letter++)
        key = clvet_random_bits(key, (unsigned char)*letter);
    return (struct draws){overload, key};
}

struct operands draw_operands(const struct overload *overload, uint64_t seed, unsigned effort,
                              size_t group)
{
    struct draws draws = start_draws(overload, seed);
    if (overload->inputs == ALL_VALUES)
        for (uint64_t bits = 0; bits <= all_bits(overload->operands[0].type); bits++)
            add_tuple(&draws, (struct tuple){{bits}});
    else
        add_sample(&draws, effort);
    mix(&draws);
    return deal(&draws, group);
}

/* Constants take over half the time to compile. So at little effort they are left out of the other
 * address spaces of a math function, and of its widest vectors, which are the largest code. */
static bool gets_constants(const struct overload *overload, unsigned effort)
{
    const struct function *function = overload->function;
    bool is_math = !compares_bits(overload, 0) && !function->destination;
    if (function->flags & (NO_CONSTANTS | LOADS) || overload->inputs != SAMPLED)
        return false;
    return effort >= FULL_EFFORT || !is_math ||
           (overload->width <= 4 && overload->space == PRIVATE);
}

struct operands constant_operands(const struct overload *overload, unsigned effort)
{
    enum { ATTEMPTS = 256 }; /* to find operands whose result is specified */
    if (!gets_constants(overload, effort))
        return (struct operands){overload};
    struct draws draws = start_draws(overload, 0);
    for (unsigned attempt = 1; draws.count < clvet_max(2 + effort, lane_count(overload));
         attempt++) {
        struct tuple tuple = {0};
        for (unsigned i = 0; i < overload->operand_count; i++) {
            const struct type *type = overload->operands[i].type;
            tuple.bits[i] = draw_between(&draws, 0, 2)
                                ? special_value(type, (size_t)draw_between(&draws, 0, SPECIALS - 1))
                                : draw_in_binade(&draws, type, draw_between(&draws, -3, 8));
        }
        if (attempt % ATTEMPTS == 0 || classify_result(overload, tuple) != OPEN_RESULT)
            add_tuple(&draws, tuple);
    }
    return deal(&draws, 1);
}
