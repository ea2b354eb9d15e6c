executor: slurm
jobs: 100
resources:
  mem_mb: 100000000  # in place of this machine's memory, which says nothing of the nodes'
