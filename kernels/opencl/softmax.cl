/* Rows that fit in a chunk are read once. Longer ones take three launches, with the same arguments:
 * the peak and Σ e^(x − peak) of each chunk, their merger for each row, and the quotients. */
#include "softmax_teams.cl"

#define LONG_ROWS                                                                                  \
    const __global scalar *restrict x, __global scalar *restrict y, __global scalar2 *of_chunks,   \
        __global scalar2 *of_rows, uint columns, uint chunks

/* Kahan's summation keeps the error small however many chunks a work-item has. */
__kernel GROUP_SIZE(GROUP, 1) void softmax_merge(LONG_ROWS)
{
    SHARED scalar area[2 * GROUP];
    const __global scalar2 *own = of_chunks + get_group_id(0) * chunks;
    scalar peak = LOWEST, sum = 0, lost = 0;
    for (uint i = get_local_id(0); i < chunks; i += GROUP)
        peak = fmax(peak, own[i].x);
    peak = across_team(area, peak, GROUP, false);
    for (uint i = get_local_id(0); i < chunks; i += GROUP) {
        const scalar term = own[i].y * exp(own[i].x - peak) + lost, next = sum + term;
        lost = term - (next - sum);
        sum = next;
    }
    sum = across_team(area, sum, GROUP, true);
    if (get_local_id(0) == 0)
        of_rows[get_group_id(0)] = MAKE2(peak, sum);
}

#ifdef VECTORS

/* For GPUs. A work-group holds a chunk in registers, or several short rows, one for each team. */
#include "softmax_shares.cl"

/* Replaces the team's values by e^(value − peak), and returns the peak and their sum. */
INLINE scalar2 summarise(lanes *values, __local scalar *area, uint team)
{
    const scalar own_peak = peak_of_lanes(largest(values, VECTORS));
    const scalar peak = across_team(area, own_peak, team, false);
    const scalar own_sum = sum_of_lanes(exponentiate(values, VECTORS, peak));
    const scalar sum = across_team(area, own_sum, team, true);
    return MAKE2(peak, sum);
}

__kernel GROUP_SIZE(GROUP, 1) void softmax_rows(const __global scalar *x, __global scalar *y,
                                                uint rows, uint columns, uint team)
{
    SHARED scalar area[2 * GROUP];
#ifdef TEAM
    team = TEAM;
#endif
    const uint row = (uint)get_global_id(0) / team, start = min(row, rows - 1) * columns;
    lanes values[VECTORS];
    load_share(values, VECTORS, x + start, columns, team);
    const scalar2 summary = summarise(values, area, team);
    if (row < rows)
        store_share(y + start, values, VECTORS, summary.y, columns, team);
}

__kernel GROUP_SIZE(GROUP, 1) void softmax_chunk_sums(LONG_ROWS)
{
    SHARED scalar area[2 * GROUP];
    const uint chunk = get_group_id(0), left = chunk % chunks * CHUNK;
    lanes values[VECTORS];
    load_share(values, VECTORS, x + chunk / chunks * columns + left, columns - left, GROUP);
    const scalar2 summary = summarise(values, area, GROUP);
    if (get_local_id(0) == 0)
        of_chunks[chunk] = summary;
}

/* Starts from the last chunk, which is still in the cache. */
__kernel GROUP_SIZE(GROUP, 1) void softmax_chunks(LONG_ROWS)
{
    const uint chunk = get_num_groups(0) - 1 - get_group_id(0);
    const uint row = chunk / chunks, left = chunk % chunks * CHUNK;
    const scalar2 summary = of_rows[row];
    lanes values[VECTORS];
    load_share(values, VECTORS, x + row * columns + left, columns - left, GROUP);
    exponentiate(values, VECTORS, summary.x);
    store_share(y + row * columns + left, values, VECTORS, summary.y, columns - left, GROUP);
}

#else

/* For CPUs. A work-item makes its passes over a chunk in the cache. */
#include "softmax_exp.cl"

INLINE scalar peak_of(const __global scalar *x, uint count)
{
    lanes peaks = SPLAT(WIDTH, LOWEST), others = peaks;
    for (uint at = 0; at < count; at += 2 * WIDTH) {
        peaks = fmax(peaks, load_padded(x, at, count, LOWEST));
        others = fmax(others, load_padded(x, at + WIDTH, count, LOWEST));
    }
    return peak_of_lanes(fmax(peaks, others));
}

/* Returns Σ e^(x − peak). With a scale other than zero, it also writes the scaled terms. The
 * memory would be idle meanwhile, so the next chunk is fetched. */
INLINE scalar add_terms(const __global scalar *x, __global scalar *y, uint count, scalar peak,
                        scalar scale)
{
    lanes sum = SPLAT(WIDTH, 0);
    for (uint at = 0; at < count; at += WIDTH) {
        PREFETCH(x + count + at);
        if (scale != 0)
            PREFETCH(y + at + PREFETCH_DISTANCE);
        const lanes term = exp_nonpositive(load_padded(x, at, count, LOWEST) - SPLAT(WIDTH, peak));
        sum += term;
        if (scale != 0)
            store_clipped(y, at, count, term * SPLAT(WIDTH, scale));
    }
    return sum_of_lanes(sum);
}

__kernel void softmax_rows(const __global scalar *restrict x, __global scalar *restrict y,
                           uint rows, uint columns, uint team)
{
    x += get_global_id(0) * columns;
    y += get_global_id(0) * columns;
    const lanes scale = SPLAT(WIDTH, 1 / add_terms(x, y, columns, peak_of(x, columns), 1));
    for (uint at = 0; at < columns; at += WIDTH)
        store_clipped(y, at, columns, load_padded(y, at, columns, 0) * scale);
}

__kernel void softmax_chunk_sums(LONG_ROWS)
{
    const uint chunk = get_global_id(0), left = chunk % chunks * CHUNK;
    const uint start = chunk / chunks * columns + left, count = min((uint)CHUNK, columns - left);
    const scalar peak = peak_of(x + start, count);
    of_chunks[chunk] = MAKE2(peak, add_terms(x + start, y, count, peak, 0));
}

__kernel void softmax_chunks(LONG_ROWS)
{
    const uint row = (uint)get_global_id(0) / chunks,
               left = (uint)get_global_id(0) % chunks * CHUNK;
    const uint start = row * columns + left, count = min((uint)CHUNK, columns - left);
    add_terms(x + start, y + start, count, of_rows[row].x, 1 / of_rows[row].y);
}

#endif
