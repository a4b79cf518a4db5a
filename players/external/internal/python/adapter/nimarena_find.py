"""Lists the functions of a bot's module, and compiles calls of them."""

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
CALL = "<the call>"  # the file name that a call has in a traceback
KINDS = {"int": "int", "bool": "bool", "str": "text", "list": "list", "tuple": "list"}


class NoBotError(Exception):
    """A call cannot be made, for a reason that the message gives the user."""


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
    return needed, sys.maxsize if code.co_flags & HAS_STAR_ARGS else len(names)


def accepts(function: Any, count: int) -> bool:
    """Report whether a function can be called with that many arguments.

    This tells the hook game_over(won, state) apart from a game's own game_over().
    """
    found = parameters(NAMESPACE(function=function), "function")
    return found is not None and len(found[0]) <= count <= found[1]


def construct(kind: Any) -> Any:
    """Create a bot. A constructor that needs an argument gets the class's name."""
    found = parameters(kind, "__init__")
    return kind(kind.__name__) if found and found[0] else kind()


def variable(name: str, hint: object, module: Any) -> dict[str, Any]:
    """Return a parameter or a field in the form that nimarena reads."""
    text = str(getattr(hint, "__name__", hint)).partition("[")[0].rpartition(".")[2]
    if isinstance(vars(module).get(text), type) and text.lower() not in KINDS:
        return {"name": name, "kind": "object", "class": text}
    return {"name": name, "kind": KINDS.get(text.lower(), "")}


def describe(module: Any, owner: Any, name: str) -> dict[str, Any]:
    """Return a function in the form that nimarena reads."""
    function = getattr(owner, name)
    needed, max_args = parameters(owner, name) or ([], 1)
    code = getattr(function, "__code__", None)
    if name == "move" and code and code.co_argcount == 1 and not max_args:
        # A move that lacks self is still the move. Python reports the mistake later.
        needed = [p for p in code.co_varnames[:1] if p not in ("self", "cls")]

    hints = getattr(function, "__annotations__", {})
    params = [variable(param, hints.get(param, ""), module) for param in needed]
    return {"name": name, "params": params, "loose": not needed and max_args > 0}


def globals_of(module: Any, function: Any) -> list[dict[str, Any]]:
    """Return the global numbers and lists that a function mentions."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    kinds = {name: type(vars(module).get(name)) for name in names}
    return [
        variable(n, kind, module) for n, kind in kinds.items() if kind in (int, list)
    ]


def fields_of(module: Any, kind: type) -> list[dict[str, Any]]:
    """Return the attributes that a class's methods set."""
    import dis

    names = {
        step.argval: None
        for base in kind.__mro__
        for method in vars(base).values()
        if isinstance(method, FUNCTION)
        for step in dis.get_instructions(method)
        if step.opname == "STORE_ATTR"
    }
    return [variable(name, "", module) for name in names]


def members(module: Any, name: str, own: set[str]) -> Iterator[dict[str, Any]]:
    """Yield a class's constructor and methods."""
    kind = getattr(module, name)
    constructor = describe(module, kind, "__init__")
    constructor.update({"name": name, "class": name, "fields": fields_of(module, kind)})
    if kind.__module__ in own:
        yield {**constructor, "makes": True}

    shared = {
        "class": name,
        "ref": kind.__name__ if vars(module).get(kind.__name__) is kind else name,
        "imported": kind.__module__ != module.__name__,
        "base": any(c.__module__ == module.__name__ for c in type.__subclasses__(kind)),
    }
    methods = {
        method: stored
        for base in reversed(kind.__mro__)
        for method, stored in vars(base).items()
        if method == "move" or (base.__module__ in own and not method.startswith("__"))
    }

    for method, stored in methods.items():
        if isinstance(stored, (staticmethod, classmethod)):
            yield {
                **describe(module, kind, method),
                **shared,
                "name": f"{name}.{method}",
            }
        elif callable(stored) and not isinstance(stored, (type, MissingModule)):
            yield {**describe(module, kind, method), **shared, "owner": constructor}


def functions(module: Any) -> Iterator[dict[str, Any]]:
    """Yield what the bot's own files define, and whatever is called move."""
    own = {m.__name__ for m in Loading.modules}
    for name, value in list(vars(module).items()):
        if isinstance(value, MissingModule) or not callable(value):
            continue

        home = getattr(value, "__module__", None)
        if isinstance(value, type):
            can_be_made = not getattr(value, "__abstractmethods__", None)
            if (home in own and can_be_made) or hasattr(value, "move"):
                yield from members(module, name, own)
        elif name == "move" or (home in own and not name.startswith("_")):
            yield {
                **describe(module, module, name),
                "ref": ".",
                "imported": home != module.__name__,
                "holder": "None",
                "fields": globals_of(module, value),
            }


def compile_call(module: Any, call: str, check_names: bool) -> Any:
    """Turn an expression into a function of piles, n, k, takes and given."""
    import ast
    import builtins

    try:
        tree = ast.parse(f"lambda piles, n, k, takes, given: ({call}\n)", CALL, "eval")
    except SyntaxError as error:
        raise NoBotError(f"the call is not a Python expression ({error.msg})") from None

    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    known = {*vars(module), *vars(builtins)}
    known.update(node.arg for node in nodes if isinstance(node, ast.arg))
    known.update(node.id for node in names if isinstance(node.ctx, ast.Store))
    for node in names:
        if check_names and node.id not in known:
            raise NoBotError(f"the call uses {node.id}, which the file does not define")

    return eval(compile(tree, CALL, "eval"), vars(module))
