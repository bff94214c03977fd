#include "cli/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static volatile sig_atomic_t reader_has_left;

static void note_broken_pipe(int unused)
{
    (void)unused;
    reader_has_left = true;
}

void secure_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream)
            _exit(WRONG_CALL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = note_broken_pipe, .sa_flags = SA_RESTART},
              NULL);
    signal(SIGXFSZ, SIG_IGN); /* so that a file size limit is an error like a full disk */
}

int finish_output(enum exit_status status)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && !reader_has_left)
        quit(GATE_FAILED, "cannot write the output: %s", strerror(errno));
    return (int)status;
}
