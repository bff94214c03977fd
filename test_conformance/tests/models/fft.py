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


def padded_to_a_power_of_two(dim, x):
    length = dim[1]
    return np.fft.fft(x, 1 << (length - 1).bit_length())[:, :length]


def convolution_wraps_round(dim, x):
    """Bluestein's convolution, padded by only half."""
    length = dim[1]
    n = np.arange(length)
    chirp = np.exp(-1j * np.pi * (n * n % (2 * length)) / length)
    mirrored = np.concatenate([chirp, chirp[length // 2 : 0 : -1]]).conj()
    spectrum = np.fft.fft(x * chirp, len(mirrored)) * np.fft.fft(mirrored)
    return np.fft.ifft(spectrum)[:, :length] * chirp


BUGS = [imaginary_parts_ignored, inverse_direction, last_point_dropped]
BUGS += [padded_to_a_power_of_two, convolution_wraps_round]

KNOWN = [
    (
        "cf64",
        "2x4",
        {"x": [[1, 2, 3, 4], [0, 1j, 0, 0]]},
        [10, -2 + 2j, -2, -2 - 2j, 1j, 1, -1j, -1],
    ),
    ("cf64", "1x3", {"x": [[1, 2, 3]]}, [6, -1.5 + 0.75**0.5 * 1j, -1.5 - 0.75**0.5 * 1j]),
    ("cf64", "1x47", {"x": np.eye(47)[1:2]}, np.exp(-2j * np.pi * np.arange(47) / 47)),
]
