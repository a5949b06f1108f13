"""Every result path, relative to a run's directory. The rules and `apply` both take them from here."""

import re
from string import Formatter


class Artifact(str):
    """A path with fields in braces. A field that a call leaves unfilled is a wildcard in a rule."""

    def __call__(self, *values: str, **named_values: str) -> Artifact:
        """Fill the fields by position or by name."""
        fields = [field for _, field, _, _ in Formatter().parse(self) if field]
        filled = dict(zip(fields, values, strict=False)) | named_values
        return Artifact(re.sub(r"{(\w+)}", lambda field: filled.get(field[1], field[0]), self))


def is_directory(artifact: str) -> bool:
    return artifact.startswith(("sources/", "models/", "adapters/"))


def get_stem(artifact: str) -> str:
    """`artifact` without its suffix: the step's name in the paths of its shards, row counts and log."""
    return re.sub(r"\.(jsonl|json|csv|html|safetensors)$", "", artifact)


SAVED_CONFIG = Artifact("config.yaml")
LOG = Artifact("logs/{stem}.log")
ROW_COUNTS = Artifact("tallies/{stem}.json")
SHARD = Artifact("shards/{stem}/{shard}.jsonl")
GATHERED = Artifact("{stem}.jsonl")

# Sources and models
SOURCE = Artifact("sources/{name}")
BASE_MODEL = Artifact("models/base/{role}")
CLASSIFIER = Artifact("models/{classifier}")
GENERATOR = Artifact("models/generators/{variant}")
REFRAMER = Artifact("models/reframers/{marking}")
GST_MODEL = Artifact("models/gst")
DETECTOR = CLASSIFIER("detector")
EDIT_VERIFIER = CLASSIFIER("edit_verifier")
FRAME_CLASSIFIER = CLASSIFIER("frame_classifier")
CONCLUSION_VERIFIER = CLASSIFIER("conclusion_verifier")
ADAPTER = Artifact("adapters/{role}")
ADAPTED_MODELS = {
    "best_generator": GENERATOR("best"),
    "conclusion_verifier": CONCLUSION_VERIFIER,
    "frame_classifier": FRAME_CLASSIFIER,
    "detector": DETECTOR,
    "edit_verifier": EDIT_VERIFIER,
}
"""The models whose adapters ship with argframe, by role."""
CLASSIFIER_RESULT = Artifact("classifiers/{classifier}.json")

# Data
ARGUMENTS = Artifact("data/arguments/{split}.jsonl")
MAPPED_ARGUMENTS = Artifact("data/framed/mapped/{split}.jsonl")
CLASSIFIED_ARGUMENTS = Artifact("data/framed/classified/{split}.jsonl")
FRAME_CORPUS = Artifact("data/frames/{split}.jsonl")
EXAMPLES = Artifact("data/examples/{classifier}/{split}.jsonl")
PAIR_SPLIT = Artifact("data/pairs/{split}.jsonl")
BIAS_MARKS = Artifact("data/bias_marks/{split}.jsonl")
SUBSTITUTES = Artifact("data/substitutes/{split}.jsonl")
FRAME_TERMS = Artifact("frames/terms.json")
TOP_TERMS = Artifact("frames/top_terms.csv")
CONSENSUS_FRAME_TERMS = Artifact("frames/best/terms.json")
CONSENSUS_TOP_TERMS = Artifact("frames/best/top_terms.csv")

# Conclusions
CANDIDATES = Artifact("conclusions/generated/{variant}/{search}/{split}.jsonl")
CANDIDATE_SCORES = Artifact("conclusions/scores/{variant}/{split}.jsonl")
RERANK_TARGETS = Artifact("conclusions/targets/{variant}.jsonl")
RERANK_WEIGHTS = Artifact("conclusions/weights/{system}.json")
FOCUS_CALIBRATION = Artifact("conclusions/focus.json")
PREMISE_GRADES = Artifact("conclusions/premise_grades/{split}.json")
REFERENCE_VECTORS = Artifact("conclusions/references/{split}.safetensors")
CONCLUSIONS = Artifact("conclusions/outputs/{split}/{system}.jsonl")
CONCLUSION_METRICS = Artifact("conclusions/metrics/{split}/{system}.jsonl")
JUDGED_CONCLUSIONS = Artifact("conclusions/judged/{system}.jsonl")
STEERED_CONCLUSIONS = Artifact("conclusions/steered.jsonl")
UNFRAMED_CONCLUSIONS = Artifact("conclusions/unframed.jsonl")
STEERING_METRICS = Artifact("conclusions/metrics/steered.jsonl")
NOVELTY_METRICS = Artifact("conclusions/metrics/novelty.jsonl")
JUDGE_CALIBRATION = Artifact("judge/calibration.json")

# Reframing
LEXICON = Artifact("reframing/lexicon.jsonl")
FEAR_LEXICON = Artifact("reframing/fear_lexicon.jsonl")
POSTS = Artifact("reframing/posts.jsonl")
PREMISES = Artifact("reframing/premises.jsonl")
PAIRS = Artifact("reframing/pairs.jsonl")
PAIR_STATISTICS = Artifact("reframing/pair_statistics.json")
FINDER_RESULT = Artifact("reframing/finder.json")
REFRAMING_INPUTS = Artifact("reframing/inputs/{task}.jsonl")
REFRAMING_SAMPLES = Artifact("reframing/candidates/{marking}/{task}.jsonl")
SAMPLE_ENTAILMENT = Artifact("reframing/entailment/{task}.jsonl")
REFRAMINGS = Artifact("reframing/outputs/{task}/{system}.jsonl")
REFRAMING_METRICS = Artifact("reframing/metrics/{task}/{group}.jsonl")

# Validation against human labels
VALIDATED_SPANS = Artifact("validation/spans/{corpus}/{finder}.jsonl")
VALIDATED_CHECK = Artifact("validation/meaning/{check}.jsonl")
VALIDATED_EDITS = Artifact("validation/edits/{system}.jsonl")
VALIDATED_JUDGE = Artifact("validation/judge.jsonl")
VALIDATED_FRAMES = Artifact("validation/frames.jsonl")

# Study
STUDY_KEY = Artifact("study/key.jsonl")
STUDY_PACKETS = Artifact("study/packets")
COUNTED_RATINGS = Artifact("study/counted.jsonl")
MAJORITY_VOTES = Artifact("study/votes.jsonl")

# Report
TABLE = Artifact("report/{table}.csv")
EXPORTED_TABLES = Artifact("report/tables")
PAGE = Artifact("report/index.html")
SWEEP_PLOT = Artifact("report/sweep.svg")
