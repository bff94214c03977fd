#include "base/folders.h"

#include "base/text.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void create_folder(const char *purpose, const char *path)
{
    char *partial = clvet_format("%s/", path);
    for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            quit(WRONG_CALL, "%s: cannot create %s: %s", purpose, partial, strerror(errno));
        *slash = '/';
    }
    if (access(partial, W_OK) != 0)
        quit(WRONG_CALL, "%s: cannot write to %s: %s", purpose, path, strerror(errno));
    free(partial);
}

struct draft begin_draft(const char *target)
{
    char *resolved = realpath(target, NULL); /* a link stays a link */
    struct draft draft = {.target = resolved ? resolved : clvet_format("%s", target)};
    struct stat old;
    bool exists = stat(draft.target, &old) == 0;
    bool replaceable = !exists || S_ISREG(old.st_mode); /* unlike /dev/stdout */
    draft.path = replaceable ? clvet_format("%s.%ld.tmp", draft.target, (long)getpid()) : NULL;
    draft.file = fopen(replaceable ? draft.path : target, "we");
    if (!draft.file)
        quit(GATE_FAILED, "cannot write %s: %s", target, strerror(errno));
    if (exists && replaceable)
        fchmod(fileno(draft.file), old.st_mode);
    return draft;
}

void commit_draft(struct draft draft)
{
    bool written = fflush(draft.file) == 0 && !ferror(draft.file) &&
                   (!draft.path || fsync(fileno(draft.file)) == 0);
    if (!written || fclose(draft.file) != 0 ||
        (draft.path && rename(draft.path, draft.target) != 0)) {
        int error = errno;
        if (draft.path)
            remove(draft.path);
        quit(GATE_FAILED, "cannot write %s: %s", draft.target, strerror(error));
    }
    free(draft.path);
    free(draft.target);
}

/* A file that is not there yet is known by its folder and its name. */
static char *resolve(const char *path)
{
    const char *slash = strrchr(path, '/');
    char *copy = clvet_format("%s", path), *folder = realpath(dirname(copy), NULL);
    char *resolved =
        clvet_format("%s/%s", folder ? folder : "", folder && slash ? slash + 1 : path);
    free(folder);
    free(copy);
    return resolved;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
               first.st_ino == second.st_ino;
    char *left = resolve(a), *right = resolve(b);
    bool same = strcmp(left, right) == 0;
    free(left);
    free(right);
    return same;
}
