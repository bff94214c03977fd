/* Prints what the built-ins' references want for some of the real inputs, for builtin_oracle.py to
 * check. It needs no device, so it also runs under an emulator.
 *
 * usage: clvet_references FAMILY CALLS */
#include "engine/inputs.h"
#include "engine/judge.h"

#include <clvet/owned.h>
#include <clvet/registry.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_number(const struct type *type, struct number number)
{
    if (is_float(type))
        printf(" %La", number.value);
    else if (type->is_signed)
        printf(" %" PRId64, (int64_t)decode_number(type, number.bits).bits);
    else
        printf(" %" PRIu64, number.bits & all_bits(type));
}

/* Name, type, result, its type, lane, limit, whether prescribed, the wanted value, that value as
 * the judge rounds it to nearest, and then all lanes of all operands. */
static void print_lane(const struct rules *rules, const struct call *call, unsigned result)
{
    const struct overload *overload = rules->overload;
    const struct type *type = overload->results[result].type;
    struct wanted wanted = find_wanted(call, result);
    if (wanted.open)
        return;
    printf("%s %s %u %s %u %g %d", overload->function->name, overload->type->name, result,
           type->name, call->lane, rules->tolerance.ulps, wanted.prescribed);
    print_number(type, wanted.number);
    if (is_float(type))
        wanted.number.value = round_to_type(type, wanted.number.value, rules->rounding);
    print_number(type, wanted.number);
    for (unsigned i = 0; i < overload->operand_count; i++)
        for (unsigned lane = 0; lane < overload->operands[i].width; lane++)
            print_number(overload->operands[i].type, lane_of(call, i, lane));
    printf("\n");
}

static bool is_edge(real value)
{
    return value == 0 || fabsl(value) == 1 || !isfinite(value);
}

/* The inputs are in a random order. Past the first `calls`, only the edge cases are printed. */
static void print_overload(const struct overload *overload, size_t calls)
{
    struct rules rules = make_rules(overload, &(struct arithmetic){0});
    struct operands operands = draw_operands(overload, 1, 1, 1);
    bool has_edges =
        is_float(overload->type) && overload->operand_count < 3 && !overload->function->destination;
    for (size_t i = 0; i < operands.calls && (has_edges || i < calls); i++) {
        struct call call = call_at(&operands, i, (unsigned)(i % overload->results[0].width));
        apply_rules(&rules, &call);
        for (unsigned result = 0; result < overload->result_count; result++)
            if (i < calls || (is_edge(call.x.value) && is_edge(call.y.value)))
                print_lane(&rules, &call, result);
    }
    clvet_release_owned();
}

static bool has_own_reference(const struct overload *overload)
{
    const struct function *function = overload->function;
    return overload->inputs == SAMPLED && overload->build == PLAIN_BUILD &&
           overload->space == PRIVATE && !function->variant && !(function->flags & BITWISE) &&
           (overload->width == 1 || function->flags & ACROSS_LANES) && has_reference(overload);
}

int main(int count, char **arguments)
{
    if (count != 3)
        clvet_fail("usage: clvet_references FAMILY CALLS");
    char *start = clvet_format("builtins/%s/", arguments[1]);
    const struct clvet_api_test *test;
    for (size_t i = 0; (test = clvet_api_test_at(i)); i++) {
        if (strncmp(test->name, start, strlen(start)) != 0)
            continue;
        struct clvet_case_list cases = clvet_list_cases(test);
        for (size_t j = 0; j < cases.count; j++)
            if (has_own_reference(cases.items[j].row))
                print_overload(cases.items[j].row, strtoul(arguments[2], NULL, 10));
    }
    free(start);
    return 0;
}
