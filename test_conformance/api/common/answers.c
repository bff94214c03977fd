#include "answers.h"

#include <ctype.h>

enum { GUARD_BYTES = 64, LONGEST_ANSWER = 1 << 24 };

static const char SHORT_BUFFER[] = "short_buffer";

cl_int ask(struct question question, size_t room, void *answer, size_t *bytes)
{
    const struct subject of = question.subject;
    const cl_uint query = question.query;
    switch (of.getter) {
    case PLATFORM_INFO:
        return clGetPlatformInfo(of.object, query, room, answer, bytes);
    case DEVICE_INFO:
        return clGetDeviceInfo(of.object, query, room, answer, bytes);
    case CONTEXT_INFO:
        return clGetContextInfo(of.object, query, room, answer, bytes);
    case QUEUE_INFO:
        return clGetCommandQueueInfo(of.object, query, room, answer, bytes);
    case MEMORY_INFO:
        return clGetMemObjectInfo(of.object, query, room, answer, bytes);
    case PROGRAM_INFO:
        return clGetProgramInfo(of.object, query, room, answer, bytes);
    case BUILD_INFO:
        return clGetProgramBuildInfo(of.object, of.device, query, room, answer, bytes);
    case KERNEL_INFO:
        return clGetKernelInfo(of.object, query, room, answer, bytes);
    case GROUP_INFO:
        return clGetKernelWorkGroupInfo(of.object, of.device, query, room, answer, bytes);
    case ARGUMENT_INFO:
        return clGetKernelArgInfo(of.object, of.index, query, room, answer, bytes);
    case EVENT_INFO:
        return clGetEventInfo(of.object, query, room, answer, bytes);
    case PROFILING_INFO:
        break;
    }
    return clGetEventProfilingInfo(of.object, query, room, answer, bytes);
}

static uint8_t *poisoned(size_t room, uint8_t poison)
{
    return memset(clvet_own_memory(clvet_allocate(room + GUARD_BYTES, 1)), poison,
                  room + GUARD_BYTES);
}

static void expect_no_write_past(const char *name, const uint8_t *answer, size_t room,
                                 uint8_t poison)
{
    size_t end = room + GUARD_BYTES;
    while (end > room && answer[end - 1] == poison)
        end--;
    if (end != room)
        clvet_fail_fatally("%s writes %zu bytes, and must keep to the %zu that it is given", name,
                           end, room);
}

const void *guarded_answer(struct question question, size_t size, size_t room, uint8_t poison)
{
    uint8_t *answer = poisoned(room, poison);
    size_t returned = 0;
    cl_int error = ask(question, room, answer, &returned);
    expect_no_write_past(question.name, answer, room, poison);
    CLVET_EXPECT(error == CL_SUCCESS, "%s gives %s with room for %zu bytes, and needs only %zu",
                 question.name, clvet_error_name(error), room, size);
    CLVET_EXPECT(
        returned == size,
        "%s returns a size of %zu with its value, and must return the %zu that it announced",
        question.name, returned, size);
    return answer;
}

void expect_short_buffer_refused(struct question question, size_t size)
{
    uint8_t *answer = poisoned(size, 0xA5);
    cl_int error = ask(question, size - 1, answer, NULL);
    CLVET_CHECK(error == CL_INVALID_VALUE,
                "%s gives %s with room for %zu of its %zu bytes, and must give CL_INVALID_VALUE",
                question.name, clvet_error_name(error), size - 1, size);
    expect_no_write_past(question.name, answer, size - 1, 0xA5);
}

const void *answer_to(struct question question, size_t *bytes)
{
    *bytes = SIZE_MAX;
    cl_int error = ask(question, 0, NULL, bytes);
    CLVET_EXPECT(error == CL_SUCCESS, "%s gives %s, and must answer", question.name,
                 clvet_error_name(error));
    CLVET_EXPECT(*bytes <= LONGEST_ANSWER, "%s gives no size, or one of over %d bytes",
                 question.name, LONGEST_ANSWER);
    guarded_answer(question, *bytes, *bytes + GUARD_BYTES, 0x5A);
    uint8_t *copy = clvet_own_memory(clvet_allocate(*bytes + 1, 1));
    return *bytes ? memcpy(copy, guarded_answer(question, *bytes, *bytes, 0xA5), *bytes) : copy;
}

const char *text_answer(struct question question)
{
    size_t bytes;
    const char *text = answer_to(question, &bytes);
    CLVET_EXPECT(strlen(text) + 1 == bytes,
                 "%s has a size of %zu bytes for the string '%.200s', and must have %zu",
                 question.name, bytes, text, strlen(text) + 1);
    return text;
}

void is_text(const struct trial *t, struct question question)
{
    (void)t;
    text_answer(question);
}

static const void *answer_of_size(struct question question, size_t needed)
{
    size_t bytes;
    const void *answer = answer_to(question, &bytes);
    CLVET_EXPECT(bytes == needed, "%s has a size of %zu bytes, and must have %zu", question.name,
                 bytes, needed);
    return answer;
}

static uint64_t element_of(const void *array, size_t element_bytes, size_t index)
{
    return element_bytes == sizeof(cl_uint) ? ((const cl_uint *)array)[index]
                                            : ((const cl_ulong *)array)[index];
}

uint64_t number_answer(struct question question, size_t bytes)
{
    return element_of(answer_of_size(question, bytes), bytes, 0);
}

/* context/num_devices would say the object twice. */
static void shorten(char *name, size_t room, const char *query)
{
    const char *rest = strchr(query + strlen("CL_"), '_') + 1;
    size_t length = clvet_min(strlen(rest), room - 1);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)tolower((unsigned char)rest[i]);
    name[length] = '\0';
}

bool is_turn_of_query(struct trial *t, const char *query, const char *variant)
{
    char name[64];
    shorten(name, sizeof name, query);
    return is_turn(t, "%s/%s", name, variant);
}

/* The first of a query's rules lends its subject to the case of the short buffer. */
bool is_turn_of_answer(struct trial *t, const char *query, const char *variant)
{
    bool is_first = !t->last_query || strcmp(t->last_query, query) != 0;
    t->last_query = query;
    return is_turn_of_query(t, query, variant) ||
           (is_first && is_turn_of_query(t, query, SHORT_BUFFER));
}

static void judge_values(struct question question, const struct expectation *expected)
{
    const void *answer = answer_of_size(question, expected->bytes);
    const size_t count = expected->bytes / expected->element_bytes;
    for (size_t i = 0; i < count; i++) {
        uint64_t found = element_of(answer, expected->element_bytes, i),
                 needed = element_of(expected->values, expected->element_bytes, i);
        CLVET_EXPECT(found == needed, "%s%s is 0x%" PRIX64 ", and must be 0x%" PRIX64,
                     question.name, count > 1 ? OWNED_TEXT("[%zu]", i) : "", found, needed);
    }
}

static void judge_short_buffer(struct question question)
{
    size_t size = 0;
    CLVET_REQUIRE(ask(question, 0, NULL, &size) == CL_SUCCESS && size > 1 && size <= LONGEST_ANSWER,
                  "the query has no answer to cut short");
    expect_short_buffer_refused(question, size);
}

void judge_answer(const struct trial *t, struct question question,
                  const struct expectation *expected)
{
    if (strstr(t->env->cases[t->env->case_index].name, SHORT_BUFFER)) {
        judge_short_buffer(question);
    } else if (expected->judge) {
        expected->judge(t, question);
    } else if (expected->text) {
        const char *text = text_answer(question);
        CLVET_EXPECT(strcmp(text, expected->text) == 0, "%s is '%.200s', and must be '%.200s'",
                     question.name, text, expected->text);
    } else if (expected->values) {
        judge_values(question, expected);
    } else {
        uint64_t number = number_answer(question, expected->bytes);
        CLVET_EXPECT(number >= expected->least && number <= expected->most,
                     "%s is %" PRIu64 ", and must be from %" PRIu64 " to %" PRIu64, question.name,
                     number, expected->least, expected->most);
    }
}

void expect_declined(struct question question, cl_int code)
{
    enum { ROOM = 256 };
    cl_int error = ask(question, ROOM, poisoned(ROOM, 0), NULL);
    CLVET_EXPECT(error == code, "%s gives %s, and must give %s", question.name,
                 clvet_error_name(error), clvet_error_name(code));
}
