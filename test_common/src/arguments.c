#include <clvet/arguments.h>

#include <clvet/verdict.h>

#include <math.h>
#include <string.h>

struct clvet_argument clvet_index_of_double(double value)
{
    return clvet_index((size_t)value);
}

static struct clvet_argument scalar_argument(enum clvet_type type, const double *value)
{
    const struct clvet_type_info *info = clvet_type_info(type);
    CLVET_EXPECT(info->components == 1, "a complex argument is a clvet_vector of two components");
    struct clvet_argument argument = {CLVET_VALUE_ARGUMENT, info->size, type};
    union {
        uint16_t half;
        uint32_t word;
        float single;
        double wide;
    } stored;
    clvet_encode(type, value, &stored, 1);
    memcpy(&argument.scalar, &stored, info->size);
    return argument;
}

struct clvet_argument clvet_real(enum clvet_type type, double value)
{
    return clvet_type_info(type)->is_integer ? clvet_integer(type, llrint(value))
                                             : scalar_argument(type, &value);
}

struct clvet_argument clvet_integer(enum clvet_type type, int64_t value)
{
    double held;
    clvet_hold_integer(type, (uint64_t)value, &held);
    return scalar_argument(type, &held);
}

struct clvet_argument clvet_vector(enum clvet_type type, size_t width, const void *components)
{
    CLVET_EXPECT(width == 3 || (clvet_is_power_of_two(width) && width <= 16),
                 "a vector has 2, 3, 4, 8 or 16 components, not %zu", width);
    type = clvet_type_info(type)->scalar;
    return (struct clvet_argument){CLVET_VALUE_ARGUMENT, width * clvet_type_info(type)->size, type,
                                   components};
}

struct clvet_argument clvet_structure(const void *structure, size_t bytes)
{
    return (struct clvet_argument){CLVET_VALUE_ARGUMENT, bytes, .bytes = structure};
}
