#include "reduction.h"

#include "kernel_file.h"
#include "layout.h"

#include <clvet/reproducer.h>

enum outcome { HOLDS, BROKEN, REFUSED };

/* NULL if the driver refuses it. */
static cl_kernel build_excerpt(const struct clvet_environment *env, const struct excerpt *excerpt)
{
    const char *source = excerpt_source(excerpt);
    const char *options = clvet_own_memory(clvet_format("-w %s", excerpt_options(excerpt)));
    cl_program program;
    cl_kernel kernel;
    if (create_single_kernel_helper(env->context, &program, &kernel, 1, &source, "k", options) !=
        CL_SUCCESS)
        return NULL;
    clvet_own_program(program);
    return clvet_own_kernel(kernel);
}

static cl_mem fill_buffer(const struct clvet_environment *env, const struct excerpt *excerpt,
                          const struct shape *shape, const uint64_t *bits)
{
    size_t bytes = room_for(shape, excerpt->items);
    uint8_t *memory =
        memset(clvet_own_memory(clvet_allocate(bytes, 1)), bits ? 0 : UNWRITTEN, bytes);
    for (size_t item = 0; bits && item < excerpt->items; item++)
        for (unsigned lane = 0; lane < shape->width; lane++)
            write_lane(shape, memory, item, lane,
                       bits[item % excerpt->operands.calls * shape->width + lane]);
    return clvet_create_buffer(env, bytes, memory);
}

/* Does what a reader of the file would do. */
static enum outcome try_excerpt(const struct clvet_environment *env, const struct excerpt *excerpt)
{
    const struct overload *overload = excerpt->operands.overload;
    cl_kernel kernel = build_excerpt(env, excerpt);
    if (!kernel)
        return REFUSED;
    cl_mem buffers[MOST_OPERANDS + MOST_RESULTS + 1];
    cl_uint count = 0;
    for (unsigned i = 0; i < overload->operand_count && !excerpt->has_constants; i++)
        buffers[count++] =
            fill_buffer(env, excerpt, &overload->operands[i], excerpt->operands.bits[i]);
    for (unsigned i = 0; i < overload->result_count && !excerpt->is_bare; i++)
        buffers[count++] = fill_buffer(env, excerpt, &overload->results[i], NULL);
    buffers[count++] = fill_buffer(env, excerpt, &overload->results[excerpt->result], NULL);
    for (cl_uint i = 0; i < count; i++)
        CLVET_SET_ARGUMENT(kernel, i, buffers[i]);
    if (clEnqueueNDRangeKernel(env->queue, kernel, 1, NULL, &excerpt->items, &excerpt->group, 0,
                               NULL, NULL) != CL_SUCCESS)
        return REFUSED;
    uint64_t found = 0;
    clvet_read_buffer(env, buffers[count - 1], sizeof found, &found);
    bool holds = excerpt->claim.kind == NOT_BITS ? (uint32_t)found == 1
                                                 : claim_holds(&excerpt->claim, found);
    return holds ? HOLDS : BROKEN;
}

/* The offer comes first, in case the trial crashes. It stands if the outcome is the wanted one. */
static bool offer_if(const struct clvet_environment *env, const struct excerpt *excerpt,
                     enum outcome wanted)
{
    clvet_offer_kernel_file(excerpt_file(excerpt));
    bool stands = try_excerpt(env, excerpt) == wanted;
    if (!stands)
        clvet_offer_kernel_file("");
    return stands;
}

static struct operands slice(struct operands operands, size_t first, size_t calls)
{
    for (unsigned i = 0; i < operands.overload->operand_count; i++)
        operands.bits[i] += first * operands.overload->operands[i].width;
    operands.calls = calls;
    return operands;
}

static bool can_be_bare(const struct overload *overload)
{
    return !overload->has_pointer && overload->result_count == 1;
}

/* From the smallest: the call alone, first as one expression; in each work-item of a group; among
 * the calls of its own group; and those repeated up to its own place in the range. */
static bool offer_smallest(const struct clvet_environment *env, struct excerpt alone,
                           struct origin origin, size_t item)
{
    struct excerpt bare = alone, repeated = alone;
    bare.is_bare = true;
    repeated.items = repeated.group = origin.group;
    repeated.item = item % origin.group;
    if ((can_be_bare(alone.operands.overload) && offer_if(env, &bare, BROKEN)) ||
        offer_if(env, &alone, BROKEN) || (origin.group > 1 && offer_if(env, &repeated, BROKEN)))
        return true;
    if (origin.operands.calls == 0)
        return false;
    struct excerpt among = repeated;
    among.operands = slice(origin.operands, item - among.item, origin.group);
    if (origin.group > 1 && offer_if(env, &among, BROKEN))
        return true;
    among.item = item;
    among.items = clvet_round_up(item + 1, origin.group);
    if (origin.has_constants) {
        among.operands = origin.operands;
        among.items = origin.operands.calls;
    }
    return offer_if(env, &among, BROKEN);
}

/* The case was built as the newest OpenCL C, but a file in 1.2 runs on more drivers. */
static void reduce(const struct clvet_environment *env, struct excerpt alone, struct origin origin,
                   size_t item)
{
    const struct overload *overload = alone.operands.overload;
    clvet_phase("reducing the failure for --repro");
    alone.has_constants = origin.has_constants;
    alone.items = alone.group = 1;
    alone.standard = CLVET_VERSION(1, 2);
    cl_version newest = clvet_newest_c_version(&env->device, 1);
    bool may_be_older = newest > alone.standard && overload->space != GENERIC &&
                        !(overload->function->flags & OPENCL_C_2) &&
                        overload->build != RELAXED_BUILD;
    if (may_be_older && offer_smallest(env, alone, origin, item))
        return;
    alone.standard = newest;
    offer_smallest(env, alone, origin, item);
}

const struct sighting *sighting_to_reduce(const struct findings *findings)
{
    for (size_t i = 0; i < RULE_COUNT && clvet_wants_kernel_file(); i++)
        if (findings->broken[i].overload)
            return &findings->broken[i];
    return NULL;
}

static size_t find_call(const struct operands *operands, const struct sighting *sighting)
{
    for (size_t index = 0; index < operands->calls; index++) {
        struct call call = call_at(operands, index, 0);
        bool is_same = true;
        for (unsigned i = 0; i < operands->overload->operand_count; i++)
            is_same &= memcmp(call.lanes[i], sighting->lanes[i],
                              operands->overload->operands[i].width * sizeof(uint64_t)) == 0;
        if (is_same)
            return index;
    }
    return 0;
}

static struct excerpt excerpt_of(const struct rules *rules, struct operands one, unsigned result,
                                 unsigned lane, uint64_t found)
{
    struct rules own = *rules; /* a sweep has one set for all widths */
    own.overload = one.overload;
    struct call call = call_at(&one, 0, lane);
    apply_rules(&own, &call);
    return (struct excerpt){one, .result = result,
                            .element = one.overload->results[result].offset + lane,
                            .claim = make_claim(&own, &call, result, found)};
}

void reduce_wrong_lane(const struct clvet_environment *env, const struct rules *rules,
                       const struct sighting *sighting, struct origin origin)
{
    struct sighting copy = *sighting;
    struct operands one = {copy.overload, 1, {copy.lanes[0], copy.lanes[1], copy.lanes[2]}};
    reduce(env, excerpt_of(rules, one, copy.result, copy.lane, copy.found), origin,
           find_call(&origin.operands, sighting));
}

void reduce_stray_store(const struct clvet_environment *env, struct origin origin, size_t item,
                        unsigned element)
{
    const struct type *type = origin.operands.overload->results[0].type;
    struct claim untouched = {NEAR_BITS, type, unwritten_bits(type)};
    struct excerpt alone = {slice(origin.operands, item, 1), .element = element,
                            .claim = untouched};
    if (clvet_wants_kernel_file())
        reduce(env, alone, origin, item);
}

void reduce_build(const struct clvet_environment *env, const struct rules *rules)
{
    if (!clvet_wants_kernel_file())
        return;
    const struct overload *overload = rules->overload;
    struct operands drawn = draw_operands(overload, env->seed, SMOKE_EFFORT, 1);
    struct excerpt excerpt;
    size_t index = 0;
    do /* until the result is one that the specification fixes */
        excerpt = excerpt_of(rules, slice(drawn, index, 1), 0, 0,
                             unwritten_bits(overload->results[0].type));
    while (++index < drawn.calls && excerpt.claim.kind == NOT_BITS);
    excerpt.is_bare = can_be_bare(overload);
    excerpt.items = excerpt.group = 1;
    excerpt.standard = clvet_newest_c_version(&env->device, 1);
    offer_if(env, &excerpt, REFUSED);
}
