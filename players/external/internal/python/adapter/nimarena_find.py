"""Finds the standard move in a bot's module, or lists what else could be one."""

from __future__ import annotations

import sys

from nimarena_load import Loading, MissingModule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FUNCTION = type(lambda: None)
NAMESPACE: Any = type(sys.implementation)  # SimpleNamespace, without importing types
HAS_STAR_ARGS = 0x04
ACTION_NAMES = ("action", "move", "m", "ply", "row", "pile", "heap", "n", "count")
KINDS = {"int": "int", "bool": "bool", "str": "text", "list": "list", "tuple": "list"}


class NoBotError(Exception):
    """The module has no standard move."""


def parameters(owner: Any, name: str) -> tuple[list[str], int] | None:
    """Return the parameters that a function needs, and how many it can take."""
    function = getattr(owner, name, None)
    bound = hasattr(function, "__self__")
    if isinstance(owner, type):
        stored = next((vars(c)[name] for c in owner.__mro__ if name in vars(c)), None)
        bound = not isinstance(stored, staticmethod)
    while hasattr(function, "__wrapped__"):
        function = getattr(function, "__wrapped__", None)
    code = getattr(function, "__code__", None)
    if code is None:
        return None
    names = list(code.co_varnames[bound : code.co_argcount])
    defaults = getattr(function, "__defaults__", None) or ()
    needed = names[: max(len(names) - len(defaults), 0)]
    return needed, len(names) + bool(code.co_flags & HAS_STAR_ARGS)


def takes(function: Any, count: int) -> bool:
    """Report whether a function takes that many arguments. A game may have its own game_over."""
    found = parameters(NAMESPACE(function=function), "function")
    return found is not None and len(found[0]) <= count <= found[1]


def has_move(owner: Any) -> bool:
    """Report whether a module or a class has a move that takes one argument."""
    move = getattr(owner, "move", None)
    if not callable(move) or isinstance(move, (type, MissingModule)):
        return False
    found = parameters(owner, "move")
    if found and found[1] == 0 and isinstance(owner, type):
        # With self forgotten it is still the bot, and Python says what is wrong.
        names = getattr(getattr(move, "__code__", None), "co_varnames", ())
        return names[:1] not in ((), ("self",), ("cls",))
    return found is None or len(found[0]) <= 1 <= found[1]


def is_doubtful(owner: Any) -> bool:
    """Report whether a move may be one that applies a move, as a game's does."""
    found = parameters(owner, "move")
    name = found[0][0].lower() if found and found[0] else ""
    if name in ACTION_NAMES:
        return True
    kind = owner.__name__.lower() if isinstance(owner, type) else ""
    return kind.endswith(("nim", "game", "board", "state"))


def find_owner(module: Any) -> Any:
    """Return the module, or the class, whose move is the bot."""
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and has_move(value)
    }
    named = [c for name, c in classes.items() if name.lower() == "myplayer"]
    own = {c for c in classes.values() if c.__module__ == module.__name__}
    bots = named or [c for c in own if not own.intersection(c.__subclasses__())]
    bots = [c for c in bots if not is_doubtful(c)] or bots
    if has_move(module):
        imported = getattr(module.move, "__module__", "") != module.__name__
        if not (named and imported or bots and is_doubtful(module)):
            return module
    if len(bots) > 1:
        names = ", ".join(sorted(c.__name__ for c in bots))
        raise NoBotError(
            f"several classes have a move method ({names}): call one MyPlayer"
        )
    if not bots:
        raise NoBotError("define move(state), or one class with that method")
    return bots[0]


def construct(kind: Any) -> Any:
    """Make a bot, giving its class's name to a constructor that needs a name."""
    found = parameters(kind, "__init__")
    needed = found[0] if found else []
    if needed == ["name"]:
        return kind(kind.__name__)
    if needed:
        raise NoBotError(f"{kind.__name__} needs a constructor without parameters")
    return kind()


def describe(module: Any, owner: Any, name: str, shown: str) -> dict[str, Any]:
    """Return a function in the form that nimarena reads."""
    found = parameters(owner, name)
    hints = getattr(getattr(owner, name), "__annotations__", {})
    params = []
    for param in found[0] if found else []:
        hint = hints.get(param, "")
        hint = str(getattr(hint, "__name__", hint)).partition("[")[0].rpartition(".")[2]
        own_class = isinstance(vars(module).get(hint), type)
        wrap = f"{hint}(%s)" if own_class else ""
        params.append(
            {"name": param, "kind": KINDS.get(hint.lower(), ""), "wrap": wrap}
        )
    return {"name": shown, "params": params}


def functions(module: Any) -> Iterator[dict[str, Any]]:
    """Yield the functions and methods that the bot's own files define."""
    own = {m.__name__ for m in Loading.modules}
    for name, value in list(vars(module).items()):
        if name.startswith("_") or isinstance(value, MissingModule):
            continue
        if getattr(value, "__module__", None) not in own or not callable(value):
            continue
        if not isinstance(value, type):
            yield describe(module, module, name, name)
            continue
        constructor = describe(module, value, "__init__", name)
        for kind in value.__mro__:
            for method, stored in vars(kind).items():
                if method.startswith("__") or kind.__module__ not in own:
                    continue
                if isinstance(stored, (staticmethod, classmethod)):
                    yield describe(module, value, method, f"{name}.{method}")
                elif isinstance(stored, FUNCTION) or hasattr(stored, "__wrapped__"):
                    yield {
                        **describe(module, value, method, method),
                        "owner": constructor,
                    }


def compile_call(module: Any, call: str, check_names: bool) -> Any:
    """Turn an expression into a function of piles, n, k and takes, among the bot's names."""
    import ast
    import builtins

    try:
        tree = ast.parse(
            f"lambda piles, n, k, takes: ({call}\n)", "Options.Call", "eval"
        )
    except SyntaxError as error:
        raise SystemExit(
            f"Options.Call is not a Python expression: {error.msg}"
        ) from None
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    known = {*vars(module), *vars(builtins)}
    known.update(node.arg for node in nodes if isinstance(node, ast.arg))
    known.update(node.id for node in names if isinstance(node.ctx, ast.Store))
    for node in names:
        if check_names and node.id not in known:
            raise NoBotError(
                f"Options.Call uses {node.id}, which the file does not define"
            )
    return eval(compile(tree, "Options.Call", "eval"), vars(module))
