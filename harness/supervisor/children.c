#include "supervisor/children.h"

#include "base/text.h"
#include "supervisor/jobs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILL_WAIT_MS = 3000 };

static pid_t *children; /* 0 for one that has ended */
static size_t child_count;
static volatile sig_atomic_t interruption;
static const char *farewell_message;
static void (*save_work)(void *context);
static void *unsaved_work;

static void kill_group(pid_t child)
{
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
}

static int reap(pid_t child, bool lets_jobs_run)
{
    int status;
    for (int waited = 0; waited < KILL_WAIT_MS; waited++) {
        if (waitpid(child, &status, WNOHANG) == child)
            return status;
        if (lets_jobs_run)
            wait_for(-1, 1);
        else
            poll(NULL, 0, 1);
    }
    warn("worker %ld cannot be killed, and is left behind", (long)child);
    return -1;
}

int end_child(pid_t child)
{
    for (size_t i = 0; i < child_count; i++)
        if (children[i] == child)
            children[i] = 0;
    kill_group(child);
    return reap(child, true);
}

static void end_all_children(void)
{
    for (size_t i = 0; i < child_count; i++)
        if (children[i] != 0)
            kill_group(children[i]);
    for (; child_count > 0; child_count--)
        if (children[child_count - 1] != 0)
            reap(children[child_count - 1], false);
}

bool has_exited(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

static void note_interruption(int signal_number)
{
    interruption = signal_number;
}

static void set_interrupt_action(void (*handler)(int))
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < CLVET_COUNT(signals); i++) {
        struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, previous;
        sigaction(signals[i], &action, &previous);
        if (signals[i] == SIGHUP && previous.sa_handler == SIG_IGN) /* under nohup */
            sigaction(SIGHUP, &previous, NULL);
    }
}

void handle_interrupts(const char *farewell)
{
    farewell_message = farewell;
    set_interrupt_action(note_interruption);
}

void save_if_interrupted(void (*save)(void *context), void *context)
{
    save_work = save;
    unsaved_work = context;
}

void exit_if_interrupted(void)
{
    if (!interruption)
        return;
    end_all_children();
    if (save_work)
        save_work(unsaved_work);
    warn("%s", farewell_message);
    set_interrupt_action(SIG_DFL);
    raise(interruption);
}

/* A driver that writes to a stale descriptor must reach neither the results nor another worker. The
 * supervisor opens its own with CLOEXEC; the others belong to whatever started it. */
static void close_supervisors_descriptors(int socket)
{
    enum { MOST_DESCRIPTORS = 1024 };
    for (int descriptor = STDERR_FILENO + 1; descriptor < MOST_DESCRIPTORS; descriptor++)
        if (descriptor != socket && fcntl(descriptor, F_GETFD) == FD_CLOEXEC)
            close(descriptor);
}

static void become_child(pid_t supervisor, int socket)
{
    child_count = 0;
    set_interrupt_action(SIG_DFL);
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN); /* a background group may still print */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != supervisor)
        _exit(EXIT_FAILURE);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* what drivers print must not mix with our output */
    close_supervisors_descriptors(socket);
}

pid_t start_child(int socket)
{
    fflush(NULL); /* or a driver's exit() would write our buffered output again */
    pid_t supervisor = getpid(), child = fork();
    if (child < 0)
        quit(GATE_FAILED, "cannot start a worker: %s", strerror(errno));
    if (child == 0) {
        become_child(supervisor, socket);
        return 0;
    }
    setpgid(child, child);
    if (child_count == 0)
        atexit(end_all_children);
    children = clvet_grow(children, child_count, sizeof *children);
    children[child_count++] = child;
    return child;
}
