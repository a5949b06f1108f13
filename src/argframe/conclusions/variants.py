"""The generator variants of a run, and their systems. A name fully determines a variant or system."""

import re
from typing import Literal, Self, get_args

from pydantic import field_validator, model_validator

from argframe.records import Settings

FrameKind = Literal["specF", "genFArg", "genFConcl", "genFPrem"]
Reranking = Literal["frame-insensitive", "frame-sensitive"]

NO_FRAME = "no-frame"
SMOOTHING = "smoothing"
RERANK_SUFFIXES: dict[Reranking, str] = {"frame-insensitive": "rerank", "frame-sensitive": "frame-rerank"}


class Variant(Settings):
    frames: tuple[FrameKind, ...] = ()
    smoothing: bool = False
    rerank: tuple[Reranking, ...] = ()

    @field_validator("frames")
    @classmethod
    def _sort_frames(cls, frames: tuple[FrameKind, ...]) -> tuple[FrameKind, ...]:
        return tuple(kind for kind in get_args(FrameKind) if kind in frames)

    @model_validator(mode="after")
    def _validate_combination(self) -> Self:
        if {"genFConcl", "genFPrem"} <= set(self.frames):
            raise ValueError("genFConcl and genFPrem fill the same block; choose one")
        if "frame-sensitive" in self.rerank and not self.frames:
            raise ValueError("frame-sensitive reranking needs a frame; add one, or rerank frame-insensitive")
        return self

    @classmethod
    def from_name(cls, name: str) -> Self:
        """Parse the name of a variant or of one of its systems."""
        parts = name.split("+")
        frames = tuple(kind for kind in get_args(FrameKind) if kind in parts)
        rerank = tuple(kind for kind, suffix in RERANK_SUFFIXES.items() if suffix in parts)
        variant = cls(frames=frames, smoothing=SMOOTHING in parts, rerank=rerank)
        if split_seed_suffix(name)[0] not in variant.systems:
            raise ValueError(f"{name} is not the name of a system of the paper")
        return variant

    @property
    def name(self) -> str:
        return "+".join([*(self.frames or [NO_FRAME]), *([SMOOTHING] if self.smoothing else [])])

    @property
    def systems(self) -> list[str]:
        """The plain system, then the reranked ones."""
        reranked = [suffix for kind, suffix in RERANK_SUFFIXES.items() if kind in self.rerank]
        return [self.name, *(f"{self.name}+{suffix}" for suffix in reranked)]

    @property
    def is_oracle(self) -> bool:
        """Whether it reads something derived from the reference conclusion."""
        return "genFConcl" in self.frames

    @property
    def is_steerable(self) -> bool:
        """Whether a user can choose its frame; genFPrem follows from the premise."""
        return any(kind != "genFPrem" for kind in self.frames)

    @property
    def has_generic_frame(self) -> bool:
        return any(kind != "specF" for kind in self.frames)

    @property
    def has_predicted_frame(self) -> bool:
        return "genFConcl" in self.frames or "genFPrem" in self.frames


def get_previous_step(system: str) -> str | None:
    """The system without its last strategy, in the chain of Table 3: frames, smoothing, reranking."""
    rest, _, last = system.rpartition("+")
    return rest if last in (SMOOTHING, *RERANK_SUFFIXES.values()) else None


def add_seed_suffix(name: str, seed: int) -> str:
    """The name of a variant or system whose generator is trained again, from another seed."""
    variant, _, last = name.rpartition("+")
    return f"{variant}+seed{seed}+{last}" if last in RERANK_SUFFIXES.values() else f"{name}+seed{seed}"


def split_seed_suffix(name: str) -> tuple[str, int | None]:
    """Split `name` into the name without a seed suffix, and that seed or None."""
    match = re.search(r"\+seed(\d+)", name)
    return (name.replace(match[0], ""), int(match[1])) if match else (name, None)
