"""Apply the shipped models, or a run's, to your own text."""

from argframe.apply.concluder import Concluder
from argframe.apply.detector import Detector
from argframe.apply.frame_classifier import FrameClassifier
from argframe.apply.judge import Judge
from argframe.apply.records import Classified, Concluded, Detected, Judged, Question, Reframed
from argframe.apply.reframer import Reframer
from argframe.data.judgements import Inference

__all__ = [
    "Classified",
    "Concluded",
    "Concluder",
    "Detected",
    "Detector",
    "FrameClassifier",
    "Inference",
    "Judge",
    "Judged",
    "Question",
    "Reframed",
    "Reframer",
]
