/* Three workloads that do nothing but copy, multiply and add, or start. They are checked like any
 * other, but are not tests: `bench` samples them beside its cases. */
#ifndef HARNESS_CEILINGS_PROBES_H
#define HARNESS_CEILINGS_PROBES_H

#include "settings/job.h"

enum ceiling_kind { LAUNCH_CEILING, COPY_CEILING, FMA_CEILING, CEILING_KIND_COUNT };

/* Independent sums in the FMA probe: more than latency × ports, and fewer than 16 registers. */
enum { FMA_CHAINS = 12 };

/* The job that measures one ceiling of the device, threads and arithmetic of `beside`. */
struct job probe_job(enum ceiling_kind kind, const struct job *beside, struct effort effort);

/* Only in a build with OpenMP. */
void register_host_probes(void);

#endif
