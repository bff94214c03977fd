/* "Geometric Functions" in the OpenCL C specification. */
#include "engine/function.h"

enum { MOST_AXES = 4 };

struct vector {
    real at[MOST_AXES]; /* 0 past the width */
    real largest;       /* magnitude; NaN if any is */
    bool may_be_flushed;
};

static struct vector measure(const struct call *call, struct vector vector)
{
    for (unsigned i = 0; i < MOST_AXES; i++) {
        if (!isnan(vector.largest) && !(fabsl(vector.at[i]) <= vector.largest))
            vector.largest = fabsl(vector.at[i]);
        vector.may_be_flushed |= call->flushes && is_subnormal(call->overload->type, vector.at[i]);
    }
    return vector;
}

static struct vector operand(const struct call *call, unsigned index)
{
    struct vector vector = {0};
    for (unsigned i = 0; i < call->overload->width; i++)
        vector.at[i] = lane_of(call, index, i).value;
    return measure(call, vector);
}

/* The one operand, or the difference of the two. */
static struct vector span(const struct call *call)
{
    struct vector a = operand(call, 0);
    if (call->overload->operand_count == 1)
        return a;
    struct vector b = operand(call, 1);
    struct vector difference = {.may_be_flushed = a.may_be_flushed || b.may_be_flushed};
    for (unsigned i = 0; i < MOST_AXES; i++)
        difference.at[i] = a.at[i] - b.at[i];
    return measure(call, difference);
}

static real dot_product(struct vector a, struct vector b)
{
    real sum = 0;
    for (unsigned i = 0; i < MOST_AXES; i++)
        sum += a.at[i] * b.at[i];
    return sum;
}

/* The limit is a multiple of the largest operand's square. It can be met only where that square
 * does not overflow, and the limit itself does not underflow. */
static struct wanted want_products(const struct call *call, real value)
{
    const struct type *type = call->overload->type;
    real a = operand(call, 0).largest, b = operand(call, 1).largest, square = fmaxl(a * a, b * b);
    bool in_range = !isnan(a + b) && square < largest_finite(type) / MOST_AXES &&
                    square * ulp_at(type, 1) >= 2 * least_normal(type);
    return (struct wanted){.number.value = value, .scale = square, .open = !in_range};
}

static struct wanted want_dot(const struct call *call)
{
    return want_products(call, dot_product(operand(call, 0), operand(call, 1)));
}

static struct wanted want_cross(const struct call *call)
{
    struct vector a = operand(call, 0), b = operand(call, 1);
    unsigned next = (call->lane + 1) % 3, last = (call->lane + 2) % 3;
    struct wanted wanted = want_products(
        call, call->lane == 3 ? 0 : a.at[next] * b.at[last] - a.at[last] * b.at[next]);
    wanted.prescribed = wanted.either_zero = call->lane == 3;
    return wanted;
}

/* The fast_ functions need not scale, so their squares must be normal. */
static bool is_open(const struct call *call, struct vector vector)
{
    bool open = vector.may_be_flushed;
    for (unsigned i = 0; call->overload->function->flags & MAY_FLUSH && i < MOST_AXES; i++)
        open |= vector.at[i] != 0 && !(fabsl(vector.at[i]) >= 0x1p-63 && vector.largest < 0x1p62);
    return open;
}

static struct wanted want_length(const struct call *call)
{
    struct vector vector = span(call);
    return (struct wanted){.number.value = sqrtl(dot_product(vector, vector)),
                           .open = is_open(call, vector) || !isfinite(vector.largest)};
}

static struct wanted want_direction(const struct call *call)
{
    struct vector vector = operand(call, 0);
    if (is_open(call, vector))
        return want_anything();
    if (vector.largest == 0)
        return (struct wanted){.number = call->x, .prescribed = true};
    for (unsigned i = 0; isinf(vector.largest) && i < MOST_AXES; i++)
        vector.at[i] = copysignl(isinf(vector.at[i]) ? 1 : 0, vector.at[i]);
    return want_real(vector.at[call->lane] / sqrtl(dot_product(vector, vector)));
}

/* Half the calls get lanes of about one size, since otherwise the largest decides alone. */
static void level_lanes(struct call *call, uint64_t random)
{
    const struct type *type = call->overload->type;
    real first = lane_of(call, 0, 0).value;
    for (unsigned i = 0; random & 1 && i < call->overload->operand_count; i++) {
        struct number *number = operand_of(call, i);
        if (isnormal(first) && isnormal(number->value))
            number->bits =
                encode_real(type, ldexpl(number->value, ilogbl(first) - ilogbl(number->value)));
    }
}

#define ROW(name, types, signatures, want, more_flags, lanes)                                      \
    {                                                                                              \
        name, types, signatures, .result = (want), .flags = ACROSS_LANES | (more_flags),           \
                                 .widths = (lanes), .adjust = level_lanes                          \
    }

#define AXES (WIDTH(1) | WIDTH(2) | WIDTH(3) | WIDTH(4))

static const struct function geometric_functions[] = {
    ROW("cross", FLOATS, "T:TT", want_cross, 0, WIDTH(3) | WIDTH(4)),
    ROW("distance", FLOATS, "t:TT", want_length, 0, AXES),
    ROW("dot", FLOATS, "t:TT", want_dot, SMOKE, AXES),
    ROW("fast_distance", TYPE(F32), "t:TT", want_length, MAY_FLUSH, AXES),
    ROW("fast_length", TYPE(F32), "t:T", want_length, MAY_FLUSH, AXES),
    ROW("fast_normalize", TYPE(F32), "T:T", want_direction, MAY_FLUSH, AXES),
    ROW("length", FLOATS, "t:T", want_length, SMOKE, AXES),
    ROW("normalize", FLOATS, "T:T", want_direction, 0, AXES),
};

REGISTER_BUILTINS("geometric", geometric_functions);
