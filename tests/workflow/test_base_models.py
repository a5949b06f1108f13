from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from argframe.apply.pretrained import locate_model
from argframe.errors import InputError
from argframe.workflow import base_models


@pytest.fixture
def hub_files(monkeypatch, tmp_path):
    """A mock mirror, whose metadata names a commit that it does not have."""
    files = ["config.json", "model.safetensors"]

    def get_model_info(name, revision):
        siblings = [SimpleNamespace(rfilename=file) for file in files]
        return SimpleNamespace(sha="absent", siblings=siblings, card_data=SimpleNamespace(license="mit"))

    def serve_file(file, revision):
        if file not in files or revision not in (None, "served"):
            raise OSError("404 Not Found")
        return tmp_path / "served" / file

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(base_models, "model_info", get_model_info)
    monkeypatch.setattr(base_models, "hf_hub_download", lambda _, file, revision: serve_file(file, revision))
    monkeypatch.setattr(
        base_models,
        "snapshot_download",
        lambda _, revision="absent", **patterns: serve_file(files[0], revision).parent,
    )
    return files


@pytest.mark.parametrize("config", ["config.json", "modules.json"], ids=["a transformer", "word vectors"])
def test_the_recorded_revision_is_the_one_served(hub_files, tmp_path, config):
    hub_files[0] = config

    snapshot, origin = base_models.download_model("word_vectors", "owner/model")

    assert (snapshot, origin.revision, origin.licence) == (tmp_path / "served", "served", "mit")


def test_a_pinned_revision_is_never_replaced(hub_files):
    with pytest.raises(InputError, match=r"models\.gst: owner/model@old .*404 Not Found"):
        base_models.download_model("gst", "owner/model@old")


def test_a_download_without_a_run_uses_the_served_revision(hub_files, tmp_path):
    assert locate_model("owner/model") == tmp_path / "served"


@pytest.fixture
def cached_snapshot(monkeypatch, tmp_path):
    """The real client, offline, with one model in its cache."""
    commit, repository = "a" * 40, tmp_path / "models--owner--model"
    snapshot = repository / "snapshots" / commit
    for file in (repository / "refs/main", snapshot / "config.json", snapshot / "model.safetensors"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(commit)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    return snapshot


@pytest.mark.parametrize("reference", ["owner/model", f"owner/model@{'a' * 40}"])
def test_offline_the_cache_serves_a_model(cached_snapshot, reference):
    snapshot, origin = base_models.download_model("gst", reference)

    assert (snapshot, origin.revision, origin.licence) == (cached_snapshot, "a" * 40, None)


@pytest.mark.parametrize("reference", ["owner/other", "owner/model@old"])
def test_offline_an_uncached_model_is_rejected(cached_snapshot, reference):
    with pytest.raises(InputError, match=rf"models\.gst: {reference} .*could not be downloaded"):
        base_models.download_model("gst", reference)


def test_a_cached_model_without_weights_is_rejected(cached_snapshot):
    (cached_snapshot / "model.safetensors").unlink()

    with pytest.raises(InputError, match=r"models\.gst: owner/model has no PyTorch weights"):
        base_models.download_model("gst", "owner/model")
