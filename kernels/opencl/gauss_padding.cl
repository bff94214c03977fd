/* An entry of a and b side by side. a is padded with the identity to `order` rows and columns, and
 * b with zeros. */
INLINE scalar padded_entry(const __global scalar *a, const __global scalar *b, uint n, uint r,
                           uint order, uint row, uint column)
{
    if (row < n && column < n)
        return a[row * n + column];
    if (row < n && column >= order && column - order < r)
        return b[row * r + (column - order)];
    return row == column ? 1 : 0;
}
