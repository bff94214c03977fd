/* The numbers that options take. Each function quits if the text is not one. */
#ifndef HARNESS_CLI_QUANTITIES_H
#define HARNESS_CLI_QUANTITIES_H

#include <stdint.h>

/* "90", "90s", "90m", "12h" or "2d"; above 0. */
double parse_seconds(const char *option, const char *text);

/* "15", "15%" or "7.5%", as a share of 1. */
double parse_percentage(const char *option, const char *text);

/* "512M", "1.5GiB"; above 0. */
double parse_bytes(const char *option, const char *text);

double parse_celsius(const char *option, const char *text);
uint64_t parse_limit(const char *option, const char *text);

#endif
