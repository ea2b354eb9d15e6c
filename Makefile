# `make demo` and `make test` each do all their own set-up.

PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
# The reference files hold a copy of the books.
export TWINFLOW_BOOKS_MIRROR ?= $(wildcard ../shared/books)

.PHONY: demo setup dev-setup lint test test-course test-profiles test-install docs pages bench

demo: .venv/pipelines.done
	@$(BIN)/twinflow demo

setup: .venv/pipelines.done
	@$(BIN)/twinflow setup
	@echo "Ready. To put the commands on PATH: . $(BIN)/activate"

dev-setup: .venv/pipelines.done .venv/dev.done
	@$(BIN)/twinflow setup --also chromium git

lint: dev-setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflows bench
	$(BIN)/snakefmt --check --line-length 76 code/twinflow/course/lesson-files  # shown in columns

test: lint
	$(BIN)/pytest --ignore tests/course --ignore tests/profiles --ignore tests/install

# The slow suites. .ci/run calls these too.
test-course test-profiles test-install: test-%: dev-setup
	$(BIN)/pytest tests/$*

docs: .venv/dev.done
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build

# Runs the course's examples, and writes their code and output into its pages.
pages: dev-setup
	PYTHONPATH=tests $(BIN)/python -m course.pages

# make bench PEER=PATH [ONLY="books13 count"], where PATH is a clone of marcsingleton/workflow_tutorial
bench: .venv/pipelines.done .venv/dev.done
	@$(BIN)/twinflow setup --also bcftools pigz seqkit time
	$(BIN)/python bench/run.py $(if $(PEER),--peer "$(PEER)") $(ONLY)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "twinflow needs Python 3.15 or newer: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

.venv/%.done: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing the pinned Python packages ($*) into .venv. This takes a few minutes."
	@$(BIN)/pip install --quiet --disable-pip-version-check -c requirements.txt -e '.[$*]'
	@$(BIN)/python -m compileall -q code  # Python may be set never to do this by itself
	@touch $@
