"""Speaks the nimarena protocol for a Python bot."""

from __future__ import annotations

import faulthandler
import os
import sys
from _operator import index

import nimarena_find
import nimarena_load
from nimarena_load import SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

ADAPTER = os.path.dirname(__file__)
HALF = -2  # the take limit that means half of a pile
SIGQUIT = 3
# These are the formats of a move line for each small number of piles. Such a line is
# short enough to be written in one system call.
MOVE_LINES = {n: b"move %b" + b" %d" * n + b"\n" for n in range(20)}


def open_channel() -> tuple[BinaryIO, int]:
    """Return the protocol's input, and the descriptor of its output."""
    requests, answers = 3, 4
    if SETTINGS["channel"] == "stdio":
        requests, answers = os.dup(0), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
    os.set_inheritable(requests, False)
    os.set_inheritable(answers, False)
    return open(requests, "rb"), answers


def describe(error: BaseException) -> bytes:
    """Print the bot's part of a traceback, and return it as one line."""
    own = tuple(root + os.sep for root in SETTINGS["roots"])
    ours = (ADAPTER, nimarena_find.CALL)
    frames = []
    frame = error.__traceback__
    while frame:
        if not frame.tb_frame.f_code.co_filename.startswith(ours):
            frames.append(frame)
        frame = frame.tb_next

    where = ""
    for frame, following in zip(frames, [*frames[1:], None]):
        frame.tb_next = following
        file = frame.tb_frame.f_code.co_filename
        if file.startswith(own) and "-packages" not in file:
            where = f" ({os.path.basename(file)}:{frame.tb_lineno})"

    first = frames[0] if frames else None
    sys.__excepthook__(type(error), error.with_traceback(first), first)
    return one_line(f"{type(error).__name__}: {str(error)[:300]}{where}")


def format_answer(answer: Any) -> bytes:
    """Return a list of whole numbers as digits, and any other value as words."""
    if type(answer) is not list and hasattr(answer, "tolist"):  # an array
        answer = answer.tolist()
    try:
        if isinstance(answer, (list, tuple)):
            return b" %d" * len(answer) % tuple(map(index, answer))
    except TypeError:
        pass
    except ValueError:
        return b" a huge number"

    if answer is None:
        return b" None"
    kind = type(answer).__name__
    own_repr: object = type(answer).__repr__
    if own_repr is object.__repr__:  # the default repr has an address in it
        return one_line(f"an object of the class {kind}")
    return one_line(f"{kind} {repr(answer)[:200]}")


def numbers_in(answer: Any) -> Any:
    """Return a number, or the parts of a pair of any kind, as a list."""
    parts = answer.tolist() if hasattr(answer, "tolist") else answer
    if isinstance(parts, (int, float)):
        parts = [parts]
    elif isinstance(parts, dict):
        parts = next(iter(parts.items())) if len(parts) == 1 else [*parts.values()]
    elif len(getattr(parts, "__dict__", ())) == 2:
        parts = [*vars(parts).values()]
    elif len(getattr(parts, "__slots__", ())) == 2:
        parts = [getattr(parts, name, None) for name in parts.__slots__]

    if not isinstance(parts, (list, tuple)) or any(type(p) is bool for p in parts):
        return answer
    return [int(p) if isinstance(p, float) and p.is_integer() else p for p in parts]


def one_line(text: str) -> bytes:
    """Return text as the rest of a line."""
    return b" " + " ".join(text.split()).encode(errors="replace")


def seed(number: int) -> None:
    """Seed the default generators that the bot has imported."""
    if hasattr(sys.modules.get("random"), "seed"):
        sys.modules["random"].seed(number)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(number)


class Adapter:
    """One bot, and the channel to nimarena."""

    def __init__(self) -> None:
        self.requests, self.answers = open_channel()
        self.module: Any = None
        self.bot: Any = None
        self.calls: list[Callable[..., Any]] = []
        self.call = 0
        self.ref = "."  # the class that has the move, or "." for the module
        self.holder: tuple[Any, str] | None = None  # the field that got the position
        self.max_take = 0
        self.takes: list[int] = []
        self.set_rules: Any = None

    def send(self, line: bytes) -> None:
        """Write all of a line."""
        while line:
            line = line[os.write(self.answers, line) :]

    def tell(self, line: str) -> None:
        """Send nimarena a line about the bot, as part of the greeting."""
        self.send(b"nimarena %b\n" % line.encode(errors="replace"))

    def optional(self, *names: str) -> Any:
        """Return the first of some attributes that the bot or its module has."""
        for owner in (self.bot, self.module):
            for name in names:
                if getattr(owner, name, None) is not None:
                    return getattr(owner, name)
        return None

    def make_bot(self) -> None:
        """Create the bot's object. If it has no class, run its module again instead."""
        if self.module is None or self.bot is self.module:
            self.module = nimarena_load.load(self.tell)
        self.bot = self.module

        calls = SETTINGS["calls"]
        if calls:
            alone = len(calls) == 1
            compile_call = nimarena_find.compile_call
            self.calls = [compile_call(self.module, call, alone) for call in calls]
            return

        if self.ref != ".":
            kind = getattr(self.module, self.ref)
            self.tell(f"types {' '.join(base.__name__ for base in kind.__mro__)}")
            self.bot = nimarena_find.construct(kind)
        self.calls = [lambda piles, *_: self.bot.move(piles)]

    def list_functions(self) -> None:
        """Send nimarena the functions that could be called."""
        import json

        self.module = self.module or nimarena_load.load(self.tell)
        for function in nimarena_find.functions(self.module):
            self.tell(f"function {json.dumps(function)}")

    def given(self, owner: Any, field: str, value: object) -> Any:
        """Set a field of an object, or of the module if it is None, and return it."""
        owner = self.module if owner is None else owner
        object.__setattr__(owner, field, value)
        self.holder = owner, field
        return owner

    def greet(self) -> None:
        """Create a new bot, and answer with its name."""
        try:
            self.make_bot()
        except nimarena_find.NoBotError as error:
            self.list_functions()
            self.tell(f"nobot {error}")

        self.set_rules = self.optional("set_rules")
        if nimarena_find.takes(self.optional("game_over"), 2):
            self.tell("listens game_over")
        if nimarena_find.takes(self.optional("close"), 0):
            self.tell("closes")

        name = ""
        for owner in (self.bot, self.module):
            for attribute in ("name", "get_name", "getName", "NAME"):
                value = getattr(owner, attribute, None)
                found = nimarena_find.parameters(owner, attribute)
                if callable(value) and found and not found[0]:
                    value = value()
                if isinstance(value, str):
                    name = name or value
        self.send(b"name%b\n" % one_line(name))

    def start_game(self, words: list[bytes]) -> None:
        """Seed the bot, and tell it the rules from the "game" and "takes" lines."""
        seed(int(words[3]))
        self.max_take = int(words[2])
        if self.set_rules:
            self.set_rules(words[1] == b"normal", self.max_take)
        self.takes = [*map(int, words[4:])]
        if self.takes and self.optional("set_takes"):
            self.optional("set_takes")(self.takes[:])

    def evaluate(self, piles: list[int]) -> bytes:
        """Return the call's result, and the piles as it leaves them."""
        n = max(piles)
        k = max(n // 2, 1) if self.max_take == HALF else self.max_take or n
        self.holder = None
        answer = self.calls[self.call](piles, n, k, self.takes[:], self.given)
        after = numbers_in(getattr(*self.holder)) if self.holder else piles
        return (
            format_answer(numbers_in(answer))
            + b" ;"
            + format_answer(after).replace(b";", b",")
        )

    def game_over(self, words: list[bytes]) -> None:
        """Tell the bot a result, and answer that as request 0."""
        try:
            self.optional("game_over")(words[1] == b"won", [*map(int, words[2:])])
            self.send(b"move 0\n")
        except Exception as error:  # noqa: BLE001
            self.send(b"error 0%b\n" % describe(error))

    def close(self) -> None:
        """Let the bot save, and exit even if it has threads that never end."""
        close = self.optional("close")
        if nimarena_find.takes(close, 0):
            try:
                close()
            except Exception as error:  # noqa: BLE001
                self.send(b"error 0%b\n" % describe(error))

        threading = sys.modules.get("threading")
        if threading and sum(not t.daemon for t in threading.enumerate()) > 1:
            __import__("atexit")._run_exitfuncs()
            os._exit(0)

    def serve(self) -> None:
        """Answer requests until the input ends."""
        # A game is started at its first position, where a failure can be reported.
        game = None
        takes: list[bytes] = []  # the allowed takes of the next game
        move: Any = None  # the bot's move, if it is a standard one
        write, answers = os.write, self.answers

        for line in self.requests:
            words = line.split()
            if words[0] == b"position":
                try:
                    if game:
                        self.start_game(game)
                        game = None
                    piles = [*map(int, words[2:])]
                    if not move:
                        self.send(b"move %b%b\n" % (words[1], self.evaluate(piles)))
                        continue

                    # This is inline, because each function call costs 2% of a move.
                    answer = move(piles)
                    try:
                        layout = MOVE_LINES[len(answer) if type(answer) is list else -1]
                        write(answers, layout % (words[1], *map(index, answer)))
                    except (KeyError, TypeError, ValueError):
                        text = format_answer(answer)
                        self.send(b"move %b%b\n" % (words[1], text))
                except MemoryError:
                    os.write(2, b"MemoryError: out of memory\n")
                    os._exit(1)
                except Exception as error:  # noqa: BLE001
                    self.send(b"error %b%b\n" % (words[1], describe(error)))
            elif words[0] == b"game":
                game, takes = words + takes, []
            elif words[0] == b"takes":
                takes = words[1:]
            elif words[0] == b"over":
                self.game_over(words)
            elif words[0] == b"call":
                self.call = int(words[1])
            elif words[0] == b"list":
                self.list_functions()
                self.send(b"name\n")
            elif words[0] == b"use":
                self.ref = words[1].decode()
            elif words[0] == b"nim":
                self.greet()
                move = SETTINGS["standard"] and getattr(self.bot, "move", None)


def main() -> None:
    """Load the bot and serve it."""
    if SETTINGS["random"]:
        __import__("random").seed(0)  # even if the bot imports it late
    sys.argv = [SETTINGS["path"]]
    if sys.platform != "win32":  # so that nimarena can ask where the bot is stuck
        faulthandler.register(SIGQUIT, all_threads=False, chain=True)
    try:
        adapter = Adapter()
        adapter.serve()
        adapter.close()
    except Exception as error:  # noqa: BLE001
        describe(error)
        sys.exit(1)
