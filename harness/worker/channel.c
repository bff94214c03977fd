#include "worker/channel.h"

#include "worker/accuracy.h"

#include <clvet/verdict.h>

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static _Thread_local struct server {
    int socket;
    bool is_thread;
    struct request request;
    worker_task *clean_up;
    bool has_verdict;
    jmp_buf next_request;
} * server;

/* For a failure on another thread of a worker's process. */
static int socket_of_process = -1;

static void send_message(const char *kind, json_t *content)
{
    int socket = server ? server->socket : socket_of_process;
    json_t *message = json_pack("{so}", kind, content);
    char *text = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    clvet_append(&text, "\n");
    for (size_t sent = 0, length = strlen(text); sent < length;) {
        ssize_t count = send(socket, text + sent, length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            _exit(EXIT_FAILURE); /* nobody is listening */
        sent += count < 0 ? 0 : (size_t)count;
    }
    free(text);
}

void report_fields(json_t *fields)
{
    send_message("fields", fields);
}

static void send_note(const char *text)
{
    send_message("note", json_text(text));
}

static void send_phase(const char *text)
{
    send_message("phase", json_text(text));
}

void recover_with(worker_task *clean_up)
{
    server->clean_up = clean_up;
}

/* It is called again if the clean-up fails, which leaves the first verdict as it is. */
static void end_task(enum clvet_status status, const char *reason)
{
    if (!server && socket_of_process < 0) { /* there is no one else to tell */
        warn("%s", reason);
        _exit(GATE_FAILED);
    }
    if (!server || !server->has_verdict) {
        report_fields(json_pack("{so}", "reason", json_text(reason)));
        send_message("verdict", json_integer(status));
    }
    if (server && !server->has_verdict && server->clean_up && clvet_may_unwind()) {
        server->has_verdict = true;
        server->clean_up(server->request.argument);
        longjmp(server->next_request, 1);
    }
    fflush(stdout);
    send_message("leaving", json_true());
    if (server && server->is_thread)
        pthread_exit(NULL);
    _exit(EXIT_SUCCESS);
}

static bool receive_request(struct request *request)
{
    for (size_t received = 0; received < sizeof *request;) {
        ssize_t count =
            recv(server->socket, (char *)request + received, sizeof *request - received, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        received += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

static void serve_request(void)
{
    server->clean_up = NULL;
    server->has_verdict = false;
    if (setjmp(server->next_request) == 0)
        server->request.task(server->request.argument);
    send_message("ready", json_true());
}

void serve_requests(int socket, bool is_thread)
{
    struct server own = {socket, is_thread};
    server = &own;
    if (!is_thread)
        socket_of_process = socket;
    clvet_set_listener(&(struct clvet_listener){send_note, send_phase, end_task, report_accuracy});
    while (receive_request(&own.request) && own.request.task)
        serve_request();
    server = NULL;
}
