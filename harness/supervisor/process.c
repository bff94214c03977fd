#include "supervisor/process.h"

#include "supervisor/children.h"
#include "supervisor/jobs.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MS = 100, MAX_MESSAGE_BYTES = 1 << 22 };

/* For the clean-up after a failure or skip. One that takes longer only costs a new worker. */
#define CLEAN_UP_SECONDS 2.0

static void *run_thread(void *socket)
{
    serve_requests(*(int *)socket, true);
    return NULL;
}

static void start_worker(struct worker *worker)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        quit(GATE_FAILED, "cannot make a socket for a worker: %s", strerror(errno));
    worker->running = true;
    worker->generation++;
    worker->socket = sockets[0];
    worker->thread_socket = sockets[1];
    if (worker->is_thread) {
        int error = pthread_create(&worker->thread, NULL, run_thread, &worker->thread_socket);
        if (error != 0)
            quit(GATE_FAILED, "cannot start a worker: %s", strerror(error));
        return;
    }

    worker->process = start_child(sockets[1]);
    if (worker->process == 0) {
        if (worker->read_only)
            mprotect(worker->read_only->start, worker->read_only->bytes, PROT_READ);
        serve_requests(sockets[1], false);
        exit(EXIT_SUCCESS);
    }
    close(sockets[1]);
}

/* Returns the wait status, as end_child does. */
static int stop_worker(struct worker *worker)
{
    int status = 0;
    if (worker->is_thread) {
        shutdown(worker->socket, SHUT_WR);
        pthread_join(worker->thread, NULL);
        close(worker->thread_socket);
    } else {
        status = end_child(worker->process);
    }
    close(worker->socket);
    free(worker->unread);
    worker->unread = NULL;
    worker->running = worker->is_paused = false;
    return status;
}

void kill_worker(struct worker *worker)
{
    if (worker->running)
        stop_worker(worker);
}

void pause_worker(struct worker *worker)
{
    if (worker->running && !worker->is_thread && !worker->is_paused)
        worker->is_paused = kill(worker->process, SIGSTOP) == 0;
}

bool is_same_worker(const struct worker *worker, unsigned generation)
{
    return worker->running && worker->generation == generation;
}

enum event { MESSAGE, GONE, LATE, GARBLED };

/* Waits for bytes. The end of the stream does not prove that a worker is gone, and its helpers may
 * keep the socket open when it is, so the process is watched as well. */
static enum event receive_more(struct worker *worker, double *seconds_left)
{
    for (bool closed = false;;) {
        exit_if_interrupted();
        bool exited = !worker->is_thread && has_exited(worker->process);
        struct wait wait = wait_for(closed ? -1 : worker->socket, exited   ? 0
                                                                  : closed ? 1
                                                                           : POLL_MS);
        *seconds_left -= wait.seconds;
        if (*seconds_left <= 0 && !worker->is_thread && !exited)
            return LATE;

        char chunk[4096];
        ssize_t count = wait.is_ready ? recv(worker->socket, chunk, sizeof chunk, 0) : 0;
        if (count > 0) {
            clvet_append(&worker->unread, "%.*s", (int)count, chunk);
            return strlen(worker->unread) > MAX_MESSAGE_BYTES ? GARBLED : MESSAGE;
        }
        if (exited)
            return GONE;
        closed |= wait.is_ready;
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

struct answer {
    json_t *record, *phase;
    enum clvet_status status;
    enum { WORKING, READY, LEAVING } state;
};

static void take_message(struct answer *answer, const json_t *message)
{
    json_t *content;
    if ((content = json_object_get(message, "fields")))
        json_object_update(answer->record, content);
    else if ((content = json_object_get(message, "note")))
        json_array_append(member_or_new(answer->record, "notes", json_array), content);
    else if ((content = json_object_get(message, "phase")))
        json_string_set(answer->phase, json_string_value(content));
    else if ((content = json_object_get(message, "verdict")))
        answer->status = json_integer_value(content) == CLVET_SKIP ? CLVET_SKIP : CLVET_FAIL;
    else if (has_flag(message, "ready"))
        answer->state = READY;
    else if (has_flag(message, "leaving"))
        answer->state = LEAVING;
}

enum clvet_status run_task(struct worker *worker, worker_task *task, const void *argument,
                           size_t argument_bytes, double *seconds_left, json_t *record)
{
    struct request request = {.task = task};
    CLVET_EXPECT(argument_bytes <= sizeof request.argument, "a task's argument is too large");
    memcpy(request.argument, argument, argument_bytes);
    if (!worker->running)
        start_worker(worker);
    if (worker->is_paused)
        kill(worker->process, SIGCONT);
    worker->is_paused = false;
    send(worker->socket, &request, sizeof request, MSG_NOSIGNAL); /* a loss shows below */

    struct answer answer = {record, json_string(task ? "starting the case" : "exiting")};
    double clean_up_seconds = CLEAN_UP_SECONDS;
    enum event event = MESSAGE;
    while (answer.state == WORKING && event == MESSAGE) {
        json_t *message = NULL;
        event = next_message(worker, answer.status ? &clean_up_seconds : seconds_left, &message);
        take_message(&answer, message);
        json_decref(message);
    }
    if (answer.state != READY) {
        int wait_status = stop_worker(worker);
        bool retired = !task && event == GONE && wait_status == 0;
        if (answer.status == CLVET_PASS && !retired)
            answer.status =
                explain_loss(event, wait_status, json_string_value(answer.phase), record);
    }
    json_decref(answer.phase);
    return answer.status;
}

json_t *ask_new_worker(const struct process_settings *settings, worker_task *task,
                       const void *argument, size_t argument_bytes)
{
    struct worker worker = {.is_thread = settings->no_fork};
    json_t *report = json_object();
    enum clvet_status status = run_task(&worker, task, argument, argument_bytes,
                                        &(double){settings->timeout_seconds}, report);
    kill_worker(&worker);
    json_object_set_new(report, "status", json_string(clvet_status_name(status)));
    return report;
}

enum clvet_status retire_worker(struct worker *worker, double seconds, json_t *record)
{
    if (worker->running && !worker->is_thread)
        return run_task(worker, NULL, "", 0, &seconds, record);
    kill_worker(worker);
    return CLVET_PASS;
}
