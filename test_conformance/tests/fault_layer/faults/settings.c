/* Faults that the presets on a CPU never meet, for `tune` and `stress` to find: they need a
 * work-group of four rows or more, or a change of memory mode. */
#include "fault.h"

#include <poll.h>

static bool is_tall(const struct call *launch)
{
    return launch->group[1] >= 4;
}

/* A tuner that looked at times alone would choose a tall work-group. */
static void slow_unless_tall(struct call *launch)
{
    if (!is_tall(launch))
        poll(NULL, 0, 100);
}

static void spoil_if_tall(struct call *launch)
{
    if (is_tall(launch))
        spoil_output(launch);
}

static void spoil_if_tall_and_tiny(struct call *launch)
{
    if (launch->region.bytes <= 16)
        spoil_if_tall(launch);
}

static bool is_in_corner(const struct call *launch)
{
    return is_tall(launch) && launch->region.bytes >= 4000 &&
           region_flags(launch->region) & CL_MEM_USE_HOST_PTR;
}

static void crash_or_hang(struct call *launch)
{
    if (launch->group[1] == 4)
        crash(launch);
    if (launch->group[1] == 8)
        hang(launch);
}

static void refuse_buffer_after_pointer(struct call *launch)
{
    if (launch->had_pointer && launch->region.buffer)
        launch->error = CL_INVALID_KERNEL_ARGS;
}

static const struct fault faults[] = {
    {"no_buffer_after_pointer", .before[LAUNCH] = refuse_buffer_after_pointer},
    {"tall_groups_fast", .before[LAUNCH] = slow_unless_tall},
    {"tall_groups_wrong", .before[LAUNCH] = slow_unless_tall, .after[LAUNCH] = spoil_if_tall},
    {"tall_groups_wrong_when_tiny", .before[LAUNCH] = slow_unless_tall,
     .after[LAUNCH] = spoil_if_tall_and_tiny},
    {"tall_groups_wrong_in_a_corner", .after[LAUNCH] = spoil_output, .when = is_in_corner},
    {"tall_groups_crash_or_hang", .before[LAUNCH] = crash_or_hang},
};
REGISTER_FAULTS(faults);
