/* The input is a kernel file, and is read under both endings. */
#include "attempt.h"

#include "kernel_files/kernel_file.h"
#include "worker/dataset.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DATA_BYTES = 1 << 16 };

static void make_data(const struct clvet_problem *problem)
{
    size_t bytes = (size_t)dataset_bytes(problem);
    struct arena arena = {clvet_allocate(bytes, 1), bytes};
    struct clvet_data *data = add_dataset(&arena, problem, 1, (struct clvet_arithmetic){0});
    problem->workload->generate(data);
    round_inputs(data);
    clear_outputs(data);
    if (!problem->workload->reference_family)
        compute_reference(data);
    free(arena.start);
}

static void use_test(const struct clvet_workload *workload)
{
    struct clvet_plan plan = {{workload, workload->types[0]},
                              {.compute_units = 2, .group_size = 64, .group_extents = {64}},
                              workload->variants[0].families[0]};
    MUST_HOLD(!clvet_parse_shape(&plan.problem, workload->shapes.bench[0]));
    if (plan.family->valid(&plan))
        clvet_write_plan(&plan);
    clvet_free_plan(&plan);
    if (dataset_bytes(&plan.problem) <= MOST_DATA_BYTES)
        make_data(&plan.problem);
}

/* A mistake names the file. Otherwise each test takes its own shapes, and has data and a plan. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"given.cl", "given.program_test"};
    for (size_t i = 0; i < CLVET_COUNT(paths); i++) {
        save_bytes(paths[i], data, size);
        struct kernel_file *file = read_kernel_file(paths[i], "files/given", false);
        MUST_HOLD(!file->mistake || strncmp(file->mistake, paths[i], strlen(paths[i])) == 0);
        for (size_t k = 0; k < file->test_count; k++)
            use_test(file->tests[k]->workload);
        free_kernel_file(file);
    }
    return 0;
}
