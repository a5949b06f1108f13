"""A decoding step of T5 that shares the keys and values of an input among its hypotheses."""

from typing import Any

import torch
from torch import Tensor


class T5Decoder:
    """T5 with one cross-attention cache per input instead of one per hypothesis."""

    def __init__(self, model: Any, encoded: Tensor, attention_mask: Tensor) -> None:
        self._model = model
        self.start_tokens = attention_mask.new_full((len(encoded),), model.config.decoder_start_token_id)
        self._blocks = [block.layer for block in model.decoder.block]
        self._mask = attention_mask.to(encoded.dtype).log()[:, None, None, :]
        self._source = [
            self._project_keys_and_values(block[1].EncDecAttention, encoded) for block in self._blocks
        ]
        self._past = [source[..., :0, :] for source in self._source]
        # Inputs × slots: each input's hypotheses occupy its first slots, in order.
        self._is_occupied = encoded.new_ones((len(encoded), 1), dtype=torch.bool)

    def compute_next_logits(self, tokens: Tensor) -> Tensor:
        decoder, config = self._model.decoder, self._model.config
        hidden = decoder.embed_tokens(tokens)
        past_length = self._past[0].shape[-2]
        bias = self._blocks[0][0].SelfAttention.compute_bias(1, past_length + 1, past_seen_tokens=past_length)
        slots = self._is_occupied.nonzero(as_tuple=True)
        for index, (self_layer, cross_layer, feed_forward) in enumerate(self._blocks):
            hidden = hidden + self._apply_self_attention(
                self_layer.SelfAttention, self_layer.layer_norm(hidden), index, bias
            )
            hidden = hidden + self._apply_cross_attention(
                cross_layer.EncDecAttention, cross_layer.layer_norm(hidden), index, slots
            )
            hidden = feed_forward(hidden)
        hidden = decoder.final_layer_norm(hidden)
        if config.scale_decoder_outputs:
            hidden = hidden * config.d_model**-0.5
        logits: Tensor = self._model.lm_head(hidden).float()
        return logits

    def select_hypotheses(self, parents: Tensor) -> None:
        input_indices = self._is_occupied.nonzero()[parents, 0]
        inputs, counts = input_indices.unique_consecutive(return_counts=True)
        self._is_occupied = torch.arange(int(counts.max()), device=counts.device) < counts[:, None]
        self._past = [past.index_select(1, parents) for past in self._past]
        if len(inputs) < len(self._mask):
            self._mask = self._mask[inputs]
            self._source = [source.index_select(1, inputs) for source in self._source]

    def _apply_self_attention(self, attention: Any, states: Tensor, layer: int, bias: Tensor) -> Tensor:
        rows = states[:, None]
        self._past[layer] = torch.cat(
            [self._past[layer], self._project_keys_and_values(attention, rows)], dim=-2
        )
        output: Tensor = attention.o(
            self._compute_attention(attention.q(rows), self._past[layer], bias)[:, 0]
        )
        return output

    def _apply_cross_attention(
        self, attention: Any, states: Tensor, layer: int, slots: tuple[Tensor, ...]
    ) -> Tensor:
        queries = attention.q(states)
        by_input = queries.new_zeros((*self._is_occupied.shape, queries.shape[-1])).index_put_(slots, queries)
        output: Tensor = attention.o(
            self._compute_attention(by_input, self._source[layer], self._mask)[slots]
        )
        return output

    def _project_keys_and_values(self, attention: Any, states: Tensor) -> Tensor:
        return torch.stack([self._split_heads(attention.k(states)), self._split_heads(attention.v(states))])

    def _compute_attention(self, queries: Tensor, memory: Tensor, bias: Tensor) -> Tensor:
        # For so few queries, the fused kernel's set-up takes longer than this computation.
        keys, values = memory
        context: Tensor = (self._split_heads(queries) @ keys.mT + bias).softmax(-1) @ values
        return context.transpose(1, 2).flatten(2)

    def _split_heads(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], -1, self._model.config.d_kv).transpose(1, 2)
