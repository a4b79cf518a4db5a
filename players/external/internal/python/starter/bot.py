"""A Nim bot. It plays legally, but not well: that part is yours."""

from __future__ import annotations


class MyBot:
    """nimarena makes one of these, and calls move for each turn."""

    name = "MyBot"
    normal = False
    max_take = 0
    least = 1

    def set_rules(self, normal: bool, max_take: int) -> None:
        """Optional; called before each game.

        Unless normal, the last stick loses. A max_take of 0 is no limit,
        and -2 is half of a pile.
        """
        self.normal, self.max_take = normal, max_take

    def set_takes(self, takes: list[int]) -> None:
        """Optional; called if a move must take one of these numbers, smallest first."""
        self.least = takes[0]

    def move(self, state: list[int]) -> list[int]:
        """Return all the piles, with sticks gone from just one."""
        for pile, size in enumerate(state):
            if size >= self.least:
                state[pile] -= self.least
                break
        return state
