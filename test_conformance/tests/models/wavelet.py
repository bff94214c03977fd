import numpy as np

TYPES = ["f32", "f64", "i32"]

LOW = [0.852698679009, 0.377402855613, -0.110624404418, -0.023849465020, 0.037828455507]
HIGH = [-0.788485616406, 0.418092273222, 0.040689417609, -0.064538882629]


def lifted(padded, to_whole):
    even, odd = padded[2::2], padded[5:-4:2]
    d = odd - to_whole(9 / 16 * (even[1:-2] + even[2:-1]) - (even[:-3] + even[3:]) / 16 + 0.5)
    return even[1:-2] - to_whole(-(np.r_[d[0], d[:-1]] + d) / 4 + 0.5), d


def filtered(padded):
    low, high = (np.convolve(padded, taps[:0:-1] + taps, "same") for taps in (LOW, HIGH))
    return low[4:-4:2], high[5:-4:2]


def model(dim, x, mirror="reflect", to_whole=np.floor):
    padded = np.pad(x, 4, mirror)
    return np.concatenate(lifted(padded, to_whole) if x.dtype.kind == "i" else filtered(padded))


def truncated_for_floor(dim, x):
    return model(dim, x, to_whole=np.trunc)


def end_samples_repeated_in_the_mirror(dim, x):
    return model(dim, x, "symmetric")


def wrapped_for_mirrored(dim, x):
    return model(dim, x, "wrap")


def halves_interleaved(dim, x):
    return model(dim, x).reshape(2, -1).T


def sixteenths_overflow(dim, x):
    return model(dim, x, to_whole=lambda v: (v * 16).astype(np.int64).astype(np.int32) >> 4)


BUGS = [
    truncated_for_floor,
    end_samples_repeated_in_the_mirror,
    wrapped_for_mirrored,
    halves_interleaved,
    sixteenths_overflow,
]

KNOWN = [
    (
        "i32",
        "16",
        {"x": [14, 87, 45, 30, 67, 33, 29, 2, 50, 4, 82, 88, 63, 65, 90, 70]},
        [44, 53, 56, 17, 25, 69, 64, 82, 61, -30, -15, -33, -65, 15, -10, -23],
    ),
    # A constant has no detail, even at the end of the range.
    ("i32", "6", {"x": [1 - 2**31] * 6}, [1 - 2**31] * 3 + [0] * 3),
    # An impulse at x[1] gives the taps, and its mirror image at x[-1] adds to them.
    *(
        (
            kind,
            "8",
            {"x": [0, 1, 0, 0, 0, 0, 0, 0]},
            [2 * LOW[1], LOW[1] + LOW[3], LOW[3], 0, HIGH[0] + HIGH[2], HIGH[2], 0, 0],
        )
        for kind in ("f32", "f64")
    ),
]
