/* Judges floating-point operations by "Relative Error as ULPs" in the OpenCL C specification. */
#ifndef API_ARITHMETIC_ACCURACY_H
#define API_ARITHMETIC_ACCURACY_H

#include "expressions.h"

#include <clvet/element.h>

struct format {
    const char *name;
    enum clvet_type type;
    cl_device_info config_query;
    int digits, least_exponent;
};

/* What the host rounds correctly itself. */
enum basic_operation {
    NOT_BASIC,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    FUSED_MULTIPLY_ADD,
    SQUARE_ROOT
};

struct operation {
    struct expression expression;
    long double (*exact)(long double x, long double y, long double z);
    const char *function; /* whose limit it has; NULL if it is exact */
    enum basic_operation basic;
    bool takes_either_zero;
};

/* Defines the function `exact_<name>`. */
#define DEFINE_EXACT(name, text, value, ...)                                                       \
    static long double exact_##name(long double x, long double y, long double z)                   \
    {                                                                                              \
        (void)x, (void)y, (void)z;                                                                 \
        return value;                                                                              \
    }

#define OPERATION_ROW(name, text, value, ...) {{#name, text}, exact_##name, __VA_ARGS__},

/* The argument of a test. */
struct subject {
    const struct format *format;
    const struct operation *operations;
    size_t operation_count;
    double (*draw_operand)(const struct subject *subject, uint64_t key, size_t index);
    cl_device_fp_config capability; /* that the operands call for, or 0 */
};

void list_operations(struct clvet_case_list *list, const void *argument);
void *evaluate_operations(const struct clvet_environment *env);
void test_accuracy(const struct clvet_environment *env);

#define ACCURACY(format, operations, ...)                                                          \
    test_accuracy,                                                                                 \
        &(const struct subject){&(format), operations, CLVET_COUNT(operations), __VA_ARGS__},      \
        .list_cases = list_operations, .prepare = evaluate_operations

#endif
