/* Lets the Python tests look into a workload with no device:
 *
 *     probe WORKLOAD TYPE SHAPE SEED [supplied]
 *
 * prints a line "name role extent..." for each buffer and an empty line. With "supplied" it then
 * reads the inputs as raw doubles, and takes them as a user's. It prints each buffer's values (the
 * reference's, for an output) as raw doubles. After that it reads candidates for the output, as raw
 * doubles too, and answers each with "pass" or "fail" and the share of the bound used.
 * Without a shape it prints a line "tier shape" for each listed one. A refused shape gives exit
 * status 2. */
#include <clvet/compare.h>
#include <clvet/registry.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct clvet_data data;

static void find_problem(const char *workload, const char *type)
{
    for (size_t i = 0; clvet_workload_at(i); i++)
        if (strcmp(clvet_workload_at(i)->name, workload) == 0)
            data.problem.workload = clvet_workload_at(i);
    for (enum clvet_type known = CLVET_F16; known <= CLVET_CF64; known++)
        if (strcmp(clvet_type_info(known)->name, type) == 0)
            data.problem.type = known;
    CLVET_EXPECT(data.problem.workload && data.problem.type, "no workload %s or type %s", workload,
                 type);
}

static void print_shapes(const char *tier, const char *const *shapes)
{
    for (size_t i = 0; i < CLVET_MAX_SHAPES && shapes[i]; i++)
        printf("%s %s\n", tier, shapes[i]);
}

static void round_to_type(size_t buffer)
{
    size_t count = clvet_value_count(&data.problem, buffer);
    void *elements = clvet_allocate(count, sizeof(double));
    clvet_encode(data.problem.type, data.values[buffer], elements, count);
    clvet_decode(data.problem.type, elements, data.values[buffer], count);
    free(elements);
}

static void prepare(size_t buffer_count)
{
    const struct clvet_workload *workload = data.problem.workload;
    for (size_t buffer = 0; buffer < buffer_count; buffer++) {
        data.values[buffer] =
            clvet_allocate(clvet_value_count(&data.problem, buffer), sizeof(double));
        data.bounds[buffer] =
            clvet_allocate(clvet_value_count(&data.problem, buffer), sizeof(double));
    }
    workload->generate(&data);
    for (size_t buffer = 0; buffer < buffer_count - 1; buffer++) {
        size_t count = clvet_value_count(&data.problem, buffer);
        CLVET_EXPECT(!data.supplied ||
                         fread(data.values[buffer], sizeof(double), count, stdin) == count,
                     "the inputs are cut short");
        round_to_type(buffer);
    }
    workload->reference(&data);
}

static void print_layout(size_t buffer_count)
{
    for (size_t buffer = 0; buffer < buffer_count; buffer++) {
        const struct clvet_buffer *own = &data.problem.workload->buffers[buffer];
        size_t extents[CLVET_MAX_AXES], rank = clvet_buffer_extents(&data.problem, buffer, extents);
        printf("%s %s", own->name, own->role == CLVET_INPUT ? "input" : "output");
        for (size_t axis = 0; axis < rank; axis++)
            printf(" %zu", extents[axis]);
        putchar('\n');
    }
    putchar('\n');
    fflush(stdout);
}

static void print_values(size_t buffer_count)
{
    for (size_t buffer = 0; buffer < buffer_count; buffer++)
        fwrite(data.values[buffer], sizeof(double), clvet_value_count(&data.problem, buffer),
               stdout);
}

static void judge_candidates(size_t output)
{
    size_t count = clvet_value_count(&data.problem, output);
    double *candidate = clvet_allocate(count, sizeof *candidate);
    void *elements = clvet_allocate(count, sizeof(double));
    while (fflush(stdout) == 0 && fread(candidate, sizeof *candidate, count, stdin) == count) {
        clvet_encode(data.problem.type, candidate, elements, count);
        struct clvet_comparison result = clvet_compare(&data, output, elements);
        printf("%s %g\n", result.passed ? "pass" : "fail", result.bound_used);
    }
    free(elements);
    free(candidate);
}

int main(int argc, char **argv)
{
    CLVET_EXPECT(argc == 3 || argc == 5 || argc == 6,
                 "usage: probe WORKLOAD TYPE [SHAPE SEED [supplied]]");
    find_problem(argv[1], argv[2]);
    if (argc == 3) {
        const struct clvet_shapes *shapes = &data.problem.workload->shapes;
        print_shapes("default", shapes->smoke);
        print_shapes("default", shapes->standard);
        print_shapes("full", shapes->full);
        print_shapes("bench", shapes->bench);
        print_shapes("bench_large", shapes->bench_large);
        return 0;
    }
    data.seed = strtoull(argv[4], NULL, 10);
    data.supplied = argc == 6;
    char *refusal = clvet_parse_shape(&data.problem, argv[3]);
    if (refusal) {
        free(refusal);
        return 2;
    }
    size_t buffer_count = clvet_buffer_count(data.problem.workload);
    print_layout(buffer_count);
    prepare(buffer_count);
    print_values(buffer_count);
    judge_candidates(buffer_count - 1);
    return 0;
}
