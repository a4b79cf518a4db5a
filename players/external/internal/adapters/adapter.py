"""Speaks the nimarena protocol for a Python bot.

Arguments: the channel, the bot's file, "random" if its sources mention that
module, then more folders to import from. It imports little, since a large
tournament starts it many times.
"""

from __future__ import annotations

import operator
import os
import site
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any, BinaryIO


class LateSite:
    """Sets up site-packages when an import first needs them.

    Python runs with -S, since that set-up can take most of a start.
    """

    def find_spec(self, name: str, path: object, _: object = None) -> ModuleSpec | None:
        """Look again, with site-packages, for a module that was not found."""
        if path is not None:
            return None
        sys.meta_path.remove(self)
        site.main()
        from importlib.util import find_spec

        return find_spec(name)


def open_channel(channel: str) -> tuple[BinaryIO, int]:
    """Return the protocol's input, and the descriptor of its output."""
    requests, answers = 3, 4
    if channel == "stdio":
        requests, answers = os.dup(0), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
    os.set_inheritable(requests, False)
    os.set_inheritable(answers, False)
    return open(requests, "rb"), answers


def load(path: str) -> tuple[Any, Any]:
    """Run the bot's file. Return its module and the object that has move."""
    module = type(sys)("nimarena_bot")
    module.__file__ = path
    sys.modules[module.__name__] = module
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))  # noqa: S102
    if callable(getattr(module, "move", None)):
        return module, module
    classes = {
        c
        for c in vars(module).values()
        if isinstance(c, type)
        and c.__module__ == module.__name__
        and callable(getattr(c, "move", None))
    }
    bots = [c for c in classes if not classes.intersection(c.__subclasses__())]
    bots = [c for c in bots if c.__name__.lower() == "myplayer"] or bots
    if not bots:
        sys.exit("no bot found: define move(state), or one class with that method")
    if len(bots) > 1:
        names = ", ".join(sorted(c.__name__ for c in bots))
        sys.exit(f"several classes have a move method ({names}): call one MyPlayer")
    return module, construct(bots[0])


def construct(kind: Any) -> Any:
    """Make a bot, giving its class's name to a constructor that needs a name."""
    code = getattr(kind.__init__, "__code__", None)
    needs_name = code and code.co_varnames[1 : code.co_argcount] == ("name",)
    if needs_name and not kind.__init__.__defaults__:
        return kind(kind.__name__)
    return kind()


def name_of(bot: Any) -> str:
    """Return the bot's own name, or nothing."""
    for attribute in ("name", "get_name", "getName", "NAME"):
        value = getattr(bot, attribute, None)
        value = value() if callable(value) else value
        if isinstance(value, str):
            return value
    return ""


def describe(error: BaseException, path: str) -> str:
    """Print the bot's part of a traceback, and return it as one line."""
    own = os.path.dirname(path) + os.sep
    frames, where = error.__traceback__, ""
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)
    while frames:
        file = frames.tb_frame.f_code.co_filename
        if file.startswith(own) and "site-packages" not in file[len(own) :]:
            where = f" ({os.path.basename(file)}:{frames.tb_lineno})"
        frames = frames.tb_next
    return f"{type(error).__name__}: {str(error)[:300]}{where}"


def spell(answer: Any) -> bytes:
    """Write an answer as numbers, or else so that it cannot pass for them."""
    if type(answer) is not list and hasattr(answer, "tolist"):  # an array
        answer = answer.tolist()
    try:
        if isinstance(answer, (list, tuple)):
            return b" %d" * len(answer) % tuple(map(operator.index, answer))
    except TypeError:
        pass
    except ValueError:
        return b" a huge number"
    text = repr(answer)[:200]
    return one_line(text if answer is None else f"{type(answer).__name__} {text}")


def one_line(text: str) -> bytes:
    """Return text as the rest of a line."""
    return b" " + " ".join(text.split()).encode(errors="replace")


def seed(number: int) -> None:
    """Seed the default generators that the bot has imported."""
    if hasattr(sys.modules.get("random"), "seed"):
        sys.modules["random"].seed(number)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(number)


def serve(requests: BinaryIO, answers: int, module: Any, bot: Any) -> None:
    """Answer requests until the input ends."""
    name, move = name_of(bot) or name_of(module), bot.move
    set_rules = getattr(bot, "set_rules", None) or getattr(module, "set_rules", None)
    game = None  # started at its first position, where a failure can be reported
    for line in requests:
        words = line.split()
        if words[0] == b"position":
            try:
                if game:
                    seed(int(game[3]))
                    if set_rules:
                        set_rules(game[1] == b"normal", int(game[2]))
                    game = None
                reply = b"move %b%b\n" % (words[1], spell(move([*map(int, words[2:])])))
            except MemoryError:
                os.write(2, b"MemoryError: out of memory\n")
                os._exit(1)
            except Exception as error:  # noqa: BLE001
                why = describe(error, module.__file__)
                reply = b"error %b%b\n" % (words[1], one_line(why))
        elif words[0] == b"nim":
            reply = b"name%b\n" % one_line(name)
        else:
            game = words if words[0] == b"game" else game
            continue
        while reply:
            reply = reply[os.write(answers, reply) :]


def main() -> None:
    """Load the bot and serve it."""
    channel, path, seeded, *folders = sys.argv[1:]
    requests, answers = open_channel(channel)
    if seeded == "random":
        # Before the bot's folder can hide it, and even if the bot imports it late.
        __import__("random").seed(0)
    sys.argv = [path]
    sys.path[:1] = [os.path.dirname(path), *folders]
    sys.meta_path.append(LateSite())
    site.setquit()
    try:
        serve(requests, answers, *load(path))
    except Exception as error:  # noqa: BLE001
        describe(error, path)
        sys.exit(1)


if __name__ == "__main__":
    main()
