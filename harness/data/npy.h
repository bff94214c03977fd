/* NumPy's .npy format, versions 1.0 to 3.0. Errors are messages for free(); NULL means success. */
#ifndef HARNESS_DATA_NPY_H
#define HARNESS_DATA_NPY_H

#include <clvet/element.h>

#include <stdint.h>
#include <stdio.h>

enum { NPY_MAX_RANK = 8, NPY_MAX_HEADER_BYTES = 65536 };

struct npy_header {
    char kind;           /* 'b', 'i', 'u', 'f' or 'c' */
    size_t scalar_bytes; /* of one component */
    bool big_endian, fortran_order;
    size_t rank;
    size_t extents[NPY_MAX_RANK];
    size_t count;
};

/* Leaves the file at its data, and checks that all of that is there. */
char *read_npy_header(FILE *file, struct npy_header *header);

/* Fills `values` in row-major order, as the host holds those of `type`. Real data gets zero
 * imaginary parts. An integer type refuses what it cannot hold; to a float type nothing is rounded
 * yet. */
char *read_npy_values(FILE *file, const struct npy_header *header, enum clvet_type type,
                      double *values);

char *write_npy(const char *path, enum clvet_type type, size_t rank, const size_t *extents,
                const void *elements);

/* "(3, 4)", for free(). */
char *npy_shape_text(size_t rank, const size_t *extents);

#endif
