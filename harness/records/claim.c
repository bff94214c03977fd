#include "records/claim.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

int claim_result_file(const char *path)
{
    for (;;) {
        int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
        struct stat opened, named;
        if (descriptor < 0 || fstat(descriptor, &opened) != 0)
            quit(errno == ENOSPC ? GATE_FAILED : WRONG_CALL, "cannot write %s: %s", path,
                 strerror(errno));
        if (!S_ISREG(opened.st_mode))
            return descriptor;
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
            quit(WRONG_CALL, "another clvet is writing %s; wait for it, or name another file",
                 path);
        /* Its last holder may have renamed it since we opened it. */
        if (stat(path, &named) == 0 && named.st_ino == opened.st_ino)
            return descriptor;
        close(descriptor);
    }
}

char *backup_path(const char *path)
{
    char *resolved = realpath(path, NULL);
    char *backup = clvet_format("%s~", resolved ? resolved : path);
    free(resolved);
    return backup;
}

int start_afresh(const char *path, int descriptor)
{
    struct stat earlier;
    if (fstat(descriptor, &earlier) != 0 || !S_ISREG(earlier.st_mode) || earlier.st_size == 0)
        return descriptor;
    char *resolved = realpath(path, NULL), *backup = backup_path(path);
    if (!resolved || rename(resolved, backup) != 0)
        quit(WRONG_CALL, "cannot keep %s as %s: %s", path, backup, strerror(errno));
    int fresh = claim_result_file(resolved);
    fchmod(fresh, earlier.st_mode);
    close(descriptor);
    free(backup);
    free(resolved);
    return fresh;
}
