import numpy as np

TYPES = ["f32", "f64", "i32"]


def model(dim, x, h):
    return np.convolve(x.astype(float), h.astype(float))


def mask_not_flipped(dim, x, h):
    return model(dim, x, h[::-1])


def taps_past_a_work_group_dropped(dim, x, h):
    return model(dim, x, h * (np.arange(h.size) < 256))


def one_term_of_the_longest_sum_dropped(dim, x, h):
    y = model(dim, x, h)
    y[x.size // 3 + h.size * 2 // 3] -= x[x.size // 3] * h[h.size * 2 // 3]
    return y


def edge_repeated_for_zeros(dim, x, h):
    """The taps that reach before the signal meet its first sample, and those past it its last."""
    y = model(dim, x, h)
    y[: h.size - 1] += x[0] * np.cumsum(h[:0:-1])[::-1]
    y[x.size :] += x[-1] * np.cumsum(h[:-1])
    return y


BUGS = [
    mask_not_flipped,
    taps_past_a_work_group_dropped,
    one_term_of_the_longest_sum_dropped,
    edge_repeated_for_zeros,
]

KNOWN = [
    *((kind, "2x3", {"x": [1, 2], "h": [3, -4, 5]}, [3, 2, -3, 10]) for kind in TYPES),
    # The middle product overflows 32 bits, but no output does.
    (
        "i32",
        "3x3",
        {"x": [4_000_000, 8_000_000, 4_000_000], "h": [200, -400, 200]},
        [800_000_000, 0, -1_600_000_000, 0, 800_000_000],
    ),
]
