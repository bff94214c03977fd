/* How a case ends and what it says on the way.
 *
 * A failure or a skip never returns. The runner waits for the device, releases what the case owns
 * (see clvet/owned.h), and then unwinds to one point: where the worker waits for its next case. So
 * a test needs no clean-up on its error paths.
 *
 * After a crash, a hang, a fatal failure, or a clean-up that does not work, the next case gets a
 * new worker instead, so an error that sticks to the driver cannot reach it. */
#ifndef CLVET_VERDICT_H
#define CLVET_VERDICT_H

#include <clvet/support.h>

enum clvet_status { CLVET_PASS, CLVET_FAIL, CLVET_SKIP, CLVET_CRASH, CLVET_TIMEOUT };

const char *clvet_status_name(enum clvet_status status);

_Noreturn void clvet_fail(const char *format, ...) CLVET_PRINTF(1, 2);
_Noreturn void clvet_skip(const char *format, ...) CLVET_PRINTF(1, 2);

/* A failure after which the driver or the process cannot be trusted: an error from the driver, a
 * stray write, or anything found inside a driver's callback. */
_Noreturn void clvet_fail_fatally(const char *format, ...) CLVET_PRINTF(1, 2);

/* Adds a line of information to the case's record. */
void clvet_note(const char *format, ...) CLVET_PRINTF(1, 2);

/* The largest error among some neighbouring inputs: a share of the limit, or ULPs if there is none.
 */
struct clvet_error_point {
    double x, error;
};

/* The result that used the largest share of its limit. */
struct clvet_accuracy {
    double error, limit; /* in ULPs unless `is_absolute`; either may be INFINITY */
    bool is_absolute;
    const char *input; /* the call, as one would type it */
    unsigned lane;
    uint64_t judged;   /* results that the host compared with its reference */
    uint64_t screened; /* inputs that the device looked at first */
    const struct clvet_error_point *points;
    size_t point_count;
};

/* Puts the figures in the case's record, whether it then passes or fails. */
void clvet_record_accuracy(const struct clvet_accuracy *accuracy);

/* Says what the case is about to do, as in "building the kernel". A crash or hang quotes it. */
void clvet_phase(const char *format, ...) CLVET_PRINTF(1, 2);

/* Fails the case with the message and its place in the source unless `condition` holds. */
#define CLVET_EXPECT(condition, ...)                                                               \
    ((condition) ? (void)0 : clvet_fail_at(__FILE__, __LINE__, __VA_ARGS__))

/* Unless `condition` holds, the case will fail with the message. It goes on first, so that its
 * failure says all that is wrong. */
#define CLVET_CHECK(condition, ...) ((condition) ? (void)0 : clvet_fail_later(__VA_ARGS__))

/* Skips the case with the message unless `condition` holds. */
#define CLVET_REQUIRE(condition, ...) ((condition) ? (void)0 : clvet_skip(__VA_ARGS__))

_Noreturn void clvet_fail_at(const char *file, int line, const char *format, ...)
    CLVET_PRINTF(3, 4);
void clvet_fail_later(const char *format, ...) CLVET_PRINTF(1, 2);

/* Fails the case now if a CLVET_CHECK has not held. The runner calls it when the case returns. */
void clvet_end_checks(void);

/* The runner's ear. Without one, messages go to stderr and the process exits with 1 or 77. */
struct clvet_listener {
    void (*note)(const char *text);
    void (*phase)(const char *text);
    void (*end)(enum clvet_status status, const char *reason); /* must not return */
    void (*accuracy)(const struct clvet_accuracy *accuracy);   /* may be NULL */
};

void clvet_set_listener(const struct clvet_listener *listener);

/* Whether a failure or skip on this thread may unwind. Setting it returns what it was. A case that
 * ends while it may not, even with a pass, is the last of its process. */
bool clvet_may_unwind(void);
bool clvet_allow_unwinding(bool allowed);

#endif
