/* The generated tables, and the functions that the modules' expressions may call. */
#include "modules.h"

static struct value x_lane(const struct position *at, unsigned lane)
{
    return at->operands->of[0][at->item][lane];
}

static double sum_of_x_lanes(const struct position *at)
{
    return x_lane(at, 0).f + x_lane(at, 1).f + x_lane(at, 2).f + x_lane(at, 3).f;
}

static int positive_x_lanes(const struct position *at)
{
    int count = 0;
    for (unsigned lane = 0; lane < SLOT_LANES; lane++)
        count += x_lane(at, lane).f > 0;
    return count;
}

static struct value x_in_group(const struct position *at, unsigned place)
{
    return at->operands->of[0][at->item - at->place + place][0];
}

static uint64_t sum_of_x_before(const struct position *at, unsigned end)
{
    uint64_t sum = 0;
    for (unsigned place = 0; place < end; place++)
        sum += x_in_group(at, place).u;
    return sum;
}

/* The x of the work-group that is largest with these bits flipped. */
static uint64_t extreme_x(const struct position *at, uint64_t flipped)
{
    uint64_t largest = 0;
    for (unsigned place = 0; place < at->group; place++)
        if ((x_in_group(at, place).u ^ flipped) > largest)
            largest = x_in_group(at, place).u ^ flipped;
    return largest ^ flipped;
}

/* It has the sign of the divisor. */
static int64_t signed_modulo(int64_t a, int64_t b)
{
    const int64_t remainder = a % b;
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

static int64_t saturate(real value, int64_t least, int64_t most)
{
    return isnan(value) ? 0 : (int64_t)fminl(fmaxl(value, least), most);
}

static real to_float(real value, enum rounding rounding)
{
    return round_to_type(&scalar_types[F32], value, rounding);
}

/* A sign is 128 for signed bytes, else 0. */
static int64_t byte_dot(uint64_t a, int a_sign, uint64_t b, int b_sign)
{
    int64_t sum = 0;
    for (; a && b; a >>= 8, b >>= 8)
        sum += (((int)(a & 0xFF) ^ a_sign) - a_sign) * (((int)(b & 0xFF) ^ b_sign) - b_sign);
    return sum;
}

static struct wanted want_whole(uint64_t bits)
{
    return (struct wanted){{bits, (real)bits}};
}

#define REFERENCE(name, expression)                                                                \
    static struct wanted name(const struct position *at)                                           \
    {                                                                                              \
        const struct value x = at->operands->of[0][at->item][at->lane],                            \
                           y = at->operands->of[1][at->item][at->lane],                            \
                           z = at->operands->of[2][at->item][at->lane],                            \
                           w = at->operands->of[3][at->item][at->lane];                            \
        (void)x, (void)y, (void)z, (void)w;                                                        \
        return _Generic(expression, double                                                         \
                        : want_real, real                                                          \
                        : want_real, default                                                       \
                        : want_whole)(expression);                                                 \
    }

/* clang-format off */
#define WORDS(array) {array, sizeof(array)}
/* clang-format on */

#include "modules.inc"

const struct module *module_at(size_t index)
{
    return index < CLVET_COUNT(modules) ? &modules[index] : NULL;
}

const struct module *find_module(const char *name)
{
    for (const struct module *module = modules; module < modules + CLVET_COUNT(modules); module++)
        if (strcmp(module->name, name) == 0 && strcmp(module->type_name, "u32") == 0)
            return module;
    clvet_fail("there is no module called %s", name);
}
