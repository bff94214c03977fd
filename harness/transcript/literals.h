/* The test's data as C. */
#ifndef HARNESS_TRANSCRIPT_LITERALS_H
#define HARNESS_TRANSCRIPT_LITERALS_H

#include <clvet/support.h>

/* A copy of the test's memory, for free(). Tests of errors pass sizes and addresses that are wrong,
 * so what cannot be read is zeros. */
void *peek(uint64_t address, size_t bytes);

/* One number of at most 8 bytes, read in the same way. */
uint64_t peek_number(uint64_t address, size_t bytes);

/* The rest are for free(). A string, with a line of C for each of its lines: */
char *spell_text(const char *text, size_t length);

/* The name of a new array of a type of char: */
char *spell_long_data(const char *type, const void *data, size_t bytes);

/* The name of an object or of a place in host memory, or else NULL: */
char *spell_address(uint64_t address);

/* An array, in which objects and places in host memory go by their names: */
char *spell_data(const void *data, size_t bytes);

#endif
