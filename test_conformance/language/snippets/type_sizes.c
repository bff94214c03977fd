/* sizeof, alignment and vec_step of the built-in types. */
#include "snippets.h"

enum { EVERY_WIDTH = 63 };

/* clang-format off */
#define OF(measure, type, unit, feature) \
    {#type, EVERY_WIDTH, "AT_EACH_WIDTH(" measure ", " #type ", " #unit ")", feature}
#define OF_EACH_TYPE(measure, one, two, four, eight) { \
    OF(measure, char, one, NULL), OF(measure, uchar, one, NULL), \
    OF(measure, short, two, NULL), OF(measure, ushort, two, NULL), \
    OF(measure, int, four, NULL), OF(measure, uint, four, NULL), OF(measure, float, four, NULL), \
    OF(measure, long, eight, "__opencl_c_int64"), OF(measure, ulong, eight, "__opencl_c_int64"), \
    OF(measure, half, two, "cl_khr_fp16"), OF(measure, double, eight, "cl_khr_fp64")}
/* clang-format on */

static const struct snippet sizes[] = OF_EACH_TYPE("sizeof", 1, 2, 4, 8);
static const struct snippet alignments[] = OF_EACH_TYPE("ALIGNMENT", 1, 2, 4, 8);
static const struct snippet steps[] = OF_EACH_TYPE("vec_step", 1, 1, 1, 1);

static const struct clvet_api_test tests[] = {
    {"api/language/type_sizes", SNIPPETS("type_sizes.cl", NULL, sizes, NULL)},
    {"api/language/type_alignments", SNIPPETS("type_sizes.cl", NULL, alignments, NULL)},
    {"builtins/vectors/vec_step", SNIPPETS("type_sizes.cl", NULL, steps, NULL),
     .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
