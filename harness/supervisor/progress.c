#include "supervisor/progress.h"

#include "base/clock.h"
#include "base/terminal.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TROUBLED_TESTS = 5 };

static char *describe(const struct progress *progress, size_t number, const char *name)
{
    if (progress->total > 0)
        return clvet_format("[%zu/%zu] %s", number, progress->total, name);
    return clvet_format("[%.0f/%g s, %zu %s] %s",
                        fabs(seconds_used() - progress->uncounted_seconds),
                        progress->budget_seconds, progress->done,
                        progress->counted ? progress->counted : "tried", name);
}

/* In a log the lines come ever more seldom, but often enough to show that the run is alive. */
void show_progress(struct progress *progress, const char *running)
{
    const double shortest_log_interval = 10, longest_log_interval = 60;
    double now = seconds_used();
    if (now < progress->next_line_seconds)
        return;
    char *line = describe(progress, progress->done + 1, running);
    if (is_terminal(stderr)) {
        show_status_line(line);
    } else {
        fprintf(stderr, "%s\n", line);
        progress->next_line_seconds =
            now + fmin(fmax(now, shortest_log_interval), longest_log_interval);
    }
    free(line);
}

void show_trouble(struct progress *progress, const char *test, const char *name,
                  const char *trouble)
{
    if (progress->troubled_tests.count == MOST_TROUBLED_TESTS ||
        contains_word(&progress->troubled_tests, test))
        return;
    add_word(&progress->troubled_tests, test);
    char *line = describe(progress, progress->done, name);
    clear_status_line();
    fprintf(stderr, "%s: %s\n", line, trouble);
    free(line);
}

void end_progress(struct progress *progress)
{
    clear_status_line();
    free_words(&progress->troubled_tests);
}
