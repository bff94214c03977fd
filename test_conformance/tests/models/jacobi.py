import numpy as np

TYPES = ["f32", "f64"]


def iterate(steps, a, b):
    diagonal = np.diag(a)
    others = a - np.diag(diagonal)
    x = np.zeros_like(b)
    for _ in range(steps):
        x = (b - others @ x) / diagonal
    return x


def model(dim, a, b):
    return iterate(dim[1], a, b)


def one_step_more(dim, a, b):
    return iterate(dim[1] + 1, a, b)


def one_step_fewer(dim, a, b):
    return iterate(dim[1] - 1, a, b)


def last_column_dropped(dim, a, b):
    a = a.copy()
    a[:-1, -1] = 0
    return model(dim, a, b)


def updated_in_place(dim, a, b):
    x = np.zeros_like(b)
    for _ in range(dim[1]):
        for i, row in enumerate(a):
            x[i] += (b[i] - row @ x) / row[i]
    return x


BUGS = [one_step_more, one_step_fewer, last_column_dropped, updated_in_place]

# x goes (2, 3), (1.25, 2), (1.5, 2.375).
KNOWN = [(kind, "2x3", {"a": [[4, 1], [1, 2]], "b": [8, 6]}, [1.5, 2.375]) for kind in TYPES]
