__kernel void memory_pattern(const __global element *key, __global element *y, uint n)
{
    const uint index = get_global_id(0);
    uint word = (index + as_uint(key[0])) * 0x9E3779B1;
    word = (word ^ word >> 15) * 0x2C1B3C6D;
    if (index < n)
        y[index] = max(as_int(word ^ word >> 16), -0x7FFFFFFF);
}
