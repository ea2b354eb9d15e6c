executor: slurm
jobs: 100
