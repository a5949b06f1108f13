"""Sentence and word vectors from any sentence-transformers model."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from argframe.library_settings import NO_HUB_KERNELS, limit_kernel_caches
from argframe.models import optimizations
from argframe.models.devices import get_device

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, directory: Path) -> None:
        # Imported lazily, as these take seconds and many callers need only the type `Vectors`.
        from sentence_transformers import SentenceTransformer

        from argframe.models.optimizations.cpu_kernels import multiply_with_onednn

        limit_kernel_caches()
        self._model = SentenceTransformer(
            str(directory), device=str(get_device()), model_kwargs=NO_HUB_KERNELS
        )
        self._model.tokenizer.split_special_tokens = True
        if optimizations.is_enabled() and get_device().type == "cpu":
            multiply_with_onednn(self._model)

    def fits_context(self, text: str) -> bool:
        """Whether `text` fits the model's context without truncation."""
        context_length = self._model.max_seq_length
        return (
            context_length is None
            or int(self._model.preprocess([text])["attention_mask"].sum()) < context_length
        )

    def embed_texts(self, texts: Sequence[str]) -> Vectors:
        """Return one unit vector per text. With static vectors, a text of unknown words gives zeros."""
        vectors = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)

    def embed_words(self, words: Iterable[str]) -> dict[str, Vectors]:
        """Embed each word separately, omitting out-of-vocabulary words."""
        distinct = sorted(set(words))
        return {
            word: row for word, row in zip(distinct, self.embed_texts(distinct), strict=True) if row.any()
        }
