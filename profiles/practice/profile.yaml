# After slurm, for `twinflow cluster`, which keeps no accounts.
slurm-no-account: true
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 2
seconds-between-status-checks: 1
