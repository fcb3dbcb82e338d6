from tests.visitors import ANYONE

ROWS = [
    ("get", f"/{hub}/", None, ANYONE) for hub in ["games", "learn", "together", "standings", "you"]
]
