/* Transfers that move the wrong bytes, or move them at the wrong time. */
#include "fault.h"

#include <stdlib.h>

static void save(struct call *call)
{
    save_region(call->queue, call->region);
}

static void restore(struct call *call)
{
    restore_region(call->queue, call->region);
}

static bool is_sub_buffer(const struct call *call)
{
    return in_parent(call->region).buffer != call->region.buffer;
}

static void cut_to_whole_lines(struct call *transfer)
{
    if (transfer->region.bytes > 64)
        transfer->region.bytes -= transfer->region.bytes % 64;
}

static void ignore_offset(struct call *transfer)
{
    transfer->region.offset = 0;
}

static void drop_last_slice(struct call *copy)
{
    copy->items[2] -= copy->items[2] > 1;
}

static void return_early(struct call *transfer)
{
    delay(transfer);
    transfer->blocking = CL_FALSE;
}

static void overrun_host(struct call *read)
{
    read->host[read->region.bytes] ^= 0x10;
}

/* The buffer that a kernel wrote last stays in a cache, which writes from the host go past. */
static void lose_write_after_launch(struct call *call)
{
    static cl_mem cached;
    if (call->kind == LAUNCH)
        cached = call->region.buffer;
    else if (call->kind == RELEASE)
        cached = NULL;
    else
        call->dropped = call->region.buffer == cached;
}

static const struct fault faults[] = {
    {"dropped_write", .before[WRITE] = drop},
    {"dropped_read", .before[READ] = drop},
    {"short_write", .before[WRITE] = cut_to_whole_lines},
    {"short_read", .before[READ] = cut_to_whole_lines},
    {"ignored_offset", .before = {[WRITE] = ignore_offset, [READ] = ignore_offset}},
    {"early_read", .before[READ] = return_early},
    {"early_write", .before[WRITE] = return_early},
    {"early_map", .before[MAP] = return_early},
    {"ignored_sub_buffer_origin", .before[SUB_BUFFER] = ignore_offset},
    {"ignored_map_offset", .before[MAP] = ignore_offset},
    {"ignored_copy_offset", .before[COPY] = ignore_offset},
    {"short_fill", .before[FILL] = cut_to_whole_lines},
    {"short_rectangle", .before[COPY_RECTANGLE] = drop_last_slice},
    {"stale_read", .before = {[LAUNCH] = save, [READ] = restore}},
    {"read_past_host_end", .after[READ] = overrun_host},
    {"lost_rewrite", .before = {[LAUNCH] = lose_write_after_launch,
                                [WRITE] = lose_write_after_launch,
                                [RELEASE] = lose_write_after_launch}},
    {"stale_map", .before = {[LAUNCH] = save, [MAP] = restore}},
    {"lost_unmap", .before[MAP] = save, .after[UNMAP] = restore},
    {"stale_sub_buffer", .before = {[LAUNCH] = save, [READ] = restore}, .when = is_sub_buffer},
    {"allocation_error", .before[ALLOCATE] = refuse},
};
REGISTER_FAULTS(faults);
