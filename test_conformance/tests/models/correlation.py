import numpy as np

TYPES = ["f32", "f64"]


def cosine(d, e):
    return np.sum(d * e) / np.sqrt(np.sum(d * d) * np.sum(e * e))


def model(dim, a, b):
    with np.errstate(invalid="ignore"):
        return cosine(a - a.mean(), b - b.mean())


def means_not_subtracted(dim, a, b):
    return cosine(a, b)


def sums_of_squares_cancel(dim, precision, a, b):
    a, b = a.astype(precision), b.astype(precision)
    ab, aa, bb = (np.sum(p * q) - p.mean() * q.sum() for p, q in [(a, b), (a, a), (b, b)])
    return ab / np.sqrt(aa * bb)


def without(index, dim, a, b):
    return model(dim, np.delete(a, index), np.delete(b, index))


def first_element_dropped(dim, a, b):
    return without(0, dim, a, b)


def last_element_dropped(dim, a, b):
    return without(-1, dim, a, b)


def least_telling_element_dropped(dim, a, b):
    """A single element's share of r shrinks with the image, and the bound does not. Past 16384
    elements the promise is for a 4096th of the image."""
    if a.size > 16384:
        return without(np.arange(a.size // 4096) + 2, dim, a, b)
    d, e = (a - a.mean()) / a.std(), (b - b.mean()) / b.std()
    return without(abs(d * e - cosine(d, e) * (d * d + e * e) / 2).argmin(), dim, a, b)


def each_row_about_its_own_mean(dim, a, b):
    return cosine(a - a.mean(axis=1, keepdims=True), b - b.mean(axis=1, keepdims=True))


BUGS = [
    means_not_subtracted,
    first_element_dropped,
    last_element_dropped,
    least_telling_element_dropped,
    each_row_about_its_own_mean,
]
UNSTABLE = [sums_of_squares_cancel]

# The deviations are (-3, -1, 1, 3) / 2 and (-3, 1, -1, 3) / 2, so r = 16 / 20. No float holds the
# larger mean.
KNOWN = [
    (kind, "2x2", {"a": np.add([[1, 2], [3, 4]], mean), "b": [[1, 3], [2, 4]]}, [0.8])
    for kind in TYPES
    for mean in (0, 16_000_000)
]
