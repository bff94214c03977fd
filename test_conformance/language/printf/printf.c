/* printf: each conversion with its flags, widths and precisions, in each type and width. */
#include "calls.h"
#include "capture.h"
#include "reference.h"

enum { MOST_LANES = 16, OPERAND_BYTES = 128, CROWD = 256 };

struct call {
    enum type_id type;
    const struct conversion *conversion;
    unsigned lanes; /* for a row of `vector_conversions` */
    const struct text *text;
    void (*check)(const struct clvet_environment *env);
};

static unsigned lanes_of(const struct call *call)
{
    return call->lanes                                   ? call->lanes
           : call->conversion && call->conversion->lanes ? call->conversion->lanes
                                                         : 1;
}

static const char *specifications_of(const struct call *call)
{
    const char *listed = call->conversion->specifications;
    return call->lanes ? OWNED_TEXT("%%v%u%s", call->lanes, listed) : listed;
}

/* Cuts the first of the parts that `separator` ends off `*rest`. NULL if there is none. */
static const char *take_part(const char **rest, const char *separator)
{
    const char *part = *rest;
    size_t length = strcspn(part, separator);
    *rest += length + (part[length] != '\0');
    return *part ? OWNED_TEXT("%.*s", (int)length, part) : NULL;
}

/* One driver loses the text before a vector, which is for the case `mixed` to find. So a vector's
 * mark has a call of its own. */
static char *write_call(const struct clvet_environment *env, size_t place)
{
    const struct call *call = env->cases[place].row;
    if (!has_type(env, &scalar_types[call->type]))
        return NULL;
    if (call->text)
        return clvet_format("CALL(%zu, int, %s)", place, call->text->statements);
    char *text = clvet_format("CALL(%zu, %s%s, ", place, scalar_types[call->type].c_name,
                              width_suffix(lanes_of(call)));
    const char *rest = specifications_of(call);
    for (const char *one; (one = take_part(&rest, "|"));)
        clvet_append(&text, "printf(\"^%s%s$\\n\", x); ",
                     lanes_of(call) > 1 ? "\"); printf(\"" : "", one);
    clvet_append(&text, ")");
    return text;
}

static char *print(const struct clvet_environment *env, cl_uint which, const void *operand,
                   size_t items)
{
    cl_kernel kernel = env->prepared;
    CLVET_SET_ARGUMENT(kernel, 0, which);
    clvet_bind_new_buffer(env, kernel, 1, OPERAND_BYTES, operand);
    return capture_launch(env, kernel, items);
}

static void *build_calls(const struct clvet_environment *env)
{
    cl_program program = build_batch(env, "printf.cl", "", write_call);
    struct clvet_environment idle = *env;
    idle.prepared = program ? clvet_take_kernel(program, "print") : NULL;
    if (program)
        print(&idle, (cl_uint)env->case_count, owned_zeros(OPERAND_BYTES, 1), 1);
    return idle.prepared;
}

static uint64_t bits_of(const struct type *type, double value)
{
    return is_float(type) ? encode_real(type, value) : (uint64_t)(int64_t)value;
}

/* A line for each specification. */
static void expect_lines(const struct call *call, const void *operand, const char *printed)
{
    const struct type *type = &scalar_types[call->type];
    const char *rest = specifications_of(call);
    for (const char *one; (one = take_part(&rest, "|"));) {
        const char *needed = "", *found = take_part(&printed, "\n");
        for (unsigned lane = 0; lane < lanes_of(call); lane++)
            needed = OWNED_TEXT(
                "%s%s%s", needed, lane ? "," : "",
                reference_text(one, type,
                               decode_number(type, load_bits(operand, type->bits / 8, lane))));
        CLVET_EXPECT(found, "%s prints nothing on the standard output, and must print '%s'", one,
                     needed);
        CLVET_EXPECT(
            strcmp(found, needed) == 0 || (is_float(type) && is_other_spelling(one, needed, found)),
            "%s of the %s%s %.17Lg prints '%s', and must print '%s'", one, type->c_name,
            width_suffix(lanes_of(call)),
            decode_number(type, load_bits(operand, type->bits / 8, 0)).value, found, needed);
    }
    CLVET_EXPECT(!*printed, "more is printed than was asked for: '%s'", printed);
}

static void check_conversion(const struct clvet_environment *env)
{
    const struct call *call = env->row;
    const struct type *type = &scalar_types[call->type];
    const double *values = call->conversion->values;
    size_t count = 0;
    while (values[count] != 0)
        count++;
    count += !strchr(call->conversion->specifications, 'c'); /* a zero byte is not text */
    for (size_t first = 0; first < count; first += lanes_of(call)) {
        void *operand = owned_zeros(OPERAND_BYTES, 1);
        for (unsigned lane = 0; lane < lanes_of(call); lane++)
            store_bits(operand, type->bits / 8, lane,
                       bits_of(type, values[(first + lane) % count]));
        expect_lines(call, operand, print(env, (cl_uint)env->case_index, operand, 1));
    }
}

static const char *print_text(const struct clvet_environment *env, size_t items)
{
    return print(env, (cl_uint)env->case_index, (cl_int[OPERAND_BYTES / sizeof(cl_int)]){42},
                 items);
}

static void check_text(const struct clvet_environment *env)
{
    const struct text *text = ((const struct call *)env->row)->text;
    const char *found = print_text(env, 1);
    CLVET_EXPECT(strcmp(found, text->printed) == 0, "%s prints '%s', and must print '%s'",
                 text->statements, found, text->printed);
}

static const struct text pointers = {"pointer", "printf(\"^%p$\\n\", operand); printf(\"^%p$\\n\", "
                                                "operand); printf(\"^%p$\\n\", operand + x);"};

/* Its form is the driver's choice. */
static void check_pointers(const struct clvet_environment *env)
{
    const char *printed = print_text(env, 1), *rest = printed;
    const char *first = take_part(&rest, "\n"), *same = take_part(&rest, "\n"),
               *other = take_part(&rest, "\n");
    CLVET_EXPECT(other && strcmp(first, same) == 0 && strcmp(first, other) != 0,
                 "%%p prints '%s' for a pointer, the same, and another", printed);
}

static const struct text crowd = {
    "many_work_items",
    "int id = get_global_id(0); if (id % 5 != 4) printf(\"^%d %d$\\n\", id, id * x);"};

/* The order of the work-items is open, but each prints once, unless the buffer is full. */
static void check_crowd(const struct clvet_environment *env)
{
    const size_t items =
        clvet_query_number(env, CL_DEVICE_PRINTF_BUFFER_SIZE) < 256 * CROWD ? 8 : CROWD;
    const char *printed = OWNED_TEXT("\n%s", print_text(env, items));
    size_t bytes = 1;
    for (size_t id = 0; id < items; id++) {
        const char *line = OWNED_TEXT("\n%zu %zu\n", id, id * 42);
        if (id % 5 == 4)
            continue;
        CLVET_EXPECT(strstr(printed, line), "the line of work-item %zu of %zu is lost or broken",
                     id, items);
        bytes += strlen(line) - 1;
    }
    CLVET_EXPECT(strlen(printed) == bytes, "%zu work-items print %zu bytes, and must print %zu",
                 items, strlen(printed) - 1, bytes - 1);
}

static void test_call(const struct clvet_environment *env)
{
    const struct call *call = env->row;
    require_type(env, &scalar_types[call->type]);
    call->check(env);
}

static void add_call(struct clvet_case_list *list, struct call call, const char *name,
                     const char *width)
{
    struct clvet_case *added =
        ADD_CASE(list, call, "%s%s%s", call.lanes ? "vector/" : "", name, width);
    added->needs.extensions[0] = extension_of(&scalar_types[call.type]);
    added->batch = call.lanes != 0;
    if (!call.lanes && !strpbrk(name, "-/"))
        added->tier = CLVET_SMOKE_TIER;
}

static void list_calls(struct clvet_case_list *list, const void *unused)
{
    static const unsigned widths[] = {2, 3, 4, 8, MOST_LANES};
    (void)unused;
    for (const struct conversion *row = conversions; row->name; row++)
        add_call(list, (struct call){row->type, row, .check = check_conversion}, row->name, "");
    for (const struct text *row = texts; row->name; row++)
        add_call(list, (struct call){row->type, .text = row, check_text}, row->name, "");
    add_call(list, (struct call){.text = &pointers, check_pointers}, pointers.name, "");
    add_call(list, (struct call){.text = &crowd, check_crowd}, crowd.name, "");
    for (const struct conversion *row = vector_conversions; row->name; row++)
        EACH(width, widths)
            add_call(list, (struct call){row->type, row, *width, .check = check_conversion},
                     row->name, width_suffix(*width));
}

static const struct clvet_api_test tests[] = {
    {"builtins/io/printf", test_call, .list_cases = list_calls, .prepare = build_calls,
     .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
