import numpy as np
from layer_models import normalised, softmax, terms_of

TYPES = ["f32", "f64"]


def model(dim, x):
    return softmax(x)


def peak_not_subtracted(dim, precision, x):
    return normalised(np.exp(x.astype(precision)))


def peak_starts_from_zero(dim, precision, x):
    return normalised(np.exp((x - x.max(axis=1, keepdims=True, initial=0)).astype(precision)))


def first_term_dropped(dim, x):
    return terms_of(x) / terms_of(x)[:, 1:].sum(axis=1, keepdims=True)


def last_term_dropped(dim, x):
    return terms_of(x) / terms_of(x)[:, :-1].sum(axis=1, keepdims=True)


def halves_not_rescaled(dim, x):
    halves = np.array_split(x, min(2, dim[1]), axis=1)
    return normalised(np.hstack([terms_of(half) for half in halves]))


def small_outputs_flushed(dim, x):
    y = softmax(x)
    return np.where(y < 1e-4, 0, y)


BUGS = [first_term_dropped, last_term_dropped, halves_not_rescaled, small_outputs_flushed]
UNSTABLE = [peak_not_subtracted, peak_starts_from_zero]

KNOWN = [
    (
        kind,
        "3x3",
        {"x": [np.log([1, 2, 5]), [1000, 1000, -1000], [-1000, -1000, -1000]]},
        [1 / 8, 2 / 8, 5 / 8, 1 / 2, 1 / 2, 0, 1 / 3, 1 / 3, 1 / 3],
    )
    for kind in TYPES
]
