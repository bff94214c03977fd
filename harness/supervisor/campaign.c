#include "supervisor/campaign.h"

#include "base/clock.h"

#include <math.h>

/* Long enough for most builds, so that a case that no longer hangs is seen to pass. */
#define KNOWN_HANG_SECONDS 3.0

double seconds_left_in_budget(const struct campaign *campaign)
{
    return campaign->settings->budget_seconds - seconds_used();
}

double deadline_for(const struct test_case *one, double usual_seconds)
{
    return one->is_known_hang ? fmin(usual_seconds, KNOWN_HANG_SECONDS) : usual_seconds;
}
