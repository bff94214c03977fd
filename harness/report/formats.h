/* A digest as other programs read it. Whatever a driver wrote stays text in each format. */
#ifndef HARNESS_REPORT_FORMATS_H
#define HARNESS_REPORT_FORMATS_H

#include "gate/digest.h"

#include <stdio.h>

void write_csv(FILE *file, const struct digest *digest);
void write_junit(FILE *file, const struct digest *digest);
void write_markdown(FILE *file, const struct digest *digest);
void write_json(FILE *file, const struct digest *digest);

/* These two are for the digest of a run. */
void write_cts_results(FILE *file, const struct digest *digest);
void write_ctest_measurements(FILE *file, const struct digest *digest);

#endif
