/* The parts of a database entry's key. All texts are for free(). */
#ifndef HARNESS_SETTINGS_KEYS_H
#define HARNESS_SETTINGS_KEYS_H

#include <clvet/workload.h>

/* One spelling for each vendor: "Advanced Micro Devices, Inc." and "AuthenticAMD" are "amd". */
char *vendor_key(const char *vendor);

/* Lower-case words, without the vendor, marks, remarks in brackets, a clock rate or a revision:
 * "ARM Mali-T628 MP6 r0p1" is "mali t628". */
char *device_key(const char *name);

/* Whether one of those two functions gives both texts the same key. */
bool same_key(char *(*key)(const char *), const char *a, const char *b);

/* The shape with each dimension rounded to a power of four, as in "4096x4096x1024". */
char *size_class(const struct clvet_problem *problem);

bool is_size_class(const char *text, const struct clvet_workload *workload);

/* Whether the problem's dimensions round to the same powers as those in the text. */
bool is_in_size_class(const char *size_class, const struct clvet_problem *problem);

#endif
