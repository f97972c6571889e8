"""Least scores that an evaluation must reach, written as `entities.f1=0.9`."""

from typing import Any, NamedTuple

from bros_cli.errors import GateError, UsageError
from bros_cli.training.scores import KINDS

_VALUE_KINDS = ("values", "items")
_MEASURES = ("precision", "recall", "f1")


class Gate(NamedTuple):
    name: str
    kind: str
    label: str
    measure: str
    least: float


def parse_gate(text: str, with_orders: bool, with_values: bool) -> Gate:
    name, _, number = text.rpartition("=")
    kind, _, rest = name.partition(".")
    label, _, measure = rest.rpartition(".")
    kinds = KINDS * with_orders + _VALUE_KINDS * with_values
    valid = number.replace(".", "", 1).isdecimal() and float(number) <= 1
    if not (valid and kind in kinds and measure in _MEASURES):
        raise UsageError(
            f"--fail-under {text}: write KIND.MEASURE=N or KIND.LABEL.MEASURE=N, with KIND one of "
            f"{', '.join(kinds)}, MEASURE one of {', '.join(_MEASURES)}, and N from 0 to 1"
        )
    return Gate(name, kind, label, measure, float(number))


def check_gates(gates: list[Gate], report: dict[str, Any]) -> None:
    """Entities and links are judged in their worst order."""
    failures = []
    for gate in gates:
        reports = [report] if gate.kind in _VALUE_KINDS else report["orders"].values()
        scores = [one[gate.kind] for one in reports]
        if gate.label:
            scores = [
                score["labels"][gate.label] for score in scores if gate.label in score["labels"]
            ]
        if not scores:
            raise UsageError(f"--fail-under {gate.name}: no label {gate.label!r} was scored")
        if (worst := min(score[gate.measure] for score in scores)) < gate.least:
            failures.append(f"{gate.name} is {worst:.4f}, under {gate.least:g}")
    if failures:
        raise GateError("; ".join(failures))
