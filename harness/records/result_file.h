/* Reads a result file. */
#ifndef HARNESS_RECORDS_RESULT_FILE_H
#define HARNESS_RECORDS_RESULT_FILE_H

#include <jansson.h>
#include <stdbool.h>
#include <sys/types.h>

struct result_file {
    json_t *records;   /* an array; the first, if there is one, is the "run" record */
    off_t whole_bytes; /* up to the end of the last whole record */
    bool ends_with_newline;
};

/* Returns a new record to keep in the place of a case's, so that a large file takes little memory.
 * It keeps the kind, name, device and status, and is called from several threads. */
typedef json_t *case_condenser(const json_t *record);

/* A last line that was cut short is left out, with a warning. Quits on any other damage. Without
 * `condense`, records are kept whole. */
struct result_file read_result_file(const char *path, case_condenser *condense);

#endif
