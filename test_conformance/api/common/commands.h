/* One valid command of each kind, for the rules that hold for them all. */
#ifndef API_COMMON_COMMANDS_H
#define API_COMMON_COMMANDS_H

#include "objects.h"

enum command_operands { OF_BUFFERS, OF_KERNEL, OF_NATIVE_KERNEL, OF_IMAGES, OF_SHARED_MEMORY };

struct command {
    const char *name, *function;
    cl_command_type type;
    const char *type_name;
    enum command_operands operands;
    cl_version since;
    bool can_block;
};

extern const struct command all_commands[];
extern const size_t command_count;

/* For `list_cases`: a case for each, whose row it is. */
void list_commands(struct clvet_case_list *list, const void *unused);

struct enqueuing {
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
    cl_bool blocking;
};

/* Makes what the command works on, or skips the case if the device lacks that. `step_kernel` is a
 * take_step, and may be NULL for a command that runs no kernel. */
struct ready_command *ready_command(const struct clvet_environment *env,
                                    const struct command *command, cl_kernel step_kernel);

/* Returns the call's error. It may be called once. */
cl_int enqueue_command(struct ready_command *ready, struct enqueuing how);

/* The same for a call that must succeed. Returns its event, which the case owns. */
cl_event submit_command(struct ready_command *ready, struct enqueuing how);

/* Ends a map, which must have completed, or the mapping that an unmap was refused for. The second
 * also fails on an error, and waits for the queue. */
cl_int end_map(struct ready_command *ready);
void finish_command(struct ready_command *ready);

#endif
