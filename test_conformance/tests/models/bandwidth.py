import numpy as np

TYPES = ["f32"]


def model(dim, x):
    return x


def tail_past_the_last_vector_left_out(dim, x):
    return np.where(np.arange(x.size) < x.size // 4 * 4, x, 0)


def first_lane_copied_to_all(dim, x):
    return x[np.arange(x.size) // 4 * 4]


def copied_as_halves(dim, x):
    return x.astype(np.float16)


BUGS = [tail_past_the_last_vector_left_out, first_lane_copied_to_all, copied_as_halves]

KNOWN = [("f32", "3", {"x": [1.5, -2, 0]}, [1.5, -2, 0])]
