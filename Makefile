PYTHON ?= python3
LESSON ?= 00_start_here
# The versions to install: the tested pins, or "newest" or "lowest" of those allowed.
VERSIONS ?= pinned
BIN := .venv/bin
CONSTRAINTS_pinned := constraints.txt
CONSTRAINTS_newest := /dev/null
CONSTRAINTS_lowest := .venv/lowest.txt
INSTALL := $(BIN)/python -m pip install --quiet --constraint $(CONSTRAINTS_$(VERSIONS)) --editable
NBVAL := --nbval --nbval-current-env --nbval-sanitize-with nbval.cfg --nbval-cell-timeout 300
# One thread for each worker. A progress bar would count as a changed output on a slow machine.
# A worker takes a whole file at a time, since a notebook's cells share a kernel.
PYTEST := TQDM_DISABLE=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest \
	--numprocesses logical --maxprocesses 4 --dist loadfile --no-loadscope-reorder
QUICK := tests/test_architecture.py tests/data tests/results tests/fitting tests/stats \
	tests/course/test_notebooks.py tests/course/test_predictions.py

# As if the environment were activated, so that Jupyter starts its kernel and no other.
export PATH := $(CURDIR)/$(BIN):$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

.PHONY: lab demo test quick lint notebooks site bench league binder-check constraints

lab: .venv/lab-installed
	$(BIN)/jupyter lab --ServerApp.root_dir=notebooks notebooks/$(LESSON).ipynb $(ARGS)

demo: .venv/lab-installed
	$(BIN)/lcdlab demo $(ARGS)

test: .venv/dev-installed
	$(PYTEST) $(NBVAL) --doctest-modules tests lcdlab notebooks $(ARGS)

quick: .venv/dev-installed
	$(PYTEST) $(QUICK) $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/dev-installed
	$(BIN)/python -m tools.build_notebooks

site: .venv/dev-installed
	$(BIN)/python -m tools.site $(ARGS)

bench: .venv/dev-installed
	TQDM_DISABLE=1 $(BIN)/python -m benchmarks $(ARGS)

league: .venv/dev-installed
	$(BIN)/python -m benchmarks.league

binder-check: .venv/dev-installed
	$(BIN)/python -m tools.check_binder

# Pins whatever is installed. Upgrade and test first.
constraints: .venv/dev-installed
	$(BIN)/python -m pip list --format=freeze --exclude-editable --exclude pip \
		--exclude setuptools > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("lcdlab needs Python 3.11 or later: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/lowest.txt: pyproject.toml | $(BIN)/python
	$(BIN)/python -m tools.lowest_versions > $@

# Even an editable install copies the JupyterLab extension.
.venv/lab-installed: pyproject.toml constraints.txt $(wildcard lcdlab/course/labextension/*) \
		| $(BIN)/python $(CONSTRAINTS_$(VERSIONS))
	$(INSTALL) '.[lab]'
	$(BIN)/jupyter labextension disable --level=sys_prefix @jupyterlab/apputils-extension:announcements
	touch $@

.venv/dev-installed: .venv/lab-installed
	$(INSTALL) '.[lab,grading,site,dev]'
	touch $@
