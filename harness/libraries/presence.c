#include "libraries/presence.h"

#include <string.h>

static struct answer {
    const struct library *library;
    char *absence;
} * answers;
static size_t answer_count;

static const char *explain_absence(const struct library *library, struct library_finder finder)
{
    for (size_t i = 0; i < answer_count; i++)
        if (answers[i].library == library)
            return answers[i].absence;
    struct answer answer = {library, finder.try_loading(library, finder.context)};
    answers = clvet_grow(answers, answer_count, sizeof *answers);
    answers[answer_count++] = answer;
    return answer.absence;
}

static char *explain_step(const struct clvet_step *step, const struct library *library,
                          enum memory_mode memory, struct library_finder finder)
{
    if (library->refuses_svm && memory == MEMORY_SVM)
        return clvet_format("%s takes no shared virtual memory", library->name);
    const char *absence = explain_absence(library, finder);
    if (absence)
        return clvet_format("%s", absence);
    const struct adapter *adapter = library->adapter;
    const char *refusal = adapter && adapter->refusal ? adapter->refusal(step) : NULL;
    return refusal ? clvet_format("%s %s", library->name, refusal) : NULL;
}

char *find_missing_library(const struct clvet_plan *plan, const struct backend *backend,
                           enum memory_mode memory, struct library_finder finder)
{
    char *reason = NULL;
    for (size_t i = 0; i < plan->step_count && !reason; i++) {
        const struct clvet_step *step = &plan->steps[i];
        if (!step->operation || step->operation == CLVET_COPY)
            continue;
        const struct library *library = find_library(backend, step->operation, plan->problem.type);
        reason = library ? explain_step(step, library, memory, finder)
                         : clvet_format("no library does this in %s on the %s back end",
                                        clvet_type_info(plan->problem.type)->name, backend->name);
    }
    return reason;
}

bool builds_at_each_shape(const struct clvet_family *family, const struct backend *backend)
{
    return family->target == CLVET_LIBRARY && family->operation != CLVET_COPY &&
           strcmp(backend->name, "opencl") == 0;
}
