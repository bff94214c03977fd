#include "report/exports.h"

#include "base/folders.h"
#include "gate/baseline_writer.h"
#include "gate/run_digest.h"
#include "report/case_table.h"
#include "report/energy_table.h"
#include "report/formats.h"
#include "report/group_table.h"
#include "report/soak_table.h"
#include "report/summary.h"

#include <stdlib.h>

enum { MOST_CASES_IN_A_TABLE = 40 };

void write_exports(const struct report_settings *settings, const struct digest *digest)
{
    const struct {
        const char *path;
        void (*write)(FILE *file, const struct digest *digest);
    } outputs[] = {{settings->junit, write_junit},
                   {settings->csv, write_csv},
                   {settings->markdown, write_markdown},
                   {settings->cts_results, write_cts_results}};
    fflush(stdout);
    for (size_t i = 0; i < CLVET_COUNT(outputs); i++) {
        if (!outputs[i].path)
            continue;
        struct draft draft = begin_draft(outputs[i].path);
        outputs[i].write(draft.file, digest);
        commit_draft(draft);
    }
}

enum exit_status present_run(const struct report_settings *settings,
                             const struct expectations *expectations, struct run_outcome run,
                             bool is_timed)
{
    struct gate gate = judge_run(expectations, run);
    struct digest digest = digest_run(&gate);
    if (settings->json) {
        write_json(stdout, &digest);
    } else {
        bool is_long = !settings->verbose && json_array_size(run.records) > MOST_CASES_IN_A_TABLE;
        putchar('\n');
        if (is_long && !is_timed)
            print_group_table(&gate);
        else
            print_case_table(&gate, is_long);
        print_soak_table(run.records);
        print_energy(run.records);
        print_summary(&gate, is_long && !is_timed);
    }
    if (settings->ctest)
        write_ctest_measurements(stdout, &digest);
    if (settings->new_baseline)
        write_baseline(settings->new_baseline, &gate);
    write_exports(settings, &digest);
    free_digest(&digest);
    free(gate.cases);
    return gate.status;
}
