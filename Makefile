PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: demo test lint-web test-wheel benchmark screenshot

demo: .venv/installed
	$(BIN)/eleval demo

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

# The report's JavaScript and CSS. This alone needs Node.js.
lint-web:
	$(BIOME) ci --error-on-warnings

# As a stranger gets it: built from the sdist, and run in an empty environment and folder.
test-wheel: .venv/installed-dev
	rm -rf dist
	$(BIN)/python -m build --quiet
	.ci/try-install $(PYTHON) $(CURDIR)/dist/*.whl

screenshot: .venv/installed-dev
	$(BIN)/python -m docs.screenshot

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
