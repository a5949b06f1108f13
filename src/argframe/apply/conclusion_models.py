"""Assign frames to questions, as the workflow does, and generate their conclusions with one system."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean

from argframe import artifacts
from argframe.apply.model_store import ModelStore, PretrainedModels
from argframe.apply.records import Candidate, Concluded, Question
from argframe.conclusions.distinct import DistinctConclusions
from argframe.conclusions.frame_assignment import (
    LabelMapper,
    collect_mapping_vocabulary,
    rank_frames,
    suggest_frames,
)
from argframe.conclusions.pipeline import ConclusionPipeline, Generation
from argframe.conclusions.records import ScoredCandidate
from argframe.conclusions.registry import ConclusionSpec
from argframe.conclusions.reranking import Weights, compute_merit_terms, rank_candidates
from argframe.data.arguments import FramedArgument, derive_content_id
from argframe.data.frames import FRAME_NUMBERS, FRAMES, OTHER, expand_frame_number
from argframe.data.webis import clean_premise
from argframe.models.classifier import Classifier
from argframe.models.embeddings import Embedder
from argframe.text import collapse_whitespace


@dataclass(frozen=True)
class _FramedQuestion:
    """A question under one frame."""

    question: Question
    label: str | None = None
    fit: float | None = None


class ConclusionModels:
    def __init__(self, store: ModelStore, spec: ConclusionSpec, cache_directory: Path | None) -> None:
        self._store, self._spec = store, spec
        self._pipeline: ConclusionPipeline[FramedArgument] = store.create_pipeline(spec, cache_directory)
        # With no run, an instruction model, which may be served, requires no download of the classifier.
        is_standalone = spec.is_prompted and isinstance(store, PretrainedModels)
        has_classifier = not is_standalone and store.has_artifacts(artifacts.FRAME_CLASSIFIER)
        self._computes_frame_fit = spec.takes_frame and has_classifier
        # A system that was trained on unlabelled arguments performs best without a frame.
        self._suggests_frames = spec.requires_frame or (self._computes_frame_fit and store.has_frames)

    def answer_questions(
        self, questions: Sequence[Question], distinct: DistinctConclusions
    ) -> Iterator[Concluded]:
        framed = [item for question in questions for item in self._assign_frames(question)]
        arguments = self._build_arguments(framed)
        generations = self._pipeline.generate_conclusions(arguments)
        if self._spec.takes_frame:
            generations = list(map(distinct.replace_repetition, arguments, generations, strict=True))
        for item, argument, generation in zip(framed, arguments, generations, strict=True):
            yield Concluded(
                id=argument.id,
                topic=item.question.topic,
                premise=item.question.premise,
                frame=item.label,
                conclusion=generation.text,
                generic_frame=FRAMES[argument.mapped_frame].name if item.label else None,
                frame_probability=None if item.question.frames else item.fit,
                frame_fit=item.fit,
                system=self._spec.name,
                notes=list(self._generate_notes(item, generation)),
                candidates=explain_candidates(generation.candidates, generation.weights)
                if generation.weights
                else [],
            )

    def _assign_frames(self, question: Question) -> list[_FramedQuestion]:
        requested = (collapse_whitespace(str(frame)) for frame in question.frames)
        labels = [text if text in self._store.label_set else expand_frame_number(text) for text in requested]
        has_generic_frame = any(FRAME_NUMBERS.get(label.lower(), OTHER) != OTHER for label in labels)
        if not ((self._computes_frame_fit and has_generic_frame) if labels else self._suggests_frames):
            return [_FramedQuestion(question, label) for label in labels] or [_FramedQuestion(question)]
        [probabilities] = rank_frames(self._frame_classifier, [question.premise])
        return [
            _FramedQuestion(question, label, probabilities.get(label.lower()))
            for label in labels or suggest_frames(probabilities)
        ]

    def _build_arguments(self, framed: Sequence[_FramedQuestion]) -> list[FramedArgument]:
        """The arguments as the workflow would store them. An oracle system reads the requested frame."""
        topics = [collapse_whitespace(item.question.topic) for item in framed]
        premises = [clean_premise(collapse_whitespace(item.question.premise)) for item in framed]
        labels = [item.label or "" for item in framed]
        predicted: list[int | None] = [None] * len(framed)
        if self._spec.variant and "genFPrem" in self._spec.variant.frames:
            predicted = [
                FRAME_NUMBERS[top_label] for top_label, *_ in rank_frames(self._frame_classifier, premises)
            ]
        rows = zip(framed, topics, premises, labels, self._map_labels(labels, topics), predicted, strict=True)
        return [
            FramedArgument(
                id=item.question.id or derive_content_id(topic, premise),
                topic=topic,
                premise=premise,
                conclusion="",
                stance=None,
                frame=label,
                mapped_frame=mapped,
                conclusion_frame=mapped,
                premise_frame=premise_frame,
            )
            for item, topic, premise, label, mapped, premise_frame in rows
        ]

    def _map_labels(self, labels: Sequence[str], topics: Sequence[str]) -> list[int]:
        has_free_label = any(label and label.lower() not in FRAME_NUMBERS for label in labels)
        vectors = (
            self._embedder.embed_words(collect_mapping_vocabulary([*labels, *topics]))
            if has_free_label
            else {}
        )
        return list(
            map(LabelMapper(vectors, self._store.config.mapping).map_label, labels, topics, strict=True)
        )

    def _generate_notes(self, item: _FramedQuestion, generation: Generation) -> Iterator[str]:
        if generation.failure:
            yield f"No conclusion: the model's reply was {generation.failure}."
        if generation.repeated_frame:
            yield f"No conclusion: the only one found is that under {generation.repeated_frame}."
        if generation.is_rejected:
            yield "No candidate passed the verifier, so this may not follow from the premise."
        if item.fit is not None and item.fit < self._store.config.min_frame_fit:
            yield f"This frame does not suit the premise: its fit is {item.fit:.1%}."
        if generation.is_premise_truncated:
            yield "The premise is too long for the generator, which read only its beginning."
        if item.label and not self._spec.takes_frame:
            yield f"The system {self._spec.name} takes no frame, so the one asked for had no effect."

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(self._store.get_path(artifacts.BASE_MODEL("word_vectors")))

    @cached_property
    def _frame_classifier(self) -> Classifier:
        directory = self._store.get_path(artifacts.FRAME_CLASSIFIER)
        return Classifier(directory, self._pipeline.get_precision())


def explain_candidates(pool: Sequence[ScoredCandidate], weights: Weights) -> list[Candidate]:
    ranked = rank_candidates(pool, weights)
    terms = [compute_merit_terms(candidate, weights) for candidate in ranked]
    means = {name: fmean(row[name] for row in terms) for name in weights.scores}
    return [
        Candidate(
            text=candidate.text,
            merit=sum(row.values()),
            scores=candidate.scores,
            shares={name: term - means[name] for name, term in row.items()},
        )
        for candidate, row in zip(ranked, terms, strict=True)
    ]
