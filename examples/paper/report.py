"""Prints the scores of the runs in OUT_DIR, and draws the order test and the learning curve.

python report.py OUT_DIR FIGURES_DIR
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean, pstdev

from matplotlib.axes import Axes
from matplotlib.figure import Figure

ORDERS = ["given", "yx", "xy", "shuffled"]
KINDS = ["entities", "links_paper", "links_given_entities", "links_end_to_end"]
FORMS = [5, 10, 20, 50, 149]
PAPER_BY_ORDER = {
    "paper: BROS base": [81.61, 77.42, 77.16, 76.94],
    "paper: LayoutLM base": [78.47, 55.47, 34.02, 33.89],
}
PAPER_BY_FORMS = {"entities": [68.35, 72.60, 83.05], "links_paper": [31.11, 39.17, 71.46]}
ORDER_RUNS = {
    "hybrid": "LayoutLM + BROS hybrid, sorting",
    "forms149": "small, sorting",
    "unsorted": "small plain BROS",
}

Runs = dict[str, list[dict]]


def read_runs(folder: Path) -> Runs:
    """NAME.N.json is the report of the model in NAME.N, where N is a seed or a fold."""
    runs = defaultdict(list)
    for path in sorted(folder.glob("[!.]*.*.json")):
        last_step = (folder / path.stem / "metrics.jsonl").read_bytes().splitlines()[-1]
        seconds = json.loads(last_step)["seconds"]
        runs[path.name.partition(".")[0]].append(json.loads(path.read_bytes()) | {"s": seconds})
    return runs


def scores(reports: list[dict], kind: str, order: str = "shuffled") -> list[float]:
    return [100 * report["orders"][order][kind]["f1"] for report in reports]


def print_table(runs: Runs) -> None:
    print("run", "count", "order", *KINDS, "values", "seconds", sep=" | ")
    for name, reports in runs.items():
        for order in ["shuffled"] if reports[0]["sorts_words"] else ORDERS:
            found = [scores(reports, kind, order) for kind in KINDS]
            cells = [f"{fmean(f1):.1f} ± {pstdev(f1):.1f}" for f1 in found]
            values = f"{reports[0]['values']['f1']:.3f}" if "values" in reports[0] else ""
            seconds = round(fmean(report["s"] for report in reports))
            print(name, len(reports), order, *cells, values, seconds, sep=" | ")


def draw_orders(axes: Axes, runs: Runs) -> None:
    for name, label in ORDER_RUNS.items():
        if name in runs:
            f1 = [fmean(scores(runs[name], "entities", order)) for order in ORDERS]
            axes.plot(ORDERS, f1, "o-", label=label)
    for (label, f1), style in zip(PAPER_BY_ORDER.items(), ("ks--", "k^:"), strict=True):
        axes.plot(ORDERS, f1, style, label=label)
    axes.set(xlabel="word order at test time", ylabel="FUNSD entity F1")


def draw_learning(axes: Axes, runs: Runs) -> None:
    for kind, label, colour in (("entities", "EE", "C0"), ("links_paper", "EL", "C1")):
        f1 = [fmean(scores(runs[f"forms{count}"], kind)) for count in FORMS]
        axes.plot(FORMS, f1, f"{colour}o-", label=f"{label}: small, any order")
        paper = f"{label}: paper's BROS base, given order"
        axes.plot([5, 10, 149], PAPER_BY_FORMS[kind], f"{colour}s--", label=paper)
    axes.set(xscale="log", xlabel="training forms", ylabel="FUNSD F1")
    axes.set_xticks(FORMS, map(str, FORMS))
    axes.minorticks_off()


def main() -> None:
    out, figures = map(Path, sys.argv[1:])
    runs = read_runs(out)
    print_table(runs)
    for name, draw in (("word-order", draw_orders), ("learning-curve", draw_learning)):
        figure = Figure(figsize=(8, 3.4), layout="constrained")
        axes = figure.subplots()
        draw(axes, runs)
        axes.grid(alpha=0.3)
        figure.legend(loc="outside right upper", frameon=False)
        figure.savefig(figures / f"{name}.png", dpi=100)


if __name__ == "__main__":
    main()
