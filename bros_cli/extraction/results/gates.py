"""What sends a result to review."""

from bros_cli.codec.schema import Schema
from bros_cli.document import Notice
from bros_cli.extraction.results.types import CURRENCY, Result, ResultOptions

ITEMS = "items"


def has_currency(schema: Schema) -> bool:
    """Whether results get a currency that the model itself does not find."""
    own = CURRENCY in schema.by_name or CURRENCY in schema.categories
    return not own and any(label.type == "amount" for label in schema.labels)


def field_names(schema: Schema) -> list[str]:
    """The fields that a model's results can have, in their order."""
    labels = [label.name for label in schema.labels if label.role in ("field", "repeating")]
    return [*labels, *([CURRENCY] if has_currency(schema) else []), *schema.categories]


def unmet_gates(result: Result, options: ResultOptions) -> list[Notice]:
    """With nothing required, the least confidence holds for every field that was found."""
    unmet = []
    for name in dict.fromkeys(options.require or (result.fields if options.min_confidence else ())):
        found = result.all_of(name)
        if name == ITEMS and not found:
            found = [cell for item in result.items for cell in item.values()]
        if not found or any(field.value is None for field in found):
            cause = "has no certain value" if found else "was not found"
            unmet.append(Notice("missing_field", f"{name} {cause}", name))
        elif (least := min(field.confidence for field in found)) < options.min_confidence:
            message = f"{name} has confidence {least}, below {options.min_confidence}"
            unmet.append(Notice("low_confidence", message, name))
    return unmet
