"""The system `best`, from arguments to their conclusions."""

from collections.abc import Sequence
from functools import cached_property

from transformers import PreTrainedModel

from argframe import artifacts
from argframe.conclusions.pipeline import ConclusionPipeline, Generation
from argframe.conclusions.records import GeneratedCandidates
from argframe.conclusions.settings import LengthSettings
from argframe.conclusions.systems.consensus.generation import CandidateGenerator
from argframe.conclusions.systems.consensus.model_input import build_prompt
from argframe.conclusions.systems.consensus.scoring import score_pool
from argframe.conclusions.systems.consensus.selection import CandidateSelector, Pools, has_passed
from argframe.conclusions.systems.consensus.settings import CandidateSettings, ChoiceSettings
from argframe.data.arguments import Argument
from argframe.data.frames import TermTable
from argframe.models.classifier import Classifier
from argframe.models.generators import load_decoding_generator, load_generator_tokenizer
from argframe.models.loading import Tokenizer
from argframe.records import read_record
from argframe.row_counts import RowCounts


class ConsensusPipeline(ConclusionPipeline):
    def generate_conclusions(self, arguments: Sequence[Argument]) -> list[Generation]:
        pools = self._score_pools(arguments, self.generate_candidates(arguments, RowCounts()))
        selector = self._create_selector(self.get_setting("novelty", float))
        return [
            Generation(
                shortlist[0].text,
                shortlist,
                selector.weights,
                self._generator.is_truncated(prompt),
                is_rejected=not has_passed(shortlist[0]),
                alternatives=[candidate.text for candidate in shortlist[1:] if has_passed(candidate)],
            )
            for (prompt, _), shortlist in zip(pools, selector.rank_shortlists(pools), strict=True)
        ]

    def generate_candidates(
        self, arguments: Sequence[Argument], row_counts: RowCounts
    ) -> list[GeneratedCandidates]:
        return self._generator.generate_candidates(
            list(map(build_prompt, arguments)), self.get_setting("seed", int), row_counts
        )

    def select_conclusions(
        self, arguments: Sequence[Argument], candidates: Sequence[GeneratedCandidates], novelty: float
    ) -> list[str]:
        """The texts that `generate_conclusions` selects, with fewer calls of the verifier."""
        return self._create_selector(novelty).select_texts(self._score_pools(arguments, candidates))

    def _score_pools(self, arguments: Sequence[Argument], candidates: Sequence[GeneratedCandidates]) -> Pools:
        return [
            (prompt, score_pool(prompt, generated, self.frame_classifier))
            for prompt, generated in zip(map(build_prompt, arguments), candidates, strict=True)
        ]

    def _create_selector(self, novelty: float) -> CandidateSelector:
        settings = self.get_setting("best_conclusions.choice", ChoiceSettings)
        return CandidateSelector(self._verifier, settings, novelty)

    @cached_property
    def frame_classifier(self) -> Classifier:
        return Classifier(self.get_path(artifacts.FRAME_CLASSIFIER), self.get_precision())

    @cached_property
    def _generator(self) -> CandidateGenerator:
        terms = read_record(self.get_path(artifacts.CONSENSUS_FRAME_TERMS), TermTable)
        settings = self.get_setting("best_conclusions.drawing", CandidateSettings)
        return CandidateGenerator(self._model, self._tokenizer, self._lengths, terms, settings)

    @cached_property
    def _verifier(self) -> Classifier:
        return Classifier(self.get_path(artifacts.CONCLUSION_VERIFIER), self.get_precision())

    @cached_property
    def _model(self) -> PreTrainedModel:
        directory = self.get_path(artifacts.GENERATOR(self.name))
        return load_decoding_generator(directory, self._tokenizer, self.get_precision())

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return load_generator_tokenizer(self.get_path(artifacts.GENERATOR(self.name)))

    @property
    def _lengths(self) -> LengthSettings:
        return self.get_setting("best_conclusions.generator.lengths", LengthSettings)
