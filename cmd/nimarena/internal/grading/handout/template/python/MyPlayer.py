"""Your player. It does not make a move yet: that part is yours."""

from __future__ import annotations


def move(state: list[int]) -> list[int]:
    """Get the size of each pile, and return all the piles with just one made smaller.

    For the piles [1, 2, 3], one answer is [1, 2, 0]. Some piles may be empty.
    """
    # Take some sticks here. Returning the piles unchanged is not a legal move.
    return state
