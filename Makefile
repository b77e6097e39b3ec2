PYTHON ?= python3
TABLE ?= baccarat
BIN := .venv/bin

.PHONY: demo test test-system lint bench clean

demo: .venv/has-product
	$(BIN)/croupier demo $(TABLE) $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -n auto --ignore tests/system $(ARGS)

test-system: .venv/has-test
	$(BIN)/pytest tests/system $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-product
	$(BIN)/python tests/benchmarks/play_speed.py

clean:
	rm -rf .venv build dist *.egg-info

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@ .venv/has-product
