/* Event timestamps, and a cl_khr_kernel_clock that the layer supplies. */
#include "fault.h"

static void freeze(struct call *stamp)
{
    stamp->time = 1000000;
}

static void count_stages(struct call *stamp)
{
    stamp->time = stamp->query - CL_PROFILING_COMMAND_QUEUED;
}

static void to_microseconds(struct call *stamp)
{
    stamp->time /= 1000;
}

static void to_picoseconds(struct call *stamp)
{
    stamp->time *= 1000;
}

static void to_cycles(struct call *stamp)
{
    stamp->time *= 3;
}

static void swap_start_and_end(struct call *stamp)
{
    if (stamp->query == CL_PROFILING_COMMAND_START)
        stamp->query = CL_PROFILING_COMMAND_END;
    else if (stamp->query == CL_PROFILING_COMMAND_END)
        stamp->query = CL_PROFILING_COMMAND_START;
}

static void queue_at_end(struct call *stamp)
{
    if (stamp->query == CL_PROFILING_COMMAND_QUEUED)
        stamp->query = CL_PROFILING_COMMAND_END;
}

/* All the stamps of a fill are a second early. */
static void hasten_fill(struct call *stamp)
{
    if (stamp->command == CL_COMMAND_FILL_BUFFER)
        stamp->time -= 1000000000;
}

/* A fill overtakes a kernel whose buffer it leaves alone, as an in-order queue allows. */
static void hasten_independent_fill(struct call *call)
{
    static cl_mem of_kernel;
    static bool is_independent;
    if (call->kind == LAUNCH)
        of_kernel = call->region.buffer;
    else if (call->kind == FILL)
        is_independent = call->region.buffer != of_kernel;
    else if (is_independent)
        hasten_fill(call);
}

enum { CLOCK_CAPABILITIES = 0x1076, ALL_SCOPES = 7 };

#define ADVERTISED(scopes)                                                                         \
    .added_extension = "cl_khr_kernel_clock",                                                      \
    .answers = {{NUMBER(CLOCK_CAPABILITIES, cl_bitfield, scopes)}}

#define SCOPE(name)                                                                                \
    "#define __opencl_c_kernel_clock_scope_" name " 1\n"                                           \
    "#define clock_read_" name "() TICKS\n"                                                        \
    "#define clock_read_hilo_" name "() HALVES\n"

#define BUILT_INS(ticks, order)                                                                    \
    .prelude = "#define cl_khr_kernel_clock 1\n"                                                   \
               "#define TICKS ((ulong)" ticks ")\n"                                                \
               "#define HALVES as_uint2(TICKS)." order "\n" SCOPE("device") SCOPE("work_group")    \
                   SCOPE("sub_group")

#define CYCLES "__builtin_readcyclecounter()"

/* The embedded profile without cles_khr_int64, where the clock is read only in halves. */
#define ONLY_HALVES                                                                                \
    .added_extension = "cl_khr_kernel_clock",                                                      \
    .answers = {{NUMBER(CLOCK_CAPABILITIES, cl_bitfield, 1)},                                      \
                {CL_DEVICE_PROFILE, "EMBEDDED_PROFILE"}},                                          \
    .prelude = "#define clock_read_hilo_device() as_uint2((ulong)" CYCLES ")\n"

static const struct fault faults[] = {
    {"timestamps_constant", .after[TIMESTAMP] = freeze},
    {"timestamps_0123", .after[TIMESTAMP] = count_stages},
    {"timestamps_in_microseconds", .after[TIMESTAMP] = to_microseconds},
    {"timestamps_in_picoseconds", .after[TIMESTAMP] = to_picoseconds},
    {"timestamps_in_cycles", .after[TIMESTAMP] = to_cycles},
    {"timestamps_reversed", .before[TIMESTAMP] = swap_start_and_end},
    {"timestamps_queued_last", .before[TIMESTAMP] = queue_at_end},
    {"timestamps_overtaking", .after[TIMESTAMP] = hasten_fill},
    {"reordered_independent_fill", .after = {[LAUNCH] = hasten_independent_fill,
                                             [FILL] = hasten_independent_fill,
                                             [TIMESTAMP] = hasten_independent_fill}},
    {"timestamps_refused", .before[TIMESTAMP] = refuse},
    {"kernel_clock", ADVERTISED(ALL_SCOPES), BUILT_INS(CYCLES, "xy")},
    {"kernel_clock_without_int64", ONLY_HALVES},
    {"kernel_clock_frozen", ADVERTISED(ALL_SCOPES), BUILT_INS("12345", "xy")},
    {"kernel_clock_backwards", ADVERTISED(ALL_SCOPES), BUILT_INS("~" CYCLES, "xy")},
    {"kernel_clock_halves_swapped", ADVERTISED(ALL_SCOPES), BUILT_INS("12345", "yx")},
    {"kernel_clock_unlinked", ADVERTISED(ALL_SCOPES),
     .prelude = "ulong clock_read_device(void);\nuint2 clock_read_hilo_device(void);\n"},
    {"kernel_clock_no_scope", ADVERTISED(0)},
    {"kernel_clock_query_fails", .added_extension = "cl_khr_kernel_clock"},
};
REGISTER_FAULTS(faults);
