PYTHON ?= python3
BIN := .venv/bin

.PHONY: pdf test bench pictures references locales clean

pdf: .venv/.pdf
	$(BIN)/pnp build $(ARGS)

test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n auto

bench: .venv/.bench
	$(BIN)/python tools/bench.py $(ARGS)

# The pictures in the README and the docs.
pictures: .venv/.pdf
	$(BIN)/python tools/pictures.py

# Renews the reference pictures that no longer match. Look at each one.
references: .venv/.test
	$(BIN)/python tools/references.py

# Brings the shipped catalogues up to date with the English.
locales: .venv/.pdf
	$(BIN)/python tools/locales.py

clean:
	rm -rf .venv dist output/kit-* output/differences

EXTRAS_pdf := cjk
EXTRAS_test := cjk,dev
EXTRAS_bench := cjk,bench

.PRECIOUS: .venv/.%
.venv/.%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$(EXTRAS_$*)]'
	touch $@
