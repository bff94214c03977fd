/* SPIR-V that is misread, and specialisation constants that are lost. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5, OPCODE_BITS = 16, OPCODE_MASK = 0xFFFF };
enum { S_REM = 138, S_MOD, ORDERED_LESS = 184, UNORDERED_LESS };
enum { ATOMIC_S_MIN = 236, ATOMIC_U_MIN };

static cl_program create_misread(cl_context context, const void *module, size_t bytes,
                                 cl_int *error, uint32_t opcode, uint32_t taken_for)
{
    uint32_t *words = memcpy(checked(malloc(bytes)), module, bytes);
    for (size_t at = HEADER_WORDS; at < bytes / sizeof *words; at += words[at] >> OPCODE_BITS)
        if ((words[at] & OPCODE_MASK) == opcode)
            words[at] += taken_for - opcode;
    cl_program program = driver->clCreateProgramWithIL(context, words, bytes, error);
    free(words);
    return program;
}

#define MISREADING(name, opcode, taken_for)                                                        \
    static cl_program CL_API_CALL name(cl_context context, const void *module, size_t bytes,       \
                                       cl_int *error)                                              \
    {                                                                                              \
        return create_misread(context, module, bytes, error, opcode, taken_for);                   \
    }

MISREADING(modulo_as_remainder, S_MOD, S_REM)
MISREADING(unordered_as_ordered, UNORDERED_LESS, ORDERED_LESS)
MISREADING(minimum_as_unsigned, ATOMIC_S_MIN, ATOMIC_U_MIN)

static cl_int CL_API_CALL set_low_half(cl_program program, cl_uint id, size_t bytes,
                                       const void *value)
{
    cl_ulong low = 0;
    memcpy(&low, value, clvet_min(bytes, sizeof(cl_uint)));
    return driver->clSetProgramSpecializationConstant(program, id, bytes, &low);
}

static cl_int CL_API_CALL set_nothing(cl_program program, cl_uint id, size_t bytes,
                                      const void *value)
{
    (void)program, (void)id, (void)bytes, (void)value;
    return CL_SUCCESS;
}

enum { SPIRV_CAPABILITIES = 0x12BB, KERNEL_CAPABILITY = 6 };

static const struct fault faults[] = {
    {"spirv_modulo_as_remainder", REPLACES(.clCreateProgramWithIL = modulo_as_remainder)},
    {"spirv_unordered_as_ordered", REPLACES(.clCreateProgramWithIL = unordered_as_ordered)},
    {"spirv_minimum_as_unsigned", REPLACES(.clCreateProgramWithIL = minimum_as_unsigned)},
    {"spirv_constant_cut_short", REPLACES(.clSetProgramSpecializationConstant = set_low_half)},
    {"spirv_constant_ignored", REPLACES(.clSetProgramSpecializationConstant = set_nothing)},
    {"spirv_claimed_only", .answers = {{CL_DEVICE_IL_VERSION, "SPIR-V_1.0"}}},
    {"spirv_of_one_version", .answers = {{CL_DEVICE_IL_VERSION, "SPIR-V_1.2"}}},
    {"spirv_one_capability", .answers = {{NUMBER(SPIRV_CAPABILITIES, cl_uint, KERNEL_CAPABILITY)}}},
};
REGISTER_FAULTS(faults);
