"""Which helper models a list of variants needs, and which of them the arguments cannot train."""

from collections.abc import Mapping, Sequence

from argframe.conclusions.variants import Variant
from argframe.data.arguments import Argument


def list_required_scorers(variants: Sequence[Variant]) -> list[str]:
    reranked = [variant for variant in variants if variant.rerank]
    needed = {
        "frame_classifier": any(variant.has_generic_frame for variant in variants),
        "stance_classifier": bool(reranked),
        "frame_regressor": any("specF" in variant.frames for variant in reranked),
        "cola_classifier": bool(reranked),
    }
    return [name for name, is_needed in needed.items() if is_needed]


def find_untrainable_scorers(splits: Mapping[str, Sequence[Argument]]) -> dict[str, str]:
    """Return the cause for each untrainable scorer. A scorer needs train, dev, and Ω or test examples."""
    labels = {
        name: {argument.frame.lower() for argument in arguments if argument.frame}
        for name, arguments in splits.items()
    }
    causes = {}
    if len(labels["train"]) < 2:
        causes["frame_regressor"] = "The training arguments have fewer than two different frames"
    elif not (labels["dev"] and labels["omega"] | labels["test"]):
        causes["frame_regressor"] = "The topics that are held out for dev or for testing have no frames"
    if not any(map(_has_contrast, (splits["train"], splits["dev"]))):
        causes["stance_classifier"] = "The training arguments have one topic, and no opposed stances"
    return causes


def _has_contrast(arguments: Sequence[Argument]) -> bool:
    return len({argument.topic for argument in arguments}) > 1 or {
        argument.stance for argument in arguments
    } >= {"pro", "con"}
