import numpy as np
from layer_models import convolve, lrn, pool, relu, softmax

TYPES = ["f32", "f64"]


def layers(conv1, conv2, dense1, dense2):
    return {
        "conv1": lambda x: convolve(x, conv1),
        "relu1": relu,
        "pool1": lambda x: pool(x, 2),
        "lrn1": lrn,
        "conv2": lambda x: convolve(x, conv2),
        "relu2": relu,
        "lrn2": lrn,
        "pool2": lambda x: pool(x, 2),
        "dense1": lambda x: x.reshape(-1, 64) @ dense1.T,
        "relu3": relu,
        "dense2": lambda x: x @ dense2.T,
        "relu4": relu,
        "softmax": softmax,
    }


def model(dim, x, changes=None, **weights):
    for layer in (layers(**weights) | (changes or {})).values():
        x = layer(x)
    return x


def with_layers(name, **changes):
    def bug(dim, **inputs):
        return model(dim, changes=changes, **inputs)

    bug.__name__ = name
    return bug


def term_dropped(buffer):
    """The last term of each sum of one layer."""

    def bug(dim, **inputs):
        weights = inputs[buffer].copy()
        weights[-1 if buffer.startswith("conv") else slice(None), -1] = 0
        return model(dim, **inputs | {buffer: weights})

    bug.__name__ = f"term_of_{buffer}_dropped"
    return bug


def first_image_only(dim, x, **weights):
    return model(dim, x[[0] * len(x)], **weights)


BUGS = [
    first_image_only,
    with_layers("pooled_before_lrn", lrn2=lambda x: pool(x, 2), pool2=lrn),
    with_layers("lrn_without_its_square", lrn1=lambda x: x / 2**0.75),
    *(with_layers(f"relu{i}_left_out", **{f"relu{i}": np.copy}) for i in (1, 2, 3, 4)),
    *map(term_dropped, ["conv1", "conv2", "dense1", "dense2"]),
]


def known_inputs():
    """One pixel, whose way through the network can be followed by hand. LRN maps `bright` to an
    eighth of it, conv2 restores it and moves it one place left, and it ends as feature 8·1 + 2."""
    bright = 14000**0.5
    x, dense1, dense2 = np.zeros((1, 32, 32)), np.zeros((384, 64)), np.zeros((10, 384))
    x[0, 5, 12] = bright
    dense1[[100, 200], 10] = 8 / bright, -1
    dense2[[3, 4, 5], [100, 100, 200]] = np.log(11), -1, -1
    conv1, conv2 = [[0, 0, 0], [0, 1, 0], [0, 0, 0]], [[0, 0, 0], [0, 0, 8], [0, 0, 0]]
    return {"x": x, "conv1": conv1, "conv2": conv2, "dense1": dense1, "dense2": dense2}


KNOWN = [(kind, "1", known_inputs(), np.array([1, 1, 1, 11, *[1] * 6]) / 20) for kind in TYPES]
