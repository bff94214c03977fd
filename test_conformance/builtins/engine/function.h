/* A built-in function or operator, as a row of a table under families/. */
#ifndef BUILTINS_FUNCTION_H
#define BUILTINS_FUNCTION_H

#include "numbers.h"

enum { MOST_OPERANDS = 3, MOST_RESULTS = 2, MOST_LANES = 16 };

/* Sets of types. */
#define TYPE(id) (1U << (id))
#define SIGNED_INTEGERS (TYPE(I8) | TYPE(I16) | TYPE(I32) | TYPE(I64))
#define INTEGERS (SIGNED_INTEGERS | SIGNED_INTEGERS << 1)
#define FLOATS (TYPE(F16) | TYPE(F32) | TYPE(F64))
#define ALL_TYPES (INTEGERS | FLOATS)

/* Sets of widths. */
#define WIDTH(lanes) (1U << (lanes))
#define POWER_WIDTHS (WIDTH(2) | WIDTH(4) | WIDTH(8) | WIDTH(16))
#define VECTOR_WIDTHS (POWER_WIDTHS | WIDTH(3))
#define ALL_WIDTHS (VECTOR_WIDTHS | WIDTH(1))

/* One lane of one call. */
struct call {
    const struct overload *overload;
    unsigned lane;
    struct number x, y, z;                /* a scalar operand is the same in every lane */
    const uint64_t *lanes[MOST_OPERANDS]; /* the encodings of the whole operands */
    bool flushes;                         /* the device may flush denormals of the type */
    enum rounding rounding;               /* of the result, if that is in floating point */
};

/* What the specification wants in one lane of a result. */
struct wanted {
    /* For a floating-point result, the value before rounding. For any other, and under BITWISE,
     * the bits. */
    struct number number;

    bool open;       /* any result will do */
    bool prescribed; /* an edge case, to which no limit applies */
    bool either_zero;
    bool has_other; /* a second result is right too */
    struct number other;
    uint64_t ignored_bits;
    real scale; /* multiplies an absolute limit, unless it is 0 */
};

typedef struct wanted reference(const struct call *call);

enum function_flag {
    SMOKE = 1 << 0,            /* the smoke tier has a few of its overloads */
    BITWISE = 1 << 1,          /* moves bits, so that NaNs and denormals must survive */
    ACROSS_LANES = 1 << 2,     /* a lane of the result depends on other lanes */
    PERIODIC = 1 << 3,         /* reduces its argument by π/2 */
    UNDERFLOWS = 1 << 4,       /* is zero at no finite operand but 0, whatever the host says */
    INEXACT_AT_ZERO = 1 << 5,  /* no edge case prescribes its value at 0 */
    MAY_FLUSH = 1 << 6,        /* even on a device that has denormals */
    UNSPECIFIED = 1 << 7,      /* is measured, and not even its edge cases are judged */
    NO_CONSTANTS = 1 << 8,     /* its operands always come from memory */
    OPENCL_C_2 = 1 << 9,       /* is new in OpenCL C 2.0 */
    LOADS = 1 << 10,           /* reads its operand through a pointer */
    STORES = 1 << 11,          /* writes its result through a pointer */
    ALIGNED = 1 << 12,         /* that pointer is aligned to the whole vector */
    OFFERS_ROUNDING = 1 << 13, /* -cl-fp32-correctly-rounded-divide-sqrt applies */
    TRY_FLUSHED = 1 << 14,     /* is also built with -cl-denorms-are-zero */
};

struct function {
    const char *name;
    unsigned types; /* that T stands for */

    /* Signatures, with spaces between them. Each is result:operands, and then >result for one that
     * is stored through a pointer, or =result for the variable $v after the call.
     *
     *     T  the type at the case's width    t  its scalar
     *     I  int at that width               i  int
     *     S  the signed integer of T's size  U  the unsigned one    W  the integer of twice the
     * size R  what a comparison of T gives    P  T after the promotion of a scalar D  `destination`
     * at that width     H  T at half the width Q  T at width 4                    M  T at each
     * power of two in turn */
    const char *signatures;

    /* One of these three is the reference. With the first two, a result at a zero, an infinity or a
     * NaN is taken to be an edge case. */
    real (*unary)(real x);
    real (*binary)(real x, real y);
    reference *result;
    reference *second_result;

    unsigned flags;
    unsigned widths; /* 0 for all */

    /* OpenCL C, unless it is a plain call. $0, $1 and $2 are the operands, $v is a variable that
     * starts as $0, $p is the pointer, $i its index, $r the digits of the lanes in reverse, and #
     * the width. */
    const char *expression;

    const char *limit;   /* its name in clvet/accuracy_limits.h, if that differs */
    const char *variant; /* ends the cases' names, where neighbouring rows share `name` */

    /* Changes the bits of call->x, y and z, to keep within the domain or to make them harder.
     * `random` is the same for all lanes of a call. */
    void (*adjust)(struct call *call, uint64_t random);

    /* For conversions, which are correctly rounded and need no `limit`. */
    const struct type *destination;
    enum rounding rounding;
    bool saturates;

    int parameter; /* for a reference that serves several rows */
};

/* Where the lanes of call i lie in a buffer: from element offset + i · stride. */
struct shape {
    const struct type *type;
    unsigned width, stride, offset;
};

enum space { PRIVATE, GLOBAL, LOCAL, GENERIC, CONSTANT };
enum build { PLAIN_BUILD, RELAXED_BUILD, ROUNDED_BUILD, FLUSHED_BUILD };

/* One case: a function with one signature, type and width, built in one way. */
struct overload {
    const struct function *function;
    const struct type *type;
    unsigned width;
    unsigned operand_count, result_count;
    struct shape operands[MOST_OPERANDS], results[MOST_RESULTS];
    bool has_pointer;
    enum space space;
    enum build build;

    /* The exhaustive tier tries all the values of 8 or 16 bits in one case. Those of 32 bits are
     * swept in parts, each at every width. */
    enum { SAMPLED, ALL_VALUES, SWEPT } inputs;
    unsigned part;
};

enum { SWEEP_PARTS = 64 };

static inline struct wanted want_real(real value)
{
    return (struct wanted){.number.value = value};
}

static inline struct wanted want_bits(uint64_t bits)
{
    return (struct wanted){.number.bits = bits};
}

static inline struct wanted want_anything(void)
{
    return (struct wanted){.open = true};
}

/* Operand 0, 1 or 2 in any lane. */
static inline struct number lane_of(const struct call *call, unsigned operand, unsigned lane)
{
    return decode_number(call->overload->operands[operand].type, call->lanes[operand][lane]);
}

static inline struct number *operand_of(struct call *call, unsigned operand)
{
    return operand == 0 ? &call->x : operand == 1 ? &call->y : &call->z;
}

/* Makes a test of each name in a table, which must last. */
void register_builtins(const char *family, const struct function *rows, size_t count);

#define REGISTER_BUILTINS(family, rows)                                                            \
    __attribute__((constructor)) static void register_##rows(void)                                 \
    {                                                                                              \
        register_builtins(family, rows, CLVET_COUNT(rows));                                        \
    }                                                                                              \
    _Static_assert(CLVET_COUNT(rows) > 0, "an array of rows")

#endif
