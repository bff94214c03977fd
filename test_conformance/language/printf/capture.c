#include "capture.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 18 };

/* A thread drains the socket, so that the driver never waits to print. Unlike a pipe, a socket can
 * be ended even if the driver has handed it to a process of its own. */
struct capture {
    int ends[2], saved_output;
    pthread_t reader;
    bool is_open;
    size_t bytes;
    char text[MOST_BYTES];
};

static void *drain(void *argument)
{
    struct capture *capture = argument;
    for (;;) {
        char chunk[4096];
        ssize_t got = read(capture->ends[0], chunk, sizeof chunk);
        if (got == 0 || (got < 0 && errno != EINTR))
            return NULL;
        size_t kept = got < 0 ? 0 : clvet_min((size_t)got, MOST_BYTES - capture->bytes);
        memcpy(capture->text + capture->bytes, chunk, kept);
        capture->bytes += kept;
    }
}

static void end_capture(void *argument)
{
    struct capture *capture = argument;
    if (!capture->is_open)
        return;
    capture->is_open = false;
    fflush(stdout);
    dup2(capture->saved_output, STDOUT_FILENO);
    shutdown(capture->ends[1], SHUT_WR);
    pthread_join(capture->reader, NULL);
    close(capture->saved_output);
    close(capture->ends[0]);
    close(capture->ends[1]);
}

static struct capture *begin_capture(void)
{
    struct capture *capture = owned_zeros(1, sizeof *capture);
    fflush(stdout);
    capture->saved_output = dup(STDOUT_FILENO);
    if (capture->saved_output < 0 || socketpair(AF_UNIX, SOCK_STREAM, 0, capture->ends) != 0 ||
        (errno = pthread_create(&capture->reader, NULL, drain, capture)) != 0)
        clvet_fail_fatally("cannot capture the standard output: %s", strerror(errno));
    capture->is_open = true;
    dup2(capture->ends[1], STDOUT_FILENO);
    return clvet_own(capture, end_capture);
}

char *capture_launch(const struct clvet_environment *env, cl_kernel kernel, size_t items)
{
    struct capture *capture = begin_capture();
    enqueue_in_groups(env, kernel, items, 16);
    CLVET_CL(clFinish(env->queue));
    end_capture(capture);

    char *lines = owned_zeros(capture->bytes + 1, 1), *kept = lines, *end = lines;
    bool is_inside = false;
    for (const char *next = capture->text; next < capture->text + capture->bytes; next++) {
        if (*next == '^')
            end = kept;
        else if (is_inside && *next != '$')
            *end++ = (char)(*next ? *next : '?');
        else if (is_inside) {
            *end++ = '\n';
            kept = end;
        }
        is_inside = *next == '^' || (is_inside && *next != '$');
    }
    *kept = '\0';
    return lines;
}
