"""Reads sources with Python's own parser, and runs none of them.

The arguments are the task, "syntax" or "names", and a JSON file with the
pieces of code of each path.
"""

from __future__ import annotations

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path


def nodes_outside_main(tree: ast.AST) -> list[ast.AST]:
    """Return the nodes of a tree, except those under `if __name__ == "__main__"`."""
    nodes = [tree]
    for node in nodes:  # a long chain of elif is too deep for recursion
        test = ast.dump(node.test) if isinstance(node, ast.If) else ""
        if isinstance(node, ast.If) and "[Eq()]" in test and "'__main__'" in test:
            nodes.extend(node.orelse)
        else:
            nodes.extend(ast.iter_child_nodes(node))
    return nodes


def dotted(node: ast.AST, imported: dict[str, str]) -> str:
    """Return the full name of an imported name or of its attribute, or else ""."""
    if isinstance(node, ast.Attribute):
        owner = dotted(node.value, imported)
        return owner and f"{owner}.{node.attr}"
    if isinstance(node, ast.Call) and node.args:
        called = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
        if called in ("__import__", "import_module"):
            return str(getattr(node.args[0], "value", ""))
    return imported.get(node.id, "") if isinstance(node, ast.Name) else ""


def outside_names(pieces: list[str]) -> Iterator[str]:
    """Yield what one file imports, and what it takes from that."""
    nodes: list[ast.AST] = []
    mentioned = set()
    for piece in pieces:
        try:
            tree = ast.parse(piece)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue  # a file or a notebook's cell that cannot run either
        nodes += nodes_outside_main(tree)
        mentioned |= {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}

    imported = {}
    for node in nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            module = getattr(node, "module", None)
            for alias in node.names:
                full = f"{module}.{alias.name}" if module else alias.name
                top = alias.name.partition(".")[0]
                imported[alias.asname or top] = full if module or alias.asname else top
                if (alias.asname or alias.name) not in mentioned:
                    yield full  # otherwise it counts where it is used

    # A name that the file never binds is a built-in, or came with a star.
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    bound |= {getattr(n, "arg", "") or getattr(n, "name", "") for n in nodes}
    star = imported.get("*", "*")[:-1]
    free = {node.id: star + node.id for node in names if node.id not in bound}
    free.update(imported)
    yield from (dotted(node, free) for node in nodes)


def main() -> None:
    """Check the syntax of each source, or print the outside names that it uses."""
    sys.tracebacklimit = 0
    sources = json.loads(Path(sys.argv[2]).read_bytes())
    own = {Path(path).stem for path in sources}
    for path, pieces in sources.items():
        if sys.argv[1] == "syntax":
            compile(pieces[0], Path(path).name, "exec", dont_inherit=True)
            continue
        for name in filter(str.isprintable, set(outside_names(pieces))):
            parts = name.split(".")
            ends = [i for i, part in enumerate(parts, 1) if part in own]
            print(".".join(parts[: max(ends, default=len(parts))]))


main()
