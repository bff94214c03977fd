/* What buffers, sub-buffers and events say about themselves. */
#include "../common/answers.h"
#include "../common/specimens.h"
#include "../memory/mirror.h"

enum { BYTES = SPECIMEN_BYTES };

static struct subject buffer(const struct trial *t, cl_mem_flags flags)
{
    bool takes_pointer = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    return OF(MEMORY_INFO, buffer_with(t->env, flags, BYTES, takes_pointer ? t->host : NULL));
}

/* At the first origin but 0 that the device allows. */
static struct subject part(const struct trial *t, cl_mem_flags of_parent, cl_mem_flags flags,
                           uint8_t *host)
{
    size_t origin = sub_buffer_alignment(t->env);
    return OF(MEMORY_INFO,
              part_of(buffer_with(t->env, of_parent, origin + BYTES, host), flags, origin, 12));
}

static uint8_t *room_for_parent(const struct trial *t)
{
    return clvet_seeded_bytes(t->env, 0, sub_buffer_alignment(t->env) + BYTES);
}

static struct subject mapped(const struct trial *t, size_t maps, size_t unmaps)
{
    cl_mem object = a_buffer(t);
    for (size_t i = 0; i < maps; i++) {
        cl_int error;
        void *pointer =
            clEnqueueMapBuffer(t->queue, object, CL_TRUE, CL_MAP_READ, 4 * i, 8, NO_EVENTS, &error);
        CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
        struct mapping *mapping = own_mapping(t->queue, object, pointer);
        if (i < unmaps)
            end_mapping(mapping);
    }
    return OF(MEMORY_INFO, object);
}

static struct subject listed_buffer(const struct trial *t, const cl_mem_properties *list)
{
    cl_int error;
    cl_mem object = NEWER(clCreateBufferWithProperties)(t->context, list, CL_MEM_READ_ONLY, BYTES,
                                                        NULL, &error);
    CLVET_CL_ERROR(error, "clCreateBufferWithProperties");
    return OF(MEMORY_INFO, clvet_own_buffer(object));
}

/* The default may or may not be spelt out. */
static void is_default_flags(const struct trial *t, struct question question)
{
    (void)t;
    uint64_t flags = number_answer(question, sizeof(cl_mem_flags));
    CLVET_EXPECT(flags == 0 || flags == CL_MEM_READ_WRITE,
                 "%s is 0x%" PRIX64 " for a buffer made with none", question.name, flags);
}

static struct subject parent_of(struct subject child)
{
    size_t bytes;
    const cl_mem *parent =
        answer_to((struct question){child, NAMED(CL_MEM_ASSOCIATED_MEMOBJECT)}, &bytes);
    CLVET_EXPECT(bytes == sizeof(cl_mem) && *parent && *parent != child.object,
                 "CL_MEM_ASSOCIATED_MEMOBJECT of a sub-buffer must be its parent");
    return OF(MEMORY_INFO, *parent);
}

static void is_parent(const struct trial *t, struct question question)
{
    uint64_t bytes = number_answer(
        (struct question){parent_of(question.subject), NAMED(CL_MEM_SIZE)}, sizeof(size_t));
    CLVET_EXPECT(bytes == sub_buffer_alignment(t->env) + BYTES,
                 "%s is a buffer of %" PRIu64 " bytes, which the parent is not", question.name,
                 bytes);
}

static void is_within_parent(const struct trial *t, struct question question)
{
    uint64_t own = number_answer(question, sizeof(void *));
    question.subject = parent_of(question.subject);
    uint64_t needed = number_answer(question, sizeof(void *)) + sub_buffer_alignment(t->env);
    CLVET_EXPECT(own == needed,
                 "%s is 0x%" PRIX64 ", and must be the parent's plus the origin, 0x%" PRIX64,
                 question.name, own, needed);
}

static const struct flag_set {
    const char *name;
    cl_mem_flags flags;
} flag_sets[] = {
    {"read_write", CL_MEM_READ_WRITE},
    {"read_only_copy", CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR},
    {"write_only_use", CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR},
    {"alloc_and_copy", CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR},
    {"host_read_only", CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY},
    {"host_write_only", CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR},
    {"host_no_access", CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS},
};

static void of_flags(struct trial *t)
{
    const cl_mem_flags inherited =
                           CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR,
                       own = CL_MEM_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
    t->since = CLVET_VERSION(1, 2);
    for (const struct flag_set *set = flag_sets; set < flag_sets + CLVET_COUNT(flag_sets); set++)
        ANSWERS(t, set->name, buffer(t, set->flags), CL_MEM_FLAGS, cl_mem_flags, set->flags);
    ANSWERS_AS(t, "default", buffer(t, 0), CL_MEM_FLAGS, is_default_flags);
    ANSWERS(t, "inherited", part(t, inherited, 0, NULL), CL_MEM_FLAGS, cl_mem_flags, inherited);
    ANSWERS(t, "narrowed", part(t, CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY, own, NULL),
            CL_MEM_FLAGS, cl_mem_flags, own);
    t->since = CLVET_VERSION(3, 0);
    ANSWERS(t, "with_properties", listed_buffer(t, NULL), CL_MEM_FLAGS, cl_mem_flags,
            CL_MEM_READ_ONLY);
}

static void of_buffer(struct trial *t)
{
    DECLINES_STRANGERS(t, buffer(t, 0), MEMORY_INFO, CL_MEM_SIZE, CL_INVALID_MEM_OBJECT);
    t->since = CLVET_VERSION(1, 1);
    ANSWERS(t, "buffer", buffer(t, 0), CL_MEM_TYPE, cl_uint, CL_MEM_OBJECT_BUFFER);
    ANSWERS(t, "sub_buffer", part(t, 0, 0, NULL), CL_MEM_TYPE, cl_uint, CL_MEM_OBJECT_BUFFER);
    ANSWERS(t, "odd", OF(MEMORY_INFO, buffer_with(t->env, 0, 13, NULL)), CL_MEM_SIZE, size_t, 13);
    ANSWERS(t, "sub_buffer", part(t, 0, 0, NULL), CL_MEM_SIZE, size_t, 12);
    ANSWERS(t, "used", buffer(t, CL_MEM_USE_HOST_PTR), CL_MEM_HOST_PTR, void *, t->host);
    ANSWERS(t, "copied", buffer(t, CL_MEM_COPY_HOST_PTR), CL_MEM_HOST_PTR, void *, NULL);
    ANSWERS(t, "allocated", buffer(t, CL_MEM_ALLOC_HOST_PTR), CL_MEM_HOST_PTR, void *, NULL);
    ANSWERS_AS(t, "sub_buffer", part(t, CL_MEM_USE_HOST_PTR, 0, room_for_parent(t)),
               CL_MEM_HOST_PTR, is_within_parent);
    ANSWERS(t, "never", mapped(t, 0, 0), CL_MEM_MAP_COUNT, cl_uint, 0);
    ANSWERS(t, "three_less_one", mapped(t, 3, 1), CL_MEM_MAP_COUNT, cl_uint, 2);
    ANSWERS(t, "value", buffer(t, 0), CL_MEM_REFERENCE_COUNT, cl_uint, 1);
    ANSWERS(t, "buffer", buffer(t, 0), CL_MEM_CONTEXT, cl_context, t->context);
    ANSWERS(t, "sub_buffer", part(t, 0, 0, NULL), CL_MEM_CONTEXT, cl_context, t->context);
    ANSWERS(t, "buffer", buffer(t, 0), CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, NULL);
    ANSWERS_AS(t, "sub_buffer", part(t, 0, 0, NULL), CL_MEM_ASSOCIATED_MEMOBJECT, is_parent);
    ANSWERS(t, "buffer", buffer(t, 0), CL_MEM_OFFSET, size_t, 0);
    ANSWERS(t, "sub_buffer", part(t, 0, 0, NULL), CL_MEM_OFFSET, size_t,
            sub_buffer_alignment(t->env));
    t->since = CLVET_VERSION(2, 0);
    ANSWERS(t, "no", buffer(t, CL_MEM_COPY_HOST_PTR), CL_MEM_USES_SVM_POINTER, cl_bool, CL_FALSE);
    ANSWERS(t, "yes",
            OF(MEMORY_INFO, buffer_with(t->env, CL_MEM_USE_HOST_PTR, BYTES,
                                        shared_memory(t->env, CL_MEM_READ_WRITE, BYTES, 0))),
            CL_MEM_USES_SVM_POINTER, cl_bool, CL_TRUE);
    t->since = CLVET_VERSION(3, 0);
    ANSWERS(t, "empty", listed_buffer(t, &(cl_mem_properties){0}), CL_MEM_PROPERTIES,
            cl_mem_properties, 0);
    ANSWERS_NOTHING(t, "no_list", listed_buffer(t, NULL), CL_MEM_PROPERTIES);
    ANSWERS_NOTHING(t, "old_call", buffer(t, 0), CL_MEM_PROPERTIES);
    ANSWERS_NOTHING(
        t, "sub_buffer",
        OF(MEMORY_INFO, part_of(listed_buffer(t, &(cl_mem_properties){0}).object, 0, 0, 4)),
        CL_MEM_PROPERTIES);
}

static struct subject command(const struct trial *t)
{
    return OF(EVENT_INFO, an_event(t));
}

static struct subject user(const struct trial *t, cl_int status)
{
    cl_event event = user_event(t->env);
    if (status != CL_SUBMITTED)
        CLVET_CL(clSetUserEventStatus(event, status));
    return OF(EVENT_INFO, event);
}

static void of_event(struct trial *t)
{
    DECLINES_STRANGERS(t, command(t), EVENT_INFO, CL_EVENT_COMMAND_TYPE, CL_INVALID_EVENT);
    t->since = CLVET_VERSION(1, 1);
    ANSWERS(t, "command", command(t), CL_EVENT_COMMAND_QUEUE, cl_command_queue, t->queue);
    ANSWERS(t, "user", user(t, CL_COMPLETE), CL_EVENT_COMMAND_QUEUE, cl_command_queue, NULL);
    ANSWERS(t, "command", command(t), CL_EVENT_CONTEXT, cl_context, t->context);
    ANSWERS(t, "user", user(t, CL_COMPLETE), CL_EVENT_CONTEXT, cl_context, t->context);
    ANSWERS(t, "user", user(t, CL_COMPLETE), CL_EVENT_COMMAND_TYPE, cl_uint, CL_COMMAND_USER);
    ANSWERS(t, "new", user(t, CL_SUBMITTED), CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int,
            CL_SUBMITTED);
    ANSWERS(t, "completed", user(t, CL_COMPLETE), CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int,
            CL_COMPLETE);
    ANSWERS(t, "user", user(t, CL_SUBMITTED), CL_EVENT_REFERENCE_COUNT, cl_uint, 1);
    ANSWERS_WITHIN(t, "command", command(t), CL_EVENT_REFERENCE_COUNT, cl_uint, 1, CL_UINT_MAX);
}

static struct subject timed(const struct trial *t)
{
    return OF(PROFILING_INFO, an_event(t));
}

/* What they mean is checked under api/profiling. */
static void of_timestamps(struct trial *t)
{
    DECLINES_STRANGERS(t, timed(t), PROFILING_INFO, CL_PROFILING_COMMAND_END, CL_INVALID_EVENT);
    ANSWERS_WITHIN(t, "form", timed(t), CL_PROFILING_COMMAND_QUEUED, cl_ulong, 0, CL_ULONG_MAX);
    ANSWERS_WITHIN(t, "form", timed(t), CL_PROFILING_COMMAND_SUBMIT, cl_ulong, 0, CL_ULONG_MAX);
    ANSWERS_WITHIN(t, "form", timed(t), CL_PROFILING_COMMAND_START, cl_ulong, 0, CL_ULONG_MAX);
    ANSWERS_WITHIN(t, "form", timed(t), CL_PROFILING_COMMAND_END, cl_ulong, 0, CL_ULONG_MAX);
    t->since = CLVET_VERSION(2, 0);
    ANSWERS_WITHIN(t, "form", timed(t), CL_PROFILING_COMMAND_COMPLETE, cl_ulong, 0, CL_ULONG_MAX);
}

static const struct clvet_api_test tests[] = {
    {"api/queries/buffer", WALKS(of_flags, of_buffer)},
    {"api/queries/event", WALKS(of_event)},
    {"api/queries/timestamps", WALKS(of_timestamps)},
};

CLVET_REGISTER_API_TESTS(tests);
