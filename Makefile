PYTHON ?= python3
BIN := .venv/bin

.PHONY: run install test verify-problems lint bench bytecode constraints

run: install
	$(BIN)/emberjudge serve $(ARGS)

install: .venv/.installed

test: bytecode
	$(BIN)/python -m tests.support.prerequisites
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

# Verifies every built-in problem, or those in ARGS. `make test` then skips each until it changes.
verify-problems: .venv/.installed-dev
	$(BIN)/python -m tests.problems.verify $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: bytecode
	$(BIN)/python -m benchmarks $(ARGS)

# As pip does for a wheel. Under PYTHONDONTWRITEBYTECODE, every server that is started would compile it all.
bytecode: .venv/.installed-dev
	$(BIN)/python -m compileall -q app judge alembic

# Pins the newest versions that pyproject.toml allows.
constraints:
	set -e; env=$$(mktemp -d); trap 'rm -rf "$$env"' EXIT; $(PYTHON) -m venv "$$env"; \
	"$$env/bin/pip" install --quiet '.[dev,science]'; \
	"$$env/bin/pip" freeze --exclude emberjudge > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[latex]'
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/.installed
