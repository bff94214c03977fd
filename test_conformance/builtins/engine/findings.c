#include "findings.h"

#include "layout.h"
#include "statements.h"

#include <clvet/owned.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Where there is no limit, the error itself ranks a result. */
static double share_of(struct score score)
{
    return score.error == 0 || isinf(score.limit) ? score.error : score.error / score.limit;
}

static bool is_worse(struct score score, const struct sighting *than)
{
    return !than->overload || share_of(score) > share_of(than->score) ||
           (score.limit > 0 && than->score.limit == 0 && than->score.error == 0);
}

/* Bins of the first operand: by sign, by binade near 1, and by twice as many binades further out.
 */
static size_t bin_of(double x)
{
    int exponent = ilogb(x), distance = exponent < 0 ? -exponent - 1 : exponent;
    size_t step = distance < 4 ? (size_t)distance : 2 + clvet_log2((size_t)distance);
    return (x < 0 ? PLOT_BINS / 2 : 0) + (exponent < 0 ? PLOT_BINS / 4 : 0) +
           clvet_min(step, PLOT_BINS / 4 - 1);
}

static void add_to_plot(struct findings *findings, struct clvet_error_point point)
{
    if (point.error > 0 && point.x != 0 && isfinite(point.x) &&
        point.error > findings->plot[bin_of(point.x)].error)
        findings->plot[bin_of(point.x)] = point;
}

void add_finding(struct findings *findings, unsigned source, const struct call *call,
                 unsigned result, const struct wanted *wanted, uint64_t found, struct score score)
{
    findings->judged[source]++;
    findings->wrong[source] += score.broken != NO_RULE_BROKEN;
    bool is_measure = score.broken || isfinite(score.error);
    if (is_measure && (score.is_absolute || score.limit > 1)) /* rounding alone makes a flat plot */
        add_to_plot(findings, (struct clvet_error_point){(double)call->x.value, share_of(score)});
    bool is_worst = is_measure && is_worse(score, &findings->worst);
    bool is_worst_broken = score.broken && is_worse(score, &findings->broken[score.broken]);
    if (!is_worst && !is_worst_broken)
        return;
    const struct overload *overload = call->overload;
    struct sighting sighting = {overload, {{0}}, call->lane, result, *wanted, found, score, source};
    for (unsigned i = 0; i < overload->operand_count; i++)
        memcpy(sighting.lanes[i], call->lanes[i], overload->operands[i].width * sizeof(uint64_t));
    if (is_worst)
        findings->worst = sighting;
    if (is_worst_broken)
        findings->broken[score.broken] = sighting;
}

static void keep_worse(struct sighting *kept, const struct sighting *other)
{
    if (other->overload && is_worse(other->score, kept))
        *kept = *other;
}

void merge_findings(struct findings *all, const struct findings *part)
{
    for (size_t i = 0; i < MOST_SOURCES; i++) {
        all->judged[i] += part->judged[i];
        all->wrong[i] += part->wrong[i];
    }
    keep_worse(&all->worst, &part->worst);
    for (size_t i = 0; i < RULE_COUNT; i++)
        keep_worse(&all->broken[i], &part->broken[i]);
    for (size_t i = 0; i < PLOT_BINS; i++)
        add_to_plot(all, part->plot[i]);
}

static const char *call_text(const struct sighting *sighting)
{
    const uint64_t *const lanes[] = {sighting->lanes[0], sighting->lanes[1], sighting->lanes[2]};
    return clvet_own_memory(describe_call(sighting->overload, lanes));
}

static const char *result_text(const struct sighting *sighting, uint64_t bits)
{
    char *text = NULL;
    append_literal(&text, sighting->overload->results[sighting->result].type, &bits, 1,
                   sighting->overload->function->flags & BITWISE);
    return clvet_own_memory(text);
}

static const char *rule_text(const struct sighting *sighting)
{
    struct score score = sighting->score;
    if (score.broken == LIMIT_RULE)
        return clvet_own_memory(clvet_format(score.is_absolute
                                                 ? "it is %.4g out, and %.4g is allowed"
                                                 : "it is %.4g ULPs out, and %.5g are allowed",
                                             score.error, score.limit));
    return score.broken == SIGN_RULE   ? "the sign of a zero is specified"
           : score.broken == EDGE_RULE ? "the specification prescribes this edge case"
           : score.limit > 0           ? "it must be correctly rounded"
                                       : "it must be exact";
}

static void report_broken_rule(const struct sighting *sighting, enum rounding rounding)
{
    const struct overload *overload = sighting->overload;
    const struct shape *shape = &overload->results[sighting->result];
    struct number wanted = sighting->wanted.number;
    if (!compares_bits(overload, sighting->result))
        wanted.bits = encode_real(shape->type, round_to_type(shape->type, wanted.value, rounding));
    bool stores = sighting->result == 1 || overload->function->flags & STORES;
    char *lane =
        shape->width > 1 ? clvet_format(" in lane %u", sighting->lane) : clvet_format("%s", "");
    bool is_untouched = sighting->found == unwritten_bits(shape->type);
    clvet_fail_later("%s %s %s%s, not %s: %s%s", call_text(sighting), stores ? "stores" : "gives",
                     result_text(sighting, sighting->found), (char *)clvet_own_memory(lane),
                     result_text(sighting, wanted.bits), rule_text(sighting),
                     is_untouched ? ". That is what the buffer held, so perhaps nothing was stored"
                                  : "");
}

static void record_accuracy(const struct findings *findings)
{
    const struct sighting *worst = &findings->worst;
    if (!worst->overload || compares_bits(worst->overload, 0))
        return;
    struct clvet_error_point plot[PLOT_BINS];
    struct clvet_accuracy accuracy = {
        .error = worst->score.error,
        .limit = worst->score.limit,
        .is_absolute = worst->score.is_absolute,
        .input = call_text(worst),
        .lane = worst->lane,
        .screened = findings->screened,
        .points = plot,
    };
    for (size_t i = 0; i < MOST_SOURCES; i++)
        accuracy.judged += findings->judged[i];
    for (size_t i = 0; i < PLOT_BINS; i++)
        if (findings->plot[i].error > 0)
            plot[accuracy.point_count++] = findings->plot[i];
    clvet_record_accuracy(&accuracy);
}

void conclude(const struct findings *findings, const struct rules *rules,
              const char *const *sources)
{
    record_accuracy(findings);
    bool is_wrong = false;
    for (size_t i = 0; i < RULE_COUNT; i++) {
        if (findings->broken[i].overload) {
            report_broken_rule(&findings->broken[i], rules->rounding);
            is_wrong = true;
        }
    }
    if (!is_wrong)
        return;
    char *counts = NULL;
    for (size_t i = 0; i < MOST_SOURCES; i++)
        if (findings->judged[i] > 0)
            clvet_append(&counts, "%s%" PRIu64 " of %" PRIu64 " %s", counts ? ", " : "",
                         findings->wrong[i], findings->judged[i], sources[i]);
    clvet_fail("wrong results: %s", (char *)clvet_own_memory(counts));
}
