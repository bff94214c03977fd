/* The input is one result file, or two with a form feed between them. */
#include "attempt.h"

#include <stdlib.h>
#include <string.h>

/* A merged file is judged as its parts are, and a written baseline can be read. */
static void check_report(const char *files)
{
    char *command = clvet_format("report %s --results merged --write-baseline known --junit "
                                 "/dev/null --csv /dev/null --markdown /dev/null",
                                 files);
    enum exit_status status = attempt_command(command, ".jsonl");
    free(command);
    if (status == WRONG_CALL)
        return;
    MUST_HOLD(attempt_command("report merged --json", NULL) == status);
    attempt_command("report merged --baseline known", NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *gap = memchr(data, '\f', size), *second = gap ? gap + 1 : data;
    save_bytes("old.jsonl", data, gap ? (size_t)(gap - data) : size);
    save_bytes("new.jsonl", second, size - (size_t)(second - data));
    check_report(gap ? "old.jsonl new.jsonl" : "old.jsonl");
    attempt_command("compare old.jsonl new.jsonl --junit /dev/null --markdown /dev/null", ".jsonl");
    return 0;
}
