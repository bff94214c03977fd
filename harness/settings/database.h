/* Tuning databases: the user's own file, and the one built into the program. */
#ifndef HARNESS_SETTINGS_DATABASE_H
#define HARNESS_SETTINGS_DATABASE_H

#include "base/text.h"

struct database {
    const char *name; /* its path, or "built-in" */
    json_t *entries;  /* an array; NULL if there is no such database */
};

enum { OWN_DATABASE, BUILT_IN_DATABASE, DATABASE_COUNT };

/* In the order of look-up. */
struct databases {
    struct database items[DATABASE_COUNT];
};

/* `named` is the user's file, or NULL for the usual place. Quits if a file is damaged, or if the
 * user's is `to_be_written` and could not be. */
struct databases load_databases(const char *named, bool to_be_written);
void free_databases(struct databases *databases);

/* Consumes the entry, and puts it into the user's file in place of one with the same key. */
void store_entry(struct databases *databases, json_t *entry);

#endif
