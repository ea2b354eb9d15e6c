site_name: twinflow
site_description: Nextflow and Snakemake side by side, and a tracker that finds lost samples
strict: true
use_directory_urls: false
exclude_docs: |
  *.py
  __pycache__/
hooks: [docs/theme/hooks.py]
extra_css: [theme/course.css]
validation:
  anchors: warn
  omitted_files: warn

theme:
  name: material
  font: false  # the site asks no other host for anything
  features: [content.code.copy, content.tabs.link, navigation.footer, navigation.sections, toc.integrate]
  palette:
    - media: "(prefers-color-scheme: light)"
      primary: teal
    - media: "(prefers-color-scheme: dark)"
      primary: teal
      scheme: slate

markdown_extensions:
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true
  - toc:
      permalink: true
      toc_depth: 2

nav:
  - Home: index.md
  - Course:
      - course/index.md
      - course/01-first-step.md
      - course/02-many-inputs.md
      - course/03-chaining.md
      - course/04-gathering.md
      - course/05-all-pairs.md
      - course/06-samplesheets.md
      - course/07-references.md
      - course/08-reruns.md
      - course/09-failure.md
      - course/10-debugging.md
      - course/11-lost-samples.md
      - course/12-clusters.md
      - course/13-ports.md
  - Look it up:
      - course/phrase-book.md
      - course/what-reruns.md
      - course/errors.md
      - course/choosing.md
      - course/books.md
      - course/instructors.md
  - Manual:
      - running.md
      - tracker.md
      - report.md
      - formats.md
      - parity.md
      - reference.md
      - performance.md
      - architecture.md
