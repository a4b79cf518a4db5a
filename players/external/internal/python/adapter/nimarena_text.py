"""Writes a bot's answers and errors as text for the protocol."""

from __future__ import annotations

import os
import sys
from _operator import index

import nimarena_find
from nimarena_load import SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any

ADAPTER_FOLDER = os.path.dirname(__file__)


def one_line(text: str) -> bytes:
    """Return text as the rest of a line, with a space before it."""
    return b" " + " ".join(text.split()).encode(errors="replace")


def format_answer(answer: Any) -> bytes:
    """Return a list of whole numbers as digits, and any other value as words."""
    if type(answer) is not list and hasattr(answer, "tolist"):  # an array
        answer = answer.tolist()

    if isinstance(answer, (list, tuple)):
        try:
            return b" %d" * len(answer) % tuple(map(index, answer))
        except TypeError:
            pass  # an item is not a whole number
        except ValueError:
            return b" a huge number"
    return format_other(answer)


def format_other(value: object) -> bytes:
    """Return a value as words, so that it cannot be taken for a move."""
    if value is None:
        return b" None"

    kind = type(value).__name__
    own_repr: object = type(value).__repr__
    if own_repr is object.__repr__:  # the default repr has an address in it
        return one_line(f"an object of the class {kind}")
    return one_line(f"{kind} {repr(value)[:200]}")


def parts_of(value: Any) -> Any:
    """Return a number or a pair of any kind as a list, and other values unchanged."""
    if isinstance(value, (int, float)):
        return [value]
    if isinstance(value, dict):
        return next(iter(value.items())) if len(value) == 1 else [*value.values()]
    if len(getattr(value, "__dict__", ())) == 2:
        return [*vars(value).values()]
    if len(getattr(value, "__slots__", ())) == 2:
        return [getattr(value, name, None) for name in value.__slots__]
    return value


def numbers_in(answer: Any) -> Any:
    """Return the numbers in a call's result as a list, or else the result itself."""
    parts = parts_of(answer.tolist() if hasattr(answer, "tolist") else answer)
    if not isinstance(parts, (list, tuple)) or any(type(p) is bool for p in parts):
        return answer
    return [int(p) if isinstance(p, float) and p.is_integer() else p for p in parts]


def is_bots_file(file: str) -> bool:
    """Report whether a file is the bot's own, and not an installed package's."""
    roots = tuple(root + os.sep for root in SETTINGS["roots"])
    return file.startswith(roots) and "-packages" not in file


def frames_outside_adapter(error: BaseException) -> list[TracebackType]:
    """Return the frames of a traceback that are not ours, the outermost first."""
    ours = (ADAPTER_FOLDER, nimarena_find.CALL)
    frames = []
    frame = error.__traceback__
    while frame:
        if not frame.tb_frame.f_code.co_filename.startswith(ours):
            frames.append(frame)
        frame = frame.tb_next
    return frames


def place_of(error: BaseException) -> str:
    """Return the innermost line of the bot's own code, such as bot.py:3, or ""."""
    for frame in reversed(frames_outside_adapter(error)):
        file = frame.tb_frame.f_code.co_filename
        if is_bots_file(file):
            return f"{os.path.basename(file)}:{frame.tb_lineno}"
    return ""


def format_failure(error: BaseException) -> str:
    """Return the kind and the place of an error that kept the bot from loading."""
    if isinstance(error, SyntaxError) and is_bots_file(error.filename or ""):
        file = os.path.basename(error.filename or "")
        return f"syntax\t{file}:{error.lineno}" if error.lineno else "syntax"

    kind = "import" if isinstance(error, ModuleNotFoundError) else "error"
    return f"{kind}\t{place_of(error)}"


def print_traceback(error: BaseException) -> None:
    """Print an error as Python does, but without the adapter's frames."""
    frames = frames_outside_adapter(error)
    for frame, following in zip(frames, [*frames[1:], None]):
        frame.tb_next = following

    first = frames[0] if frames else None
    sys.__excepthook__(type(error), error.with_traceback(first), first)


def format_error(error: BaseException) -> bytes:
    """Return an error and its place in the bot's code, as the rest of a line."""
    text = f"{type(error).__name__}: {str(error)[:300]}"
    place = place_of(error)
    return one_line(f"{text} ({place})" if place else text)
