PYTHON ?= python3
BIN := .venv/bin
# On a throw-away data folder.
MANAGE := DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py

# Only from make's command line: shells often export a HOST or PORT of their own.
given = $(if $(filter command line,$(origin $(1))),$(2) "$($(1))")

.PHONY: run install install-dev test test-all test-postgresql lint format messages bench load faults towns motifs lock

run: install
	@$(BIN)/python manage.py serve $(call given,HOST,--host) $(call given,PORT,--port)

install: .venv/requirements.installed

install-dev: .venv/requirements-dev.installed

# Without bytecode, each worker would compile every test again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest \
	--numprocesses auto --maxprocesses 8 --dist worksteal

test: install-dev
	$(PYTEST) -m "not slow" $(ARGS)

test-all: install-dev
	$(PYTEST) $(ARGS)

# The tests that use a database, on a throw-away cluster.
test-postgresql: install-dev
	TEST_DATABASE=postgresql $(PYTEST) $(ARGS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(MANAGE) makemigrations --check --dry-run

format: install-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# After changing what members read. It needs GNU gettext, and prints what is left to translate.
messages: install-dev
	$(MANAGE) makemessages --all --no-wrap --no-obsolete --add-location=file --verbosity=0
	$(MANAGE) compilemessages --ignore=".*"
	@for file in groups/locale/*/LC_MESSAGES/django.po; do \
		for kind in untranslated only-fuzzy; do msgattrib --$$kind $$file | sed '1,/^$$/d'; done; \
		msgfmt --statistics --verbose --output-file=/dev/null $$file; \
	done

bench: install .venv/benchmarks/requirements.installed
	$(if $(DATA),,$(error Name the folder that holds the data sets: make bench DATA=...))
	$(BIN)/python -m benchmarks "$(DATA)" $(ARGS)

load: install-dev
	$(if $(DATA),,$(error Name the folder that holds the data sets: make load DATA=...))
	$(BIN)/python -m benchmarks.load "$(DATA)" $(ARGS)

faults: install-dev
	$(BIN)/python -m benchmarks.faults $(ARGS)

# Packs GeoNames' towns again, as is needed after any change to how names are folded.
towns: install .venv/benchmarks/requirements.installed
	$(BIN)/python -m recommender.places.pack_towns

# After giving a starter item a motif that no other has. It needs npm.
motifs: install
	mkdir -p build
	$(BIN)/python -m recommender.emblems.pack_motifs \
		"build/$$(npm pack --silent --pack-destination build @iconify-json/game-icons@1.2.4)"

# Keeps the pins that still fit; `make lock ARGS=--upgrade` moves them all.
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--custom-compile-command "make lock"

lock: install-dev
	$(COMPILE) $(ARGS) --output-file requirements.txt
	$(COMPILE) $(ARGS) --extra dev --constraint requirements.txt --no-annotate \
		--output-file requirements-dev.txt

# Little of the tools' code is ever imported.
.venv/requirements-dev.installed: PIP_OPTIONS := --no-compile

.venv/%.installed: %.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check $(PIP_OPTIONS) --requirement $<
	@mkdir -p $(@D) && touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Middleground needs Python 3.11 or newer: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv
