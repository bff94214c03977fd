/* Finds the database entry for a case, and makes the entry for a tuned one. */
#ifndef HARNESS_SETTINGS_LOOKUP_H
#define HARNESS_SETTINGS_LOOKUP_H

#include "settings/database.h"
#include "settings/job.h"

/* Sets `job->setting` if an entry applies. Returns the "tuning" member of the case's record: the
 * source, the entry's key and origin, and why any nearer entries were passed over. */
json_t *look_up_setting(const struct databases *databases, struct job *job);

/* Returns why the job cannot use an entry of its test, or NULL. */
const char *read_entry(struct setting *setting, const json_t *entry, const struct job *job);

json_t *make_entry(const struct job *job, struct setting setting, const char *origin);

#endif
