"""Argon2 is slow on purpose. Only the tests of a real `up` and of upgrades pay its full price."""

from django.contrib.auth.hashers import Argon2PasswordHasher


def make_cheap():
    Argon2PasswordHasher.time_cost = Argon2PasswordHasher.parallelism = 1
    Argon2PasswordHasher.memory_cost = 8
