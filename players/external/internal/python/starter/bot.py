"""A Nim bot. It plays legally, but not well. To improve it, change move."""

from __future__ import annotations


class MyBot:
    """nimarena makes one MyBot, and calls its move method on each turn."""

    name = "MyBot"  # the name in reports
    normal = False  # whether taking the last stick wins, rather than loses
    max_take = 0  # the most sticks that a move may take
    least = 1  # the fewest sticks that a move may take

    def set_rules(self, normal: bool, max_take: int) -> None:
        """Remember the rules. This is optional, and is called before each game.

        max_take is 0 if there is no limit. It is -2 if the limit is half of a pile.
        """
        self.normal, self.max_take = normal, max_take

    def set_takes(self, takes: list[int]) -> None:
        """Remember the smallest take. This is optional too.

        It is called only if a move must take one of a few numbers, such as [1, 3, 4].
        """
        self.least = takes[0]

    def move(self, state: list[int]) -> list[int]:
        """Get the size of each pile, and return all the piles with one made smaller.

        For the piles [1, 2, 3], one answer is [0, 2, 3].
        """
        # Take as few sticks as possible from the first pile that has enough.
        for pile, size in enumerate(state):
            if size >= self.least:
                state[pile] -= self.least
                break
        return state
