"""The candidate that `best` would select without its later steps."""

from argframe.conclusions.records import GeneratedCandidates
from argframe.conclusions.systems.consensus.scoring import compute_consensus


def select_ablated_text(ablation: str, generated: GeneratedCandidates) -> str:
    texts = generated.texts
    match ablation:
        case "best-search":
            return texts[0]
        case "best-consensus":
            scores = compute_consensus(texts, generated.references)
            return texts[scores.index(max(scores))]
    raise ValueError(f"{ablation} is not an ablation")
