"""Base models, through the real hub client, from a hub on loopback."""

import hashlib
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import torch
from loopback import serve_http

MAIN, CONVERSION = "a" * 40, "b" * 40
DOWNLOAD = """
import errno, fcntl, sys
from argframe.errors import InputError
from argframe.workflow.base_models import download_model

def fail_flock(*arguments):
    raise OSError(errno.ENOSYS, "Function not implemented")

if "--no-flock" in sys.argv:
    fcntl.flock = fail_flock
try:
    snapshot, origin = download_model("reframer", sys.argv[1])
    print(origin.revision, *sorted(str(file.relative_to(snapshot)) for file in snapshot.rglob("*.*")))
except InputError as error:
    print(error)
"""


def pickle_weights(as_zip, value=1.0):
    buffer = io.BytesIO()
    torch.save({"weight": torch.tensor([value])}, buffer, _use_new_zipfile_serialization=as_zip)
    return buffer.getvalue()


def get_blob_id(content):
    return hashlib.sha1(content).hexdigest()


@dataclass
class Hub:
    """The repository owner/model, whose pull request 7 is the commit CONVERSION, if there is one."""

    cache_directory: Path
    commits: dict = field(default_factory=dict)
    request_author: str = "SFconvertbot"

    def handle_request(self, request):
        parts = [unquote(part) for part in urlsplit(request.path).path.split("/")[1:]]
        match parts:
            case ["owner", "model", "resolve", revision, *path]:
                commit = self.resolve_revision(revision)
                content = self.commits[commit]["/".join(path)]
                return 200, {"X-Repo-Commit": commit, "ETag": get_blob_id(content)}, content
            case ["api", "models", "owner", "model", *path]:
                return 200, {}, json.dumps(self.query_api(path)).encode()
        return 404, {}, b""

    def resolve_revision(self, revision):
        return {"main": MAIN, "refs/pr/7": CONVERSION}.get(revision, revision)

    def query_api(self, path):
        if path == ["discussions"]:
            request = {"num": 7, "title": "Adding safetensors", "status": "open", "isPullRequest": True}
            request |= {"author": {"name": self.request_author}, "createdAt": "2024-01-01T00:00:00.000Z"}
            request |= {"repo": {"name": "owner/model", "type": "model"}}
            requests = [request] if CONVERSION in self.commits else []
            return {"discussions": requests, "count": len(requests), "start": 0}
        commit = self.resolve_revision(path[1] if path else "main")
        blobs = {name: get_blob_id(content) for name, content in self.commits[commit].items()}
        if path[:1] == ["tree"]:
            return [{"type": "file", "path": name, "oid": blob, "size": 1} for name, blob in blobs.items()]
        siblings = [{"rfilename": name, "blobId": blob} for name, blob in blobs.items()]
        return {"id": "owner/model", "sha": commit, "siblings": siblings}

    def download_model(self, reference, *options):
        """The recorded revision and the snapshot's files, or the error message."""
        with serve_http(self.handle_request) as url:
            settings = {"HF_ENDPOINT": url, "HF_HOME": str(self.cache_directory), "HF_HUB_OFFLINE": "0"}
            environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
            command = [sys.executable, "-c", DOWNLOAD, reference, *options]
            return subprocess.check_output(
                command, env=environment | settings, text=True, timeout=120
            ).strip()


@pytest.fixture
def hub(tmp_path):
    files = {"config.json": b"{}", "pytorch_model.bin": pickle_weights(as_zip=False)}
    return Hub(tmp_path / "cache", {MAIN: files, CONVERSION: files | {"model.safetensors": b"tensors"}})


def test_non_zip_weights_come_from_the_conversion_whose_revision_fetches_them_again(hub, tmp_path):
    expected = f"{CONVERSION} config.json model.safetensors"
    assert hub.download_model("owner/model") == expected

    hub.cache_directory = tmp_path / "empty cache"
    assert hub.download_model(f"owner/model@{CONVERSION}") == expected


@pytest.mark.parametrize("defect", ["absent", "by another author", "of other weights"])
def test_non_zip_weights_without_a_valid_conversion_fail_at_fetch_time(hub, defect):
    if defect == "absent":
        del hub.commits[CONVERSION]
    elif defect == "by another author":
        hub.request_author = "somebody"
    else:
        hub.commits[CONVERSION]["pytorch_model.bin"] = pickle_weights(as_zip=False, value=2.0)

    message = hub.download_model("owner/model")

    assert message.startswith("models.reframer: owner/model has pytorch_model.bin in a non-zip format")
    assert "has no safetensors conversion" in message


def test_non_zip_weights_of_a_submodule_are_detected(hub):
    weights = {"model.safetensors": b"tensors", "2_Dense/pytorch_model.bin": pickle_weights(as_zip=False)}
    hub.commits = {MAIN: {"config.json": b"{}"} | weights}

    assert "has 2_Dense/pytorch_model.bin in a non-zip format" in hub.download_model("owner/model")


def test_zip_weights_keep_their_revision(hub):
    hub.commits[MAIN]["pytorch_model.bin"] = pickle_weights(as_zip=True)

    assert hub.download_model(f"owner/model@{MAIN}") == f"{MAIN} config.json pytorch_model.bin"


def test_without_flock_the_lock_of_a_killed_download_on_another_node_blocks_nothing(hub):
    marker = hub.cache_directory / f"hub/.locks/models--owner--model/{get_blob_id(b'tensors')}.lock.soft"
    marker.parent.mkdir(parents=True)
    marker.write_text("4242\nanother-node\n")

    assert hub.download_model("owner/model", "--no-flock") == f"{CONVERSION} config.json model.safetensors"
