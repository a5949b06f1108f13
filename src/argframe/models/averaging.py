"""The mean of a training's weights over its updates (Izmailov et al. 2018)."""

from collections.abc import Iterator
from contextlib import contextmanager

from torch import Tensor, nn

NamedWeights = dict[str, Tensor]


def get_trainable_weights(model: nn.Module) -> NamedWeights:
    return {name: value for name, value in model.named_parameters() if value.requires_grad}


def copy_weights(model: nn.Module) -> NamedWeights:
    return {name: value.detach().to("cpu", copy=True) for name, value in get_trainable_weights(model).items()}


def set_weights(model: nn.Module, weights: NamedWeights) -> None:
    for name, value in get_trainable_weights(model).items():
        value.data.copy_(weights[name])


def add_to_mean(mean: NamedWeights, model: nn.Module, count: int) -> None:
    """mean += (weights − mean) / count. `count` includes this update; `mean` is empty at the first."""
    if not mean:
        mean |= copy_weights(model)
    for name, value in get_trainable_weights(model).items():
        mean[name] = mean[name].to(value.device).lerp_(value.detach(), 1 / count)


@contextmanager
def swap_weights(model: nn.Module, weights: NamedWeights) -> Iterator[None]:
    original_weights = copy_weights(model)
    set_weights(model, weights)
    try:
        yield
    finally:
        set_weights(model, original_weights)
