"""Where one costly test runs many times, `make test` takes the first run and the rest are slow."""

import os

import pytest


def first_of(cases):
    first, *others = cases
    return [first, *(pytest.param(case, marks=pytest.mark.slow) for case in others)]


def seeds(count):
    """For a random walk. SEEDS=100 in the environment asks for a hundred."""
    return first_of(range(int(os.environ.get("SEEDS", count))))
