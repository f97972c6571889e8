"""A result and its JSON."""

from dataclasses import dataclass, field
from typing import Literal

from bros_cli.document import Notice
from bros_cli.document.serial import Json
from bros_cli.document.types import DateOrder

CURRENCY = "currency"
FORMAT = "bros.result/1"
Status = Literal["ok", "review", "error"]


@dataclass(frozen=True, slots=True)
class ResultOptions:
    date_order: DateOrder | None = None
    currency: str | None = None
    require: tuple[str, ...] = ()
    min_confidence: float = 0.0
    checks: bool = True
    """Whether types and arithmetic may choose among candidates and adjust confidence."""


@dataclass(frozen=True, slots=True)
class Field:
    value: str | None
    """None where the text has several readings, which `candidates` then lists."""
    text: str
    confidence: float
    page: int | None = None
    box: tuple[float, float, float, float] | None = None
    candidates: tuple[str, ...] = ()

    def to_json(self) -> Json:
        record: Json = {"value": self.value, "text": self.text, "confidence": self.confidence}
        if self.box:
            record |= {"page": self.page, "box": list(self.box)}
        if self.candidates:
            record["candidates"] = list(self.candidates)
        return record


Item = dict[str, Field]


@dataclass(frozen=True, slots=True)
class Pair:
    key: Field
    value: Field


@dataclass(slots=True)
class Result:
    source: str
    status: Status = "ok"
    model: str | None = None
    fields: dict[str, Field | list[Field]] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    error: str | None = None

    @classmethod
    def failed(cls, source: str, error: str, model: str | None = None) -> Result:
        return cls(source, "error", model, error=error)

    def all_of(self, name: str) -> list[Field]:
        """A field's values: none, one, or for a repeating label any number."""
        found = self.fields.get(name, [])
        return found if isinstance(found, list) else [found]

    def to_json(self) -> Json:
        record = {
            "format": FORMAT,
            "source": self.source,
            "status": self.status,
            "error": self.error,
            "model": self.model,
            "fields": {
                name: [one.to_json() for one in found]
                if isinstance(found, list)
                else found.to_json()
                for name, found in self.fields.items()
            },
            "items": [{name: cell.to_json() for name, cell in item.items()} for item in self.items],
            "pairs": [
                {"key": pair.key.to_json(), "value": pair.value.to_json()} for pair in self.pairs
            ],
            "warnings": [
                {"code": code, **({"field": name} if name else {}), "message": message}
                for code, message, name in self.warnings
            ],
        }
        return {key: value for key, value in record.items() if value is not None}
