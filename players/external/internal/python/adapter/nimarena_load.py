"""Finds the bot's modules, and runs them one statement at a time.

A script may play a game, read input or exit as it loads. Such a statement is
skipped, and the functions around it still get defined. This module imports as
little as it can, because a large tournament starts it many times.
"""

from __future__ import annotations

import _ast
import builtins
import os
import site
import sys

# This module has what importlib.machinery offers, and is already imported.
machinery: Any = sys.modules["_frozen_importlib_external"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MAX_PROMPTS = 50
SOURCE_DEPTH = 3000
CAN_EVALUATE_HINTS = sys.version_info >= (3, 10)  # such as list[int] | None
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)
LOOPS = (_ast.While, _ast.For)
SIMPLE_TYPES = (bool, int, str)
IMPORTS = (_ast.Import, _ast.ImportFrom)

with open(os.environ["NIMARENA_SETTINGS"], encoding="utf-8") as file:
    # The file is JSON, but importing json would slow down every start.
    SETTINGS = eval(file.read(), {"true": True, "false": False, "null": ()})


class Loading:
    """The state of loading the bot."""

    say: Callable[[str], None] | None = None  # set while the bot loads
    in_worker = True  # whether this is a process that the bot has started
    skipped = False  # whether any statement has been skipped
    tries = 0  # how many try statements enclose the running statement
    prompts = 0  # how often the running statement has called input
    place = ""  # the file and line of the running statement
    modules: tuple[Any, ...] = ()


def say(line: str) -> None:
    """Tell nimarena something about the loading."""
    if Loading.say:
        Loading.say(line)


class MissingModule:
    """Stands for a module that is not installed, until something really uses it."""

    def __init__(self, error: ImportError) -> None:
        self._error = error

    def __getattr__(self, name: str) -> MissingModule:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _fail(self, *_: object, **__: object) -> Any:
        raise ModuleNotFoundError(str(self._error))

    __call__ = __getitem__ = __iter__ = __mro_entries__ = __bool__ = _fail
    __len__ = __int__ = __float__ = __index__ = __round__ = _fail
    __neg__ = __pos__ = __abs__ = __invert__ = _fail
    __lt__ = __le__ = __gt__ = __ge__ = __setitem__ = _fail
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _fail
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = _fail
    __mod__ = __rmod__ = __pow__ = __rpow__ = _fail
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = _fail
    __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = _fail


def prompt(text: object = "") -> str:
    """Replace input. Exit if a loop keeps asking despite the errors."""
    Loading.prompts += 1
    if Loading.prompts > MAX_PROMPTS and Loading.say:
        say(f"skipped input\t{Loading.place}")
        os._exit(1)
    raise EOFError("EOF when reading a line")


def parse(source: bytes | str, name: str) -> Any:
    """Return the syntax tree of a source."""
    return compile(source, name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


def cause_of(error: BaseException, statement: Any, in_notebook: bool) -> str:
    """Return why a failed statement may be skipped, or "" if it may not."""
    if isinstance(error, MemoryError) or not (Loading.say or Loading.in_worker):
        return ""
    if isinstance(error, EOFError):
        return "input"
    if isinstance(error, SystemExit):
        return "exit"
    if isinstance(error, ModuleNotFoundError) and isinstance(statement, IMPORTS):
        return "" if Loading.tries else "missing"
    if isinstance(error, IndexError):
        import ast

        if "argv" in ast.dump(statement):
            return "input"

    needs_screen = type(error).__name__ == "TclError"
    return "error" if in_notebook or needs_screen or Loading.skipped else ""


def skip(cause: str, place: str, detail: str) -> None:
    """Note that a statement is skipped."""
    Loading.skipped = True
    say(f"skipped {cause}\t{place}\t{' '.join(detail.split())[:200]}")


def undo_or_describe(statement: Any, before: dict[str, Any], module: Any) -> str:
    """Handle the variables, such as turn, that a skipped statement had changed.

    A loop is the game itself, so its variables get their old values back. Any other
    statement may have been setting up the bot, so its variables are only named.
    """
    names = vars(module)
    changed = {
        name: value
        for name, value in before.items()
        if type(value) in SIMPLE_TYPES
        and type(names.get(name)) in SIMPLE_TYPES
        and names[name] != value
    }

    if isinstance(statement, LOOPS):
        names.update(changed)
        return ""
    return f"changed {', '.join(changed)}" if changed else ""


def compile_tree(tree: Any, name: str, flags: int) -> Any:
    """Compile a syntax tree, even a very deep one such as a long chain of elif."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, SOURCE_DEPTH))
    try:
        return compile(tree, name, "exec", flags, dont_inherit=True)
    finally:
        sys.setrecursionlimit(limit)


def run_tree(tree: Any, name: str, module: Any, in_notebook: bool) -> None:
    """Run the statements of a file or a cell, one at a time."""
    flags = 0
    if not CAN_EVALUATE_HINTS:
        flags = __import__("__future__").annotations.compiler_flag

    for statement in tree.body[:]:
        place = place_of(statement, name)
        known = [s for s in SETTINGS["skipped"] if s["place"] == place]
        if known:  # it hung or ended the process in an earlier start
            skip(known[0]["cause"], place, known[0]["detail"])
            continue

        tree.body = [statement]
        run_statement(tree, name, module, flags, in_notebook)
        flags |= future_flags(statement)


def place_of(statement: Any, name: str) -> str:
    """Return where a statement of the named file is, as in bot.py:3."""
    return f"{os.path.basename(name)}:{statement.lineno}"


def future_flags(statement: Any) -> int:
    """Return the compiler flags that an import from __future__ turns on, or 0."""
    flags = 0
    if getattr(statement, "module", "") == "__future__":
        for feature in statement.names:
            flags |= getattr(sys.modules["__future__"], feature.name).compiler_flag
    return flags


def run_statement(
    tree: Any, name: str, module: Any, flags: int, in_notebook: bool
) -> None:
    """Run a tree of one statement. If that fails, skip it or raise its error."""
    statement = tree.body[0]
    code = compile_tree(tree, name, flags)
    place, outer_place = place_of(statement, name), Loading.place

    # We tell nimarena which statement is running, so that the next start can skip one
    # that hangs or ends the process. Definitions and imports are not skipped that way.
    watched = not isinstance(statement, DEFINITIONS + IMPORTS)
    before = dict(vars(module)) if watched else {}
    if watched:
        Loading.place = place
        Loading.prompts = 0
        say(f"loading {place}")

    Loading.tries += isinstance(statement, _ast.Try)
    try:
        exec(code, vars(module))  # noqa: S102
    except (Exception, SystemExit) as error:
        cause = cause_of(error, statement, in_notebook)
        if not cause:
            say("loading")  # with no place, so that no later start skips it either
            raise

        detail = f"{type(error).__name__}: {error}"
        if cause in ("input", "exit"):
            detail = undo_or_describe(statement, before, module)
        skip(cause, place, detail)
        if cause == "missing":
            import_with_stand_ins(tree, name, module)
    finally:
        Loading.tries -= isinstance(statement, _ast.Try)
        Loading.place = outer_place

    if watched:
        say(f"loading {outer_place}")


def import_with_stand_ins(tree: Any, name: str, module: Any) -> None:
    """Run an import statement name by name, with stand-ins for what is missing."""
    statement = tree.body[0]
    for alias in statement.names[:]:
        statement.names = [alias]
        try:
            exec(compile(tree, name, "exec"), vars(module))  # noqa: S102
        except ModuleNotFoundError as error:
            bound = alias.asname or alias.name.partition(".")[0]
            setattr(module, bound, MissingModule(error))


def run_notebook(path: str, module: Any) -> None:
    """Run the code cells in order, as Jupyter's Run All does, but skip errors."""
    import linecache

    vars(module).setdefault("display", print)
    for number, cell in enumerate(SETTINGS["notebooks"][path], 1):
        name = f"{path} cell {number}"
        linecache.cache[name] = (len(cell), None, cell.splitlines(True), name)
        try:
            run_tree(parse(cell, name), name, module, True)
        except SyntaxError as error:
            place = f"{os.path.basename(name)}:{error.lineno}"
            skip("error", place, f"SyntaxError: {error.msg}")


class Loader(machinery.SourceFileLoader):  # type: ignore[misc]
    """Loads one of the bot's own files."""

    def exec_module(self, module: Any) -> None:
        """Run the file in a module."""
        others = (m for m in Loading.modules if m.__name__ != module.__name__)
        Loading.modules = (*others, module)
        if self.path in SETTINGS["notebooks"]:
            run_notebook(self.path, module)
        else:
            source = SETTINGS["texts"].get(self.path) or self.get_data(self.path)
            run_tree(parse(source, self.path), self.path, module, False)


class OwnFolder(machinery.FileFinder):  # type: ignore[misc]
    """Finds modules in one of the bot's folders."""

    def __init__(self, path: str) -> None:
        extensions = (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES)
        compiled = (machinery.SourcelessFileLoader, [".pyc"])
        notebooks = [".ipynb"] if SETTINGS["notebooks"] else []
        super().__init__(path, extensions, (Loader, [".py", *notebooks]), compiled)


class RootFolder(OwnFolder):
    """Finds only the modules that the bot is known to need, so as to hide no other."""

    def find_spec(self, name: str, target: object = None) -> Any:
        """Find a module of the bot's own."""
        if "." in name or name in SETTINGS["own"]:
            return super().find_spec(name, target)
        return None


def folder_hook(path: str) -> OwnFolder:
    """Return the finder for a folder, if it is one of the bot's."""
    folder = os.path.abspath(path)
    if folder in SETTINGS["roots"]:
        return RootFolder(folder)
    for root in SETTINGS["roots"]:
        below = folder[len(root) :]
        installed = "-packages" in below or f"{os.sep}python3" in below
        if folder.startswith(root + os.sep) and not installed and os.path.isdir(folder):
            return OwnFolder(folder)
    raise ImportError


class LastResort:
    """Looks for a module that is neither the bot's own nor in the standard library.

    Python runs with -S, since setting up site-packages can take most of a start.
    """

    site_is_set_up = False

    def find_spec(self, name: str, path: object, _: object = None) -> Any:
        """Try the installed packages, and then all of the bot's folders."""
        if path is not None:
            return None
        if name == "nimarena_bot":
            return bot_spec(name)

        if not self.site_is_set_up:
            self.site_is_set_up = True
            site.main()
            sys.path += SETTINGS["packages"]
            from importlib.util import find_spec

            return find_spec(name)

        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, None)
            if spec:
                return spec
        for root in SETTINGS["roots"]:
            spec = OwnFolder(root).find_spec(name)
            if spec and (spec.loader or spec.submodule_search_locations):
                return spec
        return None


def bot_spec(name: str) -> Any:
    """Return the description of the bot's file as a module of that name."""
    path = SETTINGS["path"]
    return machinery.spec_from_file_location(name, path, loader=Loader(name, path))


def install() -> None:
    """Make imports find the bot's modules."""
    sys.path_hooks.insert(0, folder_hook)
    for root in SETTINGS["roots"]:
        sys.path_importer_cache.pop(root, None)
    if SETTINGS["roots"][0] not in sys.path[:1]:
        adapter = os.path.dirname(__file__)
        sys.path[:1] = [*SETTINGS["roots"], *SETTINGS["include"]]
        sys.path.append(adapter)
    sys.meta_path.append(LastResort())
    site.setquit()


def choose_name() -> str:
    """Return the bot's module name, or "nimarena_bot" if that name is taken."""
    name: str = SETTINGS["module"]
    if "." in name:
        __import__(name.rpartition(".")[0])
        return name

    library = [folder for folder in sys.path if folder not in SETTINGS["roots"]]
    taken = name in sys.builtin_module_names or name in ("__main__", "numpy")
    is_file_name = SETTINGS["path"].endswith(f"{os.sep}{name}.py")
    if taken or not is_file_name or machinery.PathFinder.find_spec(name, library):
        return "nimarena_bot"
    return name


def load(tell: Callable[[str], None]) -> Any:
    """Run the bot's file from the top, and return its module."""
    Loading.say, Loading.in_worker, Loading.skipped = tell, False, False
    real_input = builtins.input
    builtins.input = prompt
    try:
        spec = bot_spec(choose_name())
        module = sys.modules["_frozen_importlib"].module_from_spec(spec)
        sys.modules[spec.name] = module
        spec.loader.exec_module(module)
    finally:
        builtins.input = real_input
        Loading.say = None
    return module


def find_in_bot(name: str) -> object:
    """Return a name from the bot's modules, the outermost first."""
    for module in Loading.modules:
        if not name.startswith("__") and name in vars(module):
            return vars(module)[name]
    raise AttributeError(f"module '__main__' has no attribute {name!r}")
