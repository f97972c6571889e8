"""Shares out words among the values that want them."""

from collections import defaultdict

from bros_cli.datasets.labelling.printed import Match

Option = tuple[float, int, str, Match]
"""Its worth, the value that it is for (a number and a label), and its words."""


def assign(options: list[Option]) -> list[Option]:
    """One option for each value, with no word used twice.

    Scores of different columns do not compare, so the value that has most to lose chooses first.
    """
    waiting: dict[tuple[int, str], list[Option]] = {}
    for option in sorted(options, key=lambda option: (-option[0], option[3])):
        waiting.setdefault(option[1:3], []).append(option)
    wanted_by = defaultdict(set)
    for option in options:
        for position in option[3].positions:
            wanted_by[position].add(option[1:3])
    urgency = {value: _urgency(own) for value, own in waiting.items()}
    chosen = []
    while urgency:
        best = waiting[max(urgency, key=urgency.__getitem__)][0]
        del urgency[best[1:3]]
        chosen.append(best)
        used = set(best[3].positions)
        for value in {value for word in used for value in wanted_by[word] if value in urgency}:
            waiting[value] = [one for one in waiting[value] if used.isdisjoint(one[3].positions)]
            if waiting[value]:
                urgency[value] = _urgency(waiting[value])
            else:
                del urgency[value]
    return chosen


def _urgency(options: list[Option]) -> float:
    return options[0][0] - (options[1][0] if len(options) > 1 else 0.0)
