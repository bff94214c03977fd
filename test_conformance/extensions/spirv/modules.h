/* The SPIR-V modules under modules/, as words, with what each of their results must be. */
#ifndef SPIRV_MODULES_H
#define SPIRV_MODULES_H

#include "../../builtins/engine/function.h"
#include "../extensions.h"

/* A buffer has a row for each operand or result, and that has 16 bytes for each work-item. */
enum { ITEMS = 64, SLOT_BYTES = 16, ROW_BYTES = ITEMS * SLOT_BYTES, OPERANDS = 4, SLOT_LANES = 4 };

/* One lane of an operand: as unsigned and signed bits, or as a floating-point number. */
struct value {
    uint64_t u;
    int64_t s;
    double f;
};

struct operand_rows {
    struct value of[OPERANDS][ITEMS][SLOT_LANES];
};

struct position {
    const struct operand_rows *operands;
    const struct type *type;
    const struct value *constant; /* what the constant 1 was set to, or NULL if none was set */
    unsigned group;               /* the size of a work-group */
    unsigned item, place, lane;   /* in the range, in the work-group and in the result */
};

struct result {
    const char *name; /* NULL ends a list */
    struct shape shape;
    struct wanted (*reference)(const struct position *at);
    bool is_approximate;
};

struct words {
    const uint32_t *items;
    size_t bytes;
};

/* One file with one of its types. */
struct module {
    const char *name, *type_name;
    struct shape shape;
    struct words words[2]; /* for addresses of 32 and 64 bits */
    const struct result *results;
    const char *extension, *feature;
    bool is_part; /* of another test */
    bool has_constants, reads_image;
};

/* NULL past the last. Those of one file are neighbours. */
const struct module *module_at(size_t index);

/* For u32. */
const struct module *find_module(const char *name);

#endif
