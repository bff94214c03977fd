/* The supervisor's child processes, none of which may outlive it. */
#ifndef HARNESS_SUPERVISOR_CHILDREN_H
#define HARNESS_SUPERVISOR_CHILDREN_H

#include <stdbool.h>
#include <sys/types.h>

/* Forks a child that leads a process group of its own, and has none of the supervisor's descriptors
 * but `socket`. Returns 0 in the child. */
pid_t start_child(int socket);

bool has_exited(pid_t child);

/* Kills the child's whole group, since compilers start helpers. Returns its wait status, or -1 if
 * it is stuck in the kernel, in which case it is left behind. */
int end_child(pid_t child);

/* From here on Ctrl-C, SIGTERM and SIGHUP end all children, print `farewell`, and end the
 * supervisor by the same signal. They act only in exit_if_interrupted, so no record is cut. */
void handle_interrupts(const char *farewell);
void exit_if_interrupted(void);

/* Has `save` called, once the children are gone, before the supervisor ends so. NULL undoes it. */
void save_if_interrupted(void (*save)(void *context), void *context);

#endif
