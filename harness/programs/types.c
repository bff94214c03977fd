#include "programs/types.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const struct element_facts elements[ELEMENT_COUNT] = {
    [INT] = {"int", "", 32, INT32_MIN, INT32_MAX},
    [UINT] = {"uint", "u", 32, 0, UINT32_MAX},
    [CHAR] = {"char", NULL, 8, INT8_MIN, INT8_MAX},
    [UCHAR] = {"uchar", NULL, 8, 0, UINT8_MAX},
    [SHORT] = {"short", NULL, 16, INT16_MIN, INT16_MAX},
    [USHORT] = {"ushort", NULL, 16, 0, UINT16_MAX},
    [LONG] = {"long", "L", 64, INT64_MIN, INT64_MAX},
    [ULONG] = {"ulong", "UL", 64, 0, UINT64_MAX},
    [FLOAT] = {"float", ".0f", 32, -(INT64_C(1) << 24), UINT64_C(1) << 24},
    [DOUBLE] = {"double", ".0", 64, -(INT64_C(1) << 53), UINT64_C(1) << 53},
};

size_t bytes_of(struct type type)
{
    return (size_t)elements[type.element].bits / 8 * (type.width == 3 ? 4 : type.width);
}

struct type_name name_of(struct type type)
{
    struct type_name name;
    snprintf(name.text, sizeof name.text, "%s%.0u", elements[type.element].name,
             type.width == 1 ? 0 : type.width);
    return name;
}

int64_t wrap(enum element element, uint64_t bits)
{
    unsigned unused = 64 - elements[element].bits;
    bits <<= unused;
    return is_signed(element) ? (int64_t)bits >> unused : (int64_t)(bits >> unused);
}

bool is_less(enum element element, int64_t a, int64_t b)
{
    return is_signed(element) ? a < b : (uint64_t)a < (uint64_t)b;
}

int64_t saturate(enum element to, enum element from, int64_t lane)
{
    if (is_signed(from) && lane < 0)
        return lane < elements[to].least ? elements[to].least : lane;
    return (uint64_t)lane > elements[to].most ? (int64_t)elements[to].most : lane;
}

void store_lane(enum element element, void *array, size_t index, int64_t lane)
{
    if (element == FLOAT)
        ((float *)array)[index] = (float)lane;
    else if (element == DOUBLE)
        ((double *)array)[index] = (double)lane;
    else if (elements[element].bits == 8)
        ((uint8_t *)array)[index] = (uint8_t)lane;
    else if (elements[element].bits == 16)
        ((uint16_t *)array)[index] = (uint16_t)lane;
    else if (elements[element].bits == 32)
        ((uint32_t *)array)[index] = (uint32_t)lane;
    else
        ((int64_t *)array)[index] = lane;
}

static double load_real(enum element element, const void *array, size_t index)
{
    return element == FLOAT ? ((const float *)array)[index] : ((const double *)array)[index];
}

static int64_t load_whole(enum element element, const void *array, size_t index)
{
    unsigned bits = elements[element].bits;
    return wrap(element, bits == 8    ? ((const uint8_t *)array)[index]
                         : bits == 16 ? ((const uint16_t *)array)[index]
                         : bits == 32 ? ((const uint32_t *)array)[index]
                                      : ((const uint64_t *)array)[index]);
}

char *describe_lane(enum element element, const void *array, size_t index)
{
    if (is_real(element))
        return clvet_format("%.*g", element == FLOAT ? 9 : 17, load_real(element, array, index));
    int64_t lane = load_whole(element, array, index);
    return is_signed(element) ? clvet_format("%" PRId64, lane)
                              : clvet_format("%" PRIu64, (uint64_t)lane);
}

bool same_lane(enum element element, const void *a, const void *b, size_t index)
{
    return is_real(element) ? load_real(element, a, index) == load_real(element, b, index)
                            : load_whole(element, a, index) == load_whole(element, b, index);
}
