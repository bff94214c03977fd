#include "upsets/checker.h"

#include "worker/channel.h"

#include <stdlib.h>
#include <string.h>

static const struct backend *backend_of(const struct checker *checker)
{
    return checker->instance->job.device->backend;
}

static size_t append_buffer(struct checker *checker, struct buffer buffer)
{
    checker->buffers = clvet_grow(checker->buffers, checker->buffer_count, sizeof buffer);
    checker->buffers[checker->buffer_count] = buffer;
    return checker->buffer_count++;
}

struct checker begin_checker(const struct instance *instance)
{
    struct checker checker = {instance};
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++)
        append_buffer(&checker, instance->buffers[i]);
    return checker;
}

size_t add_checker_buffer(struct checker *checker, size_t bytes)
{
    struct buffer buffer = {.mode = checker->instance->job.memory, .body_bytes = bytes};
    backend_of(checker)->allocate(&buffer);
    return append_buffer(checker, buffer);
}

static struct kernel build(const struct checker *checker, const char *name)
{
    return backend_of(checker)->build("upset_kernels.cl", name, CLVET_I32, "-DTYPE_i32");
}

void build_checker(struct checker *checker, size_t most_comparisons)
{
    clvet_phase("building the checker");
    report_fields(json_pack("{sb}", "builds_checker", true));
    checker->fill = build(checker, "upset_fill");
    checker->poison = build(checker, "upset_poison");
    checker->compare = build(checker, "upset_compare");
    report_fields(json_pack("{sb}", "builds_checker", false));
    checker->report = add_checker_buffer(checker, (most_comparisons + 1) * sizeof(struct finding));
    checker->findings = clvet_allocate(most_comparisons + 1, sizeof(struct finding));
}

void free_checker(struct checker *checker)
{
    for (size_t i = plan_buffer_count(&checker->instance->plan); i < checker->buffer_count; i++)
        backend_of(checker)->release(&checker->buffers[i]);
    free(checker->buffers);
    free(checker->findings);
}

/* A launch without a step gets the one beside it, once the arrays have stopped moving. */
static struct clvet_step *append_launch(struct checker *checker, struct launch launch)
{
    size_t count = checker->launch_count++;
    checker->launches = clvet_grow(checker->launches, count, sizeof launch);
    checker->steps = clvet_grow(checker->steps, count, sizeof *checker->steps);
    checker->launches[count] = launch;
    return &checker->steps[count];
}

static void append_step(struct checker *checker, struct kernel kernel, size_t bytes,
                        struct clvet_step step)
{
    const struct clvet_limits *limits = &checker->instance->job.device->limits;
    size_t group = clvet_min(clvet_min(DEFAULT_GROUP_SIZE, kernel.group_size),
                             clvet_min(limits->group_size, limits->group_extents[0]));
    step.items[0] = clvet_divide_up(bytes, CHUNK_BYTES);
    step.items[1] = step.items[2] = 1;
    *append_launch(checker, (struct launch){.kernel = kernel, .group = {group, 1, 1}}) = step;
}

static void add_planting_fill(struct checker *checker, size_t from, size_t to, uint32_t mask,
                              size_t planted_byte, unsigned planted_bits)
{
    size_t bytes = checker->buffers[to].body_bytes;
    append_step(
        checker, checker->fill, bytes,
        (struct clvet_step){.kernel = "upset_fill",
                            .arguments = {clvet_buffer(from), clvet_buffer(to), clvet_index(bytes),
                                          clvet_index(mask), clvet_index(planted_byte),
                                          clvet_index(planted_bits)}});
}

void add_fill(struct checker *checker, size_t from, size_t to, uint32_t mask)
{
    add_planting_fill(checker, from, to, mask, 0, 0);
}

void add_poison(struct checker *checker, size_t buffer)
{
    size_t bytes = checker->buffers[buffer].body_bytes;
    append_step(checker, checker->poison, bytes,
                (struct clvet_step){.kernel = "upset_poison",
                                    .arguments = {clvet_buffer(buffer), clvet_index(bytes)}});
}

void add_plan(struct checker *checker)
{
    for (size_t i = 0; i < checker->instance->plan.step_count; i++)
        append_launch(checker, checker->instance->launches[i]);
}

void add_comparison(struct checker *checker, size_t found, size_t answer, size_t like,
                    uint32_t mask)
{
    size_t bytes = checker->buffers[found].body_bytes;
    append_step(checker, checker->compare, bytes,
                (struct clvet_step){
                    .kernel = "upset_compare",
                    .arguments = {clvet_buffer(found), clvet_buffer(answer),
                                  clvet_buffer(checker->report), clvet_index(bytes),
                                  clvet_index(element_bytes_of(checker->instance, like)),
                                  clvet_index(mask), clvet_index(checker->comparison_count++)}});
}

void begin_list(struct checker *checker, size_t output, size_t answer)
{
    uint64_t draw = clvet_random_bits(checker->instance->job.settings->seed, checker->list_count++);
    size_t byte = (size_t)((draw >> 3) % checker->buffers[output].body_bytes);
    size_t element_bytes = element_bytes_of(checker->instance, output);
    unsigned element = (unsigned)(byte / element_bytes);
    size_t bit = byte % element_bytes * 8 + (size_t)(draw % 8);
    checker->planted = (struct finding){2, 1, ~element, element};
    checker->planted.bits[bit / 32] = 1U << bit % 32;

    checker->comparison_count = 0;
    add_planting_fill(checker, answer, output, 0, byte, 1U << bit % 8);
    add_comparison(checker, output, answer, output, 0);
}

/* One upset in the report cannot make a finding whose parts agree. */
static bool is_coherent(const struct finding *finding)
{
    unsigned bits = 0, example_bits = 0;
    for (size_t w = 0; w < CHUNK_WORDS; w++) {
        bits |= finding->bits[w];
        example_bits |= finding->examples->expected[w] ^ finding->examples->actual[w];
    }
    if (finding->count == 0)
        return (bits | example_bits | finding->not_first | finding->last) == 0;
    return bits && example_bits && ~finding->not_first <= finding->last;
}

static const char *doubt_findings(const struct checker *checker)
{
    for (size_t i = 0; i < checker->comparison_count; i++) {
        if (checker->findings[i].ends_seen != 2)
            return "a comparison did not run from end to end";
        if (!is_coherent(&checker->findings[i]))
            return "a comparison's report contradicts itself";
    }
    if (memcmp(checker->findings, &checker->planted, offsetof(struct finding, examples)) != 0)
        return "a wrong bit that was planted was not found as such";
    return NULL;
}

struct list_result run_list(struct checker *checker)
{
    const struct backend *backend = backend_of(checker);
    const struct buffer *report = &checker->buffers[checker->report];
    for (size_t i = 0; i < checker->launch_count; i++)
        if (!checker->launches[i].step)
            checker->launches[i].step = &checker->steps[i];
    struct launch_list list = {checker->launches, checker->launch_count, checker->buffers,
                               checker->instance->job.threads};

    memset(checker->findings, 0, report->body_bytes);
    backend->transfer(report, BODY, TO_DEVICE, checker->findings);
    uint64_t start = clvet_now_ns();
    backend->run(&list, 1);
    uint64_t host_ns = clvet_now_ns() - start;
    backend->transfer(report, BODY, FROM_DEVICE, checker->findings);

    free(checker->launches);
    free(checker->steps);
    checker->launches = NULL;
    checker->steps = NULL;
    checker->launch_count = 0;
    const char *trouble = doubt_findings(checker);
    return (struct list_result){trouble ? NULL : checker->findings + 1, trouble, host_ns};
}
