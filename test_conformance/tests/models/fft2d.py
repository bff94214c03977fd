import numpy as np

TYPES = ["cf32", "cf64"]


def model(dim, x):
    return np.fft.fft2(x)


def columns_left_out(dim, x):
    return np.fft.fft(x)


def left_transposed(dim, x):
    return np.fft.fft2(x).T


BUGS = [columns_left_out, left_transposed]

KNOWN = [("cf32", "2x2", {"x": [[1, 2], [3, 4j]]}, [6 + 4j, 2 - 4j, -4j, -4 + 4j])]
