"""Telling a misspelt name from one that is only not in use yet."""

import re
from functools import lru_cache


def is_slip(a: str, b: str) -> bool:
    """Whether names differ by case or by one slip of the hand, rather than as those of a series."""
    if a.lower() == b.lower():
        return a != b
    a, b = (re.sub(r"\d+|[ _-][a-z]$", "", name.lower()).rstrip(" _-") for name in (a, b))
    if a == b or max(len(a), len(b)) < 4:
        return False
    while a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


@lru_cache(maxsize=1024)
def is_misspelt(a: str, b: str) -> bool:
    """Whether names differ by a slip or a plural. "wall" is no "ball", nor "teamA" "teamB"."""
    x, y = a.lower(), b.lower()
    if x != y and x.replace("ies", "y") == y.replace("ies", "y"):
        return True
    return x[:1] == y[:1] and (x[:-1] != y[:-1] or x == y) and is_slip(a, b)
