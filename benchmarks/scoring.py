"""Benchmark the scores of appendix A.2. The baseline has the same formulas on the libraries' own APIs."""

from collections.abc import Sequence
from itertools import batched
from pathlib import Path
from typing import Any

import bert_score
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer, pipeline

from argframe import artifacts
from argframe.conclusions.systems.paper.focus import Focus
from argframe.conclusions.systems.paper.gruen import Gruen
from argframe.conclusions.systems.paper.scoring import CandidateScorer
from argframe.evaluation.bertscore import BertScorer, Match
from argframe.evaluation.settings import BertScoreSettings
from argframe.models.batching import IGNORED
from argframe.models.classifier import Classifier, Texts
from argframe.models.devices import get_compute_dtype, get_device, resolve_precision
from argframe.models.embeddings import Embedder
from argframe.models.unmasked_perplexity import UnmaskedPerplexity
from argframe.records import read_record
from benchmarks.paper_size import BERTSCORE_LAYER
from benchmarks.peers import apply_by_length
from benchmarks.timing import Benchmark
from benchmarks.workload import Workload

CANDIDATE_COUNT = 8
BATCH_SIZE = 16


class BaselineClassifier:
    def __init__(self, directory: Path, precision: str) -> None:
        self._pipeline: Any = pipeline(
            "text-classification",
            str(directory),
            dtype=get_compute_dtype("auto"),
            device=get_device(),
            top_k=None,
        )

    def compute_probabilities(
        self, inputs: Sequence[Texts], function: str = "softmax"
    ) -> list[dict[str, float]]:
        texts = [
            item if isinstance(item, str) else {"text": item[0], "text_pair": item[1]} for item in inputs
        ]
        rows = apply_by_length(
            self._pipeline, texts, batch_size=BATCH_SIZE, truncation=True, function_to_apply=function
        )
        return [{entry["label"].lower(): entry["score"] for entry in row} for row in rows]

    def compute_logits(self, inputs: Sequence[Texts]) -> list[dict[str, float]]:
        return self.compute_probabilities(inputs, "none")

    def predict_values(self, inputs: Sequence[Texts]) -> list[float]:
        return [row["value"] for row in self.compute_logits(inputs)]


class BaselineBertScorer:
    def __init__(self, directory: Path, settings: BertScoreSettings, precision: str) -> None:
        self._bert_scorer = bert_score.BERTScorer(str(directory), num_layers=settings.layer)
        # transformers 5 ignores the `add_prefix_space` that bert_score passes with each text.
        self._bert_scorer._tokenizer = AutoTokenizer.from_pretrained(
            directory, add_prefix_space=True, model_max_length=512
        )
        self._bert_scorer._model.to(get_compute_dtype("auto"))

    def score_pairs(self, pairs: Sequence[tuple[str, str]]) -> list[Match]:
        columns = self._bert_scorer.score(*map(list, zip(*pairs, strict=True)))
        return [Match(*row) for row in torch.stack(columns, dim=1).tolist()]


class BaselinePerplexity:
    def __init__(self, directory: Path, precision: str) -> None:
        self._tokenizer: Any = AutoTokenizer.from_pretrained(directory)
        self._model = AutoModelForMaskedLM.from_pretrained(directory, dtype=get_compute_dtype("auto")).to(
            get_device()
        )

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> list[float]:
        """One sentence per call, as in GRUEN's code, because the model's loss is a mean over its batch."""
        encoded = (
            self._tokenizer(text, return_tensors="pt", truncation=True).to(get_device()) for text in texts
        )
        return [
            float(self._model(**inputs, labels=_build_labels(inputs["input_ids"])).loss.exp())
            for inputs in encoded
        ]


def prepare_argframe(workload: Workload, count: int) -> Benchmark:
    return _create_benchmark(
        workload, count, _create_scorer(workload, Classifier, BertScorer, UnmaskedPerplexity)
    )


def prepare_baseline(workload: Workload, count: int) -> Benchmark:
    scorer = _create_scorer(workload, BaselineClassifier, BaselineBertScorer, BaselinePerplexity)
    return _create_benchmark(workload, count, scorer)


def _create_benchmark(workload: Workload, count: int, scorer: CandidateScorer) -> Benchmark:
    """Other arguments' conclusions stand for the candidates."""
    texts = (argument.conclusion for argument in workload.sample_arguments(count * CANDIDATE_COUNT))
    pools = list(zip(workload.sample_prompts(count), map(list, batched(texts, CANDIDATE_COUNT)), strict=True))
    return Benchmark(lambda: scorer.score_pools(pools), resolve_precision("auto"))


def _create_scorer(workload: Workload, classifier: Any, bert_scorer: Any, perplexity: Any) -> CandidateScorer:
    get_model, layer = workload.get_model, workload.config.premise_bertscore
    if workload.paper_size:
        layer = BertScoreSettings(layer=BERTSCORE_LAYER, baseline=None)
    gruen = Gruen(
        perplexity(get_model(artifacts.BASE_MODEL("gruen_lm")), "auto"),
        classifier(get_model(artifacts.CLASSIFIER("cola_classifier")), "auto"),
        Embedder(workload.run.get_path(artifacts.BASE_MODEL("word_vectors"))),
        read_record(workload.run.get_path(artifacts.FOCUS_CALIBRATION), Focus).unrelated_distance,
    )
    return CandidateScorer(
        bert_scorer(get_model(artifacts.BASE_MODEL("premise_bertscore")), layer, "auto"),
        classifier(get_model(artifacts.CLASSIFIER("stance_classifier")), "auto"),
        gruen,
        classifier(get_model(artifacts.FRAME_CLASSIFIER), "auto"),
        classifier(get_model(artifacts.CLASSIFIER("frame_regressor")), "auto"),
    )


def _build_labels(ids: torch.Tensor) -> torch.Tensor:
    """Return labels that exclude the first and last special tokens from the loss."""
    return torch.nn.functional.pad(ids[:, 1:-1], (1, 1), value=IGNORED)
