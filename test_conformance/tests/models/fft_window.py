import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

TYPES = ["cf32", "cf64"]


def model(dim, x):
    _, width, hop = dim
    return np.fft.fft(sliding_window_view(x, width)[::hop])


def hop_ignored(dim, x):
    length, width, hop = dim
    return np.fft.fft(sliding_window_view(x, width)[: (length - width) // hop + 1])


def windows_start_one_late(dim, x):
    return model(dim, np.roll(x, -1))


def window_takes_in_the_next_sample(dim, x):
    """As a convolution does whose padding is one point late."""
    _, width, hop = dim
    return model(dim, x) + np.append(x, 0)[width::hop, None]


BUGS = [hop_ignored, windows_start_one_late, window_takes_in_the_next_sample]

KNOWN = [("cf32", "6x2x3", {"x": [1, 2, 3, 4j, 5, 6]}, [3, -1, 5 + 4j, -5 + 4j])]
