/* The types of generated programs. Floats hold whole numbers small enough to be exact, so that no
 * rounding or fusing can change a result, and one 64-bit integer stands for a lane of any type. */
#ifndef HARNESS_PROGRAMS_TYPES_H
#define HARNESS_PROGRAMS_TYPES_H

#include <clvet/support.h>

enum element { INT, UINT, CHAR, UCHAR, SHORT, USHORT, LONG, ULONG, FLOAT, DOUBLE, ELEMENT_COUNT };
enum { MOST_LANES = 16 };

struct element_facts {
    const char *name, *suffix; /* of a literal; NULL if it needs a cast */
    unsigned bits;
    int64_t least;
    uint64_t most;
};

extern const struct element_facts elements[ELEMENT_COUNT];

struct type {
    enum element element;
    unsigned width;
};

static inline struct type scalar_of(enum element element)
{
    return (struct type){element, 1};
}

static inline bool same_type(struct type a, struct type b)
{
    return a.element == b.element && a.width == b.width;
}

static inline bool is_real(enum element element)
{
    return element == FLOAT || element == DOUBLE;
}

static inline bool is_signed(enum element element)
{
    return elements[element].least < 0;
}

static inline bool is_whole_scalar(struct type type)
{
    return type.width == 1 && !is_real(type.element);
}

/* C computes with such a value as an int. */
static inline bool is_promoted(struct type type)
{
    return type.width == 1 && elements[type.element].bits < 32;
}

size_t bytes_of(struct type type);

struct type_name {
    char text[24];
} name_of(struct type type);

/* A lane is extended by its sign if it has one, so a large ulong looks negative. */
int64_t wrap(enum element element, uint64_t bits);
bool is_less(enum element element, int64_t a, int64_t b);

/* The value in the range of `to` that is nearest to a lane of `from`. */
int64_t saturate(enum element to, enum element from, int64_t lane);

/* Lane number `index` of an array as a device stores it. */
void store_lane(enum element element, void *array, size_t index, int64_t lane);

/* In decimal, for free(). A float may be any value. */
char *describe_lane(enum element element, const void *array, size_t index);

/* The two zeros are the same. */
bool same_lane(enum element element, const void *a, const void *b, size_t index);

#endif
