/* Rules for a walk: a clGet*Info call must give an answer. The case is <query>/<variant>, and each
 * query has a case <query>/short_buffer besides. */
#ifndef API_COMMON_ANSWERS_H
#define API_COMMON_ANSWERS_H

#include "trial.h"

enum getter {
    PLATFORM_INFO,
    DEVICE_INFO,
    CONTEXT_INFO,
    QUEUE_INFO,
    MEMORY_INFO,
    PROGRAM_INFO,
    BUILD_INFO,
    KERNEL_INFO,
    GROUP_INFO,
    ARGUMENT_INFO,
    EVENT_INFO,
    PROFILING_INFO,
};

/* Who is asked. */
struct subject {
    enum getter getter;
    void *object;
    cl_device_id device; /* for a build or a work-group */
    cl_uint index;       /* of an argument */
};

#define OF(...) ((struct subject){__VA_ARGS__})

struct question {
    struct subject subject;
    cl_uint query;
    const char *name;
};

cl_int ask(struct question question, size_t room, void *answer, size_t *bytes);

/* Asks with room for `room` bytes, which like the guard after them start as `poison`. The answer
 * must have `size` bytes. */
const void *guarded_answer(struct question question, size_t size, size_t room, uint8_t poison);

/* With room for one byte less than `size`, the call must be refused. */
void expect_short_buffer_refused(struct question question, size_t size);

/* The answer, of any size, after its form has been checked. A zero byte follows it. */
const void *answer_to(struct question question, size_t *bytes);
const char *text_answer(struct question question);
uint64_t number_answer(struct question question, size_t bytes);

/* The answer is the array of these values, or is empty. */
#define ANSWERS(t, variant, subject, query, type, ...)                                             \
    JUDGE_ANSWER(t, variant, subject, query, #query, .values = (type[]){__VA_ARGS__},              \
                 .bytes = sizeof((type[]){__VA_ARGS__}), .element_bytes = sizeof(type))
#define ANSWERS_NOTHING(t, variant, subject, query)                                                \
    JUDGE_ANSWER(t, variant, subject, query, #query, .values = "", .element_bytes = 1)
#define ANSWERS_TEXT(t, variant, subject, query, string)                                           \
    JUDGE_ANSWER(t, variant, subject, query, #query, .text = (string))
#define ANSWERS_WITHIN(t, variant, subject, query, type, low, high)                                \
    JUDGE_ANSWER(t, variant, subject, query, #query, .bytes = sizeof(type), .least = (low),        \
                 .most = (high))

/* The function judges the question. */
#define ANSWERS_AS(t, variant, subject, query, function)                                           \
    JUDGE_ANSWER(t, variant, subject, query, #query, .judge = (function))

/* Such a function: any string will do. */
void is_text(const struct trial *t, struct question question);

/* The question is refused. */
#define DECLINES(t, variant, subject, query, code)                                                 \
    (is_turn_of_query(t, #query, variant)                                                          \
         ? expect_declined((struct question){subject, query, #query}, code)                        \
         : (void)0)

/* The cases of a getter that is given a query of another kind of object, and no object. */
#define DECLINES_STRANGERS(t, subject, getter, query, code)                                        \
    do {                                                                                           \
        if (is_turn(t, "unknown_query"))                                                           \
            expect_declined((struct question){subject, CL_SAMPLER_CONTEXT, "a sampler's query"},   \
                            CL_INVALID_VALUE);                                                     \
        if (is_turn(t, "null_object"))                                                             \
            expect_declined((struct question){{getter, NULL, (t)->device}, query, "no object"},    \
                            code);                                                                 \
    } while (0)

struct expectation {
    const void *values;
    size_t bytes, element_bytes;
    const char *text;
    uint64_t least, most;
    void (*judge)(const struct trial *t, struct question question);
};

#define JUDGE_ANSWER(t, variant, subject, query, name, ...)                                        \
    (is_turn_of_answer(t, name, variant)                                                           \
         ? judge_answer(t, (struct question){subject, query, name},                                \
                        &(const struct expectation){__VA_ARGS__})                                  \
         : (void)0)

bool is_turn_of_query(struct trial *t, const char *query, const char *variant);
bool is_turn_of_answer(struct trial *t, const char *query, const char *variant);
void judge_answer(const struct trial *t, struct question question,
                  const struct expectation *expected);
void expect_declined(struct question question, cl_int code);

#endif
