import numpy as np

TYPES = ["cf32", "cf64"]


def model(dim, x):
    return np.fft.fft2(x)


def columns_left_out(dim, x):
    return np.fft.fft(x)


def left_transposed(dim, x):
    return np.fft.fft2(x).T


def sides_exchanged(dim, x):
    return np.fft.fft2(x.reshape(dim[1], dim[0]))


def columns_padded_to_a_power_of_two(dim, x):
    height, width = dim
    return np.fft.fft2(x, (1 << (height - 1).bit_length(), width))[:height]


BUGS = [columns_left_out, left_transposed, sides_exchanged, columns_padded_to_a_power_of_two]

KNOWN = [("cf32", "2x2", {"x": [[1, 2], [3, 4j]]}, [6 + 4j, 2 - 4j, -4j, -4 + 4j])]
