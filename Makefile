# `make demo` and `make test` each do all their own set-up.

PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
# The reference files hold a copy of the books.
export TWINFLOW_BOOKS_MIRROR ?= $(wildcard ../shared/books)

.PHONY: demo setup dev-setup lint test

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
	$(BIN)/snakefmt --check Snakefile workflows

test: lint
	$(BIN)/pytest

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "twinflow needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.done: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing the pinned Python packages ($*) into .venv. This takes a few minutes."
	@$(BIN)/pip install --quiet --disable-pip-version-check -c requirements.txt -e '.[$*]'
	@touch $@
