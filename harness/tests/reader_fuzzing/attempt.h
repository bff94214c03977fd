/* What the fuzz targets share. They work in the current folder. */
#ifndef HARNESS_TESTS_ATTEMPT_H
#define HARNESS_TESTS_ATTEMPT_H

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define MUST_HOLD(condition) ((condition) ? (void)0 : report_broken(#condition))
_Noreturn void report_broken(const char *property);

void save_bytes(const char *path, const void *data, size_t size);

/* Returns false if `work` quit, which it may only do as a wrong call, with a message that holds
 * `culprit`. The memory that it leaves is lost, as it would be to the exit. */
bool attempt(void (*work)(void *context), void *context, const char *culprit);

/* Attempts "report ..." or "compare ...", and returns the exit status. */
enum exit_status attempt_command(const char *command_line, const char *culprit);

#endif
