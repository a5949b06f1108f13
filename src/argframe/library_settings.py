"""Process-wide settings of torch, the Hugging Face libraries and the memory allocator."""

import ctypes
import os
import platform

QUIET_LIBRARIES = {
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_DATASETS_DISABLE_PROGRESS_BARS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "TRANSFORMERS_VERBOSITY": "error",
}
# oneDNN caches buffers for each tensor shape. With variable batch lengths, they grow to gigabytes.
SMALL_KERNEL_CACHES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "64", "LRU_CACHE_CAPACITY": "64"}
HUGE_PAGES = {"THP_MEM_ALLOC_ENABLE": "1"}
# Small chunks that glibc caches next to aligned tensors prevent freed tensors from coalescing.
# glibc reads this variable only at process start.
HEAP_COALESCING = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0"}
ONE_CPU_THREAD = {"CUDA_VISIBLE_DEVICES": ""} | {
    f"{library}_NUM_THREADS": "1" for library in ("OMP", "MKL", "OPENBLAS", "NUMEXPR")
}
# pyarrow starts a thread for its allocator, and a process with several threads cannot fork safely.
NO_BACKGROUND_THREADS = {"JE_ARROW_MALLOC_CONF": "background_thread:false"}
# Otherwise transformers may download kernels, and resets the custom ones when a model changes its mode.
NO_HUB_KERNELS = {"use_kernels": False}
# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4


def build_job_environment(online: bool) -> dict[str, str]:
    """`os.environ` overrides the defaults, but the hub is offline unless `online` is true."""
    hub = {} if online else {"HF_HUB_OFFLINE": "1"}
    return QUIET_LIBRARIES | SMALL_KERNEL_CACHES | HUGE_PAGES | dict(os.environ) | hub


def limit_kernel_caches() -> None:
    """For a process outside the workflow. oneDNN reads the variables at its first matrix product."""
    os.environ.update(SMALL_KERNEL_CACHES | os.environ)


def keep_freed_memory() -> None:
    """Stop glibc from returning large freed blocks to the kernel, which causes page faults in every step."""
    tuned_by_user = os.environ.keys() & {"MALLOC_MMAP_MAX_", "MALLOC_TRIM_THRESHOLD_"}
    if platform.libc_ver()[0] == "glibc" and not tuned_by_user:
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_MMAP_MAX, 0)
        mallopt(M_TRIM_THRESHOLD, 2**31 - 1)
