"""Copies the docstrings of the installed native module into its stubs, where editors look for them.

After changing one in Rust, run this with the Python in `target/python/dev`.
"""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from hitkit import _native

STUBS = Path(__file__).parents[1] / "hitkit/_native.pyi"
HEADER = (
    "# The types of the native module. `tools/document_stubs.py` copies in its docstrings, from Rust.\n\n"
)


def is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def document(body: list[ast.stmt], owner: Any) -> None:
    """Gives the public things in a module or class the docstrings that they have in `owner`."""
    for index, node in reversed(list(enumerate(body))):
        name = ast.unparse(node.target) if isinstance(node, ast.AnnAssign) else getattr(node, "name", "_")
        item = None if name[0] == "_" else getattr(owner, name)
        # A constant has no docstring at run time, so the one in the stubs is its only one.
        if not (callable(item) or inspect.isdatadescriptor(item)):
            continue
        text = ast.Expr(ast.Constant(inspect.getdoc(item)))
        if isinstance(node, ast.AnnAssign):
            body[index + 1 : index + 1 + any(map(is_text, body[index + 1 : index + 2]))] = [text]
        elif f"{name}.setter" not in map(ast.unparse, node.decorator_list):
            node.body[: is_text(node.body[0])] = [text]
            document(node.body, item)


def documented() -> ast.Module:
    tree = ast.parse(STUBS.read_text("utf-8"))
    document(tree.body, _native)
    return tree


if __name__ == "__main__":
    # `unparse` puts three quotes round the docstrings of classes and functions alone.
    lone_text = re.compile(r"""^( *)('.*'|"(?!"").*")$""", re.M)
    source = lone_text.sub(lambda it: f'{it[1]}"""{ast.literal_eval(it[2])}"""', ast.unparse(documented()))
    STUBS.write_text(HEADER + source + "\n", "utf-8")
    for task in ("check --fix --select I", "format"):
        subprocess.run(
            [sys.executable, "-m", "ruff", *task.split(), "--no-cache", "--quiet", STUBS], check=True
        )
