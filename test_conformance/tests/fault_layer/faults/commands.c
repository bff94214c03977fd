/* Commands that get the wrong range or arguments, run out of turn, or fail in silence. */
#include "fault.h"

#include <string.h>

static void drop_last_group(struct call *launch)
{
    if (launch->items[0] > launch->group[0])
        launch->items[0] -= launch->group[0];
}

static void cut_grid(struct call *launch)
{
    size_t most = 65536 - 65536 % clvet_max(launch->group[0], 1);
    launch->items[0] = clvet_min(launch->items[0], most);
}

static void drop_third_axis(struct call *launch)
{
    launch->axes = launch->axes < 2 ? launch->axes : 2;
}

static void ignore_origin(struct call *launch)
{
    memset(launch->origin, 0, sizeof launch->origin);
}

/* The same kernel again, with no transfer and no wait since. */
static bool is_repeat(const struct call *launch)
{
    static cl_kernel last_kernel;
    static size_t last_others;
    size_t others = call_count(WRITE) + call_count(READ) + call_count(FINISH);
    bool repeats = launch->kernel == last_kernel && others == last_others;
    last_kernel = launch->kernel;
    last_others = others;
    return repeats;
}

/* A flush has come since the last call of this kind. */
static bool follows_flush(const struct call *finish)
{
    (void)finish;
    static size_t last_flushes;
    bool follows = call_count(FLUSH) > last_flushes;
    last_flushes = call_count(FLUSH);
    return follows;
}

static bool is_changed_number(const struct call *argument)
{
    return argument->value_bytes == sizeof(cl_uint) && argument->was_launched;
}

static void clear_high_half(struct call *argument)
{
    static cl_ulong narrow;
    if (argument->value_bytes != sizeof narrow || !argument->is_private)
        return;
    memcpy(&narrow, argument->value, sizeof narrow);
    narrow &= CL_UINT_MAX;
    argument->value = &narrow;
}

static void ignore_waits(struct call *launch)
{
    launch->wait_count = 0;
}

static void fail_in_status(struct call *event)
{
    event->status = CL_OUT_OF_RESOURCES;
}

static bool is_of_launch(const struct call *event)
{
    return event->command == CL_COMMAND_NDRANGE_KERNEL;
}

static bool is_of_copy(const struct call *event)
{
    return event->command == CL_COMMAND_COPY_BUFFER;
}

static bool is_out_of_bounds(const struct call *transfer)
{
    struct region region = transfer->region;
    return region.offset + region.bytes > whole_buffer(region.buffer).bytes;
}

static const struct fault faults[] = {
    {"dropped_last_group", .before[LAUNCH] = drop_last_group},
    {"dropped_repeats", .before[LAUNCH] = drop, .when = is_repeat},
    {"short_grid", .before[LAUNCH] = cut_grid},
    {"dropped_third_axis", .before[LAUNCH] = drop_third_axis},
    {"ignored_global_offset", .before[LAUNCH] = ignore_origin},
    {"stale_argument", .before[ARGUMENT] = drop, .when = is_changed_number},
    {"truncated_argument", .before[ARGUMENT] = clear_high_half},
    {"launch_error", .before[LAUNCH] = refuse},
    {"launch_error_in_status", .after[STATUS] = fail_in_status, .when = is_of_launch},
    {"copy_error_in_status", .after[STATUS] = fail_in_status, .when = is_of_copy},
    {"missing_error", .before[WRITE] = drop, .when = is_out_of_bounds},
    {"early_finish", .before = {[LAUNCH] = delay, [FINISH] = drop}},
    {"early_finish_after_flush", .before[FINISH] = drop, .when = follows_flush},
    {"early_wait", .before = {[LAUNCH] = delay, [WAIT] = drop}},
    {"early_callback", .before[SET_CALLBACK] = drop},
    {"ignored_wait_list", .before[LAUNCH] = ignore_waits},
    {"ignored_queue_barrier", .before[BARRIER] = drop},
};
REGISTER_FAULTS(faults);
