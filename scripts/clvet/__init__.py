"""Checks, times and tunes OpenCL kernels against NumPy."""
