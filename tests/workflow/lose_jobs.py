"""Run a command inside the temporary Slurm cluster, preempt its job, and erase the retry from the queue."""

import subprocess
import sys
import time
from pathlib import Path


def wait_until(condition):
    while not condition():
        if workflow.poll() is not None:
            sys.exit("The workflow ended early.")
        time.sleep(0.1)


workflow = subprocess.Popen(sys.argv[1:])
wait_until(Path("attempt-1").exists)
subprocess.run(["sbatch", "--partition=urgent", "--cpus-per-task=4", "--wrap=true"], check=True)

wait_until(Path("attempt-2").exists)
# With -c, a new controller replaces the running one and discards all jobs.
subprocess.run(["slurmctld", "-c"], check=True)
sys.exit(workflow.wait())
