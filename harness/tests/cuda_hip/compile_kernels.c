/* Compiles the workloads' kernels as the cuda or hip back end would, with no device:
 *
 *     clvet_compile_kernels cuda|hip ARCHITECTURE [PATTERN...]
 *
 * It plans every family and type at every listed shape, and compiles enough of those programs to
 * hold each kernel, and each switch in both positions. Prints a line for each program. */
#include "backends/cuda_hip_compiler.h"
#include "schedule/patterns.h"
#include "schedule/shapes.h"
#include "settings/configuration.h"
#include "settings/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct backend backend = {.name = "none"};
static struct device gpu = {
    .backend = &backend,
    .limits = {.compute_units = 64,
               .vector_bytes = 4,
               .group_size = 1024,
               .group_extents = {1024, 1024, 64},
               .local_bytes = 49152,
               .buffer_bytes = UINT64_MAX},
};

static struct program {
    char *source, *macros;
    struct words kernels;
} * programs;
static size_t program_count;

static struct program *find_program(const char *source, const char *macros)
{
    for (size_t i = 0; i < program_count; i++)
        if (strcmp(programs[i].source, source) == 0 && strcmp(programs[i].macros, macros) == 0)
            return &programs[i];
    programs = clvet_grow(programs, program_count, sizeof *programs);
    programs[program_count] =
        (struct program){clvet_format("%s", source), clvet_format("%s", macros)};
    return &programs[program_count++];
}

static void add_step(const struct clvet_plan *plan, const struct clvet_step *step)
{
    static struct words covered;
    if (step->operation)
        return;
    char *source = source_name(plan->problem.workload, step->source);
    char *macros = step_macros(plan, step);
    char *key =
        clvet_format("%s %s %s %d", source, step->kernel, plan->family->name, plan->problem.type);
    for (size_t i = 0; i < CLVET_MAX_DEFINES && step->defines[i].name; i++)
        clvet_append(&key, " %s=%d", step->defines[i].name, step->defines[i].value != 0);
    if (!contains_word(&covered, key)) {
        add_word(&covered, key);
        add_word(&find_program(source, macros)->kernels, step->kernel);
    }
    free(key);
    free(macros);
    free(source);
}

/* On a GPU only `stress` reaches some of the families for CPUs. */
static void add_plans(const struct job *job)
{
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    size_t suited = list_families(job, families);
    for (size_t count = list_families_of_any_shape(job, families), f = 0; f < count; f++) {
        struct clvet_plan plan;
        bool fits = (f < suited || families[f]->target == CLVET_CPU_SHAPED) &&
                    configure(&plan, job, families[f], gpu.limits);
        CLVET_EXPECT(fits || f >= suited, "the %s family of %s does not fit", families[f]->name,
                     job->problem.workload->name);
        if (!fits)
            continue;
        for (size_t i = 0; i < plan.step_count; i++)
            add_step(&plan, &plan.steps[i]);
        clvet_free_plan(&plan);
    }
}

static void add_test(const struct test *test)
{
    struct job job = {.settings = &(struct job_settings){0},
                      .device = &gpu,
                      .variant = test->variant,
                      .problem = {test->workload, test->type}};
    if (test->variant->lacks && test->variant->lacks(&gpu.limits, test->type))
        return;
    struct words shapes = {0};
    list_all_shapes(test->workload, &shapes);
    for (size_t i = 0; i < shapes.count; i++) {
        set_shape_or_quit(&job.problem, shapes.items[i]);
        add_plans(&job);
    }
    free_words(&shapes);
}

static void compile(enum clvet_toolkit toolkit, const char *architecture,
                    const struct program *program)
{
    uint64_t start = clvet_now_ns();
    struct machine_code code =
        compile_for_cuda_hip(toolkit, architecture, program->source, program->macros);
    for (size_t i = 0; i < program->kernels.count; i++) {
        const char *kernel = program->kernels.items[i];
        char *in_ptx = clvet_format(".entry %s(", kernel);
        CLVET_EXPECT(memmem(code.bytes, code.size, kernel, strlen(kernel) + 1) ||
                         strstr(code.bytes, in_ptx),
                     "%s %s has no kernel %s", program->source, program->macros, kernel);
        free(in_ptx);
    }
    printf("%8s  %s %s\n", format_duration((double)(clvet_now_ns() - start)).text, program->source,
           program->macros);
    free(code.bytes);
}

int main(int argc, char **argv)
{
    int toolkit = argc < 3 ? -1 : find_name((const char *[]){"cuda", "hip", NULL}, argv[1]);
    if (toolkit < 0)
        quit(WRONG_CALL, "usage: clvet_compile_kernels cuda|hip ARCHITECTURE [PATTERN...]");
    if (strncmp(argv[2], "sm_", 3) == 0)
        gpu.limits.nvidia_capability = strtoul(argv[2] + 3, NULL, 10);
    gpu.limits.builds_wgmma = gpu.limits.nvidia_capability == 90 && nvrtc_builds_wgmma();

    struct catalog catalog = load_catalog(&(struct words){0});
    select_tests(&catalog, &(struct words){argv + 3, (size_t)argc - 3});
    for (const struct test *test = catalog.tests; test < catalog.tests + catalog.count; test++)
        if (test->selected && test->workload)
            add_test(test);
    add_word(&find_program("upset_kernels.cl", "-DTYPE_i32")->kernels, "upset_compare");
    for (size_t i = 0; i < program_count; i++)
        compile((enum clvet_toolkit)toolkit, argv[2], &programs[i]);
    return program_count > 0 ? GATE_PASSED : ALL_SKIPPED;
}
