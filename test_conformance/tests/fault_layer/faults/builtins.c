/* Built-ins that are wrong in a few places. */
#include "fault.h"

/* Replaces the float overloads of a function of one operand. `result` may use the operand x, the
 * driver's own result y, the width n, and NUDGED(ulps, condition), which is y with that many ULPs
 * added in the lanes where the condition holds. */
#define REPLACE(name, result)                                                                      \
    "#define NUDGED(ulps, condition) ((condition) && isnormal(y) ? nudged(y, ulps) : y)\n"         \
    "#define OVERLOAD(T, width) "                                                                  \
    "static T __attribute__((overloadable)) nudged(T y, int ulps) "                                \
    "{ return y + ulps * (nextafter(y, 2 * y) - y); } "                                            \
    "static T __attribute__((overloadable)) faulty(T x) "                                          \
    "{ const int n = width; T y = " #name "(x); return " result "; }\n"                            \
    "OVERLOAD(float, 1) OVERLOAD(float2, 2) OVERLOAD(float3, 3) OVERLOAD(float4, 4)\n"             \
    "OVERLOAD(float8, 8) OVERLOAD(float16, 16)\n"                                                  \
    "#undef " #name "\n#define " #name " faulty\n"

enum { FLUSHING = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA };

static const struct fault faults[] = {
    {"builtin_wrong_in_one_binade",
     .prelude = REPLACE(exp, "NUDGED(8, x <= -0x1p-70f && x > -0x1p-69f)")},
    {"builtin_wrong_at_one_width", .prelude = REPLACE(exp, "n == 3 ? NUDGED(8, x > 5) : y")},
    {"builtin_twice_its_limit", .prelude = REPLACE(exp, "NUDGED(6, x > 1 && x < 2)")},
    {"builtin_less_accurate", .prelude = REPLACE(exp, "NUDGED(1, x > 1 && x < 2)")},
    {"builtin_wrong_near_overflow", .prelude = REPLACE(exp, "x > 88.7228f ? INFINITY : y")},
    {"builtin_wrong_at_one_input", .prelude = REPLACE(exp, "NUDGED(5, x == 0x1.23456p0f)")},
    {"builtin_wrong_alone",
     .prelude = REPLACE(exp, "get_local_size(0) == 1 ? NUDGED(8, x > 5) : y")},
    {"builtin_wrong_together",
     .prelude = REPLACE(exp, "get_local_size(0) > 1 ? NUDGED(8, x > 5) : y")},
    {"builtin_loses_sign_of_zero", .prelude = REPLACE(cbrt, "y == 0 ? 0 : y")},
    {"builtin_wrongly_folded",
     .prelude = REDEFINE(hadd, "(x, y) (((x) >> 1) + ((y) >> 1) + ((x) & (y) & 1) + "
                               "__builtin_constant_p(x))")},
    {"builtin_lacks_an_overload", .prelude = REDEFINE(convert_float3_rtz, " undeclared_function")},
    {"builtin_ignores_rounding", .prelude = REDEFINE(convert_int_rtn, "(x) ((int)(x))")},
    {"builtin_stores_too_much", .prelude = REDEFINE(vstore3, "(v, i, p) vstore4((v).xyzz, 0, "
                                                             "(p) + 3 * (i))")},
    {"builtin_flushes_and_says_so", .options = "-cl-denorms-are-zero",
     .answers = {{NUMBER(CL_DEVICE_SINGLE_FP_CONFIG, cl_ulong, FLUSHING)}}},
    {"cpu_as_gpu", .answers = {{NUMBER(CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU)}}},
};
REGISTER_FAULTS(faults);
