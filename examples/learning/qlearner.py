"""A bot that learns Nim by playing, and remembers what it learned between runs.

    nimarena match qlearner.py random --piles 3,4,5 --games 3000 --workers 1

Use one worker, so that one process sees every game and saves the table.
"""

from __future__ import annotations

import json
import os
import random

TABLE = "qlearner.json"
EXPLORATION = 0.05
LEARNING_RATE = 0.3


def key(piles: list[int]) -> str:
    """Name a position. The order of the piles does not matter."""
    return " ".join(str(size) for size in sorted(piles) if size)


def successors(piles: list[int]) -> list[list[int]]:
    """List the piles after each possible move."""
    return [
        piles[:row] + [left] + piles[row + 1 :]
        for row, size in enumerate(piles)
        for left in range(size)
    ]


class QLearner:
    """Q-learning, with a value for each position that a move of its own leaves."""

    name = "QLearner"

    def __init__(self) -> None:
        self.values: dict[str, float] = {}
        self.last: str | None = None  # what its last move in this game left
        if os.path.exists(TABLE):
            with open(TABLE) as file:
                self.values = json.load(file)

    def value(self, piles: list[int]) -> float:
        """Return how good it is to leave these piles, from -1 to 1."""
        return self.values.get(key(piles), 0.0)

    def learn(self, target: float) -> None:
        """Move the value of its last move towards what came of it."""
        if self.last is not None:
            old = self.values.get(self.last, 0.0)
            self.values[self.last] = old + LEARNING_RATE * (target - old)

    def move(self, piles: list[int]) -> list[int]:
        """Make the best move that it knows, or now and then try another."""
        options = successors(piles)
        choice = max(options, key=self.value)
        self.learn(self.value(choice))
        if random.random() < EXPLORATION:
            choice = random.choice(options)
        self.last = key(choice)
        return choice

    def game_over(self, won: bool, _piles: list[int]) -> None:
        """Take the result as the reward."""
        self.learn(1.0 if won else -1.0)
        self.last = None

    def close(self) -> None:
        """Save the table. Renaming a whole file means that a crash cannot break it."""
        draft = f"{TABLE}.{os.getpid()}"
        with open(draft, "w") as file:
            json.dump(self.values, file)
        os.replace(draft, TABLE)
