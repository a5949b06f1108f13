from argframe.conclusions import rerank_targets
from argframe.conclusions.records import ScoredCandidate
from argframe.data.arguments import Argument
from argframe.evaluation.bertscore import BertScorer
from argframe.evaluation.settings import BertScoreSettings


def test_measure_pools_aligns_references_across_blocks(tiny_models, monkeypatch):
    monkeypatch.setattr(rerank_targets, "BLOCK_SIZE", 2)
    pools = {"tolls": ["tolls", "rents"], "rents": [], "buses": ["tolls", "rents", "buses"]}
    arguments = [
        Argument(id=word, topic="", premise="", conclusion=word, stance=None, frame="") for word in pools
    ]
    candidates = [[ScoredCandidate(text=text, scores={}) for text in texts] for texts in pools.values()]
    scorer = BertScorer(tiny_models["bertscore"], BertScoreSettings(layer=1, baseline=None), "fp32")
    measured = rerank_targets.measure_pools(arguments, candidates, scorer)
    assert {pool.id: [candidate.scores["rouge1"] for candidate in pool.candidates] for pool in measured} == {
        "tolls": [1, 0],
        "rents": [],
        "buses": [0, 0, 1],
    }
