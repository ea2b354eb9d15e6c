# The conda profile's environment for the BBTools steps.
channels:
  - conda-forge
  - bioconda
dependencies:
  - bbmap=40.02
  - samtools>=1.16
