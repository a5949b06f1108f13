"""The systems that reframe. To add one, write its pipeline and list it in `BUILT_IN_SYSTEMS`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from argframe import artifacts
from argframe.prompting.specs import PROMPTED_SYSTEM, PromptedSystem, describe_prompting, describe_user_system
from argframe.records import Settings
from argframe.systems import SystemSpec, find_spec, get_outputs_source, sort_by_origin

PACKAGE = "argframe.reframing.systems"
DEFAULT_SYSTEM = "best"

REFERENCE_SYSTEM = "entrust"
"""Every other system is tested against it, or against `prompted` in a run without it."""

RELEASED_PREFIX = "released-"
STUDY_CONTROLS = ("copy", "released-human")
ABLATION_GROUP = "ablations"
SAMPLING_SETTINGS = ("emotion", "sampling", "seed", "inference_precision")


@dataclass(frozen=True, kw_only=True)
class ReframingSpec(SystemSpec):
    is_reported: bool = True
    metric_group: str | None = None
    """One job measures a whole group, as the metric models are large and many outputs are equal."""
    marking: str | None = None
    """The trained reframer whose samples it reads."""
    uses_detector: bool = False
    """Whether the trained detector finds its spans in new text. Otherwise the paper's lexicon does."""

    @property
    def published_name(self) -> str | None:
        """Its row in the paper's tables."""
        return None if self.origin == "external" else self.name.removeprefix(RELEASED_PREFIX)


def get_counted_step(name: str) -> str:
    return f"reframing/{name}/{{task}}"


PROMPTED = ReframingSpec(
    name=PROMPTED_SYSTEM,
    pipeline=f"{PACKAGE}.prompted:PromptedPipeline",
    counted_steps=(get_counted_step(PROMPTED_SYSTEM),),
    is_studied=False,
    **describe_prompting("reframing_prompt"),
)
_PROPOSER = describe_prompting("alternatives_prompt")
SUBSTITUTION = ReframingSpec(
    name=DEFAULT_SYSTEM,
    pipeline=f"{PACKAGE}.substitution.pipeline:SubstitutionPipeline",
    model_roles=_PROPOSER["model_roles"],
    artifacts=(*_PROPOSER["artifacts"], artifacts.DETECTOR, artifacts.EDIT_VERIFIER),
    settings=(*_PROPOSER["settings"], "best_reframing"),
    options=_PROPOSER["options"],
    is_studied=False,
    counted_steps=(get_counted_step(DEFAULT_SYSTEM),),
    uses_detector=True,
)
ABLATION = replace(
    PROMPTED,
    name="best-unverified",
    pipeline=f"{PACKAGE}.substitution.pipeline:UnverifiedPipeline",
    is_applicable=False,
    is_reported=False,
    counted_steps=(),
    metric_group=ABLATION_GROUP,
    **_PROPOSER,
)
BUILT_IN_SYSTEMS = (
    SUBSTITUTION,
    ABLATION,
    PROMPTED,
    ReframingSpec(
        name="lexrep",
        pipeline=f"{PACKAGE}.lexrep:LexrepPipeline",
        origin="paper",
        model_roles=("masked_lm",),
        artifacts=(artifacts.LEXICON,),
        settings=("emotion", "lexrep", "precision"),
        metric_group="own",
    ),
    ReframingSpec(
        name="gst",
        pipeline=f"{PACKAGE}.gst.pipeline:GstPipeline",
        origin="paper",
        artifacts=(artifacts.GST_MODEL, artifacts.EXAMPLES("gst", "train")),
        settings=("gst.search", "precision"),
        counted_steps=(get_counted_step("gst"),),
        metric_group="own",
    ),
    ReframingSpec(
        name="copy",
        pipeline=f"{PACKAGE}.baselines:CopyPipeline",
        origin="baseline",
        is_applicable=False,
        is_studied=False,
        metric_group="own",
    ),
)


def describe_entrust_systems(drop_unedited: bool) -> Iterator[ReframingSpec]:
    """Yield ENTRUST, its variants with either value of `drop_unedited`, its ablations and strict mode."""

    def describe_variant(
        name: str, marking: str = "markers", by_entailment: bool = True, **options: bool
    ) -> ReframingSpec:
        return ReframingSpec(
            name=name,
            pipeline=f"{PACKAGE}.entrust.pipeline:EntrustPipeline",
            origin="paper",
            model_roles=("entailment",) if by_entailment else (),
            artifacts=(artifacts.REFRAMER(marking),),
            options={"marking": marking, "by_entailment": by_entailment, **options},
            is_staged=True,
            counted_steps=(artifacts.get_stem(artifacts.REFRAMING_SAMPLES(marking)),),
            metric_group="own",
            marking=marking,
        )

    entrust = describe_variant(REFERENCE_SYSTEM)
    yield entrust
    for name, is_filtered in {"entrust-filtered": True, "entrust-unfiltered": False}.items():
        variant = describe_variant(name, drop_unedited=is_filtered)
        yield replace(variant, is_studied=False, is_reported=is_filtered != drop_unedited)
    yield describe_variant("no-entailment", by_entailment=False)
    yield describe_variant("no-markers", marking="no-markers", by_entailment=False)
    yield replace(
        entrust,
        name="entrust-strict",
        pipeline=f"{PACKAGE}.entrust.strict:StrictEntrustPipeline",
        artifacts=(*entrust.artifacts, artifacts.FEAR_LEXICON),
        settings=(*SAMPLING_SETTINGS, "judges.entailment"),
        is_staged=False,
        is_reported=False,
    )


def is_reserved_reframing_name(name: str) -> bool:
    """Whether a test set may have released outputs of this name."""
    return name.startswith(RELEASED_PREFIX)


class ReframingRegistry(Settings):
    """The systems of one run. It is a setting itself, so a table's job reruns when they change."""

    drop_unedited: bool
    with_paper_systems: bool = True
    released: dict[str, list[str]] = {}
    """For each of the run's tasks, the systems whose outputs its test set includes."""
    test_source: str = ""
    external: tuple[str, ...] = ()
    prompted: dict[str, PromptedSystem] = {}

    @property
    def specs(self) -> list[ReframingSpec]:
        released_names = dict.fromkeys(name for names in self.released.values() for name in names)
        specs = [
            *describe_entrust_systems(self.drop_unedited),
            *BUILT_IN_SYSTEMS,
            *(
                replace(describe_user_system(PROMPTED, name, system), counted_steps=(get_counted_step(name),))
                for name, system in self.prompted.items()
            ),
            *map(self._describe_external_system, self.external),
            *map(self._describe_released_system, released_names),
        ]
        return sort_by_origin(spec for spec in specs if self.with_paper_systems or spec.origin != "paper")

    @property
    def reference_system(self) -> str:
        return REFERENCE_SYSTEM if self.with_paper_systems else PROMPTED_SYSTEM

    def get_spec(self, name: str) -> ReframingSpec:
        return find_spec(self.specs, name)

    def list_reported_specs(self, task: str) -> list[ReframingSpec]:
        trained = [spec for spec in self.specs if spec.is_reported and spec.origin != "released"]
        return [*trained, *map(self.get_spec, self.released[task])]

    def group_specs_for_metrics(self, task: str) -> dict[str, list[ReframingSpec]]:
        """Group the reported systems by `metric_group`. A system without one is a group by itself."""
        groups: dict[str, list[ReframingSpec]] = {}
        for spec in self.list_reported_specs(task):
            groups.setdefault(spec.metric_group or spec.name, []).append(spec)
        return groups

    def _describe_external_system(self, name: str) -> ReframingSpec:
        return ReframingSpec(
            name=name,
            pipeline=f"{PACKAGE}.external:ExternalPipeline",
            origin="external",
            artifacts=(
                artifacts.SOURCE(get_outputs_source(name)),
                *map(artifacts.REFRAMING_INPUTS, self.released),
            ),
            settings=("tasks", "limit"),
            is_applicable=False,
        )

    def _describe_released_system(self, name: str) -> ReframingSpec:
        return ReframingSpec(
            name=name,
            pipeline=f"{PACKAGE}.external:ReleasedPipeline",
            origin="released",
            artifacts=(artifacts.SOURCE(self.test_source),),
            settings=("data.reframing_test",),
            is_applicable=False,
            is_studied=False,
            metric_group="released",
        )
