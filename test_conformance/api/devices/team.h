/* Devices in one context, each with a queue. */
#ifndef API_DEVICES_TEAM_H
#define API_DEVICES_TEAM_H

#include "../common/trial.h"

enum { MOST_DEVICES = 4 };

struct team {
    size_t count;
    const struct clvet_environment *members[MOST_DEVICES];
};

/* Of the first few devices. */
struct team team_of(const struct trial *t, struct devices devices);

enum handover { BY_EVENT, BY_FINISH, BY_MIGRATION };

/* The devices take turns on one buffer, which is then checked. */
void take_turns(struct team team, enum handover handover);

#endif
