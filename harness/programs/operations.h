/* The operators and built-in functions of generated programs: how each is written, and what it
 * gives.
 */
#ifndef HARNESS_PROGRAMS_OPERATIONS_H
#define HARNESS_PROGRAMS_OPERATIONS_H

#include "programs/features.h"
#include "programs/types.h"

/* The operands have one type. So has the result, except that from EQUAL on it is an int. */
enum operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    NEGATE,
    COMPLEMENT,
    PICK,
    MIN,
    MAX,
    FABS,
    FMA,
    ABS,
    ABS_DIFF,
    ADD_SAT,
    SUB_SAT,
    HADD,
    RHADD,
    ROTATE,
    CLZ,
    POPCOUNT,
    MUL_HI,
    MAD_SAT,
    BITSELECT,
    EQUAL,
    UNEQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    BOTH,
    EITHER,
    ANY_LESS,
    ALL_LESS,
    OPERATION_COUNT
};

/* How loosely an expression binds. */
enum level { PRIMARY, PREFIX, PRODUCT, SUM, BITS, COMPARISON, LOGIC, CHOICE };

/* The types that something takes. */
enum domain {
    ANY_TYPE,
    WHOLE,
    REAL,
    UP_TO_32_BITS,
    ANY_SCALAR,
    ANY_VECTOR,
    WHOLE_SCALAR,
    WORD, /* int or uint */
    UINT_ONLY,
    WIDE_SCALAR, /* of 32 bits or more */
    WIDE_UNSIGNED,
};

bool is_in_domain(enum domain domain, struct type type);

enum { MOST_OPERANDS = 4 };

struct operation_facts {
    const char *name;
    const char *format; /* $1 to $4 are the operands, and $T is their type */
    unsigned arity;
    enum level level;
    enum domain domain;
    unsigned weight; /* how often it is drawn */
    unsigned since;  /* the first standard that has it */
};

extern const struct operation_facts operations[OPERATION_COUNT];

/* For one lane. False if the result is undefined, or is a float that might be rounded. */
bool operate(enum operation operation, struct type type, const int64_t *operands, int64_t *result);

/* An atomic update, or a function that a whole group calls together. How work-items fall into
 * sub-groups is the driver's choice, so those functions appear in forms that do not depend on it.
 */
struct joint_operation {
    const char *name;
    const char *format; /* $1 is the target, and $2 the operand */
    enum span {
        INTO_CELL,        /* the target is shared, and takes in the operand of each work-item */
        INTO_COMMON_CELL, /* the same, if all work-items name one cell */
        OWN_OPERAND,
        FIRST_OPERAND,
        ALL_OPERANDS,
        UP_TO_OWN,
        BEFORE_OWN,
    } span;
    enum operation combination;
    enum domain domain;
    enum feature feature;
};

extern const struct joint_operation joint_operations[];
extern const size_t joint_operation_count;

#endif
