"""Speaks the nimarena protocol for a Python bot."""

from __future__ import annotations

import faulthandler
import os
import sys
from _operator import index

import nimarena_find
import nimarena_load
from nimarena_load import SETTINGS
from nimarena_text import (
    format_answer,
    format_error,
    format_failure,
    numbers_in,
    one_line,
    print_traceback,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

HALF = -2  # the take limit that means half of a pile
SIGQUIT = 3
# An answer to no position, such as the one after a result, has this request number.
NO_REQUEST = b"0"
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
        self.bot: Any = None  # the object that has the move, which may be the module
        self.ref = "."  # the name of the bot's class, or "." for the module
        self.standard_move: Any = None  # set if the move returns the piles
        self.set_rules: Any = None

        self.calls: list[Callable[..., Any]] = []
        self.call_index = 0
        self.given_field: tuple[Any, str] | None = None  # where given put the position

        # A game is started at its first position, where a failure can be reported.
        # Until then, these hold the words of its "game" line and of its "takes" line.
        self.next_game: list[bytes] = []
        self.next_takes: list[bytes] = []
        self.max_take = 0
        self.takes: list[int] = []

    def serve(self) -> None:
        """Answer requests until the input ends."""
        for line in self.requests:
            words = line.split()
            kind = words[0]
            if kind == b"position":
                self.answer_position(words)
            elif kind == b"game":
                self.next_game = words + self.next_takes
                self.next_takes = []
            elif kind == b"takes":
                self.next_takes = words[1:]
            elif kind == b"over":
                self.game_over(words)
            elif kind == b"call":
                self.call_index = int(words[1])
            elif kind == b"list":
                self.list_functions()
                self.send(b"name\n")
            elif kind == b"use":
                self.ref = words[1].decode()
            elif kind == b"nim":
                self.greet()

    def send(self, line: bytes) -> None:
        """Write all of a line."""
        while line:
            line = line[os.write(self.answers, line) :]

    def tell(self, line: str) -> None:
        """Send nimarena a line about the bot, as part of the greeting."""
        self.send(b"nimarena %b\n" % line.encode(errors="replace"))

    def send_error(self, request: bytes, error: Exception) -> None:
        """Answer a request with the error that the bot raised."""
        print_traceback(error)
        self.send(b"error %b%b\n" % (request, format_error(error)))

    def list_functions(self) -> None:
        """Send nimarena the functions that could be called."""
        import json

        self.module = self.module or nimarena_load.load(self.tell)
        for function in nimarena_find.functions(self.module):
            self.tell(f"function {json.dumps(function)}")

    def greet(self) -> None:
        """Create a new bot, report its optional functions, and answer with its name."""
        try:
            self.make_bot()
        except nimarena_find.NoBotError as error:
            self.list_functions()
            self.tell(f"nobot {error}")

        self.set_rules = self.optional("set_rules")
        if nimarena_find.accepts(self.optional("game_over"), 2):
            self.tell("listens game_over")
        if nimarena_find.accepts(self.optional("close"), 0):
            self.tell("closes")

        self.send(b"name%b\n" % one_line(self.bot_name()))
        if SETTINGS["standard"]:
            self.standard_move = getattr(self.bot, "move", None)

    def make_bot(self) -> None:
        """Create the bot's object. If it has no class, run its module again instead."""
        if self.module is None or self.bot is self.module:
            self.module = nimarena_load.load(self.tell)
        self.bot = self.module

        calls = SETTINGS["calls"]
        if calls:
            self.calls = [
                nimarena_find.compile_call(self.module, call, len(calls) == 1)
                for call in calls
            ]
            return

        if self.ref != ".":
            kind = getattr(self.module, self.ref)
            self.tell(f"types {' '.join(base.__name__ for base in kind.__mro__)}")
            self.bot = nimarena_find.construct(kind)
        self.calls = [lambda piles, *_: self.bot.move(piles)]

    def optional(self, name: str) -> Any:
        """Return an attribute of the bot, or else of its module, or else None."""
        value = getattr(self.bot, name, None)
        return getattr(self.module, name, None) if value is None else value

    def bot_name(self) -> str:
        """Return the first name that the bot or its module gives, or ""."""
        name = ""
        for owner in (self.bot, self.module):
            for attribute in ("name", "get_name", "getName", "NAME"):
                value = getattr(owner, attribute, None)
                signature = nimarena_find.parameters(owner, attribute)
                needs_no_arguments = signature is not None and not signature[0]
                if callable(value) and needs_no_arguments:
                    value = value()
                if isinstance(value, str):
                    name = name or value
        return name

    def answer_position(self, words: list[bytes]) -> None:
        """Ask the bot for its move, and send that move or the bot's error."""
        request = words[1]
        try:
            if self.next_game:
                self.start_game(self.next_game)
                self.next_game = []

            piles = [*map(int, words[2:])]
            if self.standard_move:
                self.send_move(request, self.standard_move(piles))
            else:
                self.send(b"move %b%b\n" % (request, self.evaluate(piles)))
        except MemoryError:
            os.write(2, b"MemoryError: out of memory\n")
            os._exit(1)
        except Exception as error:  # noqa: BLE001
            self.send_error(request, error)

    def start_game(self, words: list[bytes]) -> None:
        """Seed the bot, and tell it the rules from the "game" and "takes" lines."""
        _, ending, max_take, game_seed, *takes = words
        seed(int(game_seed))

        self.max_take = int(max_take)
        if self.set_rules:
            self.set_rules(ending == b"normal", self.max_take)

        self.takes = [*map(int, takes)]
        if self.takes and self.optional("set_takes"):
            self.optional("set_takes")(self.takes[:])

    def send_move(self, request: bytes, answer: Any) -> None:
        """Send what a standard move returned."""
        # Nearly every answer is a short list of ints, so that case has a quick path.
        if type(answer) is list:
            try:
                line = MOVE_LINES[len(answer)] % (request, *map(index, answer))
            except (KeyError, TypeError, ValueError):
                pass  # the list is long, or has something other than ints
            else:
                os.write(self.answers, line)
                return
        self.send(b"move %b%b\n" % (request, format_answer(answer)))

    def evaluate(self, piles: list[int]) -> bytes:
        """Return the call's result, a semicolon, and the piles as it leaves them."""
        n = max(piles)
        k = max(n // 2, 1) if self.max_take == HALF else self.max_take or n
        self.given_field = None
        answer = self.calls[self.call_index](piles, n, k, self.takes[:], self.given)

        after = numbers_in(getattr(*self.given_field)) if self.given_field else piles
        answer_text = format_answer(numbers_in(answer))
        return answer_text + b" ;" + format_answer(after).replace(b";", b",")

    def given(self, owner: Any, field: str, value: object) -> Any:
        """Set a field of an object, or of the module if it is None, and return it."""
        owner = self.module if owner is None else owner
        object.__setattr__(owner, field, value)
        self.given_field = owner, field
        return owner

    def game_over(self, words: list[bytes]) -> None:
        """Tell the bot a result, and answer when the bot has dealt with it."""
        try:
            self.optional("game_over")(words[1] == b"won", [*map(int, words[2:])])
            self.send(b"move %b\n" % NO_REQUEST)
        except Exception as error:  # noqa: BLE001
            self.send_error(NO_REQUEST, error)

    def close(self) -> None:
        """Let the bot save."""
        close = self.optional("close")
        if nimarena_find.accepts(close, 0):
            try:
                close()
            except Exception as error:  # noqa: BLE001
                self.send_error(NO_REQUEST, error)


def exit_despite_threads() -> None:
    """Exit at once if the bot has threads, for which Python would wait for ever."""
    threading = sys.modules.get("threading")
    if threading and sum(not t.daemon for t in threading.enumerate()) > 1:
        __import__("atexit")._run_exitfuncs()
        os._exit(0)


def main() -> None:
    """Load the bot and serve it."""
    if SETTINGS["random"]:
        __import__("random").seed(0)  # even if the bot imports it late
    sys.argv = [SETTINGS["path"]]
    if sys.platform != "win32":  # so that nimarena can ask where the bot is stuck
        faulthandler.register(SIGQUIT, all_threads=False, chain=True)

    adapter = Adapter()
    try:
        adapter.serve()
        adapter.close()
    except Exception as error:  # noqa: BLE001
        adapter.tell(f"failed {format_failure(error)}")
        print_traceback(error)
        sys.exit(1)
    exit_despite_threads()
