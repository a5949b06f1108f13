"""Optimizations that use the internals of torch or transformers. They change results only by rounding."""

import os


def is_enabled() -> bool:
    """`ARGFRAME_OPTIMIZATIONS=0` disables all of them, in case a new library version breaks one."""
    return os.environ.get("ARGFRAME_OPTIMIZATIONS") != "0"
