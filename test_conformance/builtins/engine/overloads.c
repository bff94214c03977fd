#include "overloads.h"

#include <string.h>

static const struct type *signed_type_of(const struct type *type)
{
    return &scalar_types[I8 + 2 * clvet_log2(type->bits / 8)];
}

static const struct type *type_for(const struct overload *overload, char code)
{
    const struct type *type = overload->type, *int_type = &scalar_types[I32];
    switch (code) {
    case 'I':
    case 'i':
        return int_type;
    case 'S':
        return signed_type_of(type);
    case 'U':
        return signed_type_of(type) + 1;
    case 'W':
        return type + 2;
    case 'R':
        return overload->width == 1 ? int_type : signed_type_of(type);
    case 'P':
        return overload->width == 1 && type->id < I32 ? int_type : type;
    case 'D':
        return overload->function->destination;
    default:
        return type;
    }
}

static struct shape shape_for(const struct overload *overload, char code, unsigned other_width)
{
    unsigned width = code == 't' || code == 'i' ? 1
                     : code == 'H'              ? (overload->width + 1) / 2
                     : code == 'Q'              ? 4
                     : code == 'M'              ? other_width
                                                : overload->width;
    return (struct shape){type_for(overload, code), width, width == 3 ? 4 : width};
}

unsigned pointer_step(const struct overload *overload)
{
    return overload->width == 3 && overload->function->flags & ALIGNED ? 4 : overload->width;
}

/* Each call has three vectors' room and uses the second, so that a stray access shows. The pointer
 * is one element out of line unless it must be aligned. */
static void spread_out(struct shape *shape, const struct overload *overload)
{
    shape->stride = 3 * pointer_step(overload);
    shape->offset = pointer_step(overload) + !(overload->function->flags & ALIGNED);
}

struct overload make_overload(const struct function *function, const char *signature,
                              const struct type *type, unsigned width, unsigned other_width)
{
    struct overload made = {function, type, width};
    made.results[made.result_count++] = shape_for(&made, signature[0], other_width);
    const char *code = signature + 2;
    for (; !strchr(">= ", *code); code++)
        made.operands[made.operand_count++] = shape_for(&made, *code, other_width);
    if (*code == '>' || *code == '=')
        made.results[made.result_count++] = shape_for(&made, code[1], other_width);
    made.has_pointer = *code == '>' || function->flags & (LOADS | STORES);
    if (function->flags & (LOADS | STORES))
        spread_out(function->flags & LOADS ? &made.operands[0] : &made.results[0], &made);
    return made;
}

unsigned lane_count(const struct overload *overload)
{
    return (unsigned)clvet_max(overload->width, overload->operands[0].width);
}
