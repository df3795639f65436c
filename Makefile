PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
PARALLEL := $(BIN)/pytest -q -n auto

.PHONY: demo install test lint test-browser test-quality test-install test-embeddings test-language-model test-windows bench pins

demo: install
	$(BIN)/citu demo

install: .venv/installed

.venv/installed: pyproject.toml requirements.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m ensurepip >/dev/null # an environment that uv made has no pip
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@

test: .venv/installed-dev
	$(PARALLEL)

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

test-browser: .venv/installed-dev
	$(BIN)/pytest -q tests/browser

test-quality: .venv/installed-dev
	CITU_DATA=$(DATA) $(PARALLEL) --loadscope-reorder tests/quality

test-install: .venv/installed-dev
	$(BIN)/pytest -q tests/install

test-embeddings: .venv/installed-dev
	$(BIN)/python -m pip install --quiet torch==2.13.0 --editable '.[embeddings]' --constraint requirements.txt
	$(BIN)/pytest -q tests/embeddings

test-language-model: .venv/installed-dev
	$(BIN)/python -m pip install --quiet gguf==0.19.0 huggingface_hub ml_dtypes==0.7.0 safetensors --constraint requirements.txt
	$(BIN)/pytest -q tests/language_model

# Its temporary folder has Chinese and a space in its name. Each skipped test is listed with its reason.
test-windows: .venv/installed-dev
	tests/windows/python.sh -m pytest -q -rfEs --no-fold-skipped -p no:cacheprovider --basetemp 'C:\临时 文件' $(ONLY) </dev/null 2>&1

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(DATA) $(ONLY)

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) pyproject.toml --output-file requirements.txt
	$(COMPILE) pyproject.toml --extra dev --constraint requirements.txt --output-file requirements-dev.txt
