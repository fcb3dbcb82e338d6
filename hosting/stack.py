"""Spares deep calls, such as Django's, from asking the system for memory over and over.

CPython keeps its frames in blocks of 16 KB, and frees a block as soon as the call that began it
returns. A loop at the edge of a block therefore maps and unmaps memory for every call it makes.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def call_with_spare_stack(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return function(*args, **kwargs)


# This makes its frame just over 256 KB. Blocks grow by doubling, so the rest of 512 KB is left for
# the calls within it. Memory that is never touched costs nothing.
call_with_spare_stack.__code__ = call_with_spare_stack.__code__.replace(co_stacksize=2**15)
