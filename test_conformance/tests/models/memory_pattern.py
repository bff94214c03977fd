import numpy as np

TYPES = ["i32"]


def model(dim, key, bits=np.uint32):
    places = (np.arange(dim[0]) + np.int64(key)).astype(bits)
    words = places * bits(0x9E3779B1)
    words = (words ^ (words >> 15)) * bits(0x2C1B3C6D)
    return np.maximum((words ^ (words >> 16)).astype(np.int32), 1 - 2**31).astype(np.int64)


def products_not_wrapped(dim, key):
    return model(dim, key, np.uint64)


BUGS = [products_not_wrapped]

KNOWN = [("i32", "2", {"key": [0]}, [0, -939406350])]
