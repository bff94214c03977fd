/* What an adapter is written against. It maps operations (see clvet/plan.h) to one library, whose
 * header gives the types of the functions that are looked up at run time. */
#ifndef HARNESS_LIBRARIES_ADAPTER_H
#define HARNESS_LIBRARIES_ADAPTER_H

#include "backends/backend.h"

/* One step of a plan, bound to its buffers. */
struct call {
    const struct routine *routine;
    const struct backend *backend;
    enum clvet_type type;
    unsigned threads;
    double planning_seconds; /* that it may spend on measuring plans; often 0 */

    /* The step's arguments, each kind in the order that the operation lists them. */
    const struct buffer *buffer[CLVET_MAX_ARGUMENTS];
    int size[CLVET_MAX_ARGUMENTS];

    void *state; /* the routine's own; freed with the call */
    struct buffer workspace;
};

struct routine {
    void (*enqueue)(const struct call *call); /* the timed part */
    void (*prepare)(struct call *call);       /* optional; may overwrite the call's buffers */
    void (*release)(const struct call *call); /* optional */
};

struct adapter {
    const char *file, *package; /* NULL for a library that is compiled in */
    void (*bind)(void *library);
    char *(*version)(void); /* for free() */

    /* Optional: what the library lacks for a step, or NULL. It is not loaded yet. */
    const char *(*refusal)(const struct clvet_step *step);

    /* Optional. They run once each, on the worker's open device. */
    void (*open)(void);
    void (*close)(void);

    struct routine routines[CLVET_OPERATION_COUNT];
};

/* Gives the call device memory, whose handle is then `call->workspace.body`. */
void reserve_workspace(struct call *call, size_t bytes);

/* The handle of one of the call's buffers: a cl_mem, or an address on the device. */
static inline void *operand(const struct call *call, size_t index)
{
    return call->buffer[index]->body;
}

static inline bool is_single(const struct call *call)
{
    return clvet_type_info(call->type)->arithmetic == CLVET_F32;
}

#define SPELLING(name) SPELLING_AS_GIVEN(name) /* after the header's own renaming */
#define SPELLING_AS_GIVEN(name) #name

/* Skips the case if the library lacks it. */
void *find_symbol(void *library, const char *name);

/* Defines `api`, with a member for each function that `LIST` names, and `bind_api` to fill it. */
#define DEFINE_API(LIST)                                                                           \
    static struct {                                                                                \
        LIST(API_MEMBER)                                                                           \
    } api;                                                                                         \
    static void bind_api(void *library)                                                            \
    {                                                                                              \
        LIST(API_LOOKUP)                                                                           \
    }                                                                                              \
    _Static_assert(sizeof api >= sizeof(void *), "a list of functions")
#define API_MEMBER(name) __typeof__ (&(name))(name);
#define API_LOOKUP(name)                                                                           \
    api.name = __extension__(__typeof__(&(name))) find_symbol(library, SPELLING(name));

/* Calls a member of `api`, and fails the case unless that returns 0. */
#define CHECKED(function, ...) check_library_status((int)api.function(__VA_ARGS__), #function)

/* The same for a pair of functions, of which the call's type picks one. */
#define CHECKED_BY_TYPE(call, in_single, in_double, ...)                                           \
    (is_single(call) ? CHECKED(in_single, __VA_ARGS__) : CHECKED(in_double, __VA_ARGS__))

void check_library_status(int status, const char *function);

#endif
