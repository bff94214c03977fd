import numpy as np
from layer_models import least

TYPES = ["f16", "f32", "f64", "i32"]


def model(dim, a, b):
    return a.astype(float) @ b.astype(float)


def least_term_of_one_sum_dropped(dim, a, b):
    c = model(dim, a, b)
    c[0, 0] -= least(a[0] * b[:, 0])
    return c


def b_read_as_column_major(dim, a, b):
    return model(dim, a, b.reshape(b.shape[::-1]).T)


def both_signs_lost(dim, a, b):
    return model(dim, np.abs(a), np.abs(b))


BUGS = [least_term_of_one_sum_dropped, b_read_as_column_major, both_signs_lost]

KNOWN = [
    (
        kind,
        "2x2x3",
        {"a": [[1, 2, 3], [4, 5, -6]], "b": [[7, 8], [9, 10], [11, 12]]},
        [58, 64, 7, 10],
    )
    for kind in TYPES
]
