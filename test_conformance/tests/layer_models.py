"""The layers in NumPy, for the models of their own workloads and of the network.

convolve and pool work on the last two axes.
"""

from functools import reduce

import numpy as np


def convolve_in_strips(padded, h, strip=32):
    """BLAS applies the mask, as a banded matrix, to the rows under it, laid end to end."""
    down, across = h.shape
    height, width = padded.shape[0] - down + 1, padded.shape[1] - across + 1
    bands = np.stack([np.pad(h, [(0, 0), (j, strip - 1 - j)]) for j in range(strip)], axis=-1)
    y = np.empty((height, width))
    for left in range(0, width, strip):
        count = min(strip, width - left)
        part = np.ascontiguousarray(padded[:, left : left + count + across - 1])
        band = bands[:, : part.shape[1], :count].reshape(-1, count)
        for top in range(min(down, height)):
            rows = y[top::down, left : left + count]
            rows[:] = part[top : top + len(rows) * down].reshape(len(rows), -1) @ band
    return y


def convolve(x, h, outside="constant"):
    """Where x is zero outside, the parts of a large mask that never meet it are left out."""
    radius = len(h) // 2
    reach = [
        min(radius, length - 1) if outside == "constant" else radius for length in x.shape[-2:]
    ]
    h = h[tuple(slice(radius - each, radius + each + 1) for each in reach)].astype(float)
    margins = [(0, 0)] * (x.ndim - 2) + [(each, each) for each in reach]
    padded = np.pad(x.astype(float), margins, outside)
    patches = np.lib.stride_tricks.sliding_window_view(padded, h.shape, axis=(-2, -1))
    if h.size <= 9:  # einsum is slow on short rows
        return sum(patches[..., i, j] * weight for (i, j), weight in np.ndenumerate(h))
    if x.ndim == 2:
        return convolve_in_strips(padded, h)
    return np.einsum("...ij,ij->...", patches, h)


def relu(x):
    return np.maximum(x, 0)


def windows(x, side):
    """A window spans axes -3 and -1 of the result."""
    down, across = x.shape[-2] // side, x.shape[-1] // side
    return x[..., : down * side, : across * side].reshape(*x.shape[:-2], down, side, across, side)


def pool(x, side):
    columns = windows(x, side).max(axis=-3)
    return reduce(np.maximum, np.moveaxis(columns, -1, 0))


def lrn(x):
    base = 2 + 0.001 * x**2
    return x * np.sqrt(np.sqrt(base)) / base


def normalised(terms):
    return terms / terms.sum(axis=1, keepdims=True)


def terms_of(x):
    return np.exp(x - x.max(axis=1, keepdims=True))


def softmax(x):
    return normalised(terms_of(x))


def least(terms):
    """The term whose loss is hardest to see, zeros aside."""
    terms = terms[terms != 0]
    return terms[abs(terms).argmin()] if terms.size else 0
