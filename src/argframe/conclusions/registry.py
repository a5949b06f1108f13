"""The systems that write conclusions. To add one, write its pipeline and list it in `BUILT_IN_SYSTEMS`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from argframe import artifacts
from argframe.conclusions.variants import NO_FRAME, Variant, add_seed_suffix, get_previous_step
from argframe.prompting.specs import PROMPTED_SYSTEM, PromptedSystem, describe_prompting, describe_user_system
from argframe.records import Settings
from argframe.systems import SystemSpec, find_spec, get_outputs_source, sort_by_origin

PACKAGE = "argframe.conclusions.systems"
DEFAULT_SYSTEM = "best"
UNFRAMED_SYSTEM = NO_FRAME
TOPIC_AND_FRAME = "baseline-topic-frame"
ABLATIONS = ("best-search", "best-consensus")
"""`best` as far as its beam search, and as far as its consensus, without the verifier."""
STEERING_CONTROL = "best-unframed"
"""`best` with no frame in its input."""


@dataclass(frozen=True, kw_only=True)
class ConclusionSpec(SystemSpec):
    is_oracle: bool = False
    """Whether it reads something that derives from the reference conclusion."""
    takes_frame: bool = True
    """Whether the frame that a user asks for has an effect."""
    requires_frame: bool = False
    reranks: bool = False
    """Whether it selects among candidates by a weighted sum of their scores."""
    generator: str | None = None
    """The name of the generator that the workflow trains for it."""
    variant: Variant | None = None
    """For a system of the paper."""

    @property
    def runs_on_omega(self) -> bool:
        """Whether it takes part in the choice of a system on Ω."""
        return self.origin in ("argframe", "paper")


def describe_baseline(name: str, template: str, *, requires_frame: bool = False) -> ConclusionSpec:
    return ConclusionSpec(
        name=name,
        pipeline=f"{PACKAGE}.baselines:TemplatePipeline",
        origin="baseline",
        options={"template": template},
        takes_frame=requires_frame,
        requires_frame=requires_frame,
        is_studied=False,
    )


def list_counted_outputs(name: str) -> tuple[str]:
    return (artifacts.get_stem(artifacts.CONCLUSIONS("test", name)),)


PROMPTED = ConclusionSpec(
    name=PROMPTED_SYSTEM,
    pipeline=f"{PACKAGE}.prompted:PromptedPipeline",
    counted_steps=list_counted_outputs(PROMPTED_SYSTEM),
    is_studied=False,
    **describe_prompting("conclusion_prompt"),
)
BUILT_IN_SYSTEMS = (
    ConclusionSpec(
        name=DEFAULT_SYSTEM,
        pipeline=f"{PACKAGE}.consensus.pipeline:ConsensusPipeline",
        artifacts=(
            artifacts.GENERATOR(DEFAULT_SYSTEM),
            artifacts.CONSENSUS_FRAME_TERMS,
            artifacts.FRAME_CLASSIFIER,
            artifacts.CONCLUSION_VERIFIER,
        ),
        settings=(
            *("seed", "novelty", "inference_precision"),
            *("best_conclusions.generator.lengths", "best_conclusions.drawing", "best_conclusions.choice"),
        ),
        is_staged=True,
        is_studied=False,
        counted_steps=(artifacts.get_stem(artifacts.CANDIDATES(DEFAULT_SYSTEM, "drawn", "test")),),
        reranks=True,
        generator=DEFAULT_SYSTEM,
    ),
    PROMPTED,
    describe_baseline("baseline-topic", "{topic}"),
    describe_baseline(TOPIC_AND_FRAME, "{topic} {frame}", requires_frame=True),
    describe_baseline("baseline-lead", "{lead}"),
)


def describe_paper_system(name: str) -> ConclusionSpec:
    variant = Variant.from_name(name)
    reranks = bool(variant.rerank)
    classifiers = {
        "stance_classifier": reranks,
        "cola_classifier": reranks,
        "frame_classifier": reranks and variant.has_generic_frame,
        "frame_regressor": reranks and "specF" in variant.frames,
    }
    last_stage = artifacts.CANDIDATE_SCORES if reranks else artifacts.CANDIDATES(search="plain")
    return ConclusionSpec(
        name=name,
        pipeline=f"{PACKAGE}.paper.pipeline:PaperPipeline",
        origin="paper",
        model_roles=("premise_bertscore", "gruen_lm", "word_vectors") if reranks else (),
        artifacts=(
            artifacts.GENERATOR(variant.name),
            *([artifacts.FRAME_TERMS] if variant.has_generic_frame else []),
            *([artifacts.RERANK_WEIGHTS(name), artifacts.FOCUS_CALIBRATION] if reranks else []),
            *(artifacts.CLASSIFIER(role) for role, is_needed in classifiers.items() if is_needed),
        ),
        is_staged=True,
        counted_steps=(artifacts.get_stem(last_stage(variant.name, "test")),),
        is_oracle=variant.is_oracle,
        takes_frame=variant.is_steerable,
        requires_frame=variant.is_steerable,
        reranks=reranks,
        generator=variant.name,
        variant=variant,
    )


def describe_external_system(name: str) -> ConclusionSpec:
    source = artifacts.SOURCE(get_outputs_source(name))
    return ConclusionSpec(
        name=name,
        pipeline=f"{PACKAGE}.external:ExternalPipeline",
        origin="external",
        artifacts=(source,),
        settings=("limit",),
        is_applicable=False,
    )


def is_reserved_conclusion_name(name: str) -> bool:
    """Whether it names an ablation or a system of the paper, even one that the run does not have."""
    try:
        Variant.from_name(name)
    except ValueError:
        return name in (*ABLATIONS, STEERING_CONTROL)
    return True


class ConclusionRegistry(Settings):
    """The systems of one run. It is a setting itself, so a table's job reruns when they change."""

    variants: list[Variant]
    external: tuple[str, ...] = ()
    prompted: dict[str, PromptedSystem] = {}
    has_frames: bool = True
    """Whether most of the run's arguments have a frame."""

    @property
    def specs(self) -> list[ConclusionSpec]:
        built_in = (spec for spec in BUILT_IN_SYSTEMS if self.has_frames or not spec.requires_frame)
        paper = (describe_paper_system(name) for variant in self.variants for name in variant.systems)
        prompted = (
            replace(describe_user_system(PROMPTED, name, system), counted_steps=list_counted_outputs(name))
            for name, system in self.prompted.items()
        )
        return sort_by_origin([*built_in, *paper, *prompted, *map(describe_external_system, self.external)])

    @property
    def oracles(self) -> set[str]:
        return {spec.name for spec in self.specs if spec.is_oracle}

    def get_spec(self, name: str) -> ConclusionSpec:
        return find_spec(self.specs, name)

    def list_repeats(self, seeds: Iterable[int | None]) -> list[ConclusionSpec]:
        """Each system with a generator, trained from each seed. None stands for the run's own seed."""
        return [
            spec
            if seed is None
            else replace(
                spec, name=add_seed_suffix(spec.name, seed), generator=add_seed_suffix(spec.generator, seed)
            )
            for seed in seeds
            for spec in self.specs
            if spec.generator
        ]

    def get_comparisons(self, spec: ConclusionSpec) -> dict[str, str]:
        """The systems of this run from which the report gives the differences of `spec`, by comparison."""
        others = {other.name for other in self.specs} - {spec.name}
        comparisons = {
            "no-frame": UNFRAMED_SYSTEM,
            "step-before": get_previous_step(spec.name),
            "baseline": TOPIC_AND_FRAME,
        }
        return {} if spec.is_baseline else {key: name for key, name in comparisons.items() if name in others}
