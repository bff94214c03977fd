/* Runs fills and comparisons on the device, in one queue with an instance's own launches.
 *
 * It checks itself in every list: it plants one wrong bit, which must be found as just that, and
 * each comparison must show that it ran from end to end. */
#ifndef HARNESS_UPSETS_CHECKER_H
#define HARNESS_UPSETS_CHECKER_H

#include "upsets/error_log.h"

/* The kernels take a buffer's size in 32 bits. */
#define MOST_CHECKED_BYTES (UINT32_MAX - (1U << 20))

struct checker {
    const struct instance *instance;
    struct buffer *buffers; /* the instance's, and then its own */
    size_t buffer_count;

    struct kernel fill, poison, compare;
    size_t report; /* a buffer of findings */
    struct finding *findings;
    uint64_t list_count;

    /* The present list. */
    struct clvet_step *steps;
    struct launch *launches;
    size_t launch_count, comparison_count;
    struct finding planted;
};

/* It has the instance's buffers, and no kernels yet. */
struct checker begin_checker(const struct instance *instance);
void build_checker(struct checker *checker, size_t most_comparisons);
void free_checker(struct checker *checker);

/* Returns its number. */
size_t add_checker_buffer(struct checker *checker, size_t bytes);

/* The self-test overwrites `output`, one of the instance's buffers, with a spoilt `answer`. */
void begin_list(struct checker *checker, size_t output, size_t answer);
void add_fill(struct checker *checker, size_t from, size_t to, uint32_t mask);
void add_poison(struct checker *checker, size_t buffer);
void add_plan(struct checker *checker);

/* `like` is the instance's buffer that both are shaped as. */
void add_comparison(struct checker *checker, size_t found, size_t answer, size_t like,
                    uint32_t mask);

/* Runs the list, and gives the time that it took. Its comparisons, in the order in which they were
 * added, are valid until the next list. If the checker failed a check of itself there are none, and
 * `trouble` says which. */
struct list_result {
    const struct finding *findings;
    const char *trouble;
    uint64_t host_ns;
} run_list(struct checker *checker);

#endif
