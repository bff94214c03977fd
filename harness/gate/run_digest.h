#ifndef HARNESS_GATE_RUN_DIGEST_H
#define HARNESS_GATE_RUN_DIGEST_H

#include "gate/digest.h"
#include "gate/gate.h"

struct digest digest_run(const struct gate *gate);

#endif
