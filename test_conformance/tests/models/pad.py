import numpy as np

TYPES = ["f32", "f64", "cf32", "cf64"]


def model(dim, x, mode="constant"):
    h, w, h2, w2 = dim
    return np.pad(x, [(0, max(h2 - h, 0)), (0, max(w2 - w, 0))], mode)[:h2, :w2]


def edge_repeated_for_zeros(dim, x):
    return model(dim, x, "edge")


def rows_read_with_the_target_pitch(dim, x):
    return np.resize(x, dim[2:]) * model(dim, np.ones(x.shape))


def bottom_right_corner_kept(dim, x):
    return model(dim, x[::-1, ::-1])[::-1, ::-1]


def imaginary_parts_dropped(dim, x):
    return model(dim, x.real)


BUGS = [
    edge_repeated_for_zeros,
    rows_read_with_the_target_pitch,
    bottom_right_corner_kept,
    imaginary_parts_dropped,
]

KNOWN = [
    ("f32", "2x3x3x2", {"x": [[1, 2, 3], [4, 5, 6]]}, [[1, 2], [4, 5], [0, 0]]),
    ("cf64", "2x1x1x2", {"x": [[1 + 2j], [3 - 4j]]}, [[1 + 2j, 0]]),
]
