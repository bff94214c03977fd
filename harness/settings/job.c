#include "settings/job.h"

const char *const tier_names[] = {"smoke", "default", "full", "exhaustive", NULL};

size_t guard_bytes(const struct job *job)
{
    return job->settings->no_guards ? 0 : 16384;
}
