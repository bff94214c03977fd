/* A build reads the source, the headers and the options that it is given. */
#include "linking.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void expect_built(const struct trial *t, const char *source, const char *options,
                         cl_uint value)
{
    cl_program program = program_from_text(t->env, source);
    build_with_options(t->env, program, options);
    expect_stored(t->env, program, value);
}

/* The strings are overwritten before the build, as they may be. */
static void expect_from_pieces(const struct trial *t, size_t piece_bytes, bool with_lengths)
{
    static const char whole[] = "/* a comment */\n" STORES("12 +\\\n 9") "// no line end";
    const size_t count = clvet_divide_up(strlen(whole), piece_bytes);
    char **pieces = clvet_own_memory(clvet_allocate(count, sizeof *pieces));
    size_t *lengths = clvet_own_memory(clvet_allocate(count, sizeof *lengths));
    for (size_t i = 0; i < count; i++) {
        const char *start = whole + i * piece_bytes;
        lengths[i] = with_lengths && i % 3 ? clvet_min(piece_bytes, strlen(start)) : 0;
        pieces[i] =
            (char *)OWNED_TEXT("%.*s%s", (int)piece_bytes, start, lengths[i] ? "\n#error" : "");
    }
    clvet_require_compiler(t->env);
    cl_int error;
    cl_program program = clCreateProgramWithSource(
        t->context, (cl_uint)count, (const char **)pieces, with_lengths ? lengths : NULL, &error);
    CLVET_CL_ERROR(error, "clCreateProgramWithSource");
    clvet_own_program(program);
    for (size_t i = 0; i < count; i++)
        *pieces[i] = '@';
    build_with_options(t->env, program, NULL);
    expect_stored(t->env, program, 21);
}

static const char *long_source(void)
{
    enum { LINES = 20000 };
    static const char line[] = "/* Fifty bytes that a compiler has no use for. */\n";
    char *text = clvet_own_memory(clvet_allocate(LINES, sizeof line)), *end = text;
    for (size_t i = 0; i < LINES; i++)
        end = stpcpy(end, line);
    return OWNED_TEXT("%s" STORES("__LINE__"), text);
}

/* Each loop shifts the sum by 7 bits, and adds 120. */
static const char UNROLLED[] =
    "#define LOOP for (uint i = 0; i < 7 + *out % 1; i++) sum = 2 * sum + i;\n"
    "uint loops(__global uint *out) { uint sum = 0;\n"
    "#pragma unroll\nLOOP\n#pragma unroll 3\nLOOP\n_Pragma(\"unroll 1\") LOOP\n"
    "#pragma unknown_to_all\nreturn sum; }\n" STORES("loops(out)");

static void of_strings(struct trial *t)
{
    if (is_turn(t, "some_lengths"))
        expect_from_pieces(t, 5, true);
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "single_characters"))
        expect_from_pieces(t, 1, false);
    if (is_turn(t, "megabyte"))
        expect_built(t, long_source(), NULL, 20001);
    if (is_turn(t, "line_directive"))
        expect_built(t, "#line 70 \"abc\"\n\n" STORES("__LINE__ + 100 * sizeof __FILE__"), NULL,
                     471);
    if (is_turn(t, "pragmas"))
        expect_built(t, UNROLLED, NULL, 120 * (1 + 128 + 128 * 128));
    if (is_turn(t, "error_directive"))
        CLVET_EXPECT(clBuildProgram(program_from_text(t->env, "#error no\n" STORES("1")), 0, NULL,
                                    NULL, NULL, NULL) == CL_BUILD_PROGRAM_FAILURE,
                     "a program with #error must give CL_BUILD_PROGRAM_FAILURE");
    if (is_turn(t, "carriage_returns"))
        expect_built(t, "#define A 20 \\\r\n + 1\r\n" STORES("A"), NULL, 21);
}

static void remove_path(void *path)
{
    remove(path);
    free(path);
}

static const char *new_folder(const char *prefix)
{
    const char *parent = getenv("TMPDIR");
    char *path = clvet_format("%s/%sXXXXXX", parent && *parent ? parent : P_tmpdir, prefix);
    if (!mkdtemp(path))
        clvet_skip("cannot make a folder for headers, %s: %s; set TMPDIR",
                   (char *)clvet_own_memory(path), strerror(errno));
    return clvet_own(path, remove_path);
}

/* Writes value.h, and returns the folder. */
static const char *with_header(const char *folder, cl_uint value)
{
    const char *path = clvet_own(clvet_format("%s/value.h", folder), remove_path);
    FILE *file = fopen(path, "w");
    bool is_written = file && fprintf(file, "#define VALUE %u\n", value) > 0;
    if ((file && fclose(file) != 0) || !is_written)
        clvet_fail("cannot write %s: %s", path, strerror(errno));
    return folder;
}

static const char INCLUDER[] = "#include \"value.h\"\n" STORES("VALUE");

#define HEADERS(...) ((const struct header[]){__VA_ARGS__, {NULL}})
#define VALUE_HEADER(name, value)                                                                  \
    {                                                                                              \
        name, "#define VALUE " #value "\n"                                                         \
    }

static void expect_included(const struct trial *t, const char *source, const char *options,
                            const struct header *headers, cl_uint value)
{
    expect_stored(t->env, linked(t->env, NULL, INPUTS(compiled(t->env, source, options, headers))),
                  value);
}

static void of_embedded_headers(struct trial *t)
{
    t->since = CLVET_VERSION(1, 2);
    if (is_turn(t, "embedded/changed")) {
        expect_included(t, INCLUDER, NULL, HEADERS(VALUE_HEADER("value.h", 12)), 12);
        expect_included(t, INCLUDER, NULL, HEADERS(VALUE_HEADER("value.h", 21)), 21);
    }
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "embedded/in_folder"))
        expect_included(t, "#include <deep/er/value.h>\n" STORES("VALUE"), NULL,
                        HEADERS(VALUE_HEADER("value.h", 1), VALUE_HEADER("deep/er/value.h", 2)), 2);
    if (is_turn(t, "embedded/nested"))
        expect_included(t, INCLUDER, NULL,
                        HEADERS(VALUE_HEADER("inner.h", 3), {"value.h", "#include \"inner.h\"\n"}),
                        3);
    if (is_turn(t, "embedded/first_of_namesakes"))
        expect_included(t, INCLUDER, NULL,
                        HEADERS(VALUE_HEADER("value.h", 4), VALUE_HEADER("value.h", 5)), 4);
    if (is_turn(t, "embedded/before_folders"))
        expect_included(t, INCLUDER, OWNED_TEXT("-I %s", with_header(new_folder("clvet"), 6)),
                        HEADERS(VALUE_HEADER("value.h", 7)), 7);
}

static void of_header_files(struct trial *t)
{
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "file/changed")) {
        const char *folder = new_folder("clvet");
        expect_built(t, INCLUDER, OWNED_TEXT("-I %s", with_header(folder, 12)), 12);
        expect_built(t, INCLUDER, OWNED_TEXT("-I %s", with_header(folder, 21)), 21);
    }
    if (is_turn(t, "file/second_folder"))
        expect_built(
            t, INCLUDER,
            OWNED_TEXT("-I %s -I %s", new_folder("clvet"), with_header(new_folder("clvet"), 8)), 8);
    if (is_turn(t, "file/quoted_folder"))
        expect_built(t, INCLUDER, OWNED_TEXT("-I \"%s\"", with_header(new_folder("clvet a "), 9)),
                     9);
}

#define IF_DEFINED(macro) "\n#ifdef " macro "\n1\n#else\n0\n#endif\n"

/* An option that may change nothing must still be taken, and leave exact arithmetic right. */
#define HARMLESS(option) option, "-cl-" option, "(uint)(3.0f * (*out % 1 + 7))", 21

static const struct option {
    const char *name, *options, *expression;
    cl_uint value;
    cl_version since;
} options[] = {
    {"define_alone", "-D FLAG", "FLAG", 1},
    {"define_expression", "-D A=(B+1)*2 -D B=4", "A", 10},
    {"define_empty", "-D NOTHING=", "NOTHING 5", 5},
    {"spaces", "   -D  A=2    -D B=3  ", "A * B", 6},
    {"relaxed_macro", "-cl-fast-relaxed-math", "__FAST_RELAXED_MATH__", 1},
    {"no_relaxed_macro", "-cl-mad-enable -cl-finite-math-only", IF_DEFINED("__FAST_RELAXED_MATH__"),
     0},
    {"single-precision-constant", "-cl-single-precision-constant", "sizeof 1.0", 4},
    {"no_warnings", "-w", "\n#warning of no weight\n5", 5},
    {"warnings_as_errors", "-Werror", "5", 5},
    {"debug", "-g", "5", 5, CLVET_VERSION(2, 0)},
    {HARMLESS("denorms-are-zero")},
    {HARMLESS("opt-disable")},
    {HARMLESS("no-signed-zeros")},
    {HARMLESS("unsafe-math-optimizations")},
    {HARMLESS("uniform-work-group-size"), CLVET_VERSION(2, 0)},
    {HARMLESS("no-subgroup-ifp"), CLVET_VERSION(2, 1)},
};

static void expect_refused(const struct trial *t, const char *option, const char *why)
{
    cl_int error =
        clBuildProgram(program_from_text(t->env, STORES("1")), 0, NULL, option, NULL, NULL);
    CLVET_EXPECT(error != CL_SUCCESS, "a build with %s succeeds, and must fail, since %s", option,
                 why);
}

static void check_rounded_division(const struct trial *t)
{
    const char *option = "-cl-fp32-correctly-rounded-divide-sqrt";
    if (clvet_query_number(t->env, CL_DEVICE_SINGLE_FP_CONFIG) &
        CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
        expect_built(t, STORES("as_uint(1.0f / (*out % 1 + 3))"), option, 0x3EAAAAAB);
    else
        expect_refused(t, option, "the device lacks CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
}

static void of_options(struct trial *t)
{
    t->tier = CLVET_DEFAULT_TIER;
    for (const struct option *row = options; row < options + CLVET_COUNT(options); row++) {
        t->since = row->since;
        if (is_turn(t, "%s", row->name))
            expect_built(t, OWNED_TEXT(STORES("%s"), row->expression), row->options, row->value);
    }
    t->since = CLVET_VERSION(1, 2);
    if (is_turn(t, "fp32-correctly-rounded-divide-sqrt"))
        check_rounded_division(t);
    t->tier = CLVET_SMOKE_TIER;
    static const cl_version languages[] = {CLVET_VERSION(2, 0), CLVET_VERSION(3, 0),
                                           CLVET_VERSION(3, 1)};
    for (size_t i = 0; i < CLVET_COUNT(languages); i++) {
        const unsigned major = CL_VERSION_MAJOR(languages[i]),
                       minor = CL_VERSION_MINOR(languages[i]);
        if (is_turn(t, "absent_language/%u.%u", major, minor))
            expect_refused(t,
                           ONLY_IF(!clvet_supports_c_version(t->device, languages[i]),
                                   OWNED_TEXT("-cl-std=CL%u.%u", major, minor)),
                           "the device does not list that version");
    }
}

static const struct clvet_api_test tests[] = {
    {"api/programs/source", WALKS(of_strings)},
    {"api/programs/headers", WALKS(of_embedded_headers, of_header_files)},
    {"api/programs/options", WALKS(of_options)},
};

CLVET_REGISTER_API_TESTS(tests);
