"""What training minimises. Terms are sums, so a batch may be cut up in any way."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bros_cli.codec.columns import category_names, class_names, field_columns, spans
from bros_cli.codec.targets import UNKNOWN
from bros_cli.model.encoder import MASKED_SCORE
from bros_cli.model.network import Bros
from bros_cli.training.batches import AREA, TOKEN, Batch

Terms = dict[str, Tensor]

_LINK_WEIGHT = 2.0
_CATEGORY_WEIGHT = 5.0
# A page has a few words of fields among many of cells and pairs, which would drown them out.
_EXTRA_FIELD_WEIGHT = 3.0
OBJECTIVES = {"amlm": AREA, "tmlm": TOKEN}


class Losses(nn.Module):
    """The model and its losses as one module, which is what processes keep in step."""

    is_field: Tensor

    def __init__(self, model: Bros) -> None:
        super().__init__()
        self.model = model
        fields = field_columns(model.config) if model.words else []
        roles = {label.role for label in model.config.schema.labels}
        self._stress_fields = any(fields) and len(roles) > 1
        self.register_buffer("is_field", torch.tensor(fields, dtype=torch.bool), persistent=False)

    def forward(self, batch: Batch) -> Terms:
        tokens = encode(self.model, batch)
        if self.model.masked is not None:
            hidden, losses, _ = masked_tokens(self.model, tokens, batch)
            return {name: (losses * (hidden == kind)).sum() for name, kind in OBJECTIVES.items()}
        weighted = (tokens.float() * batch["weights"][..., None]).flatten(0, 1)
        vectors = weighted.new_zeros(len(batch["boxes"]), tokens.shape[-1])
        vectors = vectors.index_add(0, batch["words"].flatten(), weighted)
        return self._word_losses(vectors, batch) | self._link_losses(vectors, batch)

    def _word_losses(self, vectors: Tensor, batch: Batch) -> Terms:
        assert self.model.words is not None
        config = self.model.config
        scores, previous = self.model.words(vectors, batch["boxes"], batch["candidates"])
        layers = spans(class_names(config))
        classes, categories = scores.float().tensor_split([layers[-1].stop], dim=1)
        terms = {"classes": _any_of(classes, batch["classes"], layers)}
        weights = torch.ones_like(batch["previous"], dtype=classes.dtype)
        if self._stress_fields:
            first, right = classes[:, layers[0]], batch["classes"][:, layers[0]]
            may_be_other = (right & ~self.is_field).any(dim=1, keepdim=True)
            right = torch.where(self.is_field, right, may_be_other)
            terms["fields"] = _EXTRA_FIELD_WEIGHT * _any_of(first, right, layers[:1])
            weights[:, :1] += _EXTRA_FIELD_WEIGHT * ~may_be_other
        if config.decoder == "spade":
            losses = functional.cross_entropy(
                previous.float(), batch["previous"], ignore_index=UNKNOWN, reduction="none"
            )
            terms["previous"] = (losses * weights).sum()
        if config.schema.categories:
            sizes = batch["page_words"]
            page = torch.repeat_interleave(sizes, output_size=len(vectors))
            sums = categories.new_zeros(batch["categories"].shape).index_add(0, page, categories)
            groups = spans(category_names(config.schema))
            loss = _any_of(sums / sizes[:, None], batch["categories"], groups)
            terms["categories"] = _CATEGORY_WEIGHT * loss
        return terms

    def _link_losses(self, vectors: Tensor, batch: Batch) -> Terms:
        head = self.model.links
        if head is None:
            return {}
        if "linked" not in batch:  # other processes still wait for this head's gradients
            return {"links": torch.stack([weight.sum() for weight in head.parameters()]).sum() * 0}
        inputs = (batch[name] for name in ("members", "labels", "entity_boxes", "parents"))
        scores, linked, allowed = head(vectors, *inputs).float(), batch["linked"], batch["allowed"]
        if head.whole_entities:
            possible = functional.pad(allowed, (0, 0, 1, 0), value=True)
            chances = scores.masked_fill(~possible, MASKED_SCORE).log_softmax(dim=1)
            # Several parents share the chance equally, which is how decoding knows them.
            losses = -chances * linked / linked.sum(dim=1, keepdim=True).clamp(min=1)
        else:
            losses = functional.binary_cross_entropy_with_logits(
                scores, linked.float(), reduction="none"
            )[:, 1:] * (allowed & linked.any(dim=1, keepdim=True))
        return {"links": _LINK_WEIGHT * losses.sum()}


def encode(model: Bros, batch: Batch) -> Tensor:
    tokens: Tensor = model.encoder(batch["ids"], batch["corners"], batch["features"], batch["mask"])
    return tokens


def masked_tokens(model: Bros, tokens: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """For each hidden token: why it was hidden, its loss, and whether it was guessed."""
    assert model.masked is not None
    chosen = batch["hidden"].nonzero(as_tuple=True)
    scores, answers = (
        model.masked(tokens[chosen], model.encoder.tokens.weight),
        batch["answers"][chosen],
    )
    losses = functional.cross_entropy(scores.float(), answers, reduction="none")
    return batch["hidden"][chosen], losses, scores.argmax(dim=1) == answers


def _any_of(scores: Tensor, right: Tensor, groups: list[slice]) -> Tensor:
    """Cross-entropy within each group of columns, where any of the `right` ones will do."""
    kept = scores.masked_fill(~right, MASKED_SCORE)
    losses = [scores[:, group].logsumexp(1) - kept[:, group].logsumexp(1) for group in groups]
    return torch.stack(losses).sum()
