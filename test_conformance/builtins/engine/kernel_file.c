#include "kernel_file.h"

#include "layout.h"
#include "program.h"
#include "statements.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

enum { VALUES_IN_A_LINE = 8 };

static bool uses_type(const struct overload *overload, enum type_id id)
{
    bool uses = false;
    for (unsigned i = 0; i < overload->operand_count; i++)
        uses |= overload->operands[i].type->id == id;
    for (unsigned i = 0; i < overload->result_count; i++)
        uses |= overload->results[i].type->id == id;
    return uses;
}

/* Halves and the payloads of NaNs do not survive being written as numbers. */
static const struct type *type_in_file(const struct operands *operands, unsigned operand)
{
    const struct shape *shape = &operands->overload->operands[operand];
    const struct type *type = shape->type;
    bool needs_bits = is_float(type) && type->bits == 16;
    for (size_t i = 0; is_float(type) && i < operands->calls * shape->width; i++)
        needs_bits |= isnan(decode_number(type, operands->bits[operand][i]).value) &&
                      (operands->bits[operand][i] & all_bits(type)) != encode_real(type, NAN);
    return needs_bits ? bits_type(type) : type;
}

/* What vload reads has room around it, and so is written as scalars. */
static unsigned width_in_file(const struct shape *shape)
{
    return shape->offset ? 1 : shape->width;
}

static const struct type *claimed_type(const struct claim *claim)
{
    if (claim->kind == NOT_BITS)
        return &scalar_types[I32];
    return claim->kind == NEAR_BITS && is_float(claim->type) ? bits_type(claim->type) : claim->type;
}

static void append_value(char **text, const struct type *type, uint64_t bits, bool is_encoding)
{
    struct number number = decode_number(type, bits);
    if (is_float(type))
        clvet_append(text, " %.*g", type->bits == 64 ? DBL_DECIMAL_DIG : FLT_DECIMAL_DIG,
                     (double)number.value);
    else if (type->is_signed)
        clvet_append(text, " %" PRId64, (int64_t)number.bits);
    else
        clvet_append(text, is_encoding ? " 0x%" PRIX64 : " %" PRIu64, number.bits);
}

static void append_operand(char **text, const struct excerpt *excerpt, unsigned operand)
{
    const struct operands *operands = &excerpt->operands;
    const struct shape *shape = &operands->overload->operands[operand];
    const struct type *type = type_in_file(operands, operand);
    size_t each = shape->offset ? shape->stride : shape->width;
    clvet_append(text, "arg_in: %u buffer %s%s[%zu]%s", operand, type->c_name,
                 width_suffix(width_in_file(shape)), excerpt->items * each / width_in_file(shape),
                 operands->calls < excerpt->items ? " repeat" : "");
    for (size_t i = 0; i < operands->calls * each; i++) {
        size_t lane = i % each - shape->offset;
        if (i > 0 && i % VALUES_IN_A_LINE == 0)
            clvet_append(text, " \\\n   ");
        append_value(text, type,
                     lane < shape->width ? operands->bits[operand][i / each * shape->width + lane]
                                         : 0,
                     type != shape->type);
    }
    clvet_append(text, "\n");
}

static void append_claim(char **text, const struct claim *claim, unsigned index)
{
    const struct type *type = claimed_type(claim);
    clvet_append(text, "arg_out: %u buffer %s[1]", index, type->c_name);
    append_value(text, type, claim->kind == NOT_BITS ? 1 : claim->bits, type != claim->type);
    if (claim->kind == WITHIN)
        clvet_append(text, " tolerance %.17g", claim->distance);
    else if (claim->steps > 0)
        clvet_append(text, " tolerance %" PRIu64 "%s", claim->steps,
                     claim->kind == NEAR_VALUE ? " ulp" : "");
    clvet_append(text, "\n");
}

static void append_parameters(char **text, const struct excerpt *excerpt)
{
    const struct overload *overload = excerpt->operands.overload;
    bool is_table = overload->space == CONSTANT;
    for (unsigned i = 0; i < overload->operand_count && !excerpt->has_constants; i++)
        clvet_append(text, is_table ? "constant %s%s *table, " : "global const %s%s *x%u, ",
                     type_in_file(&excerpt->operands, i)->c_name,
                     width_suffix(width_in_file(&overload->operands[i])), i);
    for (unsigned i = 0; i < overload->result_count && !excerpt->is_bare; i++)
        clvet_append(text, "global uchar *r%u, ", i);
    clvet_append(text, "global %s *y", claimed_type(&excerpt->claim)->c_name);
}

static void append_store(char **text, const struct claim *claim, const char *value)
{
    const char *encoding = bits_type(claim->type)->c_name;
    if (claim->kind == NOT_BITS)
        clvet_append(text, "*y = as_%s(%s) != 0x%" PRIX64 "; /* the wrong result */\n", encoding,
                     value, claim->bits);
    else if (claimed_type(claim) != claim->type)
        clvet_append(text, "*y = as_%s(%s);\n", encoding, value);
    else
        clvet_append(text, "*y = %s;\n", value);
}

static void append_bare_body(char **text, const struct excerpt *excerpt)
{
    const struct overload *overload = excerpt->operands.overload;
    char *terms[MOST_OPERANDS] = {0};
    for (unsigned i = 0; i < overload->operand_count; i++) {
        const struct shape *shape = &overload->operands[i];
        if (excerpt->has_constants)
            append_literal(&terms[i], shape->type, excerpt->operands.bits[i], shape->width, true);
        else if (type_in_file(&excerpt->operands, i) != shape->type)
            terms[i] =
                clvet_format("as_%s%s(x%u[0])", shape->type->c_name, width_suffix(shape->width), i);
        else
            terms[i] = clvet_format("x%u[0]", i);
    }
    const struct shape *shape = &overload->results[0];
    clvet_append(text, "    %s%s r = ", shape->type->c_name, width_suffix(shape->width));
    append_bare_call(text, overload, terms);
    clvet_append(text, ";\n    ");
    append_store(
        text, &excerpt->claim,
        clvet_own_memory(clvet_format(shape->width > 1 ? "r.s%x" : "r", excerpt->element)));
}

/* The engine writes them in one line. */
static void append_statements(char **text, const char *code)
{
    while (*(code += strspn(code, " \n"))) {
        size_t length = strcspn(code, ";\n");
        length += code[length] == ';';
        clvet_append(text, "    %.*s\n", (int)length, code);
        code += length;
    }
}

/* A stored half is read as bytes, which need no extension. */
static void append_full_body(char **text, const struct excerpt *excerpt, const char *call)
{
    const struct overload *overload = excerpt->operands.overload;
    const struct shape *shape = &overload->results[excerpt->result];
    clvet_append(text, "    const size_t i = get_global_id(0);\n");
    if (overload->space == LOCAL)
        clvet_append(text,
                     "    local uchar stages[%zu][%d] ALIGNED;\n"
                     "    local uchar *local_stage = stages[get_local_id(0)];\n",
                     excerpt->group, STAGE_BYTES);
    append_statements(text, call);
    clvet_append(text, "    if (i == %zu)\n        ", excerpt->item);
    size_t index = excerpt->item * shape->stride + excerpt->element;
    char *value =
        shape->type->id == STORED_HALF
            ? clvet_format("vload2(%zu, r%u)", index, excerpt->result)
            : clvet_format("((global %s *)r%u)[%zu]", shape->type->c_name, excerpt->result, index);
    append_store(text, &excerpt->claim, clvet_own_memory(value));
}

static const char *const extensions[TYPE_ID_COUNT] = {[F16] = "cl_khr_fp16", [F64] = "cl_khr_fp64"};

char *excerpt_source(const struct excerpt *excerpt)
{
    const struct overload *overload = excerpt->operands.overload;
    char *text = NULL, *call = NULL;
    for (enum type_id id = 0; id < TYPE_ID_COUNT; id++)
        if (extensions[id] && uses_type(overload, id))
            clvet_append(&text, "#pragma OPENCL EXTENSION %s : enable\n", extensions[id]);
    if (excerpt->has_constants)
        append_constant_calls(&call, &excerpt->operands);
    else
        append_memory_call(&call, overload);
    if (strstr(clvet_own_memory(call), "_stage")) {
        const char *frame = clvet_own_memory(clvet_load_source("builtins_kernel.cl"));
        const char *macros = strstr(frame, "#define ALIGNED");
        const char *end =
            strstr(call, "COPY(") ? strstr(macros, "kernel $") : strchr(macros, '\n') + 1;
        clvet_append(&text, "%.*s", (int)(end - macros), macros);
    }
    clvet_append(&text, "kernel void k(");
    append_parameters(&text, excerpt);
    clvet_append(&text, ")\n{\n");
    if (excerpt->is_bare)
        append_bare_body(&text, excerpt);
    else
        append_full_body(&text, excerpt, call);
    clvet_append(&text, "}\n");
    return clvet_own_memory(text);
}

char *excerpt_options(const struct excerpt *excerpt)
{
    const char *option = build_option(excerpt->operands.overload->build);
    cl_version standard = excerpt->standard;
    return clvet_own_memory(clvet_format("-cl-std=CL%u.%u%s%s", CL_VERSION_MAJOR(standard),
                                         CL_VERSION_MINOR(standard), *option ? " " : "", option));
}

static void append_configuration(char **text, const struct excerpt *excerpt)
{
    const struct overload *overload = excerpt->operands.overload;
    clvet_append(text, "[config]\nname: %s\nkernel_name: k\n", overload->function->name);
    bool has_half = uses_type(overload, F16), has_double = uses_type(overload, F64);
    if (has_half || has_double)
        clvet_append(text, "require_device_extensions:%s%s\n", has_half ? " cl_khr_fp16" : "",
                     has_double ? " cl_khr_fp64" : "");
    clvet_append(text, "build_options: %s\n", excerpt_options(excerpt));
    clvet_append(text, "dimensions: 1\nglobal_size: %zu 0 0\nlocal_size: %zu 0 0\n", excerpt->items,
                 excerpt->group);
}

char *excerpt_file(const struct excerpt *excerpt)
{
    const struct overload *overload = excerpt->operands.overload;
    char *text = clvet_format("/*!\n");
    append_configuration(&text, excerpt);
    clvet_append(&text, "\n[test]\nname: one value\n");
    unsigned index = 0;
    for (; index < overload->operand_count && !excerpt->has_constants; index++)
        append_operand(&text, excerpt, index);
    for (unsigned i = 0; i < overload->result_count && !excerpt->is_bare; i++)
        clvet_append(&text, "arg_in: %u buffer uchar[%zu] repeat %d\n", index++,
                     room_for(&overload->results[i], excerpt->items), UNWRITTEN);
    append_claim(&text, &excerpt->claim, index);
    clvet_append(&text, "!*/\n%s", excerpt_source(excerpt));
    return clvet_own_memory(text);
}
