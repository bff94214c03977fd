import numpy as np

TYPES = ["f32", "f64"]


def model(dim, a, b):
    try:
        return np.linalg.solve(a, b)
    except np.linalg.LinAlgError:
        return np.full(b.shape, np.nan)


def eliminate(a, b, choose, precision=np.float64):
    """`choose` picks the pivot from what is left of a column."""
    n = len(a)
    w = np.hstack([a, b]).astype(precision)
    for k in range(n):
        chosen = k + choose(w[k:, k])
        w[[k, chosen]] = w[[chosen, k]]
        w[k] /= w[k, k]
        w[k + 1 :] -= np.outer(w[k + 1 :, k], w[k])
    for k in reversed(range(n)):
        w[:k, n:] -= np.outer(w[:k, k], w[k, n:])
    return w[:, n:]


def no_pivoting(column):
    return 0


def largest(column):
    return np.argmax(abs(column))


def last_row_not_searched(column):
    return largest(column[: max(len(column) - 1, 1)])


def rows_of_b_not_exchanged(dim, a, b):
    return model(dim, a[np.argmax(abs(a), axis=0)], b)


def one_entry_dropped(dim, a, b):
    a = a.copy()
    a[-1, -1] *= len(a) == 1
    return model(dim, a, b)


def a_read_as_column_major(dim, a, b):
    return model(dim, a.T, b)


BUGS = [rows_of_b_not_exchanged, one_entry_dropped, a_read_as_column_major]

KNOWN = [
    (
        kind,
        "3x2",
        {"a": [[0, 2, 1], [1, 1, 1], [4, -1, 2]], "b": [[7, 1], [6, 0], [8, -2]]},
        [[1, -1], [2, 0], [3, 1]],
    )
    for kind in TYPES
]
