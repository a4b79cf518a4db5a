"""An adapter for a CS50-style learner: a file nim.py whose train(games) gives a player.

    nimarena check nim.py --adapter learner.py --piles 1,3,5,7

Training happens once, as this file loads, and not for each move or game.
"""

from __future__ import annotations

import nim  # type: ignore[import-not-found]

TRAINED = nim.train(10000)


class MyPlayer:
    """Asks the trained player, and turns its row and count into piles."""

    def move(self, piles: list[int]) -> list[int]:
        """Return the piles after the learner's best move."""
        row, count = TRAINED.choose_action(list(piles), epsilon=False)
        piles[row] -= count
        return piles
