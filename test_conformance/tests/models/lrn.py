from layer_models import lrn

TYPES = ["f32", "f64"]


def model(dim, x):
    return lrn(x)


def square_left_out(dim, x):
    return x / 2**0.75


def sign_lost(dim, x):
    return lrn(abs(x))


def power_of_a_half(dim, x):
    return x / (2 + 0.001 * x**2) ** 0.5


BUGS = [square_left_out, sign_lost, power_of_a_half]

# The bases are 16, 81 and 2, and 16^0.75 = 8, 81^0.75 = 27.
KNOWN = [
    (kind, "1x3", {"x": [[14000**0.5, -(79000**0.5), 0]]}, [14000**0.5 / 8, -(79000**0.5) / 27, 0])
    for kind in TYPES
]
