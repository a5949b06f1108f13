# 3.14 if it is installed. Else python3 as resolved outside the checkout, where .python-version does not bind pyenv.
FIND_PYTHON := -c 'import sys; print(sys.executable)'
PYTHON ?= $(shell python3.14 $(FIND_PYTHON) 2>/dev/null || (cd / && python3 $(FIND_PYTHON)))
VENV ?= .venv
RUN ?= results/laptop
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: install demo lint test bench

install: $(VENV)/installed

$(VENV)/installed: envs/requirements.txt pyproject.toml
	test -e $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@$(BIN)/python -c 'import sys; sys.version_info >= (3, 14) or sys.exit("$(VENV) has Python %d.%d, \
	and argframe needs 3.14 or later. Delete $(VENV), and run: make install PYTHON=PATH" % sys.version_info[:2])'
	$(BIN)/pip install --quiet --requirement envs/requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

demo: install
	$(BIN)/snakemake --cores all --quiet rules --rerun-incomplete --config preset=demo name=demo
	@echo "The report is results/demo/report/index.html"

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(PYTEST_OPTIONS)

bench: install
	$(BIN)/python -m benchmarks $(RUN) $(BENCH_OPTIONS)
