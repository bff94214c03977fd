/* Elimination for GPUs, BLOCK columns at a time. a is padded with the identity to `order` rows and
 * columns, and becomes L·U, with ones on L's diagonal.
 *   - `w` is stored by rows, `pitch` apart. It holds what is left of a, then U, and L's blocks on
 *     the diagonal. Beside a it has b, up to `width` columns in all, unless that is solved apart.
 *   - `lower` is stored by columns. It gets each panel when that is due, and keeps the rest of L.
 *   - `origins` has the row of a that each row came from, and then the last panel's moves.
 *
 * No index depends on the values, except for the pivot's row, which always exists. So a singular
 * matrix only gives infinities and NaNs. */

#define SYSTEM                                                                                     \
    const __global scalar *a, const __global scalar *b, __global scalar *x, __global scalar *w,    \
        __global scalar *lower, __global uint *origins, uint n, uint r, uint order, uint width,    \
        uint pitch
#define AT(row, column) w[(row)*pitch + (column)]
#define LOWER(row, column) lower[(column)*order + (row)]

/* The padding spreads a column over the banks, and keeps rows aligned. */
typedef scalar block_row[BLOCK + 4];
