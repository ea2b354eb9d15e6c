executor: slurm
jobs: 10
# The practice cluster keeps no accounts, and is quick.
slurm-no-account: true
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 2
seconds-between-status-checks: 1
