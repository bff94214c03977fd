"""Run it with pytest to check the kernel, or with python to tune it too."""

import numpy as np

import clvet

SOURCE = """
kernel void blur(global const float *x, global float *y, uint n, local float *tile)
{
    const size_t i = get_global_id(0), lane = get_local_id(0), first = i - lane;
    for (size_t k = lane; k < GROUP + 2; k += GROUP)
        tile[k] = first + k < n + 2 ? x[first + k] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        y[i] = (tile[lane] + tile[lane + 1] + tile[lane + 2]) / 3;
}
"""


def blur(n):
    x = np.random.default_rng(1).random(n + 2, dtype=np.float32)
    y = clvet.Out(np.convolve(x, np.ones(3) / 3, "valid"), dtype=np.float32, ulps=5)
    arguments = [x, y, np.uint32(n), clvet.Local(np.float32, "GROUP + 2")]
    groups = {"GROUP": [64, 16, 256]}
    return clvet.Kernel(SOURCE, arguments, f"round_up({n}, GROUP)", "GROUP", parameters=groups)


def test_blur():
    for n in (1, 1000):
        blur(n).check()


if __name__ == "__main__":
    kernel = blur(1 << 20)
    best = kernel.tune(seconds=10).require_pass()
    print(best.parameters, kernel.bench(best.parameters).median_ns, "ns")
