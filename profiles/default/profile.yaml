# Snakemake reads this without being asked. The twin of the top of nextflow.config.
keep-going: true        # let the other samples finish, and fail at the end
rerun-incomplete: true  # never trust a file from a job that was cut off
scheduler: greedy       # the default starts a solver for every choice

# Snakemake cannot tell why a job failed, so it retries every failure.
retries: 2
default-resources:
  mem_mb: 1024 * 2 ** (attempt - 1)
  runtime: 240  # minutes; only a cluster looks at it
