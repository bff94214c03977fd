#include "sweep.h"

#include "findings.h"
#include "layout.h"
#include "reduction.h"
#include "screen.h"

#include <clvet/checks.h>
#include <clvet/inputs.h>

#include <pthread.h>

enum {
    PART = 1 << 26,          /* inputs; there are SWEEP_PARTS parts */
    LARGEST_CHUNK = 1 << 22, /* in one launch, which a phone ends well within its watchdog's time */
    RUN = 32,                /* that a work-item screens, and a word of suspects stands for */
    SAMPLE = 256,            /* of each chunk, which the host judges whatever the screen says */
    SLICE = 1 << 16,         /* that the host judges at a time */
    GATHER_GROUP = 64,
};

struct sweep {
    size_t chunk;
    unsigned result_count, places; /* a place is one result at one width */
    struct launch launches[WIDTH_COUNT];
    cl_kernel count_up, screen, gather;
    cl_mem predictions, suspects, inputs, gathered;
};

/* Widths whose vectors have no padding share their operands. Returns the larger buffer's bytes. */
static size_t lay_out(struct sweep *sweep, const struct program *program, size_t *operand_bytes)
{
    size_t bytes = 0, dense = sweep->chunk * sizeof(cl_uint) + 128 * program->group;
    *operand_bytes = 3 * dense;
    for (size_t i = 0; i < WIDTH_COUNT; i++) {
        const struct overload *overload = &program->overloads[i];
        struct launch *launch = &sweep->launches[i];
        size_t calls = clvet_divide_up(sweep->chunk, overload->width);
        *launch = (struct launch){i, .items = clvet_round_up(calls, program->group),
                                  .group = program->group,
                                  .operand_at = {overload->width == 3 ? dense : 0}};
        for (unsigned result = 0; result < overload->result_count; result++) {
            launch->result_at[result] = bytes;
            bytes += room_for(&overload->results[result], launch->items);
        }
    }
    return bytes;
}

struct sweep *prepare_sweep(const struct clvet_environment *env, const struct program *program)
{
    static const char *const words[] = {"uchar", "ushort", "uint", "ulong"};
    CLVET_REQUIRE(clvet_supports_int64(env), "the device has no 64-bit integers");
    const struct overload *overload = program->overloads;
    struct sweep *sweep = clvet_own_memory(clvet_allocate(1, sizeof *sweep));
    sweep->result_count = overload->result_count;
    sweep->places = WIDTH_COUNT * overload->result_count;
    size_t operand_bytes, result_bytes, cap = clvet_memory_cap(env);
    for (sweep->chunk = LARGEST_CHUNK;; sweep->chunk /= 2) {
        result_bytes = lay_out(sweep, program, &operand_bytes);
        if (clvet_max(result_bytes, operand_bytes) <= cap || sweep->chunk == BLOCK)
            break;
    }
    cl_mem in = clvet_create_buffer(env, operand_bytes, NULL);
    cl_mem out = clvet_create_buffer(env, result_bytes, NULL);
    for (size_t i = 0; i < WIDTH_COUNT; i++) {
        sweep->launches[i].in = in;
        sweep->launches[i].out = out;
    }
    sweep->predictions = clvet_create_buffer(
        env, sizeof(struct prediction) * (PART / BLOCK) * sweep->result_count, NULL);
    sweep->suspects = clvet_create_buffer(env, sweep->chunk / RUN * sizeof(cl_uint), NULL);
    sweep->inputs = clvet_create_buffer(env, SLICE * sizeof(cl_uint), NULL);
    sweep->gathered = clvet_create_buffer(env, sizeof(cl_ulong) * SLICE * sweep->places, NULL);

    const char *options = clvet_own_memory(clvet_format(
        "-DBLOCK=%d -DRUN=%d -DR0=%s -DR1=%s", BLOCK, RUN,
        words[clvet_log2(overload->results[0].type->bits / 8)],
        words[clvet_log2(overload->results[overload->result_count - 1].type->bits / 8)]));
    cl_program built = clvet_create_program(
        env, clvet_own_memory(clvet_load_source("builtins_screen.cl")), options);
    sweep->count_up = clvet_take_kernel(built, "count_up");
    sweep->screen = clvet_take_kernel(built, "screen");
    sweep->gather = clvet_take_kernel(built, "gather");
    return sweep;
}

/* One case. */
struct part {
    const struct clvet_environment *env;
    const struct program *program;
    const struct sweep *sweep;
    struct rules rules;
    uint32_t first, chunk_first;
    struct prediction *predictions;
    cl_uint *suspects, *inputs; /* the latter are counted from the chunk's first */
    cl_ulong *gathered;
    struct findings *findings;
};

static void predict_blocks(const void *context, size_t begin, size_t end)
{
    const struct part *part = context;
    for (size_t i = begin; i < end; i++)
        part->predictions[i] = predict_block(&part->rules, (unsigned)(i / (PART / BLOCK)),
                                             part->first + (uint32_t)(i % (PART / BLOCK)) * BLOCK);
}

static void enqueue(const struct part *part, cl_kernel kernel, size_t items)
{
    size_t group = clvet_min(part->program->group, GATHER_GROUP);
    CLVET_CL(clEnqueueNDRangeKernel(part->env->queue, kernel, 1, NULL, &items,
                                    items % group ? NULL : &group, 0, NULL, NULL));
}

/* The first two arguments of each kernel are a buffer and its layout. */
static void set_buffer(cl_kernel kernel, cl_mem buffer, size_t at, const struct shape *shape)
{
    cl_uint4 layout = {{(cl_uint)at, shape->width, shape->stride, shape->offset}};
    CLVET_SET_ARGUMENT(kernel, 0, buffer);
    CLVET_SET_ARGUMENT(kernel, 1, layout);
}

static void set_place(const struct part *part, cl_kernel kernel, cl_uint place)
{
    cl_uint width = place % WIDTH_COUNT, result = place / WIDTH_COUNT;
    const struct launch *launch = &part->sweep->launches[width];
    set_buffer(kernel, launch->out, launch->result_at[result],
               &part->program->overloads[width].results[result]);
    CLVET_SET_ARGUMENT(kernel, 2, result);
}

static void make_calls(const struct part *part)
{
    const struct sweep *sweep = part->sweep;
    for (size_t i = 0; i < WIDTH_COUNT; i++) {
        const struct launch *launch = &sweep->launches[i];
        const struct shape *shape = &part->program->overloads[i].operands[0];
        if (i == 0 || shape->width == 3) {
            set_buffer(sweep->count_up, launch->in, launch->operand_at[0], shape);
            CLVET_SET_ARGUMENT(sweep->count_up, 2, part->chunk_first);
            enqueue(part, sweep->count_up, launch->items * shape->width);
        }
        enqueue_calls(part->env, part->program, launch);
    }
}

static void screen_results(const struct part *part)
{
    const struct sweep *sweep = part->sweep;
    /* Up to 0.5 ULP is rounding, and a new record must be one by a 32nd. */
    double largest = fmin(fmax(part->findings->worst.score.error, 0.5), 0x1p20) + 1.0 / 32;
    cl_long record = (cl_long)(ONE_ULP * (part->rules.tolerance.ulps > 0.5 ? largest : 1));
    CLVET_SET_ARGUMENT(sweep->screen, 3, sweep->predictions);
    CLVET_SET_ARGUMENT(sweep->screen, 5, record);
    CLVET_SET_ARGUMENT(sweep->screen, 7, sweep->suspects);
    for (cl_uint place = 0; place < sweep->places; place++) {
        cl_uint first_block =
            (place / WIDTH_COUNT * PART + part->chunk_first - part->first) / BLOCK;
        cl_uint starts = place == 0;
        cl_long sign = place > 0 && part->rules.overload->function->signatures[0] == 'R' ? -1 : 1;
        set_place(part, sweep->screen, place);
        CLVET_SET_ARGUMENT(sweep->screen, 8, sign);
        CLVET_SET_ARGUMENT(sweep->screen, 4, first_block);
        CLVET_SET_ARGUMENT(sweep->screen, 6, starts);
        enqueue(part, sweep->screen, sweep->chunk / RUN);
    }
    clvet_read_buffer(part->env, sweep->suspects, sweep->chunk / RUN * sizeof(cl_uint),
                      part->suspects);
}

static void judge_input(const struct part *part, size_t index, struct findings *findings)
{
    uint32_t input = part->inputs[index];
    uint64_t around[2 * MOST_LANES];
    for (uint32_t i = 0; i < CLVET_COUNT(around); i++)
        around[i] = (uint32_t)(part->chunk_first + input + i - MOST_LANES);
    const struct overload *overloads = part->program->overloads;
    struct call call = {.x = decode_number(overloads->type, around[MOST_LANES])};
    apply_rules(&part->rules, &call);
    const cl_ulong *found = part->gathered + index * part->sweep->places;
    for (unsigned result = 0; result < overloads->result_count; result++) {
        call.overload = overloads;
        struct wanted wanted = find_wanted(&call, result);
        struct score score = {0};
        for (unsigned i = 0; i < WIDTH_COUNT; i++, found++) {
            call.overload = &overloads[i];
            call.lane = input % overloads[i].width;
            call.lanes[0] = around + MOST_LANES - call.lane;
            if (i > 1 && *found == found[-1] && !score.broken) {
                findings->judged[i]++;
                continue;
            }
            if (compares_bits(call.overload, result)) /* true is 1 or −1, by the width */
                wanted = find_wanted(&call, result);
            score = judge_lane(&part->rules, &call, result, &wanted, *found);
            add_finding(findings, i, &call, result, &wanted, *found, score);
        }
    }
}

static void judge_inputs(const void *context, size_t begin, size_t end)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const struct part *part = context;
    struct findings findings = {0};
    for (size_t i = begin; i < end; i++)
        judge_input(part, i, &findings);
    pthread_mutex_lock(&lock);
    merge_findings(part->findings, &findings);
    pthread_mutex_unlock(&lock);
}

static void judge_slice(const struct part *part, size_t count)
{
    const struct sweep *sweep = part->sweep;
    size_t items = clvet_round_up(count, GATHER_GROUP); /* the rest are old inputs */
    CLVET_CL(clEnqueueWriteBuffer(part->env->queue, sweep->inputs, CL_FALSE, 0,
                                  items * sizeof(cl_uint), part->inputs, 0, NULL, NULL));
    CLVET_SET_ARGUMENT(sweep->gather, 3, sweep->inputs);
    CLVET_SET_ARGUMENT(sweep->gather, 5, sweep->places);
    CLVET_SET_ARGUMENT(sweep->gather, 6, sweep->gathered);
    for (cl_uint place = 0; place < sweep->places; place++) {
        set_place(part, sweep->gather, place);
        CLVET_SET_ARGUMENT(sweep->gather, 4, place);
        enqueue(part, sweep->gather, items);
    }
    clvet_read_buffer(part->env, sweep->gathered, count * sweep->places * sizeof(cl_ulong),
                      part->gathered);
    clvet_parallel_for(count, 300, judge_inputs, part);
}

/* Where errors grow, most of a chunk beats the record. If there are many suspects, a few of them
 * are judged for their errors alone. Returns whether that set a new record, which clears the
 * others. */
static bool raise_record(struct part part)
{
    enum { STRIDE = 61, MANY = 256 };
    size_t count = 0;
    for (size_t word = 0; word < part.sweep->chunk / RUN; word += STRIDE)
        if (part.suspects[word])
            part.inputs[count++] =
                (cl_uint)(word * RUN) + (cl_uint)__builtin_ctz(part.suspects[word]);
    if (count < MANY)
        return false;
    struct findings *all = part.findings, few = {0};
    part.findings = &few;
    judge_slice(&part, count);
    double record = all->worst.score.error;
    merge_findings(all, &(struct findings){.worst = few.worst});
    return all->worst.score.error > record;
}

static void judge_suspects(const struct part *part)
{
    size_t chunk = part->sweep->chunk, count = 0;
    for (uint64_t i = 0; i < SAMPLE; i++) {
        size_t input = (size_t)(clvet_random_bits(part->env->seed, part->chunk_first + i) % chunk);
        part->suspects[input / RUN] |= 1U << input % RUN;
    }
    for (size_t word = 0; word < chunk / RUN; word++) {
        if (count + RUN > SLICE && part->suspects[word]) {
            judge_slice(part, count);
            count = 0;
        }
        for (cl_uint bits = part->suspects[word]; bits; bits &= bits - 1)
            part->inputs[count++] = (cl_uint)(word * RUN) + (cl_uint)__builtin_ctz(bits);
    }
    judge_slice(part, count);
}

static void *room(size_t count, size_t size)
{
    return clvet_own_memory(clvet_allocate(count, size));
}

void run_sweep(const struct clvet_environment *env)
{
    static const char *const widths[] = {"at width 1", "at width 2", "at width 3",
                                         "at width 4", "at width 8", "at width 16"};
    const struct program *program = env->prepared;
    const struct sweep *sweep = program->sweep;
    size_t blocks = PART / BLOCK * sweep->result_count;
    struct part part = {
        env,
        program,
        sweep,
        make_rules(&program->overloads[0], &program->arithmetic),
        .first = ((const struct overload *)env->row)->part * PART,
        .predictions = room(blocks, sizeof(struct prediction)),
        .suspects = room(sweep->chunk / RUN, sizeof(cl_uint)),
        .inputs = room(SLICE, sizeof(cl_uint)),
        .gathered = room((size_t)SLICE * sweep->places, sizeof(cl_ulong)),
        .findings = room(1, sizeof(struct findings)),
    };
    clvet_parallel_for(blocks, 2000, predict_blocks, &part);
    CLVET_CL(clEnqueueWriteBuffer(env->queue, sweep->predictions, CL_TRUE, 0,
                                  blocks * sizeof(struct prediction), part.predictions, 0, NULL,
                                  NULL));
    clvet_phase("sweeping the inputs from 0x%08X", (unsigned)part.first);
    for (size_t done = 0; done < PART; done += sweep->chunk) {
        part.chunk_first = part.first + (uint32_t)done;
        make_calls(&part);
        screen_results(&part);
        if (raise_record(part))
            screen_results(&part);
        judge_suspects(&part);
    }
    part.findings->screened = PART;
    clvet_note("the device screened all %d inputs, and the host judged every suspect and a random "
               "sample of the rest: %llu inputs",
               PART, (unsigned long long)(part.findings->judged[0] / sweep->result_count));
    const struct sighting *wrong = sighting_to_reduce(part.findings);
    if (wrong)
        reduce_wrong_lane(env, &part.rules, wrong, (struct origin){.group = program->group});
    conclude(part.findings, &part.rules, widths);
}
