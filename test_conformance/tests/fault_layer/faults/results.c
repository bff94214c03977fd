/* Launches that leave the wrong thing in memory. */
#include "fault.h"

#include <stdlib.h>
#include <sys/stat.h>

void spoil_output(struct call *launch)
{
    spoil_region(launch->queue, launch->region);
}

static void spoil_input(struct call *launch)
{
    spoil_region(launch->queue, launch->input);
}

static bool is_large(const struct call *launch)
{
    return launch->region.bytes > 512 * 1024;
}

static bool is_ragged(const struct call *launch)
{
    return launch->region.bytes > 1024 && launch->region.bytes % 64 != 0;
}

static bool is_round(const struct call *launch)
{
    return launch->region.bytes % 4096 == 0;
}

static bool is_tiny(const struct call *launch)
{
    return launch->region.bytes <= 16;
}

static bool is_huge(const struct call *launch)
{
    return launch->items[0] > 1 << 22;
}

static bool has_777_items(const struct call *launch)
{
    return launch->items[0] == 777;
}

static bool has_groups_of_512(const struct call *launch)
{
    return launch->group[0] == 512;
}

static bool is_thousandth(const struct call *launch)
{
    return launch->number == 1000;
}

static bool is_first(const struct call *launch)
{
    return launch->number == 1;
}

/* The first launch with an output, of all processes. Their working folder keeps a mark of it. */
static bool is_first_ever(const struct call *launch)
{
    return launch->region.bytes > 0 && mkdir("clvet_fault_happened", 0777) == 0;
}

/* From the first two launches on that have no read between them, as in a benchmark's timed part. */
static bool is_unwatched(const struct call *launch)
{
    static size_t earlier_reads;
    static bool unwatched;
    unwatched |= launch->number > 1 && call_count(READ) == earlier_reads;
    earlier_reads = call_count(READ);
    return unwatched;
}

/* One in 8, in no rhythm that a program could fall in with. */
static bool is_unlucky(const struct call *launch)
{
    uint64_t mixed = (uint64_t)(launch->number + 1) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 61 == 0;
}

static bool is_in_mapped_memory(const struct call *launch)
{
    return region_flags(launch->region) & CL_MEM_ALLOC_HOST_PTR;
}

static bool is_in_host_memory(const struct call *launch)
{
    return region_flags(launch->region) & CL_MEM_USE_HOST_PTR;
}

static bool is_in_shared_memory(const struct call *launch)
{
    return launch->region.shared != NULL;
}

/* Stays within the allocation, so it does nothing unless the output is a sub-buffer. */
static void store_astray(const struct call *launch, ptrdiff_t offset)
{
    struct region word = in_parent(launch->region);
    word.offset += (size_t)offset;
    word.bytes = sizeof(cl_uint);
    if (word.buffer != launch->region.buffer)
        write_region(launch->queue, word, &(cl_uint){0});
}

static void store_before_start(struct call *launch)
{
    store_astray(launch, -(ptrdiff_t)sizeof(cl_uint));
}

static void store_past_end(struct call *launch)
{
    store_astray(launch, (ptrdiff_t)launch->region.bytes);
}

static void store_far_past_end(struct call *launch)
{
    store_astray(launch, (ptrdiff_t)launch->region.bytes + 8192);
}

static void store_very_far_past_end(struct call *launch)
{
    store_astray(launch, (ptrdiff_t)launch->region.bytes + (1 << 20));
}

static void nudge_one_word(struct call *launch)
{
    cl_uint *words = read_region(launch->queue, launch->region);
    words[launch->region.bytes / sizeof *words / 2] ^= 1;
    write_region(launch->queue, launch->region, words);
    free(words);
}

static void clear_low_bits(cl_command_queue queue, struct region region, unsigned bits)
{
    cl_uint *words = read_region(queue, region);
    for (size_t i = 0; i < region.bytes / sizeof *words; i++)
        words[i] = words[i] >> bits << bits;
    write_region(queue, region, words);
    free(words);
}

static void truncate_output(struct call *launch)
{
    clear_low_bits(launch->queue, launch->region, 6);
}

/* As matrix units do to single precision. */
static void truncate_input(struct call *launch)
{
    save_region(launch->queue, launch->input);
    clear_low_bits(launch->queue, launch->input, 13);
}

static void restore_input(struct call *launch)
{
    restore_region(launch->queue, launch->input);
}

static void save_last_word(struct call *launch)
{
    struct region word = launch->region;
    word.bytes = clvet_min(word.bytes, sizeof(cl_uint));
    word.offset = launch->region.bytes - word.bytes;
    save_region(launch->queue, word);
}

static void restore_output(struct call *launch)
{
    restore_region(launch->queue, launch->region);
}

static const struct fault faults[] = {
    {"wrong_always", .after[LAUNCH] = spoil_output},
    {"wrong_when_large", .after[LAUNCH] = spoil_output, .when = is_large},
    {"wrong_when_ragged", .after[LAUNCH] = spoil_output, .when = is_ragged},
    {"wrong_when_round", .after[LAUNCH] = spoil_output, .when = is_round},
    {"wrong_when_tiny", .after[LAUNCH] = spoil_output, .when = is_tiny},
    {"wrong_when_huge", .after[LAUNCH] = spoil_output, .when = is_huge},
    {"wrong_at_one_range", .after[LAUNCH] = spoil_output, .when = has_777_items},
    {"wrong_at_one_group_size", .after[LAUNCH] = spoil_output, .when = has_groups_of_512},
    {"wrong_by_one_ulp", .after[LAUNCH] = nudge_one_word},
    {"wrong_once", .after[LAUNCH] = spoil_output, .when = is_thousandth},
    {"wrong_at_first", .after[LAUNCH] = spoil_output, .when = is_first},
    {"wrong_never_again", .after[LAUNCH] = spoil_output, .when = is_first_ever},
    {"wrong_when_timed", .after[LAUNCH] = spoil_output, .when = is_unwatched},
    {"wrong_sometimes", .after[LAUNCH] = spoil_output, .when = is_unlucky},
    {"wrong_in_mapped_memory", .after[LAUNCH] = spoil_output, .when = is_in_mapped_memory},
    {"wrong_in_host_memory", .after[LAUNCH] = spoil_output, .when = is_in_host_memory},
    {"wrong_in_shared_memory", .after[LAUNCH] = spoil_output, .when = is_in_shared_memory},
    {"dropped_launch", .before[LAUNCH] = drop},
    {"dropped_launch_when_timed", .before[LAUNCH] = drop, .when = is_unwatched},
    {"dropped_last_store", .before[LAUNCH] = save_last_word, .after[LAUNCH] = restore_output},
    {"truncated_output", .after[LAUNCH] = truncate_output},
    {"truncated_input", .before[LAUNCH] = truncate_input, .after[LAUNCH] = restore_input},
    {"store_before_start", .after[LAUNCH] = store_before_start},
    {"store_past_end", .after[LAUNCH] = store_past_end},
    {"store_far_past_end", .after[LAUNCH] = store_far_past_end},
    {"store_very_far_past_end", .after[LAUNCH] = store_very_far_past_end},
    {"modified_input", .after[LAUNCH] = spoil_input},
};
REGISTER_FAULTS(faults);
