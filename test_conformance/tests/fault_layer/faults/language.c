/* Parts of OpenCL C that are wrong. */
#include "fault.h"

static const struct fault faults[] = {
    {"printf_loses_a_line",
     .prelude = REDEFINE(printf, "(...) (get_global_id(0) == 77 ? 0 : printf(__VA_ARGS__))")},
    {"printf_through_short", .prelude = REDEFINE(printf, "(format, x) printf(format, (short)(x))")},
    {"fetch_add_gives_sum",
     .prelude = REDEFINE(atomic_fetch_add, "(p, v) (atomic_fetch_sub(p, -(v)) + (v))")},
    {"fetch_add_is_not_atomic",
     .prelude = REDEFINE(atomic_fetch_add, "(p, v) atomic_exchange(p, atomic_load(p) + (v))")},
    {"fetch_max_ignores_sign",
     .prelude = REDEFINE(atomic_fetch_max, "(p, v) atomic_max((volatile global uint *)(p), v)")},
    {"exchange_never_compares", .prelude = REDEFINE(atomic_compare_exchange_strong,
                                                    "(p, e, v) (atomic_exchange(p, v), true)")},
    {"atomic_loads_are_stale", .prelude = REDEFINE(atomic_load_explicit, "(p, order, scope) 0U")},
    {"seq_cst_is_relaxed", .prelude = REDEFINE(memory_order_seq_cst, " memory_order_relaxed")},
    {"no_work_group_barrier", .prelude = REDEFINE(work_group_barrier, "(...) ((void)0)")},
    {"exclusive_scan_is_inclusive",
     .prelude = REDEFINE(work_group_scan_exclusive_min, " work_group_scan_inclusive_min")},
    {"copy_ignores_stride",
     .prelude = "static event_t faulty(global uchar3 *to, const local uchar3 *from, size_t count, "
                "size_t stride, event_t event)\n"
                "{ return async_work_group_copy(to, from, count, event); }\n" REDEFINE(
                    async_work_group_strided_copy, " faulty")},
    {"fourth_axis_is_first",
     .prelude =
         REDEFINE(get_group_id, "(axis) ((get_global_id((axis) % 3) - get_global_offset((axis) % "
                                "3)) / get_local_size((axis) % 3))")},
    {"last_group_seems_whole", .prelude = REDEFINE(get_local_size, " get_enqueued_local_size")},
    {"structures_packed_to_2", .prelude = "#pragma pack(2)\n"},
    {"vec_step_gives_3",
     .prelude = "#define vec_step(type) (vec_step(type) == 4 ? 3 : vec_step(type))\n"},
    {"to_local_gives_null", .prelude = REDEFINE(to_local, "(p) ((local uint *)0)")},
    {"variables_take_no_room",
     .answers = {{NUMBER(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, size_t, 0)}}},
    {"full_pipe_takes_more", .prelude = "#define write_pipe(...) (write_pipe(__VA_ARGS__), 0)\n"},
    {"children_never_run", .prelude = REDEFINE(enqueue_kernel, "(...) 0")},
};
REGISTER_FAULTS(faults);
