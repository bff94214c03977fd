/* What a soak is there to count: upsets, and a device that slows down, falls over or dies. For each
 * launch of a workload these add '.' to the file "clvet_launches", or 'x' if they spoilt it. */
#include "fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FLIPPED_WORD = 5, LATE_LAUNCH = 100 };

static bool is_named(const struct call *launch, const char *start)
{
    char name[128] = "";
    driver->clGetKernelInfo(launch->kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    return strncmp(name, start, strlen(start)) == 0;
}

static bool is_of_the_workload(const struct call *call)
{
    return call->kind != LAUNCH || !(is_named(call, "upset_") || is_named(call, "soil"));
}

static bool is_comparison(const struct call *launch)
{
    return is_named(launch, "upset_compare");
}

/* Counts from 1 in each process. A fault calls it once for each launch that it looks at. */
static size_t next_number(void)
{
    static size_t count;
    return ++count;
}

static bool note(bool is_spoilt)
{
    FILE *file = checked(fopen("clvet_launches", "a"));
    fputc(is_spoilt ? 'x' : '.', file);
    fclose(file);
    return is_spoilt;
}

static void flip_lowest_bit(cl_command_queue queue, struct region region, size_t word)
{
    region.offset += word * 4 % region.bytes;
    region.bytes = 1;
    unsigned char *byte = read_region(queue, region);
    *byte ^= 1;
    write_region(queue, region, byte);
    free(byte);
}

static void flip_every_50th(struct call *launch)
{
    if (note(next_number() % 50 == 0))
        flip_lowest_bit(launch->queue, launch->region, FLIPPED_WORD);
}

static void flip_the_first(struct call *launch)
{
    if (note(next_number() == 1))
        flip_lowest_bit(launch->queue, launch->region, FLIPPED_WORD);
}

static void flip_all_late_ones(struct call *launch)
{
    size_t number = next_number();
    if (note(number >= LATE_LAUNCH))
        flip_lowest_bit(launch->queue, launch->region, number);
}

static void flip_another_each_time(struct call *launch)
{
    flip_lowest_bit(launch->queue, launch->region, next_number());
}

static void drop_every_50th(struct call *launch)
{
    launch->dropped = note(next_number() % 50 == 0);
}

static void drop_a_late_one(struct call *launch)
{
    launch->dropped = next_number() == LATE_LAUNCH;
}

/* The input of a comparison is what it looks at, and that of a fill is the stored answer. */
static void spoil_a_late_input(struct call *launch)
{
    if (next_number() == LATE_LAUNCH)
        spoil_region(launch->queue, launch->input);
}

static bool is_fill(const struct call *launch)
{
    return is_named(launch, "upset_fill");
}

static void spoil_a_late_guard(struct call *launch)
{
    struct region after = in_parent(launch->region);
    after.offset += after.bytes;
    after.bytes = 4;
    if (next_number() == LATE_LAUNCH)
        spoil_region(launch->queue, after);
}

static void spoil_a_late_report(struct call *launch)
{
    if (next_number() == LATE_LAUNCH)
        flip_lowest_bit(launch->queue, launch->region, 1);
}

static bool builds_the_checker(const struct call *build)
{
    return build->source && strstr(build->source, "upset_compare");
}

static bool happens_for_the_first_time(void)
{
    return mkdir("clvet_fault_happened", 0777) == 0;
}

static void crash_once(struct call *launch)
{
    if (next_number() == LATE_LAUNCH && happens_for_the_first_time())
        crash(launch);
}

static void hang_once(struct call *launch)
{
    if (next_number() == LATE_LAUNCH && happens_for_the_first_time())
        hang(launch);
}

static void refuse_after_the_crash(struct call *open)
{
    if (access("clvet_fault_happened", F_OK) == 0)
        refuse(open);
}

/* From when the test makes a file. */
static void dawdle_when_hot(struct call *launch)
{
    (void)launch;
    usleep(access("hot", F_OK) == 0 ? 20000 : 2000);
}

static const struct fault faults[] = {
    {"upset_every_50th", .after[LAUNCH] = flip_every_50th, .when = is_of_the_workload},
    {"upset_at_first", .after[LAUNCH] = flip_the_first, .when = is_of_the_workload},
    {"upset_storm", .after[LAUNCH] = flip_all_late_ones, .when = is_of_the_workload},
    {"never_the_same", .after[LAUNCH] = flip_another_each_time, .when = is_of_the_workload},
    {"dropped_every_50th", .before[LAUNCH] = drop_every_50th, .when = is_of_the_workload},
    {"upset_in_input", .before[LAUNCH] = spoil_a_late_input, .when = is_of_the_workload},
    {"upset_in_guard", .after[LAUNCH] = spoil_a_late_guard, .when = is_of_the_workload},
    {"upset_in_answer", .after[LAUNCH] = spoil_a_late_input, .when = is_fill},
    {"upset_in_held_memory", .before[LAUNCH] = spoil_a_late_input, .when = is_comparison},
    {"upset_in_report", .after[LAUNCH] = spoil_a_late_report, .when = is_comparison},
    {"dropped_comparison", .before[LAUNCH] = drop_a_late_one, .when = is_comparison},
    {"dropped_comparisons", .before[LAUNCH] = drop, .when = is_comparison},
    {"dropped_fills", .before[LAUNCH] = drop, .when = is_fill},
    {"crash_building_checker", .before[BUILD] = crash, .when = builds_the_checker},
    {"made_by_nvidia", .answers = {{CL_DEVICE_VENDOR, "NVIDIA Corporation"}}},
    {"crash_once", .before[LAUNCH] = crash_once, .when = is_of_the_workload},
    {"hang_once", .before[LAUNCH] = hang_once, .when = is_of_the_workload},
    {"dies_for_good", .before = {[LAUNCH] = crash_once, [OPEN] = refuse_after_the_crash},
     .when = is_of_the_workload},
    {"slow_when_hot", .before[LAUNCH] = dawdle_when_hot, .when = is_of_the_workload},
};
REGISTER_FAULTS(faults);
