"""The BROS encoder: BERT whose attention also sees the offsets between boxes."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

from bros_cli.codec.config import EncoderConfig
from bros_cli.codec.features import FEATURES
from bros_cli.model.attention import BucketPositions, CornerPositions, CornerTerms, attend

# Beyond two windows a CPU computes each layer again for its gradient, so a long page fits too.
_MOST_TOKENS_KEPT = 1024

MASKED_SCORE = -30000.0
"""As good as minus infinity after a softmax, yet finite in every precision."""


class BoxEmbeddings(nn.Module):
    """LayoutLM's tables for a box's edges and size, in thousandths of the page."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.x, self.y, self.h, self.w = (_table(1024, size, 0.0) for _ in range(4))

    def forward(self, page_boxes: Tensor) -> Tensor:
        left, top, right, bottom = (page_boxes * 1000).long().unbind(-1)
        edges = self.x(left) + self.y(top) + self.x(right) + self.y(bottom)
        summed: Tensor = edges + self.h(bottom - top) + self.w(right - left)
        return summed


class Layer(nn.Module):
    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.config = config
        size = config.hidden_size
        self.qkv = _linear(size, 3 * size)
        self.mix = _linear(size, size)
        self.mix_norm = nn.LayerNorm(size, config.norm_eps)
        self.up = _linear(size, config.intermediate_size)
        self.down = _linear(config.intermediate_size, size)
        self.down_norm = nn.LayerNorm(size, config.norm_eps)
        self.dropout = nn.Dropout(config.dropout)

    def forward(
        self,
        hidden: Tensor,
        corners: CornerTerms | None,
        bias: Tensor | None,
        lengths: list[int] | None,
    ) -> Tensor:
        """With `lengths`, `hidden` is one row that holds windows of those lengths end to end."""
        query, key, value = (
            part.unflatten(-1, (self.config.heads, -1)) for part in self.qkv(hidden).chunk(3, -1)
        )
        if corners is not None:
            query, key = corners.extend(query, key)
        dropout = self.config.attention_dropout if self.training else 0.0
        if lengths is None:
            mixed = attend(query, key, value, bias, dropout)
        else:
            windows = zip(
                *(part.split(lengths, dim=1) for part in (query, key, value)), strict=True
            )
            mixed = torch.cat([attend(q, k, v, None, dropout) for q, k, v in windows], dim=1)
        hidden = self.mix_norm(hidden + self.dropout(self.mix(mixed)))
        widened = self.down(functional.gelu(self.up(hidden)))
        output: Tensor = self.down_norm(hidden + self.dropout(widened))
        return output


class Encoder(nn.Module):
    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.tokens = _table(config.vocab_size, size, 0.02)
        self.places = _table(config.max_tokens, size, 0.02)
        self.segment = nn.Parameter(torch.zeros(size))
        self.norm = nn.LayerNorm(size, config.norm_eps)
        self.dropout = nn.Dropout(config.dropout)
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.layers))

        self.corners = CornerPositions(config) if config.relative == "corners" else None
        self.buckets = BucketPositions(config) if config.relative == "buckets" else None
        self.boxes = BoxEmbeddings(size) if config.absolute else None
        self.features = None
        if not config.plain:
            self.features = nn.Sequential(
                nn.Linear(FEATURES, 128), nn.GELU(), _linear(128, size, 0)
            )

    def forward(
        self, ids: Tensor, corners: Tensor, features: Tensor, mask: Tensor | None = None
    ) -> Tensor:
        """One vector for each token: [batch, tokens, hidden size].

        `ids` and `mask` (false at padding) are [batch, tokens], `corners` is
        [batch, tokens, 4 or 8] and `features` [batch, tokens, FEATURES].
        """
        hidden = self.tokens(ids) + self.segment + self.places.weight[: ids.shape[1]]
        if mask is None or ids.is_cuda or self.buckets is not None:
            return self._encode(hidden, corners, features, mask, None)
        # A CPU pays for every padded token, so it gets the real ones packed into one row.
        hidden, corners, features = (rows[mask][None] for rows in (hidden, corners, features))
        packed = self._encode(hidden, corners, features, None, mask.sum(dim=1).tolist())
        return packed.new_zeros(*ids.shape, packed.shape[-1]).index_put((mask,), packed[0])

    def _encode(
        self,
        hidden: Tensor,
        corners: Tensor,
        features: Tensor,
        mask: Tensor | None,
        lengths: list[int] | None,
    ) -> Tensor:
        if self.boxes is not None:
            hidden = hidden + self.boxes(features[..., :4])
        hidden = self.norm(hidden)
        if self.features is not None:
            hidden = hidden + self.features(features)
        hidden = self.dropout(hidden)

        device, dtype = hidden.device.type, hidden.dtype
        if torch.is_autocast_enabled(device):
            dtype = torch.get_autocast_dtype(device)
        bias = None if self.buckets is None else self.buckets(features[..., :4]).to(dtype)
        if mask is not None:
            padding = (~mask[:, None, None]).to(dtype) * MASKED_SCORE
            bias = padding if bias is None else (bias + padding).contiguous()
        terms = None if self.corners is None else self.corners(corners, dtype)
        recompute = self.training and lengths is not None and sum(lengths) > _MOST_TOKENS_KEPT
        for layer in self.layers:
            run = partial(checkpoint, layer, use_reentrant=False) if recompute else layer
            hidden = run(hidden, terms, bias, lengths)
        encoded: Tensor = hidden
        return encoded


def _linear(inputs: int, outputs: int, deviation: float = 0.02) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.normal_(layer.weight, std=deviation)
    nn.init.zeros_(layer.bias)
    return layer


def _table(rows: int, size: int, deviation: float) -> nn.Embedding:
    return nn.Embedding(rows, size, _weight=torch.randn(rows, size) * deviation)
