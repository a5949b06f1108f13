"""A key-value cache layer that appends in place."""

from typing import Any

from torch import Tensor
from transformers.cache_utils import DynamicLayer

SPARE_TOKENS = 128


class PreallocatedLayer(DynamicLayer):
    """`DynamicLayer` copies all its states in every decoding step. This one does so only to grow.

    `keys` and `values` are views of the buffers, so `crop` works, but the batch cannot be reordered.
    """

    def lazy_initialization(self, key_states: Tensor, value_states: Tensor) -> None:
        super().lazy_initialization(key_states, value_states)
        self._key_buffer, self._value_buffer = key_states[..., :0, :], value_states[..., :0, :]

    def update(self, key_states: Tensor, value_states: Tensor, *_: Any, **__: Any) -> tuple[Tensor, Tensor]:
        if not self.is_initialized:
            self.lazy_initialization(key_states, value_states)
        start = self.get_seq_length()
        stop = start + key_states.shape[-2]
        self._key_buffer = _write_states(self._key_buffer, key_states, start)
        self._value_buffer = _write_states(self._value_buffer, value_states, start)
        self.keys, self.values = self._key_buffer[..., :stop, :], self._value_buffer[..., :stop, :]
        return self.keys, self.values


def _write_states(buffer: Tensor, states: Tensor, start: int) -> Tensor:
    """Write `states` at the position `start`, and return `buffer`, or a larger copy if it is too small."""
    stop = start + states.shape[-2]
    if stop > buffer.shape[-2]:
        larger = states.new_empty(*states.shape[:-2], stop + SPARE_TOKENS, states.shape[-1])
        larger[..., :start, :] = buffer[..., :start, :]
        buffer = larger
    buffer[..., start:stop, :] = states
    return buffer
