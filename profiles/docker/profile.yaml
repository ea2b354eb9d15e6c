# Snakemake does not start Docker itself, so these rules get a shell that does.
set-resources:
  adapter_trim: &docker
    shell_exec: "'twinflow-docker'"
  contaminant_filter: *docker
  quality_trim: *docker
  map: *docker
  merge: *docker
  bbtools_versions: *docker
