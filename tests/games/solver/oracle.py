"""Perfect play by trying everything. It uses the plain rules, and nothing of the solver."""

from functools import cache
from itertools import product

from games.engine.rules import clue_for


def all_codes(variant):
    codes = map("".join, product(variant.digits, repeat=variant.pegs))
    return [code for code in codes if variant.repeats or len(set(code)) == variant.pegs]


def costs_by_trying_everything(variant, secrets):
    """The cost of each guess there is."""
    win = clue_for(secrets[0], secrets[0])

    def groups_by(guess):
        groups = {}
        for secret in secrets:
            groups.setdefault(clue_for(secret, guess), set()).add(secret)
        return frozenset(frozenset(group) for clue, group in groups.items() if clue != win)

    splits = {guess: groups_by(guess) for guess in all_codes(variant)}
    different = set(splits.values())

    def total(left, groups):
        return len(left) + sum(least(left & group) for group in groups)

    @cache
    def least(left):
        if len(left) <= 1:
            return len(left)
        telling = (split for split in different if not any(left <= group for group in split))
        return min(total(left, split) for split in telling)

    everything = frozenset(secrets)
    return {
        guess: (total(everything, split) - least(everything)) / len(secrets)
        for guess, split in splits.items()
    }
