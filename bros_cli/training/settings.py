"""What a training run is told. None means "choose from the data and the start model"."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Positions = Literal["bros", "hybrid", "absolute", "relative", "none"]
Decoder = Literal["spade", "bio"]
Heads = Literal["geometry", "plain"]
Objective = Literal["both", "tmlm", "amlm"]
Order = Literal["given", "shuffled", "xy", "yx"]

AREA_REACH = 5.0
"""The unit of a masked area's growth, in text heights. The paper does not give one."""


@dataclass(frozen=True)
class Recipe:
    """Everything that decides the weights. A run resumes only with the same recipe."""

    start: str | None = None
    seed: int = 0
    epochs: float | None = None
    steps: int | None = None
    limit: int | None = None
    batch_size: int | None = None
    accumulate: int = 1
    learning_rate: float | None = None
    head_learning_rate: float | None = None
    dropout: float | None = None
    held_out: float = 0.1
    augment: bool = True
    positions: Positions | None = None
    plain_encoder: bool = False
    sort_words: bool | None = None
    shuffle_words: bool = False
    decoder: Decoder | None = None
    heads: Heads | None = None
    objective: Objective = "both"
    area_reach: float = AREA_REACH


@dataclass(frozen=True)
class Run:
    """Where and how a recipe is carried out."""

    data: list[Path]
    output: Path
    validation: list[Path] | None = None
    resume: bool = False
    overwrite: bool = False
    device: str = "auto"
    jobs: int | None = None
    checkpoint_seconds: float = 180.0
    export: bool = True
    cutoff: float | None = None
