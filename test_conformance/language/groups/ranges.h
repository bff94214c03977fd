/* Ranges of one to three dimensions, and the place of each work-item in them. */
#ifndef LANGUAGE_GROUPS_RANGES_H
#define LANGUAGE_GROUPS_RANGES_H

#include "../language.h"

enum { DIMENSIONS = 3 };

/* What is wanted. The groups shrink to what the kernel allows. */
struct geometry {
    const char *name;
    cl_uint axes;
    size_t group[DIMENSIONS], groups[DIMENSIONS];
    bool is_ragged; /* the last group along each axis is smaller */
};

/* An axis that is not used has one work-item. */
struct range {
    cl_uint axes;
    size_t origin[DIMENSIONS], items[DIMENSIONS], group[DIMENSIONS];
    size_t count;
};

/* Skips the case if the device cannot run such a range. */
struct range fit_geometry(const struct clvet_environment *env, cl_kernel kernel,
                          const struct geometry *geometry);

void run_range(const struct clvet_environment *env, cl_kernel kernel, const struct range *range);

/* Work-items are numbered along x, then y, then z. `place` counts from the range's origin. */
struct work_item {
    size_t place[DIMENSIONS], group_id[DIMENSIONS], local_id[DIMENSIONS], local_size[DIMENSIONS];
    size_t rank, group_count; /* its linear local id, and the work-items in its group */
};

struct work_item work_item_at(const struct range *range, size_t number);

/* The number of the work-item in the same group that has this rank. */
size_t number_of_mate(const struct range *range, const struct work_item *item, size_t rank);

#endif
