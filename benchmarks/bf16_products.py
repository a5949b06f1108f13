"""Emulate bf16 matrix products at the speed of fp32, for a CPU without bf16 support."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode

from argframe.models.devices import resolve_precision
from argframe.models.settings import Precision

PRODUCTS = {getattr(torch.ops.aten, name).default for name in ("mm", "addmm", "bmm", "linear", "matmul")}


def emulate_bf16_products(precision: Precision) -> AbstractContextManager[object]:
    return (
        _Fp32ProductMode() if precision == "bf16" and resolve_precision("auto") == "fp32" else nullcontext()
    )


class _Fp32ProductMode(TorchDispatchMode):
    """As in hardware, the operands and the result are bf16, and the sum is fp32."""

    def __torch_dispatch__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        if func in PRODUCTS and args[0].dtype == torch.bfloat16:
            operands = (value.float() if isinstance(value, Tensor) else value for value in args)
            return func(*operands, **(kwargs or {})).bfloat16()
        return func(*args, **(kwargs or {}))
