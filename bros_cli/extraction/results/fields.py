"""Each single-valued field takes its best candidate."""

from bros_cli.extraction.results.candidates import (
    FAILED_CHECK,
    Candidate,
    field_candidates,
    identity,
    likeliest,
    merged,
    share_of,
)
from bros_cli.extraction.results.context import (
    AMOUNT_DUE,
    DUE_DATE,
    ISSUE_DATE,
    SUBTOTAL,
    TAX,
    TOTAL,
    Context,
)
from bros_cli.extraction.results.rows import Row
from bros_cli.extraction.results.totals import choose_totals
from bros_cli.values.iban import is_valid_iban
from bros_cli.values.text import squeeze

# Right check digits say that an IBAN was read well, not whose it is.
_VALID_IBAN, _INVALID_IBAN = 2.0, 0.02
_DATES_OUT_OF_ORDER = 0.05
_NEVER_EQUAL = (("seller_name", "buyer_name"), ("seller_tax_id", "buyer_tax_id"))
_TRIED = 20
_SHORTEST_NAME = 4


def choose_fields(
    rows: list[Row], context: Context
) -> tuple[dict[str, Candidate], dict[str, list[Candidate]]]:
    """The winners, and each field's candidates."""
    labels = [label for label in context.schema.labels if label.role == "field"]
    candidates = {label.name: field_candidates(label.name, context) for label in labels}
    lone_amount_due = (
        TOTAL in candidates
        and context.is_numeric(TOTAL)
        and not likeliest(candidates[TOTAL])
        and context.is_numeric(AMOUNT_DUE)
        and likeliest(candidates.get(AMOUNT_DUE, []))
    )
    if lone_amount_due:
        due = field_candidates(AMOUNT_DUE, context)
        candidates[TOTAL] = merged(candidates[TOTAL] + due, context)
    for label in labels:
        if label.type == "text":
            _fold_short_forms(candidates[label.name])
        elif label.type == "iban" and context.options.checks:
            for one in candidates[label.name]:
                one.evidence *= _VALID_IBAN if is_valid_iban(one.values[0]) else _INVALID_IBAN
    if context.options.checks:
        for ours, theirs in _NEVER_EQUAL:
            _keep_apart(candidates.get(ours, []), candidates.get(theirs, []), context)

    chosen = {name: likeliest(found) for name, found in candidates.items()}
    if context.options.checks:
        amounts = {name: found for name, found in candidates.items() if context.is_numeric(name)}
        totals = zip((SUBTOTAL, TAX, TOTAL), choose_totals(amounts, rows, context), strict=True)
        chosen |= {name: one for name, one in totals if name in amounts}
        chosen |= _dates_in_order(candidates, context)
    winners = {name: one for name, one in chosen.items() if one}
    if lone_amount_due and winners[TOTAL].accepted:
        del winners[AMOUNT_DUE]
    if context.options.checks:
        _check_ibans(winners, context)
    for label in labels:
        if context.entities[label.name] and not chosen[label.name]:
            text = context.text_of(context.entities[label.name][0])
            context.warn("unreadable_value", label.name, f"{text!r} is no {label.type}")
    return winners, candidates


def _fold_short_forms(candidates: list[Candidate]) -> None:
    """`Example` in a logo is no rival of `Example Ltd` in the footer."""
    best = likeliest(candidates)
    if not (best and best.values):
        return
    for other in [one for one in candidates if one.accepted and one.values and one is not best]:
        short, full = sorted((best, other), key=lambda one: len(squeeze(one.values[0])))
        part = squeeze(short.values[0])
        if len(part) >= _SHORTEST_NAME and part in squeeze(full.values[0]):
            best, loser = (full, short) if full.chance >= 0.8 * short.chance else (short, full)
            candidates.remove(loser)


def _keep_apart(ours: list[Candidate], theirs: list[Candidate], context: Context) -> None:
    """A value that two fields claim counts against each, as far as it is the other's."""
    claimed = {identity(one, context): one for one in theirs[:_TRIED] if one.accepted}
    for one in ours[:_TRIED]:
        if one.accepted and (other := claimed.get(identity(one, context))):
            our_share, their_share = share_of(one, ours), share_of(other, theirs)
            one.evidence *= 1 - their_share
            other.evidence *= 1 - our_share


def _dates_in_order(
    candidates: dict[str, list[Candidate]], context: Context
) -> dict[str, Candidate]:
    labels = [context.schema.by_name.get(name) for name in (ISSUE_DATE, DUE_DATE)]
    if not all(label and label.type == "date" for label in labels):
        return {}
    issues, dues = (
        [one for one in candidates.get(name, [])[:_TRIED] if one.accepted]
        for name in (ISSUE_DATE, DUE_DATE)
    )
    pairs = [(issue, due, max(due.values) >= min(issue.values)) for issue in issues for due in dues]
    if not pairs:
        return {}
    issue, due, in_order = max(
        pairs, key=lambda pair: pair[0].odds * pair[1].odds * (pair[2] or _DATES_OUT_OF_ORDER)
    )
    if not in_order:
        issue.penalty *= FAILED_CHECK
        due.penalty *= FAILED_CHECK
        message = f"the due date {max(due.values)} is before the issue date {min(issue.values)}"
        context.warn("due_before_issue", DUE_DATE, message)
    return {ISSUE_DATE: issue, DUE_DATE: due}


def _check_ibans(winners: dict[str, Candidate], context: Context) -> None:
    for name, one in winners.items():
        if context.schema.by_name[name].type == "iban" and not is_valid_iban(one.values[0]):
            one.penalty *= FAILED_CHECK
            context.warn("invalid_iban", name, f"the check digits of {one.values[0]} are wrong")
