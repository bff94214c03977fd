from layer_models import least

TYPES = ["f32", "f64"]


def model(dim, a, x, b):
    return a @ x + b


def last_term_dropped(dim, a, x, b):
    return a[:, :-1] @ x[:-1] + b


def least_term_of_one_sum_dropped(dim, a, x, b):
    y = model(dim, a, x, b)
    y[0] -= least(a[0] * x)
    return y


def only_one_work_group_of_columns(dim, a, x, b):
    return a[:, :256] @ x[:256] + b


def a_read_as_column_major(dim, a, x, b):
    return a.reshape(a.shape[::-1]).T @ x + b


BUGS = [
    last_term_dropped,
    least_term_of_one_sum_dropped,
    only_one_work_group_of_columns,
    a_read_as_column_major,
]

KNOWN = [
    (kind, "2x3", {"a": [[1, 2, 3], [4, 5, -6]], "x": [7, 8, 9], "b": [10, -20]}, [60, -6])
    for kind in TYPES
]
