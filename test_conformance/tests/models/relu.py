import numpy as np
from layer_models import relu

TYPES = ["f32", "f64", "i32"]


def model(dim, x):
    return relu(x)


def copied(dim, x):
    return x


def sign_cleared(dim, x):
    return np.abs(x)


BUGS = [copied, sign_cleared]

KNOWN = [(kind, "2x3", {"x": [[-2, 0, 3], [7, -1, 1]]}, [0, 0, 3, 7, 0, 1]) for kind in TYPES]
