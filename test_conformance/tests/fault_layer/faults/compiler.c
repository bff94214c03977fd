/* Programs that are built wrongly, or not at all. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

/* A cache whose key is the source alone. */
static void reuse_options(struct call *build)
{
    static struct entry {
        char *source, *options;
        struct entry *next;
    } * cache;
    for (const struct entry *entry = cache; entry; entry = entry->next) {
        if (strcmp(entry->source, build->source) == 0) {
            build->options = entry->options;
            return;
        }
    }
    struct entry *entry = checked(malloc(sizeof *entry));
    *entry = (struct entry){checked(strdup(build->source)), checked(strdup(build->options)), cache};
    cache = entry;
}

static const struct fault faults[] = {
    {"build_error", .prelude = "#error the compiler gave up\n"},
    {"stale_program", .before[BUILD] = reuse_options},
    {"no_barriers", .prelude = REDEFINE(barrier, "(flags) ((void)0)")},
    {"capped_loops", .prelude = "#define while(test) for (uint left = 65535; left-- && (test);)\n"},
    {"wrong_vector_of_4", .prelude = REDEFINE(vload4, "(i, p) vload2(2 * (i), p).xyxy")},
    {"fast_math", .options = "-cl-fast-relaxed-math"},
    {"flushed_denormals", .options = "-cl-denorms-are-zero"},
    {"inaccurate_exp", .prelude = REDEFINE(exp, "(x) exp2((x) * M_LOG2E_F)")},
    {"unfused_fma",
     .prelude = "#pragma OPENCL FP_CONTRACT OFF\n" REDEFINE(fma, "(a, b, c) ((a) * (b) + (c))")},
    {"lost_sign_of_zero", .prelude = REDEFINE(ceil, "(x) (0 - floor(-(x)))")},
    {"root_of_negative", .prelude = REDEFINE(sqrt, "(x) ((x) * rsqrt(fabs(x)))")},
    {"wrapping_add_sat", .prelude = REDEFINE(add_sat, "(a, b) ((a) + (b))")},
    {"atomic_returns_new_value",
     .prelude = REDEFINE(atomic_cmpxchg, "(p, old, new) (atomic_xchg(p, new), new)")},
    {"wrong_version_macro", .prelude = REDEFINE(__OPENCL_C_VERSION__, " 100")},
    {"valueless_feature_macro", .prelude = REDEFINE(__opencl_c_int64, " 0")},
    /* Turns the cast of a pointer into one that adds 4. */
    {"word_aligned_pointers", .prelude = "#define uintptr_t uint)4 + (uint\n"},
    {"empty_build_log", .answers = {{CL_PROGRAM_BUILD_LOG, ""}}},
    {"endless_build_log", .answers = {{NUMBER(CL_PROGRAM_BUILD_LOG, cl_uint, 0x41414141)}}},
    {"missing_extension_macro", .prelude = "#undef cl_khr_fp64\n"},
};
REGISTER_FAULTS(faults);
