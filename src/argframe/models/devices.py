"""The compute device, and the precision and token budgets for it."""

import platform
from pathlib import Path

import torch

from argframe.errors import InputError
from argframe.models.settings import Precision

CPU_TOKENS = 1024
GPU_TOKENS_PER_GIB = 128
DRIVER_VERSION_FILE = Path("/proc/driver/nvidia/version")


def require_cuda() -> None:
    """Raise InputError unless CUDA initialises. `get_device` would otherwise silently return the CPU."""
    try:
        torch.cuda.init()
    except (AssertionError, RuntimeError, torch.cuda.DeferredCudaCallError) as error:
        has_driver = DRIVER_VERSION_FILE.exists()
        driver = DRIVER_VERSION_FILE.read_text().partition("\n")[0] if has_driver else "none is loaded"
        raise InputError(
            f"The job was given a GPU on {platform.node()}, but CUDA cannot start: {error} "
            f"(NVIDIA driver: {driver}; torch {torch.__version__}, built for CUDA {torch.version.cuda}). "
            "Install a driver and a torch build that match, or set `gpu: false` under `resources`."
        ) from error


def get_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def get_compute_dtype(precision: Precision) -> torch.dtype:
    """`auto` is bf16 only with hardware support, as emulated bf16 is slower than fp32."""
    if precision == "auto":
        return torch.bfloat16 if _has_native_bf16() else torch.float32
    return torch.bfloat16 if precision == "bf16" else torch.float32


def get_device_name() -> str:
    return torch.cuda.get_device_name() if torch.cuda.is_available() else "cpu"


def resolve_precision(precision: Precision) -> str:
    if precision == "int8":
        return precision
    return "bf16" if get_compute_dtype(precision) == torch.bfloat16 else "fp32"


def get_token_budget(dtype: torch.dtype = torch.float32) -> int:
    """Return the maximum number of tokens in one forward pass, including padding."""
    if torch.cuda.is_available():
        return int(torch.cuda.mem_get_info()[1] / 2**30 * GPU_TOKENS_PER_GIB)
    # In bf16, each pass has the fixed cost of casting every weight, and activations take less memory.
    return 2 * CPU_TOKENS if dtype == torch.bfloat16 else CPU_TOKENS


def _has_native_bf16() -> bool:
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
