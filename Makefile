PYTHON ?= python3
BIN := .venv/bin
export DENO_NO_UPDATE_CHECK := 1

.PHONY: pdf studio test bench wheels pictures ready references locales clean

pdf: .venv/.pdf
	$(BIN)/pnp build $(ARGS)

studio: .venv/.pdf
	$(BIN)/pnp studio $(ARGS)

test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/deno lint --quiet
	$(BIN)/deno fmt --check --quiet
	$(BIN)/mypy
	$(BIN)/pytest -n auto

bench: .venv/.bench
	$(BIN)/python tools/bench.py $(ARGS)

# Checks that every dependency has a wheel for each system and Python.
wheels: .venv/.wheels
	$(BIN)/python tools/wheels.py

# The pictures in the README and the docs.
pictures: .venv/.test
	$(BIN)/python tools/pictures.py

# The ready-made kits that the README links to.
ready: .venv/.pdf
	$(BIN)/pnp build --config ready/pnp.toml

# Renews the reference pictures that no longer match. Look at each one.
references: .venv/.test
	$(BIN)/python tools/references.py

# Brings the shipped catalogues up to date with the English.
locales: .venv/.pdf
	$(BIN)/python tools/locales.py
	$(BIN)/python tools/studio_locales.py

clean:
	rm -rf .venv dist output/kit-* output/differences

EXTRAS_pdf := cjk
EXTRAS_test := cjk,dev
EXTRAS_wheels := wheels
EXTRAS_bench := cjk,bench

.PRECIOUS: .venv/.%
.venv/.%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$(EXTRAS_$*)]'
	touch $@
