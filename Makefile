VENV ?= .venv
BIN := $(VENV)/bin
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
# The first of these that is new enough. The last two are where GET_PYTHON puts one.
PYTHONS := python3 python3.14 python3.13 python3.12 python3.11 .python/bin/python3 ~/.local/bin/python3.13
PYTHON ?= $(shell for each in $(PYTHONS); do $$each $(IS_NEW_ENOUGH) && echo $$each && break; done)
CONDA = $(notdir $(shell command -v micromamba || command -v mamba || command -v conda))
GET_PYTHON = $(if $(CONDA),$(CONDA) create --yes --prefix ./.python --channel conda-forge python=3.13,\
	curl -LsSf https://astral.sh/uv/install.sh | sh && ~/.local/bin/uv python install 3.13)

.PHONY: run install test test-matrix verify-problems lint lint-js bench bytecode constraints

run: install
	$(BIN)/emberjudge serve $(ARGS)

install: $(VENV)/.installed

# `test-matrix` has the tests of PostgreSQL, of other hosts, and of languages other than Python and C++.
# It also has the few that are slowest, such as the tutor on many wrong programs.
test: MARKS = not matrix
test-matrix: MARKS = matrix
test test-matrix: bytecode
	$(BIN)/python -m tests.support.prerequisites
	$(BIN)/pytest -m '$(MARKS)' --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

# Verifies every built-in problem, or those in ARGS. `make test` then skips each until it changes.
verify-problems: $(VENV)/.installed-dev
	$(BIN)/python -m tests.problems.verify $(ARGS)

lint: lint-js $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: $(VENV)/.installed-dev
	@command -v npx >/dev/null || $(BIN)/python -m tests.support.prerequisites npm
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

bench: bytecode
	$(BIN)/python -m benchmarks $(ARGS)

# As pip does for a wheel. Under PYTHONDONTWRITEBYTECODE, every server that is started would compile it all.
bytecode: $(VENV)/.installed-dev
	$(BIN)/python -m compileall -q app judge alembic

# Pins, for each Python, the newest versions that pyproject.toml allows. `UPGRADE=` keeps the pins that fit.
UPGRADE ?= --upgrade
constraints: $(VENV)/.installed-dev
	$(BIN)/uv pip compile --quiet $(UPGRADE) --universal --python-version 3.11.0 --extra dev --extra science \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml

# Some Pythons come without bytecode for the standard library, and a judged program cannot write any.
$(BIN)/pip:
	@$(or $(PYTHON),false) $(IS_NEW_ENOUGH) || { \
		echo 'emberjudge needs Python 3.11 or later. This command gets one, and `make run` then finds it:'; \
		echo '    $(strip $(GET_PYTHON))'; exit 1; }
	$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m compileall -qq -j 0 -x 'python3[.0-9]*/(site-packages|test|idlelib)/' \
		"$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" || true

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[latex]'
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(VENV)/.installed
