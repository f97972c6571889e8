PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: demo test lint bench

demo: .venv/installed
	$(BIN)/bros extract examples/invoice.pdf

test: .venv/installed
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# DATA is a folder of public data sets; docs/results.md lists them.
bench: .venv/installed
	@test -n "$(DATA)" || { echo "usage: make bench DATA=folder" >&2; exit 2; }
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python tests/benchmarks/commands.py "$(DATA)"
	$(BIN)/python tests/benchmarks/encoder.py
	$(BIN)/python tests/benchmarks/epoch.py "$(DATA)"

.venv/installed: pyproject.toml constraints.txt .python-version
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m compileall -q bros_cli
	touch $@
