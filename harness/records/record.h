/* What every part may ask of a record. docs/results.md describes their members. */
#ifndef HARNESS_RECORDS_RECORD_H
#define HARNESS_RECORDS_RECORD_H

#include "base/text.h"

#include <clvet/verdict.h>

#include <stdio.h>

enum { RESULT_FORMAT = 1, MOST_SAMPLES = 301, MAX_SHARDS = 1000 };

bool is_kind(const json_t *record, const char *kind);
bool has_status(const json_t *record, enum clvet_status status);

/* In any way: neither passed nor skipped. */
bool has_failed(const json_t *record);

/* A case's name, device, memory mode and thread count in one string, for free(). */
char *identity_key(const json_t *record);

/* The same for the record that its test had while it was judged as a whole; NULL for a case that is
 * not one of a table. */
char *whole_test_key(const json_t *record);

/* Both go by the record alone, since a saved file may name tests that this program lacks. The name
 * of the case's test is for free(). */
bool is_benchmark(const json_t *record);
char *test_of(const json_t *record);

/* Its memory mode and thread count, as in ", map memory, 2 threads", and those after its device's
 * id. For free(). */
char *describe_mode(const json_t *record);
char *describe_place(const json_t *record);

/* The record of the device that a case ran on, or NULL. `devices` holds records by id. */
const json_t *device_of(const json_t *devices, const json_t *record);

/* The board or computer that a device's record is from: its label, else its host's name. */
const char *machine_of(const json_t *device);

/* Adds the operations and bytes per joule to an "energy" that has the joules of a launch. */
void add_work_per_joule(json_t *energy, const json_t *work);

/* Something that fails the gate but belongs to no case. */
json_t *make_incident(const char *source, enum clvet_status status, const char *reason);

/* A line of a result file, for free(). */
char *record_as_line(const json_t *record);

#endif
