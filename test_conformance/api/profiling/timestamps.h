/* Runs commands, and keeps their timestamps beside the host's clock. */
#ifndef API_PROFILING_TIMESTAMPS_H
#define API_PROFILING_TIMESTAMPS_H

#include "../rules.h"

enum stamp { QUEUED, SUBMIT, START, END, STAMP_COUNT };
extern const char *const stamp_names[STAMP_COUNT];

struct timed_command {
    const char *name;
    cl_ulong stamps[STAMP_COUNT];
    uint64_t host_before, host_after; /* all of the command's life lies between these */
};

/* A kernel in which each work-item takes `steps` steps. It has run once, so it is compiled. */
cl_kernel spinning_kernel(const struct clvet_environment *env, cl_uint steps);

struct timed_command time_launch(const struct clvet_environment *env, cl_kernel kernel,
                                 size_t items);

/* One command of each kind, enqueued back to back. Each works on what the one before left, since
 * even an in-order queue may reorder commands that are independent. */
enum { BATCH_COMMANDS = 8 };

extern const struct command_kind {
    const char *name, *words;
} batch_kinds[BATCH_COMMANDS];

struct timed_batch {
    struct timed_command commands[BATCH_COMMANDS];
};

/* Binds a new sink to the kernel. */
struct timed_batch time_batch(const struct clvet_environment *env, cl_kernel kernel);

/* Signed, so that timestamps out of order give a negative time. */
static inline double ns_between(uint64_t from, uint64_t to)
{
    return to >= from ? (double)(to - from) : -(double)(from - to);
}

static inline double duration_ns(const struct timed_command *command)
{
    return ns_between(command->stamps[START], command->stamps[END]);
}

static inline double host_ns(const struct timed_command *command)
{
    return ns_between(command->host_before, command->host_after);
}

#endif
