"""Data flows one way, so each folder imports only those before it."""

import ast
from pathlib import Path

import pytest

import bros_cli

PACKAGE = Path(bros_cli.__file__).parent
ORDER = ["document", "values", "ingest", "datasets", "codec", "model", "extraction", "training"]
ORDER += ["display", "commands"]


def nodes(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_bytes()))


def imported(folder):
    for node in nodes(folder):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_every_folder_has_a_place():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(ORDER)


@pytest.mark.parametrize("folder", ORDER)
def test_a_folder_imports_only_those_before_it(folder):
    ours = {parts[1] for parts in imported(folder) if parts[0] == "bros_cli" and len(parts) > 1}
    assert ours.isdisjoint(ORDER[ORDER.index(folder) + 1 :])


@pytest.mark.parametrize("folder", sorted(set(ORDER) - {"model", "training"}))
def test_only_the_model_and_training_import_torch(folder):
    assert {parts[0] for parts in imported(folder)}.isdisjoint({"torch", "transformers"})


@pytest.mark.parametrize("folder", ORDER[:-1])
def test_only_commands_print_or_exit(folder):
    called = {ast.unparse(node.func) for node in nodes(folder) if isinstance(node, ast.Call)}
    assert called.isdisjoint({"print", "exit", "sys.exit", "typer.echo"})
