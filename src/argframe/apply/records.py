"""The input and output records of the public classes."""

from argframe.data.judgements import Inference
from argframe.records import Record
from argframe.reframing.edits import Edit
from argframe.reframing.suggestions import DetectedSpan, Suggestion


class Question(Record):
    topic: str
    premise: str
    frames: tuple[str | int, ...] = ()
    """Generic frames by name or number, or free labels. If empty, the most probable generic ones are used."""
    id: str | None = None
    """Seeds the sampling. If it is None, the seed derives from `topic` and `premise`."""


class Candidate(Record):
    text: str
    merit: float
    """The weighted sum of its scores. The candidate with the highest merit is selected."""
    scores: dict[str, float]
    shares: dict[str, float]
    """Each score's contribution to `merit`, minus its mean contribution over the candidates."""


class Concluded(Record):
    id: str
    topic: str
    premise: str
    frame: str | None
    conclusion: str
    generic_frame: str | None
    """The generic frame that `frame` names or was mapped to."""
    frame_probability: float | None
    """The same as `frame_fit`, but only if the classifier suggested `frame`."""
    frame_fit: float | None
    """If `frame` is a generic frame: its probability for the premise, by the frame classifier."""
    system: str
    notes: list[str]
    candidates: list[Candidate]
    """In descending order of merit. Empty for a system without reranking."""


class Classified(Record):
    id: str
    text: str
    frame: str
    """The likeliest generic frame."""
    probabilities: dict[str, float]
    """By frame, the likeliest first. Each is the mean over the sentences of `text`."""


class Detected(Record):
    id: str
    text: str
    """The input, without its marks."""
    spans: list[DetectedSpan]
    notes: list[str]


class Reframed(Record):
    id: str
    text: str
    """The input, without its marks."""
    reframed: str
    edits: list[Edit]
    entailment: float | None
    """The minimum over the edits: the verifier's score for `best`. Null if no edit is scored."""
    notes: list[str]
    suggestions: list[Suggestion]
    """Every span, with its scores and alternatives."""


class Judged(Inference):
    """The scores, from 0 to 1, and the verdicts are null if an instruction model gave no usable reply."""

    validity: float | None = None
    novelty: float | None = None
    valid: bool | None = None
    novel: bool | None = None
    notes: list[str]
