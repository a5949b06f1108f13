"""Settings of training and search."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from argframe.records import Settings

TrainingPrecision = Literal["auto", "fp32", "bf16"]
Precision = Literal[TrainingPrecision, "int8"]
TrackerName = Literal[
    "tensorboard", "wandb", "mlflow", "aim", "clearml", "comet_ml", "dvclive", "swanlab", "trackio"
]
Share = Annotated[float, Field(ge=0, le=1)]


class LoraSettings(Settings):
    rank: PositiveInt = 8
    alpha: PositiveInt = 16
    frozen_layers: NonNegativeInt = 0
    """The number of lowest layers that get no adapter; of an encoder-decoder, only the encoder's."""


class TrainingSettings(Settings):
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat
    clip_norm: PositiveFloat | None
    batch_size: PositiveInt
    """The size of one update, summed over all devices."""
    batch_unit: Literal["examples", "tokens"]
    min_epochs: PositiveInt
    max_epochs: PositiveInt
    patience: PositiveInt | None
    """Stop after this many consecutive increases of the dev loss."""
    warmup_steps: NonNegativeInt
    decay: Literal["linear", "stepwise", "epochwise"]
    """To 0 at `decay_steps`, or by `decay_factor` every `decay_steps` updates or every epoch."""
    decay_steps: PositiveInt | None
    """Null means the total number of updates. Training ends at a rate of 0, even before `min_epochs`."""
    decay_factor: Share
    gradient_checkpointing: bool
    """Recompute activations in the backward pass: slower, with far less memory."""
    average_weights: bool
    """After each epoch, evaluate and save the mean of the weights over all updates so far."""
    lora: LoraSettings | None
    """Train low-rank adapters of the dense layers, and freeze the rest. Null trains every weight."""


class ClassifierSettings(Settings):
    max_tokens: Annotated[int, Field(ge=8)]
    max_examples: PositiveInt | None
    """Train on a seeded sample of this size, and evaluate on a dev sample of a fifth of that size."""
    training: TrainingSettings


class SearchSettings(Settings):
    beams: PositiveInt
    outputs: PositiveInt
    sample: bool
    """False gives plain beam search, which ignores `temperature`, `top_k` and `top_p`."""
    temperature: PositiveFloat
    top_k: Annotated[int, Field(ge=2)]
    top_p: Annotated[float, Field(gt=0, le=1)]
    min_tokens: NonNegativeInt
    max_tokens: PositiveInt
    no_repeat_ngram: NonNegativeInt
    length_penalty: float
    repetition_penalty: PositiveFloat
    early_stopping: bool
    """Stop as soon as `beams` hypotheses have ended, even if an unfinished one scores higher."""

    @model_validator(mode="after")
    def _validate_output_count(self) -> Self:
        if self.outputs > self.beams:
            raise ValueError(f"{self.beams} beams cannot give {self.outputs} outputs; raise beams")
        return self
