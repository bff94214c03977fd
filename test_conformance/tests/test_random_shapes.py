"""Every variant is right at seeded random shapes. CLVET_RANDOM_SEED picks other ones."""

import random

import pytest
from workload_models import MODELS, SEED, check_shapes, open_problem

SHAPES_EACH = 4
MOST_ELEMENTS = 200_000


def random_length(generator):
    """Lengths cluster where kernels go wrong: at and beside powers of two."""
    power = 2 ** generator.randrange(9)
    return generator.choice([power, power, power + 1, max(power - 1, 1), generator.randint(1, 300)])


def random_shapes(build, name, kind):
    generator = random.Random(f"{SEED} {name}")
    rank = check_shapes(build, name, kind)[0].count("x") + 1
    shapes = set()
    while len(shapes) < SHAPES_EACH:
        shape = "x".join(str(random_length(generator)) for _ in range(rank))
        with open_problem(build, name, kind, shape) as problem:
            if problem and sum(x.size for x in problem.inputs.values()) <= MOST_ELEMENTS:
                shapes.add(shape)
    return sorted(shapes)


@pytest.mark.full
@pytest.mark.parametrize("name", MODELS)
def test_random_shapes(build, clvet, name):
    kind = random.Random(f"{SEED} {name} type").choice(MODELS[name].TYPES)
    cases = [f"{name}/*/{kind}/{shape}" for shape in random_shapes(build, name, kind)]
    hosts = ["--device", "openmp:0"] if "openmp:0" in clvet("devices").out else []
    outcome = clvet.recorded("run", *cases, "--seed", SEED, "--device", "cpu", *hosts)
    assert outcome.status == 0, outcome.out
    assert sum(case["status"] == "pass" for case in outcome.cases) >= 2 * SHAPES_EACH
