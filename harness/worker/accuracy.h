#ifndef WORKER_ACCURACY_H
#define WORKER_ACCURACY_H

#include <clvet/verdict.h>

/* Gives the present case's record its "accuracy". */
void report_accuracy(const struct clvet_accuracy *accuracy);

#endif
