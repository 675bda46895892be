PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -n auto --maxprocesses 8 --dist loadfile --no-loadscope-reorder

# The tests start the service many times, and without Python's cache each start would compile all of it.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test fuzz browsers install lint bench soak drill pins windows windows-test

run: .venv/can-run
	@$(BIN)/crazy-bullets serve $(if $(PORT),--port $(PORT)) $(if $(filter-out 0,$(LAN)),--lan)

test: install
	$(PYTEST) -m "not fuzz" $(ARGS)

fuzz: install
	$(PYTEST) -m fuzz $(ARGS)

# Needs Firefox with geckodriver, and Debian's webkit2gtk-driver and xvfb.
browsers: install
	xvfb-run --auto-servernum $(BIN)/pytest tests/other_browsers/test_each_role.py $(ARGS)

install: .venv/can-test

# Needs Node too, for the browser code.
lint: install node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/crazy-bullets makemigrations --check --dry-run
	npm run --silent lint

# These three need PostgreSQL and Redis installed, and start servers of their own.
bench: install
	$(BIN)/python -m benchmarks.draws
	$(BIN)/python -m benchmarks.mixer
	$(BIN)/python -m benchmarks.fairness
	$(BIN)/python -m benchmarks.open_play
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.sockets
	$(BIN)/python -m benchmarks.ratings
	$(BIN)/python -m benchmarks.idle
	$(BIN)/python -m benchmarks.neighbours
	$(BIN)/python -m benchmarks.neighbours --postgres
	$(BIN)/python -m benchmarks.room --players 256 --old-tabs
	for players in 256 1024; do for setup in "" --postgres "--postgres --webs 2"; do \
		$(BIN)/python -m benchmarks.room --players $$players $$setup || exit; \
	done; done

soak: install
	$(BIN)/python -m benchmarks.room --players 256 --rounds 10

drill: install
	$(BIN)/python -m benchmarks.drill

# Needs micromamba.
windows: .venv/can-run
	$(PIP) uv
	$(BIN)/python -m windows.build

# Needs Chromium, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
windows-test: install windows
	$(BIN)/pytest tests/windows/test_download.py $(ARGS)

# After changing the dependencies in pyproject.toml.
pins: install
	$(PIP) uv
	$(BIN)/uv pip compile $(PIN_OPTIONS) -o requirements.txt
	$(BIN)/uv pip compile $(PIN_OPTIONS) -o requirements-dev.txt --extra dev -c requirements.txt
PIN_OPTIONS := pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

.venv/can-run: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("This needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	@echo "Installing into .venv/ ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(PIP) -r requirements.txt -e .
	@touch $@

.venv/can-test: .venv/can-run requirements-dev.txt
	@$(PIP) -r requirements-dev.txt
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
