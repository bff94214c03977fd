/* Builds the forms of a function into one kernel, launches each by itself, and judges every lane.
 */
#include "collective.h"

#include <stdlib.h>

enum { GROUPS = 24, NO_CALL = -1, POISON = 0xA5 };
enum { CHOSEN, XS, CONTROLS, RESULTS, MAX_SIZES, GLOBAL_CELLS };
enum { SLOTS = GROUPS * LARGEST_SUB_GROUP, SLOT_BYTES = MOST_LANES * sizeof(cl_ulong) };

/* The second leaves a short sub-group at the end. */
static const size_t wanted_groups[][2] = {{32, 2}, {37, 1}};

struct layout {
    size_t group[2];
    unsigned items, max_size;
};

struct batch {
    cl_kernel kernel;
    cl_mem max_sizes;
    struct layout layouts[CLVET_COUNT(wanted_groups)];
};

static struct shape shape_of(const struct type *type, unsigned width)
{
    return (struct shape){type, width, width == 3 ? 4 : width};
}

static struct shape result_shape(const struct form *form)
{
    const char code = form->function->signature[0];
    return code == 'T'
               ? shape_of(form->type, form->width)
               : shape_of(&scalar_types[code == 'p' ? I32 : U32], code == 'b' ? BALLOT_WORDS : 1);
}

static const char *spell_call(const struct form *form, const char *x, const char *y)
{
    const struct collective *function = form->function;
    if (function->expression)
        return function->expression;
    char *text = clvet_format("%s(", function->name);
    for (const char *code = function->signature + 2; *code; code++) {
        const char *argument = *code == 'c'   ? OWNED_TEXT("%u", form->cluster)
                               : *code == 'y' ? y
                                              : x;
        clvet_append(&text, "%s%s", argument, code[1] ? ", " : "");
    }
    clvet_append(&text, ")");
    return clvet_own_memory(text);
}

static bool has_type(const struct clvet_environment *env, const struct type *type)
{
    return is_float(type) || type->bits < 64 || clvet_supports_int64(env);
}

static bool is_same_call(const struct form *a, const struct form *b)
{
    return a->function == b->function && a->type == b->type && a->width == b->width &&
           a->cluster == b->cluster;
}

/* A divergent case shares the call of the one before it. */
static cl_uint call_number(const struct clvet_environment *env, size_t place)
{
    return (cl_uint)place -
           (place > 0 && is_same_call(env->cases[place - 1].row, env->cases[place].row));
}

static char *write_call(const struct clvet_environment *env, size_t place)
{
    const struct form *form = env->cases[place].row;
    const struct shape result = result_shape(form);
    if (call_number(env, place) != place || !has_type(env, form->type))
        return clvet_format(" ");
    bool may_diverge =
        form->diverges || (place + 1 < env->case_count && call_number(env, place + 1) == place);
    return clvet_format("CALL(%zu, %s%s, %s%s, %s, %s)", place, result.type->c_name,
                        width_suffix(result.width), form->type->c_name, width_suffix(form->width),
                        may_diverge ? "is_active" : "true", spell_call(form, "x", "y"));
}

static void launch(const struct clvet_environment *env, cl_kernel kernel,
                   const struct layout *layout, cl_uint chosen)
{
    const size_t range[] = {GROUPS * layout->group[0], layout->group[1]};
    CLVET_SET_ARGUMENT(kernel, CHOSEN, chosen);
    CLVET_CL(
        clEnqueueNDRangeKernel(env->queue, kernel, 2, NULL, range, layout->group, 0, NULL, NULL));
}

static struct layout find_layout(const struct clvet_environment *env, const struct batch *batch,
                                 const size_t *wanted)
{
    const size_t most = clvet_group_size_for(env, batch->kernel, wanted[0] * wanted[1]);
    const size_t *extents = (void *)clvet_query_text(env, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    struct layout layout = {{clvet_min(wanted[0], most)}};
    layout.group[1] = clvet_min(most / layout.group[0], extents[1]);
    layout.items = (unsigned)(layout.group[0] * layout.group[1]);

    cl_uint sizes[SLOTS] = {0};
    CLVET_CL(clEnqueueWriteBuffer(env->queue, batch->max_sizes, CL_TRUE, 0, sizeof sizes, sizes, 0,
                                  NULL, NULL));
    launch(env, batch->kernel, &layout, (cl_uint)NO_CALL);
    clvet_read_buffer(env, batch->max_sizes, sizeof sizes, sizes);
    layout.max_size = sizes[0];
    for (unsigned slot = 0; slot < GROUPS * layout.items; slot++)
        CLVET_EXPECT(
            sizes[slot] > 0 && sizes[slot] == layout.max_size,
            "place %u of a work-group of %zux%zu was left with a maximum sub-group size of "
            "%u, and the first with %u: each work-item must have a place of its own, in "
            "sub-groups of one size",
            slot % layout.items, layout.group[0], layout.group[1], sizes[slot], sizes[0]);
    return layout;
}

void *prepare_collective(const struct clvet_environment *env)
{
    CLVET_REQUIRE(is_extension_available(env->device, "cl_khr_subgroups") ||
                      clvet_has_c_feature(env->device, "__opencl_c_subgroups"),
                  "the device has no sub-groups");
    struct batch *batch = clvet_own_memory(clvet_allocate(1, sizeof *batch));
    batch->kernel = compile_batch(env, "sub_group_calls.cl", "call",
                                  OWNED_TEXT("-DLARGEST_GROUP=%d", LARGEST_SUB_GROUP), write_call);
    for (cl_uint i = XS; i <= GLOBAL_CELLS; i++) {
        cl_mem buffer =
            clvet_bind_new_buffer(env, batch->kernel, i, SLOTS * sizeof(cl_uint2), NULL);
        batch->max_sizes = i == MAX_SIZES ? buffer : batch->max_sizes;
    }
    for (size_t i = 0; i < CLVET_COUNT(wanted_groups); i++)
        batch->layouts[i] = find_layout(env, batch, wanted_groups[i]);
    return batch;
}

uint64_t random_value(const struct type *type, uint64_t random)
{
    const uint64_t bits = random & all_bits(type);
    if (!is_float(type))
        return bits;
    const uint64_t exponent = bits & exponent_bits(type);
    return exponent == 0 || exponent == exponent_bits(type) ? bits ^ top_bit(type) >> 1 : bits;
}

/* Whether something holds for a lane. The shares that are apt to go wrong are all frequent. */
static bool holds(const struct sub_group *group, unsigned purpose, unsigned lane)
{
    const uint64_t random = random_for(group, purpose, LARGEST_SUB_GROUP);
    const bool is_odd_one = lane == (random >> 8) % group->size;
    const bool shares[] = {false, true, is_odd_one, !is_odd_one,
                           random_for(group, purpose, lane) & 1};
    return shares[clvet_min(random % 7, CLVET_COUNT(shares) - 1)];
}

/* A true one has a single bit set, anywhere. */
void draw_predicates(struct sub_group *group)
{
    for (unsigned lane = 0; lane < group->size; lane++)
        group->members[lane].x[0] = (uint64_t)holds(group, 'p', lane)
                                    << random_for(group, 'P', lane) % 32;
}

static void draw_members(struct sub_group *group)
{
    const struct form *form = group->form;
    for (unsigned lane = 0; lane < group->size; lane++) {
        struct member *member = &group->members[lane];
        member->is_active = !form->diverges || !holds(group, 'a', lane);
        for (unsigned i = 0; i < form->width; i++)
            member->x[i] = random_value(form->type, random_for(group, 'x', lane * MOST_LANES + i));
    }
    if (form->function->draw)
        form->function->draw(group);
}

/* The sub-groups of a launch, in the order of their slots. Only a work-group's last may be short.
 */
static struct sub_group *draw_sub_groups(const struct clvet_environment *env,
                                         const struct layout *layout, size_t *total)
{
    const unsigned count = (unsigned)clvet_divide_up(layout->items, layout->max_size);
    *total = GROUPS * count;
    struct sub_group *groups = clvet_own_memory(clvet_allocate(*total, sizeof *groups));
    for (unsigned i = 0; i < *total; i++) {
        const size_t rest = layout->items - i % count * layout->max_size;
        groups[i] = (struct sub_group){env->row,
                                       i % count,
                                       count,
                                       (unsigned)clvet_min(rest, layout->max_size),
                                       layout->max_size,
                                       clvet_random_bits(env->seed + layout->items, i)};
        draw_members(&groups[i]);
    }
    return groups;
}

static void send_members(const struct clvet_environment *env, cl_kernel kernel,
                         const struct sub_group *groups, size_t count)
{
    const struct shape shape = shape_of(groups->form->type, groups->form->width);
    uint8_t *xs = clvet_own_memory(clvet_allocate(SLOTS, SLOT_BYTES));
    cl_uint2 controls[SLOTS] = {0};
    size_t slot = 0;
    for (const struct sub_group *group = groups; group < groups + count; group++) {
        for (unsigned lane = 0; lane < group->size; lane++, slot++) {
            const struct member *member = &group->members[lane];
            controls[slot] = (cl_uint2){{member->is_active, member->y}};
            for (unsigned i = 0; i < shape.width; i++)
                write_lane(xs, shape.type->bits, slot * shape.stride + i, member->x[i]);
        }
    }
    clvet_bind_new_buffer(env, kernel, XS, slot * shape.stride * shape.type->bits / 8, xs);
    clvet_bind_new_buffer(env, kernel, CONTROLS, sizeof controls, controls);
}

static const char *literal(const struct type *type, const uint64_t *bits, unsigned width)
{
    uint64_t extended[MOST_LANES];
    for (unsigned i = 0; i < width; i++)
        extended[i] = decode_number(type, bits[i]).bits;
    char *text = NULL;
    append_literal(&text, type, extended, width, false);
    return clvet_own_memory(text);
}

static const char *describe_lane(const struct sub_group *group, unsigned lane)
{
    const struct form *form = group->form;
    const struct member *member = &group->members[lane];
    uint64_t active = 0;
    for (unsigned other = 0; other < group->size; other++)
        active |= (uint64_t)group->members[other].is_active << other;
    return OWNED_TEXT(
        "%s in lane %u of %u (at most %u; active: 0x%" PRIX64 ")",
        spell_call(form, literal(form->type, member->x, form->width), OWNED_TEXT("%u", member->y)),
        lane, group->size, group->max_size, active);
}

static void judge_component(const struct sub_group *group, unsigned lane, unsigned component,
                            uint64_t found)
{
    const struct shape shape = result_shape(group->form);
    const struct type *type = shape.type;
    if (!group->members[lane].is_active) {
        CLVET_EXPECT(found == (POISON * (UINT64_MAX / 0xFF) & all_bits(type)),
                     "%s stored a result, and must not have been called",
                     describe_lane(group, lane));
        return;
    }
    const struct collective *function = group->form->function;
    const struct wanted wanted = function->result(group, lane, component);
    const uint64_t right = wanted.number.bits & all_bits(type);
    const bool is_truth = function->signature[0] == 'p';
    const bool is_right =
        is_truth ? !found == !right
                 : decode_number(type, found).value == decode_number(type, right).value &&
                       (is_float(type) || found == right);
    CLVET_EXPECT(wanted.open || is_right, "%s gives %s%s, and must give %s",
                 describe_lane(group, lane), literal(type, &found, 1),
                 shape.width > 1 ? OWNED_TEXT(" in component %u", component) : "",
                 is_truth && right ? "another value" : literal(type, &right, 1));
}

static void check_layout(const struct clvet_environment *env, cl_kernel kernel,
                         const struct layout *layout)
{
    size_t count, slot = 0;
    const struct sub_group *groups = draw_sub_groups(env, layout, &count);
    const struct shape shape = result_shape(env->row);
    const size_t bytes = (size_t)SLOTS * shape.stride * shape.type->bits / 8;
    uint8_t *results = memset(clvet_own_memory(clvet_allocate(bytes, 1)), POISON, bytes);
    send_members(env, kernel, groups, count);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, RESULTS, bytes, results);
    launch(env, kernel, layout, call_number(env, env->case_index));
    clvet_read_buffer(env, buffer, bytes, results);
    for (const struct sub_group *group = groups; group < groups + count; group++) {
        for (unsigned lane = 0; lane < group->size; lane++, slot++) {
            for (unsigned i = 0; i < shape.width; i++)
                judge_component(group, lane, i,
                                read_lane(results, shape.type->bits, slot * shape.stride + i));
        }
    }
}

void run_collective(const struct clvet_environment *env)
{
    const struct form *form = env->row;
    const struct batch *batch = env->prepared;
    if (!has_type(env, form->type))
        require_int64(env);
    bool fits = false;
    for (size_t i = 0; i < CLVET_COUNT(batch->layouts); i++) {
        if (form->cluster > batch->layouts[i].max_size)
            continue;
        fits = true;
        check_layout(env, batch->kernel, &batch->layouts[i]);
    }
    CLVET_REQUIRE(fits, "the device's sub-groups are smaller than the cluster");
}
