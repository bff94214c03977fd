/* The input is a .npy file. */
#include "attempt.h"

#include "data/npy.h"

#include <stdlib.h>
#include <string.h>

/* Complex values for free(), or NULL if the file is refused. Each starts as `filler`'s bytes. */
static double *read_array(const char *path, struct npy_header *header, int filler)
{
    FILE *file = fopen(path, "re");
    char *refusal = read_npy_header(file, header);
    double *values = NULL;
    if (!refusal) {
        values = clvet_allocate(header->count, 2 * sizeof *values);
        memset(values, filler, header->count * 2 * sizeof *values);
        MUST_HOLD(!read_npy_values(file, header, CLVET_CF64, values));
    }
    free(refusal);
    fclose(file);
    return values;
}

/* Every value is set, and what was read survives being written and read again. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    save_bytes("given.npy", data, size);
    struct npy_header header, copy_header;
    double *values = read_array("given.npy", &header, 0);
    if (!values)
        return 0;
    size_t bytes = header.count * 2 * sizeof *values;
    MUST_HOLD(!write_npy("copy.npy", CLVET_CF64, header.rank, header.extents, values));
    double *again = read_array("given.npy", &header, 1);
    double *copy = read_array("copy.npy", &copy_header, 2);
    MUST_HOLD(copy && memcmp(header.extents, copy_header.extents, sizeof header.extents) == 0);
    MUST_HOLD(again && memcmp(values, again, bytes) == 0 && memcmp(values, copy, bytes) == 0);
    free(copy);
    free(again);
    free(values);
    return 0;
}
