"""Every public name has documentation."""

import ast
import inspect
import runpy
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from types import ModuleType

import hitkit as hk
import hitkit.pygame as hkp

PACKAGE = Path(hk.__file__).parent
TREES = [ast.parse(path.read_text("utf-8")) for path in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")]]


def assignments(tree: ast.AST) -> Iterator[tuple[str, bool]]:
    """Each variable or attribute that some code sets, and whether a string follows to explain it."""
    for block in ast.walk(tree):
        body = getattr(block, "body", None)
        for node, after in pairwise([*body, None] if isinstance(body, list) else []):
            if isinstance(node, ast.Assign | ast.AnnAssign):
                target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
                is_text = isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
                yield ast.unparse(target), is_text


def undocumented(module: ModuleType, trees: list[ast.Module]) -> Iterator[str]:
    """A value has no docstring of its own, so for one of those this looks in the sources."""
    explained = {name for tree in trees for name, is_explained in assignments(tree) if is_explained}
    classes = {node.name: node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)}
    for name in module.__all__:
        item = getattr(module, name)
        if not (item.__doc__ if callable(item) or inspect.ismodule(item) else name in explained):
            yield name
        if not (inspect.isclass(item) and item.__module__.startswith("hitkit")):
            continue
        attributes = list(assignments(classes[name]))
        members = {it[5:] for it, _ in attributes if it.startswith("self.")} | set(vars(item))
        for member in sorted(member for member in members if member[0] != "_"):
            value = getattr(item, member, None)
            if callable(value) or inspect.isdatadescriptor(value):
                is_documented = value.__doc__
            else:
                is_documented = (member, True) in attributes or (f"self.{member}", True) in attributes
            if not is_documented:
                yield f"{name}.{member}"


def test_every_public_name_has_documentation() -> None:
    assert [name for module in (hk, hk.limits, hkp) for name in undocumented(module, TREES)] == []


def test_a_name_with_none_is_found() -> None:
    source = """
__all__ = ["BARE", "Thing", "TOLD"]
BARE = 1
TOLD = 2
"Told."
class Thing:
    "Told."
    def __init__(self):
        self.size = 1
    def act(self): ...
"""
    module = ModuleType("hitkit.sample")
    exec(source, vars(module))
    assert list(undocumented(module, [ast.parse(source)])) == ["BARE", "Thing.act", "Thing.size"]


def test_the_stubs_have_the_docstrings_of_the_module() -> None:
    script = runpy.run_path(str(Path(__file__).parents[1] / "tools/document_stubs.py"))
    written = ast.parse(script["STUBS"].read_text("utf-8"))
    is_same = ast.unparse(written).split() == ast.unparse(script["documented"]()).split()
    assert is_same, "run bindings/python/tools/document_stubs.py"
