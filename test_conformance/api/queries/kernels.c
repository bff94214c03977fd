/* What kernels say about themselves and their work-groups. */
#include "../common/answers.h"
#include "../common/specimens.h"
#include "../programs/linking.h"

static struct subject kernel(const struct trial *t, const char *name)
{
    return OF(KERNEL_INFO, a_kernel(t, name));
}

static struct subject with_attributes(const struct trial *t, const char *attributes)
{
    clvet_require_compiler(t->env);
    cl_program program =
        clvet_create_program(t->env, OWNED_TEXT("%s " STORES("1"), attributes), NULL);
    return OF(KERNEL_INFO, clvet_take_kernel(program, "store_value"));
}

/* Drivers differ in the spaces and the order that they give, so only the rest is compared. */
static void expect_attributes(struct question question, const char *first, const char *second)
{
    char *text = (char *)text_answer(question), *end = text;
    for (const char *at = text; *at; at++)
        if (*at != ' ')
            *end++ = *at;
    *end = '\0';
    CLVET_EXPECT(strstr(text, first) && strstr(text, second) &&
                     strlen(text) == strlen(first) + strlen(second),
                 "%s is '%s' without its spaces, and must be '%s%s'", question.name, text, first,
                 second);
}

static void of_attributes(struct trial *t)
{
    static const struct {
        const char *name, *first, *second;
    } rows[] = {{"none", "", ""},
                {"required_size", "reqd_work_group_size(1,1,1)", ""},
                {"size_hint", "work_group_size_hint(8,4,2)", ""},
                {"type_hint", "vec_type_hint(float4)", ""},
                {"unsigned_type_hint", "vec_type_hint(uchar16)", ""},
                {"two", "vec_type_hint(int)", "work_group_size_hint(2,1,1)"}};
    t->since = CLVET_VERSION(1, 2);
    t->tier = CLVET_DEFAULT_TIER;
    for (size_t i = 0; i < CLVET_COUNT(rows); i++) {
        if (!is_turn(t, "attributes/%s", rows[i].name))
            continue;
        const char *declared =
            OWNED_TEXT("__attribute__((%s)) __attribute__((%s))", rows[i].first, rows[i].second);
        expect_attributes(
            (struct question){with_attributes(t, declared), NAMED(CL_KERNEL_ATTRIBUTES)},
            rows[i].first, rows[i].second);
    }
    ANSWERS_AS(t, "form", kernel(t, "in_pairs"), CL_KERNEL_ATTRIBUTES, is_text);
}

static void of_kernel(struct trial *t)
{
    DECLINES_STRANGERS(t, kernel(t, "in_pairs"), KERNEL_INFO, CL_KERNEL_NUM_ARGS,
                       CL_INVALID_KERNEL);
    ANSWERS_TEXT(t, "value", kernel(t, "gather_ids"), CL_KERNEL_FUNCTION_NAME, "gather_ids");
    ANSWERS(t, "with_local_array", kernel(t, "gather_ids"), CL_KERNEL_NUM_ARGS, cl_uint, 3);
    ANSWERS(t, "value", kernel(t, "in_pairs"), CL_KERNEL_REFERENCE_COUNT, cl_uint, 1);
    ANSWERS(t, "value", kernel(t, "in_pairs"), CL_KERNEL_CONTEXT, cl_context, t->context);
    ANSWERS(t, "value", kernel(t, "in_pairs"), CL_KERNEL_PROGRAM, cl_program, built_program(t));
}

static struct subject group(const struct trial *t, const char *name)
{
    return OF(GROUP_INFO, a_kernel(t, name), t->device);
}

static struct subject group_with_local(const struct trial *t, size_t bytes)
{
    struct subject subject = group(t, "gather_ids");
    CLVET_CL(clSetKernelArg(subject.object, 1, bytes, NULL));
    return subject;
}

static struct subject group_on_stranger(const struct trial *t)
{
    struct estranged apart = estrange(t);
    return OF(GROUP_INFO, a_kernel(apart.trial, "in_pairs"), apart.stranger);
}

static struct subject group_on_either(const struct trial *t)
{
    clvet_require_compiler(t->env);
    const cl_device_id *pair = two_devices(t->env).items;
    const struct clvet_environment *both = environment_on(t->env, context_for(pair, 2), pair[0]);
    return OF(GROUP_INFO,
              clvet_take_kernel(clvet_create_program(both, STORES("1"), NULL), "store_value"));
}

static void of_group(struct trial *t)
{
    enum { OWN_BYTES = 256 };
    DECLINES_STRANGERS(t, group(t, "in_pairs"), GROUP_INFO, CL_KERNEL_WORK_GROUP_SIZE,
                       CL_INVALID_KERNEL);
    ANSWERS_WITHIN(t, "value", group(t, "take_step"), CL_KERNEL_WORK_GROUP_SIZE, size_t, 1,
                   clvet_query_number(t->env, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    ANSWERS_WITHIN(t, "only_device", OF(GROUP_INFO, a_kernel(t, "take_step")),
                   CL_KERNEL_WORK_GROUP_SIZE, size_t, 1, SIZE_MAX);
    DECLINES(t, "foreign_device", group_on_stranger(t), CL_KERNEL_WORK_GROUP_SIZE,
             CL_INVALID_DEVICE);
    DECLINES(t, "either_device", group_on_either(t), CL_KERNEL_WORK_GROUP_SIZE, CL_INVALID_DEVICE);
    ANSWERS(t, "required", group(t, "in_pairs"), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, 2, 1,
            1);
    ANSWERS(t, "free", group(t, "take_step"), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, 0, 0, 0);
    ANSWERS_WITHIN(t, "array", group(t, "gather_ids"), CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong,
                   OWN_BYTES, clvet_query_number(t->env, CL_DEVICE_LOCAL_MEM_SIZE));
    ANSWERS_WITHIN(t, "array_and_argument", group_with_local(t, 512), CL_KERNEL_LOCAL_MEM_SIZE,
                   cl_ulong, OWN_BYTES + 512, clvet_query_number(t->env, CL_DEVICE_LOCAL_MEM_SIZE));
    t->since = CLVET_VERSION(1, 1);
    ANSWERS_WITHIN(t, "value", group(t, "take_step"), CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                   size_t, 1, clvet_query_number(t->env, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    ANSWERS_WITHIN(t, "value", group(t, "take_step"), CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong, 0,
                   clvet_query_number(t->env, CL_DEVICE_GLOBAL_MEM_SIZE));
    t->since = CLVET_VERSION(1, 2);
    DECLINES(t, "not_built_in",
             ONLY_IF(clvet_query_number(t->env, CL_DEVICE_TYPE) != CL_DEVICE_TYPE_CUSTOM,
                     group(t, "take_step")),
             CL_KERNEL_GLOBAL_WORK_SIZE, CL_INVALID_VALUE);
}

static const struct clvet_api_test tests[] = {
    {"api/queries/kernel", WALKS(of_kernel, of_attributes), .prepare = prepare_specimens},
    {"api/queries/work_group", WALKS(of_group), .prepare = prepare_specimens},
};

CLVET_REGISTER_API_TESTS(tests);
