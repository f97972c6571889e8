"""Attention that knows where tokens are, without a tensor of all pairs.

BROS adds `q_i · W · sinusoid(p_j - p_i)` to each score. With `a` and `b` the entries of `Wᵀ q_i`
that multiply one sine and its cosine, and `θ` a token's angle for that coordinate and frequency,

    a·sin(θj - θi) + b·cos(θj - θi)
        = (a·cos θi + b·sin θi)·sin θj + (b·cos θi - a·sin θi)·cos θj

so the brackets extend the query, the sines and cosines the key, and ordinary attention follows.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from bros_cli.codec.config import EncoderConfig

# Beyond this many tokens the fused kernel's linear memory is worth more than its slower start.
_LONGEST_UNFUSED = 512
# Where a quad holds left, top, right and bottom, and where an upright one holds them again.
_EDGES, _SAME_EDGES = [0, 1, 4, 5], [6, 3, 2, 7]


class CornerTerms(NamedTuple):
    """What every layer needs of the boxes. `width` is twice coordinates times frequencies."""

    straight: Tensor  # [head size, width]: columns for a, then for b
    crossed: Tensor  # [head size, width]: columns for b, then for -a
    cosines: Tensor  # [batch, tokens, 1, width]
    sines: Tensor
    keys: Tensor  # [batch, tokens, 1, width]

    def extend(self, query: Tensor, key: Tensor) -> tuple[Tensor, Tensor]:
        """Both are [batch, tokens, heads, head size], and come back `width` wider."""
        turned = (query @ self.straight) * self.cosines + (query @ self.crossed) * self.sines
        shared = self.keys.expand(-1, -1, key.shape[2], -1)
        return torch.cat([query, turned], dim=-1), torch.cat([key, shared], dim=-1)


class CornerPositions(nn.Module):
    """BROS's one projection, shared by all heads and layers."""

    frequencies: Tensor

    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.register_buffer("frequencies", torch.tensor(config.frequencies), persistent=False)
        width = 2 * config.coordinates * len(config.frequencies)
        # Zero, so that a pretrained text encoder starts out undisturbed.
        self.weight = nn.Parameter(torch.zeros(config.hidden_size // config.heads, width))

    def forward(self, corners: Tensor, dtype: torch.dtype) -> CornerTerms:
        """`corners` is [batch, tokens, coordinates]. Angles are computed in full precision."""
        columns = self.weight.unflatten(1, (-1, 2, len(self.frequencies)))
        if corners.shape[-1] == 8 and not torch.compiler.is_exporting() and _upright(corners):
            # Each edge stands at two corners. Adding their columns halves the width, exactly.
            corners, columns = corners[..., _EDGES], columns[:, _EDGES] + columns[:, _SAME_EDGES]
        angles = ((corners * 100)[..., None] * self.frequencies).flatten(2)[:, :, None]
        sin, cos = angles.sin().to(dtype), angles.cos().to(dtype)
        of_sines, of_cosines = (part.flatten(1) for part in columns.to(dtype).unbind(2))
        return CornerTerms(
            straight=torch.cat([of_sines, of_cosines], dim=1),
            crossed=torch.cat([of_cosines, -of_sines], dim=1),
            cosines=torch.cat([cos, cos], dim=-1),
            sines=torch.cat([sin, sin], dim=-1),
            keys=torch.cat([sin, cos], dim=-1),
        )


def _upright(quads: Tensor) -> bool:
    return torch.equal(quads[..., _EDGES], quads[..., _SAME_EDGES])


class BucketPositions(nn.Module):
    """LayoutLMv2's learned bias for distances in x and y: the paper's "simple relative"."""

    _SIDE, _EXACT, _FURTHEST = 32, 16, 256

    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(2, 2 * self._SIDE, config.heads))

    def forward(self, page_boxes: Tensor) -> Tensor:
        """[batch, tokens, 4] boxes in page fractions to a [batch, heads, tokens, tokens] bias."""
        across = self._bias(page_boxes[..., 0], self.weight[0])
        return (across + self._bias(page_boxes[..., 3], self.weight[1])).permute(0, 3, 1, 2)

    def _bias(self, places: Tensor, table: Tensor) -> Tensor:
        offsets = (1000 * (places[:, None, :] - places[:, :, None])).round()
        distance = offsets.abs()
        growth = (self._SIDE - self._EXACT) / math.log(self._FURTHEST / self._EXACT)
        far = self._EXACT + (distance.clamp(min=1) / self._EXACT).log() * growth
        bucket = torch.where(distance < self._EXACT, distance, far).clamp(max=self._SIDE - 1)
        return functional.embedding(bucket.long() + (offsets > 0) * self._SIDE, table)


def attend(
    query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None, dropout: float
) -> Tensor:
    """[batch, tokens, heads, size] to [batch, tokens, heads * size]; keys may be wider."""
    size = value.shape[-1]
    query, key, value = query.transpose(1, 2), key.transpose(1, 2), value.transpose(1, 2)
    if torch.compiler.is_exporting() or not (query.is_cuda or key.shape[2] > _LONGEST_UNFUSED):
        scores = (query * size**-0.5) @ key.transpose(2, 3)
        weights = (scores if bias is None else scores + bias).softmax(dim=-1)
        mixed = (functional.dropout(weights, dropout) if dropout else weights) @ value
    else:
        # Flash kernels want one width. The one that takes a bias on CUDA does not mind.
        if bias is None or not query.is_cuda:
            value = functional.pad(value, (0, key.shape[-1] - size))
        mixed = functional.scaled_dot_product_attention(
            query, key, value, bias, dropout, scale=size**-0.5
        )[..., :size]
    return mixed.transpose(1, 2).flatten(2)
