/* One call of an OpenCL function, as its wrapper describes it. */
#ifndef HARNESS_TRANSCRIPT_CALL_H
#define HARNESS_TRANSCRIPT_CALL_H

#include <clvet/support.h>

/* The names are those of CL/cl.h, which are regular enough to tell what an argument is for. */
struct argument {
    const char *name;
    const char *type; /* less const and stars; "callback" for a pointer to a function */
    int stars;
    bool is_const;
    size_t element_bytes; /* of what it points to; 0 for void */
    uint64_t value;

    char *variable; /* of the program, for what the driver writes there */
};

struct call {
    const char *function, *result_type;
    struct argument *arguments; /* the last has no name */

    bool gives_unwrapped_function;

    char *expression;
    unsigned char *old_answer; /* what a query's buffer held before */
    unsigned epoch;
    struct call *next_unfinished;
};

bool is_transcribing(void);
void begin_call(struct call *call);
void end_call(struct call *call, uint64_t result);

static inline void *address_in(uint64_t value)
{
    return (void *)(uintptr_t)value; // NOLINT(performance-no-int-to-ptr)
}

/* `names` has spaces between alternatives. NULL and 0 if the function has no such argument. */
struct argument *find_argument(const struct call *call, const char *names);
uint64_t value_of(const struct call *call, const char *names);
bool is_call_of(const struct call *call, const char *functions);

#endif
