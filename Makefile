PYTHON ?= python3
PORT ?= 8000
BIN = .venv/bin

.PHONY: run lan test test-postgres check bench

run: .venv/product
	$(BIN)/python manage.py serve --port $(PORT) $(ARGS)

lan: .venv/product
	$(BIN)/python manage.py serve --port $(PORT) --lan $(ARGS)

test: .venv/tools
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m tests.programs
	$(BIN)/pytest -n 2 $(ARGS)

test-postgres: .venv/tools
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m tests.programs
	$(BIN)/python -m tests.postgres $(BIN)/pytest -n 2 --ignore tests/engine $(ARGS)

check: .venv/tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

bench: .venv/bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/tools: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@ .venv/product

.venv/bench: benchmarks/requirements.txt .venv/tools
	$(BIN)/pip install --quiet --disable-pip-version-check -r benchmarks/requirements.txt
	touch $@
