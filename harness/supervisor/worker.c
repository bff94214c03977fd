#include "supervisor/channel.h"

#include "base/options.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MS = 100, KILL_WAIT_MS = 3000, MAX_MESSAGE_BYTES = 1 << 22 };

static pid_t *processes; /* of all workers that run; 0 for one that has ended */
static size_t process_count;
static volatile sig_atomic_t interruption;
static const char *farewell_message;

static void forget_process(pid_t process)
{
    for (size_t i = 0; i < process_count; i++)
        if (processes[i] == process)
            processes[i] = 0;
}

/* Kills the worker's whole process group, since compilers start helpers. Returns its wait status,
 * or -1 if it is stuck in the kernel, in which case it is left behind. */
static int end_process(pid_t process)
{
    forget_process(process);
    kill(-process, SIGKILL);
    kill(process, SIGKILL);
    int status;
    for (int waited = 0; waited < KILL_WAIT_MS; waited++) {
        if (waitpid(process, &status, WNOHANG) == process)
            return status;
        poll(NULL, 0, 1);
    }
    warn("worker %ld cannot be killed, and is left behind", (long)process);
    return -1;
}

static void end_all_processes(void)
{
    for (size_t i = 0; i < process_count; i++)
        if (processes[i] != 0)
            end_process(processes[i]);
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

static void exit_if_interrupted(void)
{
    if (!interruption)
        return;
    end_all_processes();
    fputs(isatty(STDERR_FILENO) ? "\n" : "", stderr);
    warn("%s", farewell_message);
    set_interrupt_action(SIG_DFL);
    raise(interruption);
}

static void *run_thread(void *socket)
{
    serve_requests(*(int *)socket);
    return NULL;
}

/* A driver that writes to a stale descriptor must reach neither the results nor another worker. The
 * supervisor opens its own with CLOEXEC; the others belong to whatever started it. */
static void close_supervisors_descriptors(int socket)
{
    enum { MOST_DESCRIPTORS = 256 };
    for (int descriptor = STDERR_FILENO + 1; descriptor < MOST_DESCRIPTORS; descriptor++)
        if (descriptor != socket && fcntl(descriptor, F_GETFD) == FD_CLOEXEC)
            close(descriptor);
}

static _Noreturn void run_process(pid_t supervisor, int socket)
{
    process_count = 0;
    set_interrupt_action(SIG_DFL);
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN); /* a background group may still print */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != supervisor)
        _exit(EXIT_FAILURE);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* what drivers print must not mix with our output */
    close_supervisors_descriptors(socket);
    serve_requests(socket);
    exit(EXIT_SUCCESS);
}

static void start_worker(struct worker *worker)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        quit(GATE_FAILED, "cannot make a socket for a worker: %s", strerror(errno));
    *worker = (struct worker){.running = true,
                              .generation = worker->generation + 1,
                              .socket = sockets[0],
                              .thread_socket = sockets[1]};
    if (options.no_fork) {
        int error = pthread_create(&worker->thread, NULL, run_thread, &worker->thread_socket);
        if (error != 0)
            quit(GATE_FAILED, "cannot start a worker: %s", strerror(error));
        return;
    }

    fflush(NULL); /* or a driver's exit() would write our buffered output again */
    pid_t supervisor = getpid();
    worker->process = fork();
    if (worker->process < 0)
        quit(GATE_FAILED, "cannot start a worker: %s", strerror(errno));
    if (worker->process == 0)
        run_process(supervisor, sockets[1]);
    setpgid(worker->process, worker->process);
    close(sockets[1]);
    if (process_count == 0)
        atexit(end_all_processes);
    processes = clvet_grow(processes, process_count, sizeof *processes);
    processes[process_count++] = worker->process;
}

/* Returns the wait status, as end_process does. */
static int stop_worker(struct worker *worker)
{
    int status = 0;
    if (options.no_fork) {
        shutdown(worker->socket, SHUT_WR);
        pthread_join(worker->thread, NULL);
        close(worker->thread_socket);
    } else {
        status = end_process(worker->process);
    }
    close(worker->socket);
    free(worker->unread);
    worker->unread = NULL;
    worker->running = false;
    return status;
}

void kill_worker(struct worker *worker)
{
    if (worker->running)
        stop_worker(worker);
}

static bool has_exited(const struct worker *worker)
{
    siginfo_t info = {0};
    return !options.no_fork &&
           waitid(P_PID, (id_t)worker->process, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid != 0;
}

enum event { MESSAGE, GONE, LATE, GARBLED };

/* Waits for bytes. The end of the stream does not prove that a worker is gone, and its helpers may
 * keep the socket open when it is, so the process is watched as well. */
static enum event receive_more(struct worker *worker, double *seconds_left)
{
    for (bool closed = false;;) {
        exit_if_interrupted();
        bool exited = has_exited(worker);
        struct pollfd watch = {.fd = closed ? -1 : worker->socket, .events = POLLIN};
        uint64_t start = clvet_now_ns();
        int ready = poll(&watch, 1, exited ? 0 : closed ? 1 : POLL_MS);
        /* A far longer wait means that we were suspended, which is not the driver's fault. */
        *seconds_left -= fmin((double)(clvet_now_ns() - start) * 1e-9, 10 * POLL_MS * 1e-3);
        if (*seconds_left <= 0 && !options.no_fork && !exited)
            return LATE;

        char chunk[4096];
        ssize_t count = ready > 0 ? recv(worker->socket, chunk, sizeof chunk, 0) : 0;
        if (count > 0) {
            clvet_append(&worker->unread, "%.*s", (int)count, chunk);
            return strlen(worker->unread) > MAX_MESSAGE_BYTES ? GARBLED : MESSAGE;
        }
        if (exited)
            return GONE;
        closed |= ready > 0;
    }
}

static enum event next_message(struct worker *worker, double *seconds_left, json_t **message)
{
    char *end;
    while (!worker->unread || !(end = strchr(worker->unread, '\n'))) {
        enum event event = receive_more(worker, seconds_left);
        if (event != MESSAGE)
            return event;
    }
    *message = json_loadb(worker->unread, (size_t)(end - worker->unread), 0, NULL);
    memmove(worker->unread, end + 1, strlen(end));
    return *message ? MESSAGE : GARBLED;
}

static enum clvet_status explain_loss(enum event event, int wait_status, const char *phase,
                                      json_t *record)
{
    char *reason;
    if (event == LATE)
        reason = clvet_format("the deadline passed (see --timeout)");
    else if (event == GARBLED)
        reason = clvet_format("the worker's report was garbled");
    else if (WIFSIGNALED(wait_status))
        reason =
            clvet_format("signal %d (%s)", WTERMSIG(wait_status), strsignal(WTERMSIG(wait_status)));
    else
        reason = clvet_format("the process exited with status %d", WEXITSTATUS(wait_status));
    clvet_append(&reason, " while %s%s", phase,
                 wait_status == -1 ? "; the worker could not be killed" : "");
    json_object_set_new(record, "reason", json_text(reason));
    free(reason);
    return event == LATE ? CLVET_TIMEOUT : CLVET_CRASH;
}

enum clvet_status run_task(struct worker *worker, worker_task *task, const void *argument,
                           size_t argument_bytes, double *seconds_left, json_t *record)
{
    struct request request = {.task = task};
    CLVET_EXPECT(argument_bytes <= sizeof request.argument, "a task's argument is too large");
    memcpy(request.argument, argument, argument_bytes);
    if (!worker->running)
        start_worker(worker);
    send(worker->socket, &request, sizeof request, MSG_NOSIGNAL); /* a loss shows below */

    json_t *phase = json_string(task ? "starting the case" : "exiting");
    json_int_t status = -1;
    while (status < 0) {
        json_t *message, *content;
        enum event event = next_message(worker, seconds_left, &message);
        if (event != MESSAGE) {
            int wait_status = stop_worker(worker);
            bool retired = !task && event == GONE && wait_status == 0;
            status = retired ? CLVET_PASS
                             : explain_loss(event, wait_status, json_string_value(phase), record);
            break;
        }
        if ((content = json_object_get(message, "fields")))
            json_object_update(record, content);
        else if ((content = json_object_get(message, "note")))
            json_array_append(member_or_new(record, "notes", json_array), content);
        else if ((content = json_object_get(message, "phase")))
            json_string_set(phase, json_string_value(content));
        else if (json_is_integer(content = json_object_get(message, "end")))
            status = json_integer_value(content);
        json_decref(message);
    }
    json_decref(phase);
    if (status != CLVET_PASS)
        kill_worker(worker);
    return status > CLVET_TIMEOUT ? CLVET_CRASH : (enum clvet_status)status;
}

enum clvet_status retire_worker(struct worker *worker, double seconds, json_t *record)
{
    if (worker->running && !options.no_fork)
        return run_task(worker, NULL, "", 0, &seconds, record);
    kill_worker(worker);
    return CLVET_PASS;
}
