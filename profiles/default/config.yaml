# Snakemake loads this by itself. Compare inputs of any size by content, so that `touch` reruns nothing.
max-checksum-file-size: 1TB
