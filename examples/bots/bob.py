"""Plays at random, but for the last pile."""

import random

name = "Bob"


def move(state: list[int]) -> list[int]:
    """Return the piles after the move. nimarena seeds random for each game."""
    piles = [pile for pile, size in enumerate(state) if size > 0]
    pile = random.choice(piles)
    if len(piles) == 1 and state[pile] > 1:
        state[pile] = 1
    else:
        state[pile] = random.randrange(state[pile])
    return state
