#include <clvet/accuracy_limits.h>

#include <clvet/verdict.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROUNDED CLVET_CORRECTLY_ROUNDED
#define NONE INFINITY

/* Double has one table for both profiles. */
enum column { FLOAT, EMBEDDED_FLOAT, DOUBLE, HALF, EMBEDDED_HALF, COLUMN_COUNT };

/* Sorted by name. For half, divide, sqrt and tan have the limits that Khronos relaxed in 2025.
 * mad may also round its product first. */
static const struct row {
    const char *function;
    double ulps[COLUMN_COUNT], per_lane[COLUMN_COUNT];
} rows[] = {
    {"acos", {4, 4, 4, 2, 3}},
    {"acosh", {4, 4, 4, 2, 3}},
    {"acospi", {5, 5, 5, 2, 3}},
    {"add", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"asin", {4, 4, 4, 2, 3}},
    {"asinh", {4, 4, 4, 2, 3}},
    {"asinpi", {5, 5, 5, 2, 3}},
    {"atan", {5, 5, 5, 2, 3}},
    {"atan2", {6, 6, 6, 2, 3}},
    {"atan2pi", {6, 6, 6, 2, 3}},
    {"atanh", {5, 5, 5, 2, 3}},
    {"atanpi", {5, 5, 5, 2, 3}},
    {"cbrt", {2, 4, 2, 2, 2}},
    {"ceil", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"clamp", {0, 0, 0, 0, 0}},
    {"copysign", {0, 0, 0, 0, 0}},
    {"cos", {4, 4, 4, 2, 2}},
    {"cosh", {4, 4, 4, 2, 3}},
    {"cospi", {4, 4, 4, 2, 2}},
    {"cross", {NONE, NONE, NONE, NONE, NONE}},
    {"degrees", {2, 2, 2, 2, 2}},
    {"distance", {2.5, NONE, 5.5, 0, NONE}, .per_lane = {2, 0, 2, 2}},
    {"divide", {2.5, 3, ROUNDED, 1, 1}},
    {"dot", {NONE, NONE, NONE, NONE, NONE}},
    {"erf", {16, 16, 16, 4, 4}},
    {"erfc", {16, 16, 16, 4, 4}},
    {"exp", {3, 4, 3, 2, 3}},
    {"exp10", {3, 4, 3, 2, 3}},
    {"exp2", {3, 4, 3, 2, 3}},
    {"expm1", {3, 4, 3, 2, 3}},
    {"fabs", {0, 0, 0, 0, 0}},
    {"fast_distance", {8191.5, NONE, NONE, NONE, NONE}, .per_lane = {2}},
    {"fast_length", {8191.5, NONE, NONE, NONE, NONE}, .per_lane = {1}},
    {"fast_normalize", {8192, NONE, NONE, NONE, NONE}, .per_lane = {1}},
    {"fdim", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"floor", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"fma", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"fmax", {0, 0, 0, 0, 0}},
    {"fmin", {0, 0, 0, 0, 0}},
    {"fmod", {0, 0, 0, 0, 0}},
    {"fract", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"frexp", {0, 0, 0, 0, 0}},
    {"hypot", {4, 4, 4, 2, 3}},
    {"ilogb", {0, 0, 0, 0, 0}},
    {"ldexp", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"length", {2.75, NONE, 5.5, 0.25, NONE}, .per_lane = {0.5, 0, 1, 0.5}},
    {"lgamma", {NONE, NONE, NONE, NONE, NONE}},
    {"lgamma_r", {NONE, NONE, NONE, NONE, NONE}},
    {"log", {3, 4, 3, 2, 3}},
    {"log10", {3, 4, 3, 2, 3}},
    {"log1p", {2, 4, 2, 2, 3}},
    {"log2", {3, 4, 3, 2, 3}},
    {"logb", {0, 0, 0, 0, 0}},
    {"mad", {ROUNDED, NONE, NONE, NONE, NONE}},
    {"max", {0, 0, 0, 0, 0}},
    {"maxmag", {0, 0, 0, 0, 0}},
    {"min", {0, 0, 0, 0, 0}},
    {"minmag", {0, 0, 0, 0, 0}},
    {"mix", {NONE, NONE, NONE, NONE, NONE}},
    {"modf", {0, 0, 0, 0, 0}},
    {"multiply", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"nan", {0, 0, 0, 0, 0}},
    {"nextafter", {0, 0, 0, 0, 0}},
    {"normalize", {2, NONE, 4.5, 1, NONE}, .per_lane = {1, 0, 1, 1}},
    {"pow", {16, 16, 16, 4, 5}},
    {"pown", {16, 16, 16, 4, 5}},
    {"powr", {16, 16, 16, 4, 5}},
    {"radians", {2, 2, 2, 2, 2}},
    {"remainder", {0, 0, 0, 0, 0}},
    {"remquo", {0, 0, 0, 0, 0}},
    {"rint", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"rootn", {16, 16, 16, 4, 5}},
    {"round", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"rsqrt", {2, 4, 2, 1, 1}},
    {"sign", {0, 0, 0, 0, 0}},
    {"sin", {4, 4, 4, 2, 2}},
    {"sincos", {4, 4, 4, 2, 2}},
    {"sinh", {4, 4, 4, 2, 3}},
    {"sinpi", {4, 4, 4, 2, 2}},
    {"smoothstep", {NONE, NONE, NONE, NONE, NONE}},
    {"sqrt", {3, 4, ROUNDED, 1.5, 1.5}},
    {"step", {0, 0, 0, 0, 0}},
    {"subtract", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
    {"tan", {5, 5, 5, 2.25, 3}},
    {"tanh", {5, 5, 5, 2, 3}},
    {"tanpi", {6, 6, 6, 2, 3}},
    {"tgamma", {16, 16, 16, 4, 4}},
    {"trunc", {ROUNDED, ROUNDED, ROUNDED, ROUNDED, ROUNDED}},
};

static int compare_with_row(const void *function, const void *row)
{
    return strcmp(function, ((const struct row *)row)->function);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

double clvet_ulp_limit(const char *function, enum clvet_type type, bool embedded, unsigned width)
{
    if (starts_with(function, "half_"))
        return 8192;
    if (starts_with(function, "native_"))
        return NONE;
    const struct row *row =
        bsearch(function, rows, CLVET_COUNT(rows), sizeof *rows, compare_with_row);
    if (!row)
        clvet_fail("no limit is known for a function called '%s'", function);
    enum column column = type == CLVET_F64   ? DOUBLE
                         : type == CLVET_F16 ? (embedded ? EMBEDDED_HALF : HALF)
                                             : (embedded ? EMBEDDED_FLOAT : FLOAT);
    return row->ulps[column] + row->per_lane[column] * width;
}

double clvet_absolute_limit(const char *function, enum clvet_type type, bool embedded,
                            unsigned width)
{
    if (embedded && type != CLVET_F64)
        return NONE;
    double epsilon = type == CLVET_F16 ? 0x1p-10 : FLT_EPSILON; /* the table for double says so */
    if (strcmp(function, "cross") == 0)
        return 3 * epsilon;
    if (strcmp(function, "dot") == 0)
        return (2 * width - 1) * epsilon;
    if (type == CLVET_F32 && strcmp(function, "mix") == 0)
        return 1e-3;
    if (type == CLVET_F32 && strcmp(function, "smoothstep") == 0)
        return 1e-5;
    return NONE;
}

struct range {
    double least, most; /* of the magnitude; all zero for any */
};

struct clvet_relaxed_limit {
    const char *function;
    double ulps, embedded_ulps, absolute;
    struct range x, y;
    enum { PLAIN, EXPONENTIAL, LOGARITHM, POSITIVE_ONLY } kind;
};

/* Many functions may either keep within 8192 ULPs or be derived from others by a given formula.
 * Their ranges here are those in which the formula keeps within 8192 ULPs too: it does not cancel,
 * overflow or leave the domain of a division. */
#define OR_DERIVED 8192, 8192

/* 4096 ULPs of an inverse function are up to 8192 of its multiple, before a few more roundings. */
#define SCALED_INVERSE 8208, 8208

/* sin(x) / cos(x), each out by 2⁻¹¹, is out by less than 5 · 2⁻¹¹ while |x| ≤ 1. */
#define TANGENT (5 * 0x1p-11)

static const struct clvet_relaxed_limit relaxed_limits[] = {
    {"acos", 4096, 4096},
    {"acosh", OR_DERIVED, .x = {1.01, 0x1p62}},
    {"acospi", SCALED_INVERSE},
    {"asin", 4096, 4096},
    {"asinh", OR_DERIVED, .x = {0x1p-8, 0x1p62}, .kind = POSITIVE_ONLY},
    {"asinpi", SCALED_INVERSE},
    {"atan", 4096, 4096},
    {"atan2", SCALED_INVERSE, .x = {0x1p-62, 0x1p62}, .y = {0x1p-62, 0x1p62}},
    {"atan2pi", SCALED_INVERSE, .x = {0x1p-62, 0x1p62}, .y = {0x1p-62, 0x1p62}},
    {"atanh", OR_DERIVED, .x = {0x1p-8, 1}},
    {"atanpi", SCALED_INVERSE},
    {"cbrt", OR_DERIVED, .x = {FLT_MIN, FLT_MAX}},
    {"cos", .absolute = 0x1p-11, .x = {0, M_PI}},
    {"cosh", OR_DERIVED, .x = {0, 88}},
    {"cospi", .absolute = 0x1p-11, .x = {0, 1}},
    {"divide", 2.5, 3, .x = {0x1p-62, 0x1p62}, .y = {0x1p-62, 0x1p62}},
    {"exp", 3, 4, .kind = EXPONENTIAL},
    {"exp10", OR_DERIVED},
    {"exp2", 3, 4, .kind = EXPONENTIAL},
    {"expm1", OR_DERIVED, .x = {0x1p-8, FLT_MAX}},
    {"log", 3, 4, 0x1p-21, .kind = LOGARITHM},
    {"log10", 3, 4, 0x1p-21, .kind = LOGARITHM},
    {"log1p", OR_DERIVED, .x = {0x1p-8, FLT_MAX}},
    {"log2", 3, 4, 0x1p-21, .kind = LOGARITHM},
    {"pow", OR_DERIVED, .x = {FLT_MIN, FLT_MAX}, .y = {0, 512}},
    {"pown", OR_DERIVED, .x = {FLT_MIN, FLT_MAX}, .y = {0, 512}},
    {"powr", OR_DERIVED, .x = {FLT_MIN, FLT_MAX}, .y = {0, 512}},
    {"rootn", OR_DERIVED, .x = {FLT_MIN, FLT_MAX}},
    {"sin", .absolute = 0x1p-11, .x = {0, M_PI}},
    {"sincos", .absolute = 0x1p-11, .x = {0, M_PI}},
    {"sinh", OR_DERIVED, .x = {0x1p-8, 88}},
    {"sinpi", .absolute = 0x1p-11, .x = {0, 1}},
    {"tan", .absolute = TANGENT, .x = {0, 1}},
    {"tanh", OR_DERIVED, .x = {0x1p-8, 42}},
    {"tanpi", .absolute = TANGENT, .x = {0, 0.25}},
};

const struct clvet_relaxed_limit *clvet_relaxed_limit(const char *function)
{
    for (size_t i = 0; i < CLVET_COUNT(relaxed_limits); i++)
        if (strcmp(relaxed_limits[i].function, function) == 0)
            return &relaxed_limits[i];
    return NULL;
}

static bool is_within(struct range range, double value)
{
    return range.most == 0 || (fabs(value) >= range.least && fabs(value) <= range.most);
}

struct clvet_tolerance clvet_relaxed_tolerance(const struct clvet_relaxed_limit *limit,
                                               bool embedded, double x, double y)
{
    if (!is_within(limit->x, x) || !is_within(limit->y, y) ||
        (limit->kind == POSITIVE_ONLY && x < 0))
        return (struct clvet_tolerance){NONE, NONE};
    if (limit->kind == LOGARITHM ? x >= 0.5 && x <= 2 : limit->absolute > 0)
        return (struct clvet_tolerance){NONE, limit->absolute};
    if (embedded)
        return (struct clvet_tolerance){limit->embedded_ulps, NONE};
    double growth = limit->kind == EXPONENTIAL ? floor(fabs(2 * x)) : 0;
    return (struct clvet_tolerance){limit->ulps + growth, NONE};
}
