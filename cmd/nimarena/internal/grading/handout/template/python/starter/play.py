"""Play one game of Nim.

Each player is human, random or mine, which is your MyPlayer. The piles may follow:

    python3 play.py human mine 1 2 3 4 5
"""

from __future__ import annotations

import importlib
import json
import random
import sys
from pathlib import Path

RULES = json.loads(Path(__file__).with_name("nim-rules.json").read_text())
MAX_PILE = 999


def allows(size: int, take: int) -> bool:
    """Report whether a move may take that many sticks from a pile of that size."""
    most = max(size // 2, 1) if RULES["at_most_half"] else RULES["max_take"] or size
    is_listed = not RULES["takes"] or take in RULES["takes"]
    return 1 <= take <= min(size, most) and is_listed


def next_states(state: list[int]) -> list[list[int]]:
    """Return the piles that each legal move would leave."""
    return [
        [*state[:pile], size - take, *state[pile + 1 :]]
        for pile, size in enumerate(state)
        for take in range(1, size + 1)
        if allows(size, take)
    ]


def ask_random(state: list[int]) -> list[int]:
    """Make every legal move with the same probability."""
    return random.choice(next_states(state))


def ask_human(state: list[int]) -> list[int]:
    """Ask a person for a move, until the move is legal."""
    while True:
        words = input("Type a row and how many sticks to take, such as 2 1: ").split()
        try:
            row, take = map(int, words)
        except ValueError:
            print("Type two numbers: first the row, and then how many sticks to take.")
            continue

        if not 1 <= row <= len(state):
            print(f"There is no row {row}. Choose a row from 1 to {len(state)}.")
        elif not allows(state[row - 1], take):
            size = state[row - 1]
            print(f"Row {row} has {size}, and the rules do not let you take {take}.")
        else:
            state[row - 1] -= take
            return state


def ask_mine(state: list[int]) -> list[int]:
    """Ask your player. It is loaded only when it plays."""
    return list(importlib.import_module("MyPlayer").move(state) or [])


PLAYERS = {"human": ask_human, "random": ask_random, "mine": ask_mine}
NAMES = {"human": "Human", "random": "Random", "mine": "MyPlayer"}


def play(mover: str, other: str, state: list[int]) -> str:
    """Play and show one game, and return the winner. An illegal move loses."""
    while next_states(state):
        print()
        for pile, size in enumerate(state):
            print(f"Row {pile + 1}:" + " |" * size)
        print(NAMES[mover], "to move.")

        answer = PLAYERS[mover](list(state))
        if answer not in next_states(state):
            print(f"Given {state}, {NAMES[mover]} returned {answer}.")
            print("That is not a legal move.")
            return other
        state = answer
        mover, other = other, mover

    return other if RULES["last_move_wins"] else mover


def main(args: list[str]) -> None:
    """Play the game that the program's arguments ask for."""
    players = args[:2] or ["human", "random"]
    if len(players) == 1 or not set(players) <= set(PLAYERS):
        sys.exit("Name two of human, random and mine, as in: play.py human mine 1 2 3")
    for word in args[2:]:
        if not word.isdecimal() or not 1 <= int(word) <= MAX_PILE:
            sys.exit(f"{word} is not a pile: give numbers from 1 to {MAX_PILE}")

    piles = [int(word) for word in args[2:]] or RULES["start"]
    try:
        print(NAMES[play(players[0], players[1], piles)], "wins.")
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")


if __name__ == "__main__":
    main(sys.argv[1:])
