"""Imports run one way, and the two statements of each statistic stay apart."""

import ast
from pathlib import Path

import xlkappa

ROOT = Path(xlkappa.__file__).parent
# A package may import only from the lines above its own.
LAYERS = [
    {"version", "limits", "vocabulary", "i18n"},
    {"errors", "study"},
    {"numerics", "xlsx"},
    {"formula"},
    {"model", "reading"},
    {"workbook"},
    {"parts", "forms"},
    {"analyses"},
    {"api"},
    {"verify", "planning", "choosing"},
    {"teaching"},
    {"cli"},
    {"__init__", "__main__"},
]
LAYER = {name: number for number, names in enumerate(LAYERS) for name in names}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("xlkappa"):
            yield from (f"{node.module}.{alias.name}".split(".")[1:] for alias in node.names)


def package_of(path):
    """An analysis's `teaching` folder plugs into the teaching package."""
    parts = path.relative_to(ROOT).parts
    return "teaching" if "teaching" in parts else parts[0].removesuffix(".py")


def test_imports_run_one_way():
    backwards = [
        f"{path.relative_to(ROOT)} imports {'.'.join(target)}"
        for path in ROOT.rglob("*.py")
        for target in imports(path)
        if target[0] != package_of(path) and LAYER[target[0]] >= LAYER[package_of(path)]
    ]
    assert backwards == []


def is_engine(target):
    return any(name.startswith("engine") for name in target)


def test_engines_know_nothing_of_formulas():
    for path in ROOT.glob("analyses/*/engine*.py"):
        for target in imports(path):
            is_shared = LAYER[target[0]] < LAYER["formula"] or target[:2] == ["model", "analysis"]
            assert is_shared or is_engine(target), path


def test_formulas_know_nothing_of_engines():
    for path in ROOT.glob("analyses/*/*.py"):
        if not path.stem.startswith(("engine", "__init__")):
            assert not [target for target in imports(path) if is_engine(target)], path
