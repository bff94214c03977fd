#ifndef HARNESS_BASE_ENERGY_UNITS_H
#define HARNESS_BASE_ENERGY_UNITS_H

#include "base/text.h"

static inline struct quantity format_energy(double joules)
{
    return joules >= 0.9995      ? format_figure(joules, " J")
           : joules >= 0.9995e-3 ? format_figure(joules * 1e3, " mJ")
                                 : format_figure(joules * 1e6, " uJ");
}

#endif
