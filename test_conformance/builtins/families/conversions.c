/* "Explicit Conversions" and "Reinterpreting Data As Another Type" in the OpenCL C specification.
 */
#include "arithmetic.h"

// clang-format off
#define CONVERSION(to, id, ending, mode, saturating, more_flags)                                   \
    {"convert_" to ending, ALL_TYPES, "D:T", .result = convert_operand, .flags = (more_flags),     \
     .expression = "convert_" to "#" ending "($0)", .destination = &scalar_types[id],              \
     .rounding = (mode), .saturates = (saturating)}

/* The flags are those of the plain conversion and of the one that rounds down. */
#define EACH_ROUNDING(to, id, ending, saturating, more_flags)                                      \
    CONVERSION(to, id, ending, DEFAULT_ROUNDING, saturating, more_flags),                          \
    CONVERSION(to, id, ending "_rte", TO_NEAREST, saturating, 0),                                  \
    CONVERSION(to, id, ending "_rtn", DOWNWARD, saturating, more_flags),                           \
    CONVERSION(to, id, ending "_rtp", UPWARD, saturating, 0),                                      \
    CONVERSION(to, id, ending "_rtz", TO_ZERO, saturating, 0)

#define TO_INTEGER(to, id, plain_flags, saturating_flags)                                          \
    EACH_ROUNDING(to, id, "", false, plain_flags),                                                 \
    EACH_ROUNDING(to, id, "_sat", true, saturating_flags)

/* Between vectors of different lengths the result is the device's own choice, except from 4 to 3. */
#define REINTERPRETATION(to, id, sources, more_flags)                                              \
    {"as_" to, sources, "D:T", .result = copy_operand, .flags = BITWISE | (more_flags),            \
     .expression = "as_" to "#($0)", .destination = &scalar_types[id]},                            \
    {"as_" to, sources, "D:Q", .result = copy_operand, .flags = BITWISE, .widths = WIDTH(3),       \
     .expression = "as_" to "#($0)", .variant = "from4", .destination = &scalar_types[id]}
// clang-format on

#define OF_8_BITS (TYPE(I8) | TYPE(U8))
#define OF_16_BITS (TYPE(I16) | TYPE(U16) | TYPE(F16))
#define OF_32_BITS (TYPE(I32) | TYPE(U32) | TYPE(F32))
#define OF_64_BITS (TYPE(I64) | TYPE(U64) | TYPE(F64))

static const struct function conversions[] = {
    TO_INTEGER("char", I8, 0, 0),
    TO_INTEGER("uchar", U8, 0, SMOKE),
    TO_INTEGER("short", I16, 0, 0),
    TO_INTEGER("ushort", U16, 0, 0),
    TO_INTEGER("int", I32, SMOKE, 0),
    TO_INTEGER("uint", U32, 0, SMOKE),
    TO_INTEGER("long", I64, 0, 0),
    TO_INTEGER("ulong", U64, 0, 0),
    EACH_ROUNDING("half", F16, "", false, 0),
    EACH_ROUNDING("float", F32, "", false, 0),
    EACH_ROUNDING("double", F64, "", false, 0),
    REINTERPRETATION("char", I8, OF_8_BITS, 0),
    REINTERPRETATION("uchar", U8, OF_8_BITS, 0),
    REINTERPRETATION("short", I16, OF_16_BITS, 0),
    REINTERPRETATION("ushort", U16, OF_16_BITS, 0),
    REINTERPRETATION("half", F16, OF_16_BITS, 0),
    REINTERPRETATION("int", I32, OF_32_BITS, SMOKE),
    REINTERPRETATION("uint", U32, OF_32_BITS, 0),
    REINTERPRETATION("float", F32, OF_32_BITS, 0),
    REINTERPRETATION("long", I64, OF_64_BITS, 0),
    REINTERPRETATION("ulong", U64, OF_64_BITS, 0),
    REINTERPRETATION("double", F64, OF_64_BITS, 0),
};

REGISTER_BUILTINS("conversions", conversions);
