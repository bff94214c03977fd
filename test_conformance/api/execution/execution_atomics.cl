/* Every work-item applies each operation of BATCH once to the cell for it, and keeps the old value
 * that it got. Cells are of the type CELL. With -DLOCAL there is one work-group. */
#ifdef cl_khr_global_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#endif
#ifdef cl_khr_global_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#endif
#ifdef cl_khr_local_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#endif
#ifdef cl_khr_local_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#ifdef LOCAL
#define SPACE __local
#else
#define SPACE __global
#endif

#define AT(type, row) ((volatile SPACE type *)&cells[row])
#define VALUE(row) values[row * get_global_size(0)]

#define UNARY(function, type, row) VALUE(row) = function(AT(type, row));
#define BINARY(function, type, row) VALUE(row) = function(AT(type, row), (type)VALUE(row));

/* An attempt fails only for a wrong first guess or for another work-item's success, so a broken
 * exchange gives a wrong result, not an endless loop. */
#define ADD_BY_EXCHANGE(function, type, row)                                                       \
    {                                                                                              \
        type guess = 0;                                                                            \
        for (size_t attempt = 0; attempt <= get_global_size(0); attempt++) {                       \
            const type old = function(AT(type, row), guess, (type)((CELL)guess + VALUE(row)));     \
            if (old == guess)                                                                      \
                break;                                                                             \
            guess = old;                                                                           \
        }                                                                                          \
        VALUE(row) = guess;                                                                        \
    }

__kernel void contend(__global CELL *global_cells, __global CELL *values)
{
    values += get_global_id(0);
#ifdef LOCAL
    __local CELL cells[CELLS];
    if (get_local_id(0) == 0)
        for (uint i = 0; i < CELLS; i++)
            cells[i] = global_cells[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    BATCH
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        for (uint i = 0; i < CELLS; i++)
            global_cells[i] = cells[i];
#else
    __global CELL *cells = global_cells;
    BATCH
#endif
}
