/* Divides a soak's cases into shifts, and gives the present one its references. */
#ifndef HARNESS_SOAK_SHIFTS_H
#define HARNESS_SOAK_SHIFTS_H

#include "soak/state.h"

/* Makes the subjects of the cases that can run, and their shifts. */
void plan_shifts(struct soak *soak);
void free_shifts(struct soak *soak);

/* The most that one shift's references take. */
uint64_t most_dataset_bytes(const struct soak *soak);

/* The one whose cases have had the least time; NULL if all have ended. */
const struct shift *choose_shift(const struct soak *soak);

size_t count_active(const struct subject *subjects, size_t count);

/* Ends the present one, unless it is the same. */
void begin_shift(struct soak *soak, const struct shift *shift);
void end_shift(struct soak *soak);

/* The host's memory may be in the beam too. Computes the references anew if they have changed. */
void refresh_references(struct soak *soak);

#endif
