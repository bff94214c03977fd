import numpy as np

TYPES = ["cf32", "cf64"]


def model(dim, x):
    return np.fft.fft(x)


def imaginary_parts_ignored(dim, x):
    return np.fft.fft(x.real)


def inverse_direction(dim, x):
    return np.fft.fft(x.conj()).conj()


def last_point_dropped(dim, x):
    return np.fft.fft(np.pad(x[:, :-1], ((0, 0), (0, 1))))


BUGS = [imaginary_parts_ignored, inverse_direction, last_point_dropped]

KNOWN = [
    (
        "cf64",
        "2x4",
        {"x": [[1, 2, 3, 4], [0, 1j, 0, 0]]},
        [10, -2 + 2j, -2, -2 - 2j, 1j, 1, -1j, -1],
    )
]
