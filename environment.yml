# For a machine without apt: conda env create -f environment.yml && conda activate twinflow
# `make demo` then finds these on PATH, and installs only the Python packages.
name: twinflow
channels:
  - conda-forge
  - bioconda
dependencies:
  - python>=3.15
  - pip
  - make
  - c-compiler
  - openjdk=17
  - nextflow>=24.10
  - bbmap=40.02
  - samtools>=1.16
