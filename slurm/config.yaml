# snakemake --profile slurm --config preset=paper
# Each job's request is under `resources` in the presets, and can be changed in config.yaml.
executor: slurm
jobs: 50
local-cores: 4
# A job that ran out of time or memory is retried with more, and training resumes from its checkpoint.
retries: 2
rerun-incomplete: true
keep-going: true
latency-wait: 60
# sacct, the default, hangs on a cluster without accounting. squeue needs a MinJobAge above 180 s.
slurm-status-command: squeue

# Most clusters need these three:
# default-resources:
#   slurm_account: my-account
#   slurm_partition: cpu       # for jobs without a GPU
#   slurm_gpu_partition: gpu   # for jobs with one
