"""A game that PyInstaller has packed holds every module that the package needs."""

import ast
import re
import sys
from pathlib import Path

import hitkit as hk

NATIVE = Path(__file__).parents[1] / "src"


def test_what_the_native_module_imports_is_imported_in_python_too():
    source = "".join(path.read_text("utf-8") for path in NATIVE.rglob("*.rs"))
    wanted = set(re.findall(r'\bimport\((?:[\w.()]+, )?"(\w+)"', source)) & sys.stdlib_module_names
    nodes = ast.walk(ast.parse(Path(hk.__file__).read_text("utf-8")))
    found = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert "json" in wanted and wanted - found <= {"builtins"}
