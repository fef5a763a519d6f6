PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export DENO_NO_UPDATE_CHECK := 1

.PHONY: pdf studio test check lint pytest bench wheels pictures ready references locales clean

pdf: $(VENV)/.pdf
	$(BIN)/pnp build $(ARGS)

studio: $(VENV)/.pdf
	$(BIN)/pnp studio $(ARGS)

# Every check.
test: lint pytest

# For work in progress: all but the slow tests.
check: lint
	$(BIN)/pytest -n auto -m "not slow"

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/deno lint --quiet
	$(BIN)/deno fmt --check --quiet
	$(BIN)/mypy

pytest: $(VENV)/.test
	$(BIN)/pytest -n auto

bench: $(VENV)/.bench
	$(BIN)/python tools/bench.py $(ARGS)

# Checks that every dependency has a wheel for each system and Python.
wheels: $(VENV)/.wheels
	$(BIN)/python tools/wheels.py

# The pictures in the README and the docs.
pictures: $(VENV)/.test
	$(BIN)/python tools/pictures.py

# The ready-made kits that the README links to.
ready: $(VENV)/.pdf
	$(BIN)/pnp build --config ready/pnp.toml

# Renews the reference pictures that no longer match. Look at each one.
references: $(VENV)/.test
	$(BIN)/python tools/references.py

# Brings the shipped catalogues up to date with the English.
locales: $(VENV)/.pdf
	$(BIN)/python tools/locales.py
	$(BIN)/python tools/studio_locales.py

clean:
	rm -rf $(VENV) dist output/kit-* output/differences

EXTRAS_pdf := cjk
EXTRAS_test := cjk,dev
EXTRAS_wheels := wheels
EXTRAS_bench := cjk,bench

.PRECIOUS: $(VENV)/.%
$(VENV)/.%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$(EXTRAS_$*)]'
	touch $@
