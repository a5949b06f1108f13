"""A system of the paper, from framed arguments to their conclusions."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

from argframe import artifacts
from argframe.conclusions.model_input import Prompt
from argframe.conclusions.pipeline import ConclusionPipeline, Generation
from argframe.conclusions.records import Candidates, ScoredCandidates
from argframe.conclusions.reranking import Weights, rank_candidates
from argframe.conclusions.settings import LengthSettings
from argframe.conclusions.systems.paper.focus import Focus
from argframe.conclusions.systems.paper.generation import Generator
from argframe.conclusions.systems.paper.gruen import Grade, Gruen
from argframe.conclusions.systems.paper.scoring import CandidateScorer
from argframe.conclusions.variants import RERANK_SUFFIXES, Variant
from argframe.data.arguments import FramedArgument
from argframe.data.frames import TermTable
from argframe.evaluation.bertscore import BertScorer
from argframe.evaluation.settings import BertScoreSettings
from argframe.models.classifier import Classifier
from argframe.models.embeddings import Embedder
from argframe.models.settings import SearchSettings
from argframe.models.unmasked_perplexity import UnmaskedPerplexity
from argframe.records import read_record
from argframe.row_counts import RowCounts

Search = Literal["plain", "candidates"]
"""A key under `decoding`."""


class PaperPipeline(ConclusionPipeline[FramedArgument]):
    def generate_conclusions(self, arguments: Sequence[FramedArgument]) -> list[Generation]:
        plain = self.generate_candidates(arguments, "plain", RowCounts())
        truncations = [self._generator.is_truncated(prompt) for prompt in self._build_prompts(arguments)]
        if not self._variant.rerank:
            return [
                Generation(candidates.texts[0], is_premise_truncated=is_truncated)
                for candidates, is_truncated in zip(plain, truncations, strict=True)
            ]
        wide = self.generate_candidates(arguments, "candidates", RowCounts())
        pools, weights = self.score_candidates(self._scorer, arguments, plain, wide), self._weights
        rankings = (rank_candidates(pool.candidates, weights) for pool in pools)
        return [
            Generation(
                ranked[0].text,
                ranked,
                weights,
                is_truncated,
                alternatives=[candidate.text for candidate in ranked[1:]],
            )
            for ranked, is_truncated in zip(rankings, truncations, strict=True)
        ]

    def generate_candidates(
        self, arguments: Sequence[FramedArgument], search: Search, row_counts: RowCounts
    ) -> list[Candidates]:
        settings, seed = self.get_setting(f"decoding.{search}", SearchSettings), self.get_setting("seed", int)
        outputs = self._generator.generate_conclusions(
            self._build_prompts(arguments), settings, seed, row_counts
        )
        row_counts.record_changed("the best output is empty", sum(not texts[0] for texts in outputs))
        rows = zip(arguments, outputs, strict=True)
        return [Candidates(id=argument.id, texts=texts) for argument, texts in rows]

    def score_candidates(
        self,
        scorer: CandidateScorer,
        arguments: Sequence[FramedArgument],
        plain: Sequence[Candidates],
        wide: Sequence[Candidates],
    ) -> list[ScoredCandidates]:
        """The distinct outputs of both searches."""
        texts = [
            list(dict.fromkeys(first.texts + second.texts)) for first, second in zip(plain, wide, strict=True)
        ]
        pools = scorer.score_pools(list(zip(self._build_prompts(arguments), texts, strict=True)))
        rows = zip(arguments, pools, strict=True)
        return [ScoredCandidates(id=argument.id, candidates=pool) for argument, pool in rows]

    @cached_property
    def _variant(self) -> Variant:
        return Variant.from_name(self.name)

    @cached_property
    def _generator(self) -> Generator:
        # `self.name` has the seed suffix, which `self._variant.name` lacks.
        parts = (part for part in self.name.split("+") if part not in RERANK_SUFFIXES.values())
        terms, gain = None, None
        if self._variant.has_generic_frame:
            terms = read_record(self.get_path(artifacts.FRAME_TERMS), TermTable)
            gain = self.get_setting("frame_decoding.gain", float)
        directory = self.get_path(artifacts.GENERATOR("+".join(parts)))
        lengths = self.get_setting("generator.lengths", LengthSettings)
        return Generator(directory, lengths, terms, gain, self.get_precision())

    @cached_property
    def _weights(self) -> Weights:
        return read_record(self.get_path(artifacts.RERANK_WEIGHTS(self.name)), Weights)

    @cached_property
    def _scorer(self) -> CandidateScorer:
        # Weights of version 1 were fitted on a BERTScore without the prefix space.
        return self.create_scorer({}, prefix_space=self._weights.version > 1)

    def create_scorer(
        self, premise_grades: Mapping[str, Grade], prefix_space: bool = True
    ) -> CandidateScorer:
        """GRUEN grades only the sentences that `premise_grades` lacks."""
        precision = self.get_precision()
        gruen = Gruen(
            UnmaskedPerplexity(self.get_base_model("gruen_lm"), precision),
            self._load_classifier("cola_classifier"),
            Embedder(self.get_base_model("word_vectors")),
            read_record(self.get_path(artifacts.FOCUS_CALIBRATION), Focus).unrelated_distance,
            premise_grades,
        )
        bertscore = self.get_setting("premise_bertscore", BertScoreSettings)
        return CandidateScorer(
            BertScorer(
                self.get_base_model("premise_bertscore"), bertscore, precision, prefix_space=prefix_space
            ),
            self._load_classifier("stance_classifier"),
            gruen,
            self._load_classifier("frame_classifier") if self._variant.has_generic_frame else None,
            self._load_classifier("frame_regressor") if "specF" in self._variant.frames else None,
        )

    def _build_prompts(self, arguments: Sequence[FramedArgument]) -> list[Prompt]:
        return [Prompt.from_argument(argument, self._variant) for argument in arguments]

    def _load_classifier(self, role: str) -> Classifier:
        return Classifier(self.get_path(artifacts.CLASSIFIER(role)), self.get_precision())
