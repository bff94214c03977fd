/* Generic pointers, and data at program scope. */
#include "snippets.h"

#define GENERIC "__opencl_c_generic_address_space"
#define VARIABLES "__opencl_c_program_scope_global_variables"

static const struct snippet generic_pointers[] = {
    {"parameter", 11},       {"chosen_at_run_time", 123}, {"divergent", 1},   {"conditional", 3},
    {"arithmetic", 33},      {"comparison", 127},         {"null", 63},       {"cast_back", 23},
    {"through_integer", 23}, {"in_memory", 23},           {"other_types", 9},
};

#define CONVERT(call)                                                                              \
    1, "CONVERT(" call ")", .note = "it gives a pointer into another space back, and not NULL"
#define FENCE(call) 1, "HAS_FENCE(" call ")", .note = "it gives the fence of another address space"

/* clang-format off */
#define CONVERSIONS(function, space) { \
    {"global", CONVERT(function ", GLOBAL, " space)}, \
    {"local", CONVERT(function ", LOCAL, " space)}, \
    {"private", CONVERT(function ", PRIVATE, " space)}, \
    {"divergent", CONVERT(function ", x % 3, " space)}}
/* clang-format on */

static const struct snippet to_global[] = CONVERSIONS("to_global", "GLOBAL");
static const struct snippet to_local[] = CONVERSIONS("to_local", "LOCAL");
static const struct snippet to_private[] = CONVERSIONS("to_private", "PRIVATE");

static const struct snippet fences[] = {{"global", FENCE("GLOBAL, CLK_GLOBAL_MEM_FENCE")},
                                        {"local", FENCE("LOCAL, CLK_LOCAL_MEM_FENCE")},
                                        {"private", FENCE("PRIVATE, 0")}};

#define SUM(value) "const uint z = UNKNOWN_ZERO; *out = x + " value

static const struct snippet constants[] = {
    {"scalar", 7, SUM("(&scalar)[z]")},
    {"array", 11, SUM("table[4 + z]")},
    {"partly_initialised", 6, SUM("partial[5 + z] + partial[7 + z]")},
    {"two_dimensions", 4, SUM("square[1 + z][z]")},
    {"vectors", 7, SUM("(uint)(vectors[z].z + vectors[1 + z].y)")},
    {"structures", 22,
     SUM("records[z].vector.w + records[z].shorts[2] + records[1 + z].shorts[0] + records[1 + "
         "z].tag")},
    {"string", 7},
    {"pointers", 18, SUM("*pointers[z] + *pointers[1 + z]"), .is_apart = true},
};

static const struct snippet variables[] = {
    {"scalar", 7, SUM("AT(scalar)")},
    {"unqualified", 8, SUM("AT(unqualified)")},
    {"static", 9, SUM("-AT(hidden)")},
    {"bool", 1, SUM("AT(flag)")},
    {"uninitialised", 1, SUM("1 + zeros[x % 40]")},
    {"array", 11, SUM("table[4 + z]")},
    {"vectors", 7, SUM("(uint)(vectors[z].z + vectors[1 + z].y)")},
    {"structures", 13,
     SUM("records[z].vector.w + *records[z].pointer + (records[1 + z].pointer == 0)")},
    {"pointers", 18, SUM("*pointers[z] + *pointers[1 + z]")},
    {"aligned", 3, SUM("((uintptr_t)&aligned + z) % 64 + AT(aligned) + AT(before_aligned)")},
    {"atomic", 12,
     SUM("atomic_load_explicit(&counter, memory_order_relaxed, memory_scope_work_group)")},
    {"generic_pointer", 11, "uint *any = table + 4 + UNKNOWN_ZERO; *out = x + *to_global(any)",
     GENERIC},
    {"in_function", 14},
    {"written", 15},
};

#define FUNCTION_TEST(name, rows)                                                                  \
    "builtins/address_space/" name, SNIPPETS("generic_pointers.cl", GENERIC, rows, NULL)

static const struct clvet_api_test tests[] = {
    {"api/language/generic_pointers",
     SNIPPETS("generic_pointers.cl", GENERIC, generic_pointers, NULL)},
    {FUNCTION_TEST("to_global", to_global)},
    {FUNCTION_TEST("to_local", to_local)},
    {FUNCTION_TEST("to_private", to_private)},
    {FUNCTION_TEST("get_fence", fences)},
    {"api/language/constant_data", SNIPPETS("constant_data.cl", NULL, constants, NULL)},
    {"api/language/global_variables", SNIPPETS("global_variables.cl", VARIABLES, variables, NULL)},
};

CLVET_REGISTER_API_TESTS(tests);
