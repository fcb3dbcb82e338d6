"""Exact analysis of rounds, in NumPy. It sees guesses and clues, and never a secret."""
