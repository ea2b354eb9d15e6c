name: parity

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"  # weekly, on the newest of both engines
  workflow_dispatch:

permissions:
  contents: read

jobs:
  parity:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        nextflow: ${{ fromJSON(github.event_name == 'schedule' && '["latest-stable"]' || '["24.10.0", "26.04.6"]') }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - uses: nf-core/setup-nextflow@v2
        with:
          version: ${{ matrix.nextflow }}

      - name: Set up, with the pinned Snakemake
        run: |
          make setup
          echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      - name: Take the newest Snakemake
        if: github.event_name == 'schedule'
        run: pip install --upgrade snakemake

      - run: nextflow run main.nf
      - run: snakemake --cores 2
      - name: Compare the results
        run: >-
          twinflow compare results_nf results_smk --rules parity.toml
          --markdown "$GITHUB_STEP_SUMMARY" --junit parity.xml
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: results-${{ matrix.nextflow }}
          path: |
            results_nf
            results_smk
            parity.xml
