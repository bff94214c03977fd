import numpy as np
from layer_models import convolve

TYPES = ["f32", "f64", "i32"]


def model(dim, x, h):
    return convolve(x, h)


def mask_flipped(dim, x, h):
    return convolve(x, h[::-1, ::-1])


def mask_transposed(dim, x, h):
    return convolve(x, h.T)


def edges_repeated(dim, x, h):
    return convolve(x, h, "edge")


def one_term_dropped(dim, x, h):
    return convolve(x, h) - x * h[len(h) // 2, len(h) // 2]


def mask_cut_to_a_work_group(dim, x, h):
    return convolve(x, h * (np.arange(len(h)) < 256))


BUGS = [mask_flipped, mask_transposed, edges_repeated, one_term_dropped, mask_cut_to_a_work_group]

KNOWN = [
    (
        kind,
        "2x3x3",
        {"x": [[1, 2, 3], [4, 5, 6]], "h": [[1, 0, 0], [0, 10, 100], [0, -1, 0]]},
        [206, 315, 24, 540, 651, 62],
    )
    for kind in TYPES
]
