/* "Vector Components", "Vector Data Load and Store Functions" and "Miscellaneous Vector Functions"
 * in the OpenCL C specification. */
#include "arithmetic.h"

/* The fourth lane of a vector of three is undefined. */
static struct wanted want_lane(const struct call *call, unsigned operand, unsigned lane)
{
    return lane < call->overload->operands[operand].width ? want_bits(call->lanes[operand][lane])
                                                          : want_anything();
}

/* Also shuffle, whose mask is the second operand. Only the bits that can name a lane count. */
static struct wanted want_shuffle2(const struct call *call)
{
    unsigned sources = call->overload->operand_count - 1, width = call->overload->operands[0].width;
    unsigned chosen = (unsigned)lane_of(call, sources, call->lane).bits % (sources * width);
    return want_lane(call, chosen / width, chosen % width);
}

enum half_vector { LOW, HIGH, EVEN, ODD };

/* The lane of the whole that is this lane of the half. */
static unsigned whole_lane(const struct call *call, unsigned lane)
{
    enum half_vector half = (enum half_vector)call->overload->function->parameter;
    return half >= EVEN ? 2 * lane + (half == ODD)
                        : lane + (half == HIGH ? (call->overload->width + 1) / 2 : 0);
}

static struct wanted want_half_vector(const struct call *call)
{
    return want_lane(call, 0, whole_lane(call, call->lane));
}

static struct wanted want_assigned_half(const struct call *call)
{
    for (unsigned lane = 0; lane < call->overload->operands[1].width; lane++)
        if (whole_lane(call, lane) == call->lane)
            return want_lane(call, 1, lane);
    return copy_operand(call);
}

static struct wanted want_reversed(const struct call *call)
{
    return want_lane(call, 0, call->overload->width - 1 - call->lane);
}

static struct wanted want_assigned_reversed(const struct call *call)
{
    return want_lane(call, 1, call->overload->width - 1 - call->lane);
}

static struct wanted want_wxxz(const struct call *call)
{
    static const unsigned lanes[] = {3, 0, 0, 2};
    return want_lane(call, 0, lanes[call->lane]);
}

// clang-format off
#define MOVES (BITWISE | ACROSS_LANES)

#define SWIZZLE(label, signatures, want, text, lanes, ...)                                         \
    {"swizzle", ALL_TYPES, signatures, .result = (want), .widths = (lanes),                        \
     .expression = (text), .variant = (label), __VA_ARGS__}

#define HALF_VECTOR(label, which)                                                                  \
    SWIZZLE(label, "H:T", want_half_vector, "($0)." label, VECTOR_WIDTHS, .flags = MOVES,          \
            .parameter = (which)),                                                                 \
    SWIZZLE("assign_" label, "H:TH=T", want_second_operand, "$v." label " = $1", POWER_WIDTHS,     \
            .flags = MOVES, .second_result = want_assigned_half, .parameter = (which))

#define LOAD_HALF(name, lanes, more_flags)                                                         \
    {name, TYPE(STORED_HALF), "D:T", .result = convert_operand, .flags = LOADS | (more_flags),     \
     .widths = (lanes), .expression = name "#($i, $p)", .destination = &scalar_types[F32]}

#define STORE_HALF(name, ending, mode, lanes, more_flags)                                          \
    {name ending, TYPE(F32) | TYPE(F64), "D:T", .result = convert_operand,                         \
     .flags = STORES | (more_flags), .widths = (lanes),                                            \
     .expression = name "#" ending "($0, $i, $p)", .destination = &scalar_types[STORED_HALF],      \
     .rounding = (mode)}

#define STORES_OF_HALF(ending, mode, more_flags)                                                   \
    STORE_HALF("vstore_half", ending, mode, ALL_WIDTHS, more_flags),                               \
    STORE_HALF("vstorea_half", ending, mode, VECTOR_WIDTHS, ALIGNED)
// clang-format on

static struct wanted want_second_operand(const struct call *call)
{
    return want_lane(call, 1, call->lane);
}

static const struct function vector_functions[] = {
    {"shuffle", ALL_TYPES, "T:MU", .result = want_shuffle2, .flags = MOVES, .widths = POWER_WIDTHS},
    {"shuffle2", ALL_TYPES, "T:MMU", .result = want_shuffle2, .flags = MOVES | SMOKE,
     .widths = POWER_WIDTHS},
    HALF_VECTOR("lo", LOW),
    HALF_VECTOR("hi", HIGH),
    HALF_VECTOR("even", EVEN),
    HALF_VECTOR("odd", ODD),
    SWIZZLE("reversed", "T:T", want_reversed, "($0).s$r", VECTOR_WIDTHS, .flags = MOVES | SMOKE),
    SWIZZLE("assign_reversed", "T:TT=T", want_second_operand, "$v.s$r = $1", VECTOR_WIDTHS,
            .flags = MOVES, .second_result = want_assigned_reversed),
    SWIZZLE("wxxz", "T:T", want_wxxz, "($0).wxxz", WIDTH(4), .flags = MOVES),
    {"vload", ALL_TYPES, "T:T", .result = copy_operand, .flags = LOADS | BITWISE | SMOKE,
     .widths = VECTOR_WIDTHS, .expression = "vload#($i, $p)"},
    {"vstore", ALL_TYPES, "T:T", .result = copy_operand, .flags = STORES | BITWISE,
     .widths = VECTOR_WIDTHS, .expression = "vstore#($0, $i, $p)"},
    LOAD_HALF("vload_half", ALL_WIDTHS, 0),
    LOAD_HALF("vloada_half", VECTOR_WIDTHS, ALIGNED),
    STORES_OF_HALF("", DEFAULT_ROUNDING, SMOKE),
    STORES_OF_HALF("_rte", TO_NEAREST, 0),
    STORES_OF_HALF("_rtn", DOWNWARD, 0),
    STORES_OF_HALF("_rtp", UPWARD, 0),
    STORES_OF_HALF("_rtz", TO_ZERO, 0),
};

REGISTER_BUILTINS("vectors", vector_functions);
