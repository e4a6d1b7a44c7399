PYTHON ?= python3
PORT ?= 8000
BIN = .venv/bin
PYTEST = $(BIN)/pytest -n 2 --dist worksteal

.PHONY: run lan test test-slow test-postgres test-all check bench browser servers

run: .venv/product
	$(BIN)/python manage.py serve --port $(PORT) $(ARGS)

lan: .venv/product
	$(BIN)/python manage.py serve --port $(PORT) --lan $(ARGS)

test: browser
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: browser servers
	$(PYTEST) -m slow $(ARGS)

test-postgres: browser servers
	$(BIN)/python -m tests.postgres $(PYTEST) -m database $(ARGS)

test-all: test test-slow test-postgres

check: .venv/tools node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/djlint templates --check
	$(BIN)/djlint templates --lint
	npm run check

bench: .venv/bench
	$(BIN)/python -m benchmarks $(ARGS)

browser: .venv/tools
	$(BIN)/python -m tests.programs chromium-headless-shell || $(BIN)/python -m tests.chromium

# Without one of these, its tests are skipped, or fail in CI.
servers: .venv/tools
	-$(BIN)/python -m tests.programs postgresql nginx openssl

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

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	touch $@
