"""Sample reframings from a trained reframer (section 3.2)."""

from collections.abc import Sequence
from pathlib import Path

from argframe.data.marked import MarkedText
from argframe.models.batching import Encoded, map_batches
from argframe.models.loading import get_context_length, load_decoding_model, load_tokenizer
from argframe.models.sampling import TopK, sample_top_k
from argframe.models.settings import Precision
from argframe.models.tokens import get_token_id
from argframe.reframing.edits import splice_words
from argframe.reframing.settings import SamplingSettings
from argframe.reframing.systems.entrust.model_input import DELIMITER, MARKER, encode_source, get_prefix_ids
from argframe.row_counts import RowCounts
from argframe.seeds import derive_seed
from argframe.text import split_words


class ReframingSampler:
    def __init__(self, directory: Path, markers: bool, precision: Precision) -> None:
        self._tokenizer = load_tokenizer(directory)
        self._model = load_decoding_model(directory, precision)
        self._has_markers = markers
        self._context_length = get_context_length(self._model, self._tokenizer)

    def sample_reframings(
        self,
        items: Sequence[MarkedText],
        emotion: str,
        settings: SamplingSettings,
        seed: int,
        row_counts: RowCounts,
    ) -> list[list[str]]:
        """Return one reframing of each item for each k. An item without spans is returned unchanged."""
        tokenizer = self._tokenizer
        control_ids = {
            *tokenizer.all_special_ids,
            *(get_token_id(tokenizer, tag) for tag in (DELIMITER, MARKER)),
        }
        sampling = TopK(
            values=settings.top_k,
            temperature=settings.temperature,
            no_repeat_ngram=settings.no_repeat_ngram,
            prefix=get_prefix_ids(tokenizer),
            banned=sorted(control_ids - {tokenizer.eos_token_id}),
        )
        examples = [self._encode_item(item, emotion, settings, seed) for item in items if item.spans]
        sampled_ids = map_batches(
            lambda batch: sample_top_k(self._model, batch, sampling), examples, tokenizer.pad_token_id
        )
        row_counts.read += len(items)
        truncated_count = sum(
            any(ids[-1] != tokenizer.eos_token_id for ids in samples) for samples in sampled_ids
        )
        row_counts.record_changed(
            f"a sample was stopped {settings.extra_tokens} tokens past its source", truncated_count
        )
        remaining = iter(sampled_ids)
        return [
            [self._decode_sample(item.text, ids, emotion) for ids in next(remaining)]
            if item.spans
            else [item.text] * len(settings.top_k)
            for item in items
        ]

    def _encode_item(self, item: MarkedText, emotion: str, settings: SamplingSettings, seed: int) -> Encoded:
        spans = item.spans if self._has_markers else ()
        ids = encode_source(self._tokenizer, [emotion], item.text, spans, self._context_length)
        limit = min(len(ids) + settings.extra_tokens, self._context_length - 2)
        return {"input_ids": ids, "seed": derive_seed(seed, item.id), "limit": limit}

    def _decode_sample(self, original: str, ids: list[int], emotion: str) -> str:
        generated = str(self._tokenizer.decode(ids, skip_special_tokens=True))
        return splice_words(original, strip_control_code(original, generated, emotion))


def strip_control_code(original: str, generated: str, emotion: str) -> str:
    """A briefly trained model may copy the control code in front of the text's first word."""
    rest = generated.removeprefix(emotion)
    return rest if split_words(rest)[:1] == split_words(original)[:1] else generated
