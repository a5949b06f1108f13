"""The learning rate schedule and the stopping criteria."""

from collections.abc import Sequence
from itertools import pairwise

from argframe.models.settings import TrainingSettings


def compute_learning_rate(settings: TrainingSettings, step: int, epoch: int, total_steps: int) -> float:
    """Return the learning rate of update `step` in `epoch`, both counted from 0."""
    if step < settings.warmup_steps:
        return settings.learning_rate * (step + 1) / settings.warmup_steps
    decay_steps = settings.decay_steps or total_steps
    if settings.decay == "linear":
        return (
            settings.learning_rate * max(0, decay_steps - step) / max(1, decay_steps - settings.warmup_steps)
        )
    decay_count = epoch if settings.decay == "epochwise" else step // decay_steps
    return settings.learning_rate * settings.decay_factor**decay_count


def should_stop(settings: TrainingSettings, dev_losses: Sequence[float], update_count: int = 0) -> bool:
    """Whether to stop after the epochs of `dev_losses`, which took `update_count` updates in total."""
    epoch_count = len(dev_losses)
    if epoch_count >= settings.max_epochs or _has_decayed(settings, update_count):
        return True
    if settings.patience is None or epoch_count < settings.min_epochs or epoch_count <= settings.patience:
        return False
    return all(before < after for before, after in pairwise(dev_losses[-settings.patience - 1 :]))


def _has_decayed(settings: TrainingSettings, update_count: int) -> bool:
    """Whether the learning rate has reached 0, after which no weight changes."""
    if settings.decay != "linear" or settings.decay_steps is None:
        return False
    return update_count >= max(settings.decay_steps, settings.warmup_steps)
