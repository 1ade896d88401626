"""Prints the public names of the Python package, one a line, from its sources and stubs."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

SOURCES = Path(__file__).parents[2] / "bindings/python"
MODULES = ["hitkit", "hitkit.limits", "hitkit.pygame"]


@cache
def parse(module: str) -> tuple[ast.Module, str]:
    """A module's tree, and the package that its imports start from."""
    path = SOURCES / module.replace(".", "/")
    if path.is_dir():
        return ast.parse((path / "__init__.py").read_text("utf-8")), module
    file = next(file for file in (path.with_suffix(".pyi"), path.with_suffix(".py")) if file.exists())
    return ast.parse(file.read_text("utf-8")), module.rpartition(".")[0]


def name_of(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
            return name
        case ast.Assign([ast.Name(name)]):
            return name
    return None


def find(module: str, name: str) -> tuple[str, ast.stmt | None]:
    """Where a name is defined: in a module of the package, with its definition, or elsewhere."""
    tree, package = parse(module)
    for node in tree.body:
        if name_of(node) == name:
            return module, node
        if isinstance(node, ast.ImportFrom) and any(name == (it.asname or it.name) for it in node.names):
            if not node.level or not node.module:
                return node.module or package, None
            return find(f"{package.rsplit('.', node.level - 1)[0]}.{node.module}", name)
    return "builtins", None


def is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__")


def members(owner: ast.ClassDef) -> Iterator[ast.stmt]:
    """With the attributes that `__init__` sets, as if they were declared in the class."""
    for node in owner.body:
        if is_public(name_of(node) or "_"):
            yield node
        for inner in ast.walk(node) if name_of(node) == "__init__" else ():
            match inner:
                case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), annotation) if is_public(name):
                    yield ast.AnnAssign(ast.Name(name), annotation, None, 1)


def describe(path: str, node: ast.stmt) -> Iterator[tuple[str, str]]:
    marks = "".join(f"@{ast.unparse(mark)} " for mark in getattr(node, "decorator_list", ()))
    match node:
        case ast.ClassDef(_, bases):
            yield path, f"{marks}class({', '.join(map(ast.unparse, bases))})"
            for member in members(node):
                yield from describe(f"{path}.{name_of(member)}", member)
        case ast.FunctionDef(_, arguments, returns=ast.expr() as returns):
            yield path, f"{marks}def({ast.unparse(arguments)}) -> {ast.unparse(returns)}"
        case ast.AnnAssign(_, ast.Name("TypeAlias"), ast.expr() as value) | ast.Assign(_, value):
            yield path, f"= {ast.unparse(value)}"
        case ast.AnnAssign(_, annotation):
            yield path, ast.unparse(annotation)
        case _:
            sys.exit(f"cannot list {path}")


def entries(module: str) -> Iterator[tuple[str, str]]:
    """A module's `__all__`, and then the aliases and protocols that their types go by."""
    exported = ast.literal_eval(find(module, "__all__")[1].value)
    waiting, seen = [(module, name) for name in exported], set()
    while waiting:
        where, name = waiting.pop()
        home, node = find(where, name)
        if node is None:
            if name in exported:
                yield f"{module}.{name}", "module" if home == module else f"= {home}.{name}"
            continue
        is_exported = name in exported
        if (home, name) in seen or not (is_exported or is_type_only(node)):
            continue
        seen.add((home, name))
        for path, what in describe(f"{module}.{name}" if is_exported else f"{module} (type) {name}", node):
            yield path, what
            words = "".join(letter if letter.isalnum() or letter == "_" else " " for letter in what).split()
            waiting += [
                (home, word) for word in words if word not in exported and word.lstrip("_")[:1].isupper()
            ]


def is_type_only(node: ast.stmt) -> bool:
    return not isinstance(node, ast.ClassDef) or "type_check_only" in map(ast.unparse, node.decorator_list)


if __name__ == "__main__":
    for module in MODULES:
        for path, what in sorted(set(entries(module))):
            print(f"{path}: {what}")
