import numpy as np
from layer_models import pool, windows

TYPES = ["f32", "f64", "i32"]


def model(dim, x):
    return pool(x, dim[2])


def starts_from_zero(dim, x):
    return np.maximum(pool(x, dim[2]), 0)


def window_always_2(dim, x):
    return windows(x, dim[2])[:, :2, :, :2].max(axis=(1, 3))


def remainder_left_out_of_the_pitch(dim, x):
    height, width, side = dim
    pitch = width // side * side
    return pool(x.ravel()[: height * pitch].reshape(height, pitch), side)


BUGS = [starts_from_zero, window_always_2, remainder_left_out_of_the_pitch]

KNOWN = [
    (kind, "3x5x2", {"x": [[1, 4, -7, -3, 9], [2, 3, -5, -8, 9], [9, 9, 9, 9, 9]]}, [4, -3])
    for kind in TYPES
]
