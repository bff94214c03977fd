__kernel void count_with_host(__global atomic_uint *counter)
{
    for (int i = 0; i < 64; i++)
        atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_all_svm_devices);
}
