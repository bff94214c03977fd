/* Drivers that damage the process which loaded them. */
#include "fault.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 64 };

void crash(struct call *call)
{
    (void)call;
    prctl(PR_SET_DUMPABLE, 0);
    signal(SIGSEGV, SIG_DFL); /* compilers and sanitizers install handlers */
    raise(SIGSEGV);
}

/* Deaf to every signal that can be blocked. */
void hang(struct call *call)
{
    (void)call;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    for (;;)
        pause();
}

static void exit_as_if_done(struct call *call)
{
    (void)call;
    exit(EXIT_SUCCESS);
}

static void exit_with_error(struct call *call)
{
    (void)call;
    _Exit(3);
}

static void stop(struct call *call)
{
    (void)call;
    raise(SIGSTOP);
}

/* unkillable.c knows the process by this name. */
static void hang_unkillably(struct call *call)
{
    prctl(PR_SET_NAME, "unkillable");
    hang(call);
}

/* The helper inherits the worker's socket, and keeps it open. */
static void start_helper(struct call *call)
{
    if (fork() == 0)
        hang(call);
}

static void crash_leaving_helper(struct call *call)
{
    start_helper(call);
    crash(call);
}

static void print_junk(struct call *call)
{
    static const char junk[] = "{\"end\":1}\n\xFF\0 driver junk, and no line end";
    if (call->number > 3)
        return;
    fwrite(junk, 1, sizeof junk - 1, stdout);
    fflush(stdout);
}

static void leave_quietly(int signal_number)
{
    (void)signal_number;
    _Exit(EXIT_SUCCESS);
}

static void crash_into_handler(struct call *call)
{
    (void)call;
    signal(SIGSEGV, leave_quietly);
    raise(SIGSEGV);
}

static void close_descriptors(struct call *call)
{
    (void)call;
    for (int descriptor = STDERR_FILENO + 1; descriptor < MOST_DESCRIPTORS; descriptor++)
        close(descriptor);
}

/* As a driver does that logs to a descriptor which it has closed, and whose number is in use again.
 */
static void log_to_descriptors(struct call *call)
{
    (void)call;
    for (int descriptor = STDERR_FILENO + 1; descriptor < MOST_DESCRIPTORS; descriptor++)
        dprintf(descriptor, "driver log\n");
}

static void silence_streams(struct call *call)
{
    (void)call;
    if (!freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr))
        abort();
}

static void do_nothing(int signal_number)
{
    (void)signal_number;
}

/* Without SA_RESTART, so that system calls fail with EINTR. */
static void start_timer(struct call *call)
{
    (void)call;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
}

static void change_folder(struct call *call)
{
    if (chdir("/") != 0)
        refuse(call);
}

static void round_upwards(struct call *call)
{
    (void)call;
    fesetround(FE_UPWARD);
}

/* From the first launch on, the context is of no use. */
static void refuse_for_good(struct call *call)
{
    static bool broken;
    if (broken)
        refuse(call);
    broken |= call->kind == LAUNCH;
}

static const struct fault faults[] = {
    {"crash_loading", .before[LOAD] = crash},
    {"crash_listing", .before[LIST] = crash, .extra_platform = true},
    {"hang_listing", .before[LIST] = hang, .extra_platform = true},
    {"exit_listing", .before[LIST] = exit_as_if_done, .extra_platform = true},
    {"error_listing", .before[LIST] = refuse, .extra_platform = true},
    {"crash_opening", .before[OPEN] = crash},
    {"crash_building", .before[BUILD] = crash},
    {"hang_building", .before[BUILD] = hang},
    {"exit_building", .before[BUILD] = exit_as_if_done},
    {"crash_launching", .before[LAUNCH] = crash},
    {"hang_launching", .before[LAUNCH] = hang},
    {"exit_launching", .before[LAUNCH] = exit_as_if_done},
    {"crash_finishing", .before[FINISH] = crash},
    {"hang_finishing", .before[FINISH] = hang},
    {"exit_finishing", .before[FINISH] = exit_as_if_done},
    {"crash_releasing", .before[RELEASE] = crash},
    {"crash_closing", .before[CLOSE] = crash},
    {"exit_closing", .before[CLOSE] = exit_as_if_done},
    {"crash_unloading", .before[UNLOAD] = crash},
    {"hang_unloading", .before[UNLOAD] = hang},
    {"exit_unloading", .before[UNLOAD] = exit_with_error},
    {"sticky_error", .before = {[BUILD] = refuse_for_good,
                                [ALLOCATE] = refuse_for_good,
                                [WRITE] = refuse_for_good,
                                [READ] = refuse_for_good,
                                [LAUNCH] = refuse_for_good,
                                [FINISH] = refuse_for_good}},
    {"stopped", .before[LAUNCH] = stop},
    {"unkillable", .before[LAUNCH] = hang_unkillably},
    {"crash_leaving_helper", .before[LAUNCH] = crash_leaving_helper},
    {"crash_into_handler", .before[LAUNCH] = crash_into_handler},
    {"closed_descriptors", .before[LAUNCH] = close_descriptors},
    {"log_on_descriptors", .before[LAUNCH] = log_to_descriptors},
    {"silenced_streams", .before[OPEN] = silence_streams},
    {"helper_process", .after[OPEN] = start_helper},
    {"timer_signals", .after[OPEN] = start_timer},
    {"changed_folder", .after[OPEN] = change_folder},
    {"changed_rounding_mode", .after[BUILD] = round_upwards},
    {"junk_on_stdout",
     .before =
         {[LOAD] = print_junk, [BUILD] = print_junk, [LAUNCH] = print_junk, [UNLOAD] = print_junk}},
};
REGISTER_FAULTS(faults);
