PYTHON ?= python3
BIN := .venv/bin
RUNTIME := .venv/runtime.stamp
TOOLS := .venv/tools.stamp

.PHONY: run install test test-postgres test-system lint format chaos bench kit lock

# Serve on http://127.0.0.1:8000. Options go in ARGS, as in `make run ARGS="--port 9000"`.
run: $(RUNTIME)
	$(BIN)/tabletop serve $(ARGS)

install: $(TOOLS)

# The quick tests, which need only Python.
test: $(TOOLS)
	$(BIN)/pytest -n 2 $(ARGS)

# The tests that touch the database, again on a throwaway PostgreSQL.
test-postgres: $(TOOLS)
	$(BIN)/python -m tests.system.services $(BIN)/pytest -n 2 -p tests.database_only $(ARGS)

# The tests that start many commands, or need PostgreSQL, Redis, Node.js, Java or Chromium installed.
# They often wait for a timeout, so there are two workers a core. Without `nice`, the busy workers
# would starve the bots' processes, which have the lowest priority.
test-system: $(TOOLS)
	nice -n 10 $(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder -p tests.long_first \
		-m "services or tools or commands" $(ARGS)

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(TOOLS)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

chaos: $(TOOLS)
	$(BIN)/python -m tests.chaos $(ARGS)

bench: $(TOOLS)
	$(BIN)/python -m tests.benchmarks $(ARGS)

# The JavaScript package for frontends, as a tarball in dist/. It needs Node.js.
kit: $(RUNTIME)
	rm -rf build/kit && mkdir -p dist
	$(BIN)/tabletop kit build/kit
	cd build/kit && npm install --no-audit --no-fund && npm pack --pack-destination ../../dist

# Pin the dependencies of pyproject.toml. `make lock ARGS=--upgrade` moves the pins forward.
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(COMPILE) $(ARGS) pyproject.toml -o requirements.txt
	$(COMPILE) $(ARGS) pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

$(RUNTIME): pyproject.toml requirements.txt | $(BIN)/python
	$(PIP) -r requirements.txt
	$(PIP) --no-deps -e .
	touch $@

$(TOOLS): $(RUNTIME) requirements-dev.txt
	$(PIP) -r requirements-dev.txt
	touch $@
