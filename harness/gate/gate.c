#include "gate/gate.h"

#include "records/completeness.h"

#include <stdlib.h>

struct judged_case judge_failure(const struct expectations *expectations, const json_t *record,
                                 const json_t *device)
{
    if (is_listed(&expectations->flakes, record))
        return (struct judged_case){KNOWN_FLAKE};
    const struct baseline_entry *entry =
        find_baseline_entry(&expectations->baseline, record, device);
    if (entry && forgives(entry, record))
        return (struct judged_case){EXPECTED_FAILURE, entry};
    const struct baseline_entry *defect = find_known_defect(expectations, record, device);
    if (defect && expectations->accepts_known_defects)
        return (struct judged_case){KNOWN_DEFECT, defect};
    return (struct judged_case){FAILED, entry, .is_unaccepted_defect = defect != NULL};
}

struct judge {
    const struct expectations *expectations;
    const struct run_outcome *run;
    bool has_gaps;
    bool *is_met; /* for each entry of the baseline: some case has failed as it says */
};

/* The failure that an entry for a whole test expects may be among the cases that did not run. */
static bool may_be_met_elsewhere(const struct judge *judge, const struct baseline_entry *entry,
                                 const json_t *record)
{
    return !has_text(record, "name", entry->name) &&
           (judge->has_gaps || json_object_get(judge->run->partial_tests, entry->name));
}

static struct judged_case judge_pass(const struct judge *judge, const json_t *record)
{
    const struct baseline *baseline = &judge->expectations->baseline;
    const struct baseline_entry *entry =
        find_baseline_entry(baseline, record, device_of(judge->run->devices, record));
    if (!entry || !entry->outcome->forbids_a_pass || judge->is_met[entry - baseline->entries] ||
        !is_kind(record, "case") || may_be_met_elsewhere(judge, entry, record) ||
        is_listed(&judge->expectations->flakes, record))
        return (struct judged_case){PASSED};
    if (!entry->withdrawn_rule)
        return (struct judged_case){UNEXPECTED_PASS, entry};
    warn("%s: %s passes, and no longer asks for %s; remove the entry", entry->place, entry->name,
         entry->withdrawn_rule);
    judge->is_met[entry - baseline->entries] = true;
    return (struct judged_case){PASSED};
}

static void judge_failures(struct gate *gate, const struct judge *judge)
{
    const struct expectations *expectations = judge->expectations;
    size_t i;
    const json_t *record;
    json_array_foreach(gate->run.records, i, record) {
        if (!has_failed(record))
            continue;
        const json_t *device = device_of(gate->run.devices, record);
        struct judged_case judged = gate->cases[i] = judge_failure(expectations, record, device);
        if (judged.judgement == KNOWN_FLAKE)
            judged.entry = find_baseline_entry(&expectations->baseline, record, device);
        if (judged.judgement != KNOWN_DEFECT && judged.entry && forgives(judged.entry, record))
            judge->is_met[judged.entry - expectations->baseline.entries] = true;
    }
}

struct gate judge_run(const struct expectations *expectations, struct run_outcome run)
{
    size_t count = json_array_size(run.records), i;
    struct gate gate = {run, clvet_allocate(count, sizeof *gate.cases)};
    struct judge judge = {expectations, &run,
                          .is_met = clvet_allocate(expectations->baseline.count, sizeof(bool))};
    const json_t *record;
    json_array_foreach(run.incidents, i, record) {
        judge.has_gaps |= is_gap(record);
    }
    judge_failures(&gate, &judge);
    json_array_foreach(run.records, i, record) {
        if (has_status(record, CLVET_PASS))
            gate.cases[i] = judge_pass(&judge, record);
        else if (has_status(record, CLVET_SKIP))
            gate.cases[i].judgement = SKIPPED;
        gate.counts[gate.cases[i].judgement]++;
    }
    free(judge.is_met);
    if (gate.counts[FAILED] + gate.counts[UNEXPECTED_PASS] + json_array_size(run.incidents) > 0)
        gate.status = GATE_FAILED;
    else
        gate.status = gate.counts[SKIPPED] == count ? ALL_SKIPPED : GATE_PASSED;
    return gate;
}
