"""Instruction models under `systems`, in the workflow."""

import os
import signal
import subprocess
import threading

from chat_server import build_completion, serve_chat
from project import read_rows

from argframe.models.instruction.server import MAX_CONCURRENT_REQUESTS

OUTPUTS = "conclusions/outputs/test/served.jsonl"
KEY = "sk-never-stored-0123456789"
REPLIES_BEFORE_KILL = 6


def test_a_killed_server_job_resumes_and_stores_no_key(fresh, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    # A killed job's lease would otherwise have to expire.
    fresh.edit("src/argframe/workflow/checkpoint_lease.py", "LEASE_SECONDS = 120.0", "LEASE_SECONDS = 3.0")
    answered, lock, is_blocked, is_killed = [], threading.Lock(), threading.Semaphore(0), threading.Event()

    def respond(request):
        with lock:
            blocks = len(answered) >= REPLIES_BEFORE_KILL and not is_killed.is_set()
            if not blocks:
                answered.append(request.text)
                return build_completion("cut off", "length") if len(answered) == 1 else "A claim"
        is_blocked.release()
        is_killed.wait()
        return "Never received"

    with serve_chat(respond) as server:
        fresh.configure(
            systems={"served": {"task": "conclusions", "model": "m", "base_url": server.base_url}}
        )
        command = ["snakemake", f"results/paper/{OUTPUTS}", "--cores=1"]
        process = subprocess.Popen(
            [*command, "--no-hooks"], cwd=fresh.directory, env=fresh.environment, start_new_session=True
        )
        # Once every worker thread is blocked, all earlier replies are stored.
        assert all(is_blocked.acquire(timeout=240) for _ in range(MAX_CONCURRENT_REQUESTS))
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        is_killed.set()
        fresh.run(*command, "--rerun-incomplete", "--nolock")

    conclusions = [row["conclusion"] for row in read_rows(fresh.results / OUTPUTS)]
    assert sorted(conclusions) == ["", *["A claim"] * (len(conclusions) - 1)]
    assert len(answered) == len(set(answered)) == len(conclusions)
    assert (
        '"no conclusion: the reply was cut": 1'
        in (fresh.results / "tallies/conclusions/outputs/test/served.json").read_text()
    )
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    stored_files = [*(fresh.directory / "results").rglob("*"), *(fresh.directory / ".snakemake").rglob("*")]
    assert [file for file in stored_files if file.is_file() and KEY.encode() in file.read_bytes()] == []


def test_a_local_model_runs_with_its_prompt_and_reruns_when_that_changes(fresh, tiny_models):
    prompt = fresh.directory / "mine.yaml"
    prompt.write_text("{system: '', request: '{span}: {text}', examples: [], max_tokens: 32}")
    system = {"task": "reframing", "model": str(tiny_models["instruction"]), "prompt": "mine.yaml"}
    fresh.configure(systems={"mine": system})
    target = "reframing/outputs/fear/mine.jsonl"
    fresh.build(target)
    assert any(row["edits"] for row in read_rows(fresh.results / target))
    assert str(tiny_models["instruction"]) not in (fresh.results / "config.yaml").read_text()
    assert fresh.find_pending_jobs(f"results/paper/{target}") == {}
    fresh.edit("mine.yaml", "32", "31")
    assert target in fresh.find_pending_jobs(f"results/paper/{target}")
