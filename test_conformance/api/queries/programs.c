/* What programs and their builds say about themselves. */
#include "../common/answers.h"
#include "../common/specimens.h"
#include "../programs/linking.h"

static struct subject built(const struct trial *t)
{
    return OF(PROGRAM_INFO, built_program(t));
}

static struct subject unbuilt(const struct trial *t)
{
    return OF(PROGRAM_INFO, unbuilt_program(t));
}

/* The first is cut by its length, and the second ends by itself. */
static struct subject of_pieces(const struct trial *t)
{
    cl_int error;
    cl_program program = clCreateProgramWithSource(
        t->context, 3, (const char *[]){"/* one; cut", " two", " */"}, (size_t[]){6, 0, 3}, &error);
    CLVET_CL_ERROR(error, "clCreateProgramWithSource");
    return OF(PROGRAM_INFO, clvet_own_program(program));
}

static struct subject without_kernels(const struct trial *t)
{
    cl_program program = program_from_text(t->env, "uint unused(void) { return 1; }");
    build_with_options(t->env, program, "");
    return OF(PROGRAM_INFO, program);
}

static void names_specimens(const struct trial *t, struct question question)
{
    (void)t;
    static const char *const names[SPECIMEN_KERNELS] = {"take_step", "gather_ids", "in_pairs"};
    const char *text = text_answer(question), *framed = OWNED_TEXT(";%s;", text);
    size_t length = 0;
    for (size_t i = 0; i < SPECIMEN_KERNELS; i++) {
        CLVET_EXPECT(strstr(framed, OWNED_TEXT(";%s;", names[i])), "%s is '%s', and must have %s",
                     question.name, text, names[i]);
        length += strlen(names[i]) + 1;
    }
    CLVET_EXPECT(strlen(text) + 1 == length, "%s is '%s', and must have %d names and nothing else",
                 question.name, text, SPECIMEN_KERNELS);
}

/* It is the one query that reads its buffer, which holds where to put each binary. */
static void check_binaries(const struct trial *t)
{
    enum { GUARD = 64 };
    struct binary binary = binary_of(built_program(t));
    uint8_t *room = memset(clvet_own_memory(clvet_allocate(binary.bytes + GUARD, 1)), 0xA5,
                           binary.bytes + GUARD);
    size_t bytes = 0;
    CLVET_CL(clGetProgramInfo(built_program(t), CL_PROGRAM_BINARIES, sizeof room, &room, &bytes));
    CLVET_EXPECT(bytes == sizeof room,
                 "CL_PROGRAM_BINARIES has a size of %zu bytes, and must have %zu", bytes,
                 sizeof room);
    for (size_t i = binary.bytes; i < binary.bytes + GUARD; i++)
        if (room[i] != 0xA5)
            clvet_fail_fatally("a binary is longer than CL_PROGRAM_BINARY_SIZES says");
}

static void of_program(struct trial *t)
{
    DECLINES_STRANGERS(t, built(t), PROGRAM_INFO, CL_PROGRAM_CONTEXT, CL_INVALID_PROGRAM);
    ANSWERS(t, "value", unbuilt(t), CL_PROGRAM_REFERENCE_COUNT, cl_uint, 1);
    ANSWERS(t, "value", built(t), CL_PROGRAM_CONTEXT, cl_context, t->context);
    ANSWERS(t, "built", built(t), CL_PROGRAM_NUM_DEVICES, cl_uint, 1);
    ANSWERS(t, "unbuilt", unbuilt(t), CL_PROGRAM_NUM_DEVICES, cl_uint, 1);
    ANSWERS(t, "built", built(t), CL_PROGRAM_DEVICES, cl_device_id, t->device);
    ANSWERS(t, "unbuilt", unbuilt(t), CL_PROGRAM_DEVICES, cl_device_id, t->device);
    ANSWERS_TEXT(t, "pieces", of_pieces(t), CL_PROGRAM_SOURCE, "/* one two */");
    ANSWERS_WITHIN(t, "built", built(t), CL_PROGRAM_BINARY_SIZES, size_t, 1, SIZE_MAX);
    ANSWERS(t, "unbuilt", unbuilt(t), CL_PROGRAM_BINARY_SIZES, size_t, 0);
    if (is_turn(t, "binaries/value"))
        check_binaries(t);
    if (is_turn(t, "binaries/short_buffer"))
        expect_short_buffer_refused((struct question){built(t), NAMED(CL_PROGRAM_BINARIES)},
                                    sizeof(void *));
    t->since = CLVET_VERSION(1, 2);
    ANSWERS(t, "value", built(t), CL_PROGRAM_NUM_KERNELS, size_t, SPECIMEN_KERNELS);
    ANSWERS(t, "none", without_kernels(t), CL_PROGRAM_NUM_KERNELS, size_t, 0);
    DECLINES(t, "unbuilt", unbuilt(t), CL_PROGRAM_NUM_KERNELS, CL_INVALID_PROGRAM_EXECUTABLE);
    ANSWERS_AS(t, "value", built(t), CL_PROGRAM_KERNEL_NAMES, names_specimens);
    ANSWERS_TEXT(t, "none", without_kernels(t), CL_PROGRAM_KERNEL_NAMES, "");
    DECLINES(t, "unbuilt", unbuilt(t), CL_PROGRAM_KERNEL_NAMES, CL_INVALID_PROGRAM_EXECUTABLE);
    t->since = CLVET_VERSION(2, 1);
    ANSWERS_NOTHING(t, "of_source", built(t), CL_PROGRAM_IL);
    t->since = CLVET_VERSION(2, 2);
    ANSWERS(t, "value", built(t), CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, cl_bool, CL_FALSE);
    ANSWERS(t, "value", built(t), CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, cl_bool, CL_FALSE);
}

enum stage { NEW, BUILT, REBUILT, BROKEN, OBJECT, LIBRARY, LINKED };

static cl_program program_at(const struct trial *t, enum stage stage)
{
    const char *source = STORES("VALUE");
    if (stage >= OBJECT) {
        cl_program object = compiled(t->env, source, "-D VALUE=2", NULL);
        return stage == OBJECT
                   ? object
                   : linked(t->env, stage == LIBRARY ? "-create-library" : "", INPUTS(object));
    }
    cl_program program = program_from_text(t->env, source);
    if (stage == BROKEN || stage == REBUILT)
        clBuildProgram(program, 0, NULL, "-D OTHER", NULL, NULL);
    if (stage == BUILT || stage == REBUILT)
        build_with_options(t->env, program, "-D VALUE=1");
    return program;
}

static struct subject build_at(const struct trial *t, enum stage stage)
{
    return OF(BUILD_INFO, program_at(t, stage), t->device);
}

static struct subject build_from_binary(const struct trial *t, enum stage stage)
{
    return OF(BUILD_INFO, reloaded(t->env, program_at(t, stage)), t->device);
}

static struct subject build_for_stranger(const struct trial *t)
{
    struct estranged apart = estrange(t);
    return OF(BUILD_INFO, unbuilt_program(apart.trial), apart.stranger);
}

static struct subject build_with_variables(const struct trial *t)
{
    require_applicable(clvet_query_number(t->env, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE) > 0);
    clvet_require_compiler(t->env);
    const char *source = "__global uint kept[100];\n" STORES("kept[*out % 100]++");
    return OF(BUILD_INFO, clvet_create_program(t->env, source, NULL), t->device);
}

static void of_build(struct trial *t)
{
    DECLINES_STRANGERS(t, build_at(t, NEW), BUILD_INFO, CL_PROGRAM_BUILD_STATUS,
                       CL_INVALID_PROGRAM);
    ANSWERS(t, "new", build_at(t, NEW), CL_PROGRAM_BUILD_STATUS, cl_int, CL_BUILD_NONE);
    ANSWERS(t, "built", build_at(t, BUILT), CL_PROGRAM_BUILD_STATUS, cl_int, CL_BUILD_SUCCESS);
    ANSWERS(t, "rebuilt", build_at(t, REBUILT), CL_PROGRAM_BUILD_STATUS, cl_int, CL_BUILD_SUCCESS);
    DECLINES(t, "foreign_device", build_for_stranger(t), CL_PROGRAM_BUILD_STATUS,
             CL_INVALID_DEVICE);
    t->since = CLVET_VERSION(1, 2);
    t->tier = CLVET_DEFAULT_TIER;
    ANSWERS(t, "object", build_at(t, OBJECT), CL_PROGRAM_BUILD_STATUS, cl_int, CL_BUILD_SUCCESS);
    ANSWERS(t, "linked", build_at(t, LINKED), CL_PROGRAM_BUILD_STATUS, cl_int, CL_BUILD_SUCCESS);
    ANSWERS_TEXT(t, "built", build_at(t, BUILT), CL_PROGRAM_BUILD_OPTIONS, "-D VALUE=1");
    ANSWERS_TEXT(t, "new", build_at(t, NEW), CL_PROGRAM_BUILD_OPTIONS, "");
    ANSWERS_TEXT(t, "broken", build_at(t, BROKEN), CL_PROGRAM_BUILD_OPTIONS, "-D OTHER");
    ANSWERS_TEXT(t, "rebuilt", build_at(t, REBUILT), CL_PROGRAM_BUILD_OPTIONS, "-D VALUE=1");
    ANSWERS_TEXT(t, "object", build_at(t, OBJECT), CL_PROGRAM_BUILD_OPTIONS, "-D VALUE=2");
    ANSWERS_TEXT(t, "library", build_at(t, LIBRARY), CL_PROGRAM_BUILD_OPTIONS, "-create-library");
    ANSWERS_AS(t, "broken", build_at(t, BROKEN), CL_PROGRAM_BUILD_LOG, is_text);
    ANSWERS_TEXT(t, "new", build_at(t, NEW), CL_PROGRAM_BUILD_LOG, "");
    static const struct {
        const char *name, *from_binary;
        enum stage stage;
        cl_program_binary_type type;
    } types[] = {{"new", NULL, NEW, CL_PROGRAM_BINARY_TYPE_NONE},
                 {"built", "built_binary", BUILT, CL_PROGRAM_BINARY_TYPE_EXECUTABLE},
                 {"object", "object_binary", OBJECT, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT},
                 {"library", "library_binary", LIBRARY, CL_PROGRAM_BINARY_TYPE_LIBRARY},
                 {"linked", NULL, LINKED, CL_PROGRAM_BINARY_TYPE_EXECUTABLE}};
    for (size_t i = 0; i < CLVET_COUNT(types); i++) {
        ANSWERS(t, types[i].name, build_at(t, types[i].stage), CL_PROGRAM_BINARY_TYPE, cl_uint,
                types[i].type);
        if (types[i].from_binary)
            ANSWERS(t, types[i].from_binary, build_from_binary(t, types[i].stage),
                    CL_PROGRAM_BINARY_TYPE, cl_uint, types[i].type);
    }
    t->since = CLVET_VERSION(2, 0);
    ANSWERS_WITHIN(t, "without_variables", build_at(t, BUILT),
                   CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, size_t, 0,
                   clvet_query_number(t->env, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE) ? SIZE_MAX : 0);
    ANSWERS_WITHIN(t, "with_variables", build_with_variables(t),
                   CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, size_t, 400, SIZE_MAX);
}

static const struct clvet_api_test tests[] = {
    {"api/queries/program", WALKS(of_program), .prepare = prepare_specimens},
    {"api/queries/build", WALKS(of_build)},
};

CLVET_REGISTER_API_TESTS(tests);
