/* The names in a database entry, as somebody may have typed them. */
#ifndef HARNESS_SETTINGS_SPELLING_H
#define HARNESS_SETTINGS_SPELLING_H

#include "base/text.h"

/* Gives each name that differs from one of this program's only in letter case or padding that
 * one's spelling. Returns why the entry can apply to no case, for free(), or NULL. */
char *respell_entry(json_t *entry);

#endif
