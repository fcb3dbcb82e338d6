"""A limit on a search. It counts work and not seconds, so every machine gives the same answer."""

import math


class OutOfBudget(Exception):
    pass


class Budget:
    """A unit is roughly a microsecond's work."""

    def __init__(self, units: float = math.inf) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfBudget
