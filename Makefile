PYTHON ?= python3
PORT ?= 8000
BIN = .venv/bin
PYTEST = $(BIN)/pytest -n 2 --dist worksteal
NEWEST = .venv-newest
# Each is run, since a version manager puts Pythons on the PATH that it will not start.
NEWEST_PYTHON ?= $(shell for p in python3.14 python3.13 python3.12; do \
	$$p -c '' 2>/dev/null && echo $$p && break; done)
DJANGO_SERIES = -c 'import django; print(django.VERSION[:2])'

.PHONY: run lan online test test-slow test-postgres test-all test-newest check bench screenshots browser servers

run: .venv/product
	$(BIN)/python manage.py serve --port $(PORT) $(ARGS)

lan: .venv/product
	$(BIN)/python manage.py serve --port $(PORT) --lan $(ARGS)

online: .venv/product
	$(BIN)/python manage.py serve --port $(PORT) --online $(ARGS)

test: browser
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: browser servers
	$(PYTEST) -m slow $(ARGS)

test-postgres: browser servers
	$(BIN)/python -m tests.postgres $(PYTEST) -m database $(ARGS)

test-all: test test-slow test-postgres

test-newest: .venv/tools $(NEWEST)/tools
	@$(BIN)/python -c "import sys; \
	main, newest = $$($(BIN)/python $(DJANGO_SERIES)), $$($(NEWEST)/bin/python $(DJANGO_SERIES)); \
	print('Django %d.%d in .venv, %d.%d in $(NEWEST)' % (main + newest)); \
	newest > main or sys.exit('That is no newer. Delete $(NEWEST), and use Python 3.12 or later.')"
	$(NEWEST)/bin/pytest -n 2 --dist worksteal -m "not slow" --ignore tests/browser $(ARGS)

check: .venv/tools node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/djlint templates --check
	$(BIN)/djlint templates --lint
	npm run check
	npm run check:floor -- .venv/lib/*/site-packages/django_htmx/static/django_htmx/htmx-4.js

bench: .venv/bench
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: browser
	$(BIN)/python -m tests.screenshots

browser: .venv/tools
	$(BIN)/python -m tests.programs chromium-headless-shell || $(BIN)/python -m tests.chromium

# Without one of these, its tests are skipped, or fail in CI.
servers: .venv/tools
	-$(BIN)/python -m tests.programs postgresql nginx openssl \
		webkit2gtk-driver xvfb dbus-x11 firefox-esr geckodriver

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

$(NEWEST)/bin/python:
	$(if $(NEWEST_PYTHON),,micromamba create --quiet --yes --prefix $(CURDIR)/$(NEWEST)/conda \
		--override-channels --channel conda-forge python=3.14)
	$(or $(NEWEST_PYTHON),$(NEWEST)/conda/bin/python) -m venv $(NEWEST)

$(NEWEST)/tools: pyproject.toml requirements.txt | $(NEWEST)/bin/python
	$(NEWEST)/bin/pip install --quiet --disable-pip-version-check -r requirements.txt
	$(NEWEST)/bin/pip install --quiet --disable-pip-version-check --upgrade -e . django
	touch $@

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	touch $@
