/* What platforms, contexts and queues say about themselves. */
#include "../common/answers.h"
#include "../common/specimens.h"

static void is_profile(const struct trial *t, struct question question)
{
    const char *text = text_answer(question);
    CLVET_EXPECT(strcmp(text, "FULL_PROFILE") == 0 || strcmp(text, "EMBEDDED_PROFILE") == 0,
                 "%s is '%s', and must be FULL_PROFILE or EMBEDDED_PROFILE", question.name, text);
    CLVET_EXPECT(*text == 'F' || clvet_is_embedded_profile(t->env),
                 "%s is %s, and then the device's must be too", question.name, text);
}

static void is_version(const struct trial *t, struct question question)
{
    const char *text = text_answer(question);
    cl_version version = clvet_parse_version(text, "OpenCL ");
    const char *start =
        OWNED_TEXT("OpenCL %u.%u ", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));
    CLVET_EXPECT(strncmp(text, start, strlen(start)) == 0,
                 "%s is '%s', and must start with 'OpenCL <major>.<minor> '", question.name, text);
    CLVET_EXPECT(version >= clvet_device_version(t->device),
                 "%s is '%s', and must not be older than its device's", question.name, text);
}

/* Older texts ask for the converse instead, so a platform from before OpenCL 3.0 gets a note. */
static void has_common_extensions(const struct trial *t, struct question question)
{
    const struct devices all = devices_of_type(t->env, CL_DEVICE_TYPE_ALL);
    const char *listed = text_answer(question);
    char *own = clvet_query_text(t->env, CL_DEVICE_EXTENSIONS), *rest;
    for (char *name = strtok_r(own, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        bool is_missing = !clvet_has_word(listed, name);
        for (size_t i = 0; i < all.count && is_missing; i++)
            is_missing = is_extension_available(all.items[i], name);
        if (!is_missing)
            continue;
        const char *text =
            OWNED_TEXT("%s lacks %s, which all its devices have", question.name, name);
        CLVET_EXPECT(!clvet_version_at_least(t->env, 3, 0), "%s, and must have it", text);
        clvet_note("%s", text);
        return;
    }
}

static void is_same_as_text(const struct trial *t, struct question question)
{
    (void)t;
    size_t bytes, words = 0;
    const cl_name_version *list = answer_to(question, &bytes);
    CLVET_EXPECT(bytes % sizeof *list == 0,
                 "%s has a size of %zu bytes, and must have a multiple of %zu", question.name,
                 bytes, sizeof *list);
    const char *text =
        text_answer((struct question){question.subject, NAMED(CL_PLATFORM_EXTENSIONS)});
    for (const char *at = text; *at; at++)
        words += at[0] != ' ' && (at[1] == ' ' || !at[1]);
    CLVET_EXPECT(words == bytes / sizeof *list, "%s has %zu names, and the text has %zu",
                 question.name, bytes / sizeof *list, words);
    for (size_t i = 0; i < words; i++)
        CLVET_EXPECT(memchr(list[i].name, 0, sizeof list->name) &&
                         clvet_has_word(text, list[i].name),
                     "%s has %.64s, and CL_PLATFORM_EXTENSIONS must have it too", question.name,
                     list[i].name);
}

static struct subject platform(const struct trial *t)
{
    return OF(PLATFORM_INFO, platform_of(t->env));
}

static void of_platform(struct trial *t)
{
    ANSWERS_AS(t, "value", platform(t), CL_PLATFORM_PROFILE, is_profile);
    ANSWERS_AS(t, "value", platform(t), CL_PLATFORM_VERSION, is_version);
    ANSWERS_AS(t, "value", platform(t), CL_PLATFORM_NAME, is_text);
    ANSWERS_AS(t, "value", platform(t), CL_PLATFORM_VENDOR, is_text);
    ANSWERS_AS(t, "value", platform(t), CL_PLATFORM_EXTENSIONS, is_text);
    ANSWERS_AS(t, "of_all_devices", platform(t), CL_PLATFORM_EXTENSIONS, has_common_extensions);
    if (is_turn(t, "unknown_query"))
        expect_declined((struct question){platform(t), NAMED(CL_DEVICE_NAME)}, CL_INVALID_VALUE);
    t->since = CLVET_VERSION(2, 1);
    ANSWERS_WITHIN(t, "value", platform(t), CL_PLATFORM_HOST_TIMER_RESOLUTION, cl_ulong,
                   platform_version(t->env) < CLVET_VERSION(3, 0), CL_ULONG_MAX);
    t->since = CLVET_VERSION(3, 0);
    ANSWERS_WITHIN(t, "value", platform(t), CL_PLATFORM_NUMERIC_VERSION, cl_version,
                   platform_version(t->env), platform_version(t->env) | CL_VERSION_PATCH_MASK);
    ANSWERS_AS(t, "value", platform(t), CL_PLATFORM_EXTENSIONS_WITH_VERSION, is_same_as_text);
}

/* With as many of the properties as `count` says. The list is then overwritten, as it may be. */
static struct subject context_with(const struct trial *t, size_t count, bool from_type)
{
    intptr_t *list = clvet_own_memory(clvet_allocate(5, sizeof *list));
    const intptr_t all[] = {CL_CONTEXT_PLATFORM, (intptr_t)platform_of(t->env),
                            CL_CONTEXT_INTEROP_USER_SYNC, CL_FALSE};
    memcpy(list, all, 2 * count * sizeof *list);
    cl_int error;
    cl_context context = from_type
                             ? clCreateContextFromType(list, CL_DEVICE_TYPE_ALL, NULL, NULL, &error)
                             : clCreateContext(list, 1, &t->device, NULL, NULL, &error);
    CLVET_CL_ERROR(error, from_type ? "clCreateContextFromType" : "clCreateContext");
    memset(list, 0xFF, 5 * sizeof *list);
    return OF(CONTEXT_INFO, clvet_own_context(context));
}

static struct subject plain_context(const struct trial *t)
{
    return OF(CONTEXT_INFO, context_for(&t->device, 1));
}

/* Without a list, the answer is empty or is the list's end alone. */
static void is_no_list(const struct trial *t, struct question question)
{
    size_t bytes;
    const intptr_t *list = answer_to(question, &bytes);
    CLVET_EXPECT(bytes == 0 || (!clvet_version_at_least(t->env, 3, 0) && bytes == sizeof *list &&
                                list[0] == 0),
                 "%s has a size of %zu bytes, and must have 0 where no properties were given",
                 question.name, bytes);
}

static void of_context(struct trial *t)
{
    const struct subject context = {CONTEXT_INFO, t->context};
    DECLINES_STRANGERS(t, context, CONTEXT_INFO, CL_CONTEXT_DEVICES, CL_INVALID_CONTEXT);
    ANSWERS(t, "value", context, CL_CONTEXT_DEVICES, cl_device_id, t->device);
    ANSWERS(t, "value", plain_context(t), CL_CONTEXT_REFERENCE_COUNT, cl_uint, 1);
    ANSWERS(t, "platform", context_with(t, 1, false), CL_CONTEXT_PROPERTIES, intptr_t,
            CL_CONTEXT_PLATFORM, (intptr_t)platform_of(t->env), 0);
    ANSWERS(t, "from_type", context_with(t, 1, true), CL_CONTEXT_PROPERTIES, intptr_t,
            CL_CONTEXT_PLATFORM, (intptr_t)platform_of(t->env), 0);
    ANSWERS(t, "empty", context_with(t, 0, false), CL_CONTEXT_PROPERTIES, intptr_t, 0);
    ANSWERS_AS(t, "none", plain_context(t), CL_CONTEXT_PROPERTIES, is_no_list);
    t->since = CLVET_VERSION(1, 2);
    ANSWERS(t, "two", context_with(t, 2, false), CL_CONTEXT_PROPERTIES, intptr_t,
            CL_CONTEXT_PLATFORM, (intptr_t)platform_of(t->env), CL_CONTEXT_INTEROP_USER_SYNC,
            CL_FALSE, 0);
    ANSWERS(t, "value", context, CL_CONTEXT_NUM_DEVICES, cl_uint, 1);
    ANSWERS(t, "repeated_device",
            OF(CONTEXT_INFO, context_for((cl_device_id[]){t->device, t->device}, 2)),
            CL_CONTEXT_NUM_DEVICES, cl_uint, 1);
    ANSWERS(t, "two_devices", OF(CONTEXT_INFO, context_for(two_devices(t->env).items, 2)),
            CL_CONTEXT_NUM_DEVICES, cl_uint, 2);
}

static struct subject old_queue(const struct trial *t, cl_command_queue_properties properties)
{
    return OF(QUEUE_INFO, queue_with(t->env, properties));
}

static struct subject listed_queue(const struct trial *t, const cl_queue_properties *list)
{
    cl_int error;
    cl_command_queue queue =
        NEWER(clCreateCommandQueueWithProperties)(t->context, t->device, list, &error);
    CLVET_CL_ERROR(error, "clCreateCommandQueueWithProperties");
    return OF(QUEUE_INFO, clvet_own_queue(queue));
}

#define LIST(...) ((const cl_queue_properties[]){__VA_ARGS__})

static cl_bitfield all_bits(const struct trial *t)
{
    return loosest_order(t->env) | CL_QUEUE_PROFILING_ENABLE;
}

static void of_queue(struct trial *t)
{
    const struct subject queue = {QUEUE_INFO, t->queue};
    DECLINES_STRANGERS(t, queue, QUEUE_INFO, CL_QUEUE_DEVICE, CL_INVALID_COMMAND_QUEUE);
    ANSWERS(t, "value", queue, CL_QUEUE_CONTEXT, cl_context, t->context);
    ANSWERS(t, "value", queue, CL_QUEUE_DEVICE, cl_device_id, t->device);
    ANSWERS(t, "value", old_queue(t, 0), CL_QUEUE_REFERENCE_COUNT, cl_uint, 1);
    ANSWERS(t, "none", old_queue(t, 0), CL_QUEUE_PROPERTIES, cl_bitfield, 0);
    ANSWERS(t, "all", old_queue(t, all_bits(t)), CL_QUEUE_PROPERTIES, cl_bitfield, all_bits(t));
    t->since = CLVET_VERSION(2, 0);
    ANSWERS(t, "no_list", listed_queue(t, NULL), CL_QUEUE_PROPERTIES, cl_bitfield, 0);
    ANSWERS(t, "listed", listed_queue(t, LIST(CL_QUEUE_PROPERTIES, all_bits(t), 0)),
            CL_QUEUE_PROPERTIES, cl_bitfield, all_bits(t));
    DECLINES(t, "on_host", queue, CL_QUEUE_SIZE, CL_INVALID_COMMAND_QUEUE);
    t->since = CLVET_VERSION(2, 1);
    ANSWERS(t, "none", queue, CL_QUEUE_DEVICE_DEFAULT, cl_command_queue, NULL);
    t->since = CLVET_VERSION(3, 0);
    ANSWERS(t, "all", listed_queue(t, LIST(CL_QUEUE_PROPERTIES, all_bits(t), 0)),
            CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties, CL_QUEUE_PROPERTIES, all_bits(t), 0);
    ANSWERS(t, "no_bits", listed_queue(t, LIST(CL_QUEUE_PROPERTIES, 0, 0)),
            CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties, CL_QUEUE_PROPERTIES, 0, 0);
    ANSWERS(t, "empty", listed_queue(t, LIST(0)), CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties,
            0);
    ANSWERS_NOTHING(t, "no_list", listed_queue(t, NULL), CL_QUEUE_PROPERTIES_ARRAY);
    ANSWERS_NOTHING(t, "old_call", old_queue(t, all_bits(t)), CL_QUEUE_PROPERTIES_ARRAY);
}

static const struct clvet_api_test tests[] = {
    {"api/queries/platform", WALKS(of_platform)},
    {"api/queries/context", WALKS(of_context)},
    {"api/queries/queue", WALKS(of_queue)},
};

CLVET_REGISTER_API_TESTS(tests);
