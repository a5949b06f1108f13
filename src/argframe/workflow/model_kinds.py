"""Check that a pretrained model suits its role, from its config.json alone: importing torch takes seconds."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from argframe.errors import InputError
from argframe.records import Record, read_record


class ModelConfig(Record):
    """The keys of config.json that identify a model's kind. Old configs have no `architectures`."""

    model_type: str | None = None
    architectures: list[str] | None = None
    is_encoder_decoder: bool = False
    vocab_size: int | None = None
    id2label: dict[int, str] | None = None

    def has_head(self, *class_suffixes: str) -> bool:
        return any(name.endswith(class_suffixes) for name in self.architectures or [])

    @property
    def is_causal(self) -> bool:
        return self.has_head("ForCausalLM", "LMHeadModel")

    @property
    def has_text_encoder(self) -> bool:
        return self.vocab_size is not None and not self.is_causal

    @property
    def labels(self) -> set[str]:
        return {label.lower() for label in (self.id2label or {}).values()}


@dataclass(frozen=True)
class ModelKind:
    description: str
    accepts: Callable[[ModelConfig], bool]


SEQ2SEQ = ModelKind(
    "an encoder-decoder language model, such as google-t5/t5-small or facebook/bart-base",
    lambda config: config.is_encoder_decoder or config.has_head("ForConditionalGeneration"),
)
CAUSAL_LM = ModelKind(
    "a causal language model, such as openai-community/gpt2",
    lambda config: config.is_causal or not (config.architectures or config.is_encoder_decoder),
)
GENERATOR = ModelKind(
    "an encoder-decoder or a causal language model, such as google/flan-t5-small",
    lambda config: SEQ2SEQ.accepts(config) or CAUSAL_LM.accepts(config),
)
MASKED_LM = ModelKind(
    "a masked language model with its head, such as FacebookAI/roberta-base",
    lambda config: config.has_head("ForMaskedLM", "ForPreTraining") or not config.architectures,
)
NLI = ModelKind(
    "an NLI classifier with the labels entailment and contradiction, such as FacebookAI/roberta-large-mnli",
    lambda config: {"entailment", "contradiction"} <= config.labels,
)
CLASSIFIER_BASE = ModelKind(
    "a text encoder, such as FacebookAI/roberta-base", lambda config: config.has_text_encoder
)
TOKEN_ENCODER = ModelKind(
    "a text model that is no encoder-decoder, such as FacebookAI/roberta-large",
    lambda config: config.vocab_size is not None and not config.is_encoder_decoder,
)
EMBEDDER = ModelKind(
    "a sentence-transformers model or a text encoder, such as sentence-transformers/all-MiniLM-L6-v2",
    lambda config: config.has_text_encoder,
)
ROLES_BY_KIND = {
    SEQ2SEQ: ["generator", "reframer"],
    GENERATOR: ["best_generator"],
    CAUSAL_LM: ["gst", "fluency_judge", "instruction"],
    MASKED_LM: ["gruen_lm", "masked_lm"],
    NLI: ["entailment", "meaning_judge", "validity_judge", "edit_verifier", "conclusion_verifier"],
    CLASSIFIER_BASE: [
        *["frame_classifier", "steering_classifier", "stance_classifier"],
        *["frame_regressor", "cola_classifier", "unit_classifier", "detector"],
    ],
    TOKEN_ENCODER: ["bertscore", "premise_bertscore"],
    EMBEDDER: ["word_vectors", "similarity", "relatedness_judge"],
}
KIND_BY_ROLE = {role: kind for kind, roles in ROLES_BY_KIND.items() for role in roles}


def check_model_kind(role: str, model_name: str, model_directory: Path) -> None:
    kind = KIND_BY_ROLE.get(role, CAUSAL_LM)  # Any other role is the model of a user's system.
    if kind is EMBEDDER and (model_directory / "modules.json").is_file():
        return
    requirement = f"This role needs {kind.description}."
    try:
        config = read_record(model_directory / "config.json", ModelConfig)
    except (FileNotFoundError, ValidationError) as error:
        raise InputError(f"models.{role}: {model_name} has no valid config.json. {requirement}") from error
    if not kind.accepts(config):
        architecture = ", ".join(config.architectures or [str(config.model_type)])
        labels = (
            f", with the labels {', '.join(sorted(config.labels))}" if 0 < len(config.labels) < 10 else ""
        )
        raise InputError(f"models.{role}: {model_name} is of type {architecture}{labels}. {requirement}")
