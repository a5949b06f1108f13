import os
from types import SimpleNamespace

import pytest

from argframe import library_settings


@pytest.mark.parametrize(
    ("environment", "expected_call_count"), [({}, 2), ({"MALLOC_TRIM_THRESHOLD_": "0"}, 0)]
)
def test_mallopt_is_not_called_if_the_user_configured_the_allocator(
    monkeypatch, environment, expected_call_count
):
    calls = []
    libc = SimpleNamespace(mallopt=lambda *option: calls.append(option))
    monkeypatch.setattr(os, "environ", environment)
    monkeypatch.setattr(library_settings, "platform", SimpleNamespace(libc_ver=lambda: ("glibc", "2.36")))
    monkeypatch.setattr(library_settings, "ctypes", SimpleNamespace(CDLL=lambda _: libc))

    library_settings.keep_freed_memory()

    assert len(calls) == expected_call_count


def test_the_environment_overrides_the_default_cache_size(monkeypatch):
    monkeypatch.setattr(os, "environ", {"LRU_CACHE_CAPACITY": "8"})

    library_settings.limit_kernel_caches()

    assert (os.environ["LRU_CACHE_CAPACITY"], os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"]) == ("8", "64")
