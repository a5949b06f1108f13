"""Run a command inside Slurm, and cancel its first GPU job once that has written a checkpoint."""

import subprocess
import sys
import time
from pathlib import Path

workflow = subprocess.Popen(sys.argv[1:])
while workflow.poll() is None and not any(Path("results").glob("*/.checkpoints/*/latest.pt")):
    time.sleep(0.02)
queue = subprocess.check_output(["squeue", "--noheader", "--Format=JobID,tres-per-job:80"], text=True)
[job_id] = [line.split()[0] for line in queue.splitlines() if "gpu:1" in line]
subprocess.run(["scancel", job_id], check=True)
sys.exit(workflow.wait())
