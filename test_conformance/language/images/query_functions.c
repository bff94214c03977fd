/* What a kernel is told about an image. */
#include "image.h"

enum function { WIDTH, HEIGHT, DEPTH, DIM, ARRAY_SIZE, CHANNEL_ORDER, CHANNEL_DATA_TYPE };

static const char *const function_names[] = {
    "width", "height", "depth", "dim", "array_size", "channel_order", "channel_data_type"};

struct asked {
    struct subject subject;
    bool is_written;
};

static enum function function_of(const void *argument)
{
    return (enum function)((const char *const *)argument - function_names);
}

static cl_mem_flags use_of(const struct asked *asked)
{
    return asked->is_written ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
}

/* The next format that the kernel's parameter takes. */
static bool next_asked(const struct clvet_environment *env, const struct asked *asked,
                       struct subject *subject)
{
    while (next_listed(env, subject, use_of(asked)))
        if (is_depth(subject->format) == is_depth(asked->subject.format))
            return true;
    return false;
}

/* Turns `answer` from a constant of OpenCL C into the host's, which need not be equal. */
static const char *translation(const struct clvet_environment *env, const struct asked *asked)
{
    const bool is_order = function_of(env->argument) == CHANNEL_ORDER;
    const char *text = "0";
    for (struct subject subject = {asked->subject.kind}; next_asked(env, asked, &subject);) {
        const struct format format = subject.format;
        const char *choice = OWNED_TEXT(
            "answer == %s ? %u : ", is_order ? format.order->c_name : format.type->c_name,
            is_order ? format.order->id : format.type->id);
        text = strstr(text, choice) ? text : OWNED_TEXT("%s%s", choice, text);
    }
    return text;
}

static char *ask(const struct clvet_environment *env, size_t place)
{
    const struct asked *asked = env->cases[place].row;
    const enum function function = function_of(env->argument);
    const bool is_volume = asked->subject.kind->id == VOLUME;
    return clvet_format("ASK(%zu, %s %s, %s, %s)", place,
                        asked->is_written ? "write_only" : "read_only", c_name_of(asked->subject),
                        function != DIM ? "int"
                        : is_volume     ? "int4"
                                        : "int2",
                        function >= CHANNEL_ORDER
                            ? OWNED_TEXT("(int4)((%s), 0, 0, 0)", translation(env, asked))
                        : function != DIM ? "(int4)(answer, 0, 0, 0)"
                        : is_volume       ? "answer"
                                          : "(int4)(answer, 0, 0)");
}

struct asker {
    cl_kernel kernel;
    cl_mem *spares; /* an image for each parameter */
};

static cl_mem bind_spares(const struct clvet_environment *env, const struct asker *asker)
{
    for (size_t i = 0; i < env->case_count; i++)
        CLVET_SET_ARGUMENT(asker->kernel, (cl_uint)i + 1, asker->spares[i]);
    return clvet_bind_new_buffer(env, asker->kernel, 0, env->case_count * sizeof(cl_int4), NULL);
}

/* Some drivers link a kernel only when it is first launched. */
static void *build_asker(const struct clvet_environment *env)
{
    require_images(env);
    struct asker *asker = owned_zeros(1, sizeof *asker);
    asker->spares = owned_zeros(env->case_count, sizeof(cl_mem));
    for (size_t i = 0; i < env->case_count; i++) {
        const struct asked *asked = env->cases[i].row;
        asker->spares[i] = create_image(env, asked->subject, use_of(asked), 0).object;
    }
    const char *option = OWNED_TEXT("-DFUNCTION=get_image_%s", *(const char *const *)env->argument);
    asker->kernel = clvet_take_kernel(build_batch(env, "image_queries.cl", option, ask), "ask");
    bind_spares(env, asker);
    clvet_run_kernel(env, asker->kernel, 1, 1);
    return asker;
}

static cl_int4 needed_result(const struct image *image, enum function function)
{
    const cl_image_desc sizes = describe_image(image->kind, image->extent);
    const size_t results[] = {
        sizes.image_width,      sizes.image_height,      sizes.image_depth,     sizes.image_width,
        sizes.image_array_size, image->format.order->id, image->format.type->id};
    return (cl_int4){{(cl_int)results[function], function == DIM ? (cl_int)sizes.image_height : 0,
                      function == DIM ? (cl_int)sizes.image_depth : 0}};
}

static void test_function(const struct clvet_environment *env)
{
    const struct asked *asked = env->row;
    const struct asker *asker = env->prepared;
    const enum function function = function_of(env->argument);
    const size_t bytes = env->case_count * sizeof(cl_int4);
    cl_mem answers = bind_spares(env, asker);
    struct subject subject = {asked->subject.kind};
    for (size_t turn = 0;
         next_asked(env, asked, &subject) && (function >= CHANNEL_ORDER || turn < 2); turn++) {
        struct image image =
            plan_image(env, subject, turn % 2 ? (size_t[]){4, 3, 2} : NULL, 0, false);
        realise_image(&image, use_of(asked));
        CLVET_SET_ARGUMENT(asker->kernel, (cl_uint)env->case_index + 1, image.object);
        clvet_run_kernel(env, asker->kernel, 1, 1);
        const cl_int4 needed = needed_result(&image, function);
        const cl_int *found =
            (const cl_int *)fetch_buffer(env, answers, bytes) + 4 * env->case_index;
        for (size_t i = 0; i < COMPONENTS; i++)
            CLVET_EXPECT(
                found[i] == needed.s[i], "lane %zu of the result for %s-%s is %d, and must be %d",
                i, subject.format.order->name, subject.format.type->name, found[i], needed.s[i]);
    }
}

static void list_images(struct clvet_case_list *list, const void *argument)
{
    const enum function function = function_of(argument);
    EACH(kind, kinds) {
        if (((function == HEIGHT || function == DIM) && kind->axes < 2) ||
            (function == DEPTH && kind->axes < 3) || (function == ARRAY_SIZE && !kind->is_array))
            continue;
        struct asked asked = {usual_subject(kind->id)};
        ADD_CASE(list, asked, "%s", kind->name)->needs = needs_of_subject(asked.subject);
        asked.is_written = true;
        if (kind->id != VOLUME && kind->id != PLANE_BUFFER)
            ADD_CASE(list, asked, "%s-write_only", kind->name)->needs =
                needs_of_subject(asked.subject);
        asked = (struct asked){{kind, find_format(CL_DEPTH, CL_FLOAT)}};
        if (is_valid_subject(asked.subject))
            ADD_CASE(list, asked, "%s-depth", kind->name)->needs = needs_of_subject(asked.subject);
    }
}

#define FUNCTION_TEST(name, function)                                                              \
    "builtins/images/get_image_" name, test_function, &function_names[function],                   \
        .list_cases = list_images, .prepare = build_asker

static const struct clvet_api_test tests[] = {
    {FUNCTION_TEST("width", WIDTH)},
    {FUNCTION_TEST("height", HEIGHT)},
    {FUNCTION_TEST("depth", DEPTH)},
    {FUNCTION_TEST("dim", DIM)},
    {FUNCTION_TEST("array_size", ARRAY_SIZE)},
    {FUNCTION_TEST("channel_order", CHANNEL_ORDER)},
    {FUNCTION_TEST("channel_data_type", CHANNEL_DATA_TYPE)},
};

CLVET_REGISTER_API_TESTS(tests);
