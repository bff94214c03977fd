/* For --repro: the OpenCL calls that an API test makes, written down as statements of C while it
 * makes them. The text lies in shared memory, so it outlasts a worker that crashes or hangs. */
#ifndef HARNESS_TRANSCRIPT_TRANSCRIPT_H
#define HARNESS_TRANSCRIPT_TRANSCRIPT_H

#include <clvet/api_test.h>

/* Reasons why the statements may not tell a driver with the fault from one without. */
enum gap {
    CLOCK_GAP,
    RACE_GAP,
    CALLBACK_GAP,
    THREAD_GAP,
    EXTENSION_GAP,
    STRANGER_GAP,
    FILE_GAP,
    DATA_GAP,
    LENGTH_GAP,
    GAP_COUNT,
};

enum { MOST_CALLS = 20000, MOST_TEXT_BYTES = 24 << 20, MOST_BLOCK_BYTES = 4 << 20 };

/* The body of main, and the long arrays that would hide it. */
enum part { STATEMENTS, ARRAYS, PART_COUNT };

struct transcript {
    enum { NOT_BEGUN, BEGUN, PASSED } state;
    unsigned gaps; /* a bit for each */
    size_t call_count, lengths[PART_COUNT];
    char parts[PART_COUNT][MOST_TEXT_BYTES];
    char unfinished[1 << 16];           /* the calls that have not returned */
    char kernel_file[MOST_BLOCK_BYTES]; /* if the test offered one */
};

/* For the supervisor, before it starts the workers. Pages cost nothing until they are written. */
struct transcript *map_transcript(void);
void unmap_transcript(struct transcript *transcript);

/* For the worker. Nothing is written down if `transcript` is NULL. With `continues`, it starts
 * with what keep_transcript kept: the work that a batch of cases shares. */
void begin_transcript(struct transcript *transcript, const struct clvet_environment *env,
                      bool continues);
void keep_transcript(void);
void end_transcript(bool has_passed);

#endif
