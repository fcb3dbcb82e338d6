"""Published strategies and a plain search, to check the solver against."""

import numpy as np

from games.engine.solver import search


def smallest_worst_case(sizes):
    return sizes.max(axis=0).astype(np.int64)


def most_parts(sizes):
    return -(sizes > 0).sum(axis=0, dtype=np.int64)


def best_guess_without_shortcuts(position, strategy):
    return search._best_among(position.space.codes, position, strategy)
