"""Checks, times and tunes OpenCL kernels against NumPy's answers.

    x = np.arange(1000, dtype=np.float32)
    kernel = clvet.Kernel("twice.cl", [x, clvet.Out(2 * x)], global_size=x.size)
    kernel.check()

The clvet program does the work in processes of its own, so no driver is loaded into Python.
"""

from .arguments import Argument, Image, InOut, Local, Out, Sampler, Scalar, Scratch, Vector
from .kernel import Kernel
from .program import Error, devices, run_files
from .results import Failure, Result, Skipped

__all__ = [
    "Argument",
    "Error",
    "Failure",
    "Image",
    "InOut",
    "Kernel",
    "Local",
    "Out",
    "Result",
    "Sampler",
    "Scalar",
    "Scratch",
    "Skipped",
    "Vector",
    "devices",
    "run_files",
]
