# Every target sets up .venv by itself. `make run ARGS="/N:3 /R"` passes options to the game.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
KEYSTONE := keystone-engine==0.9.2
export ARGS

.PHONY: run build dosbox test lint bench arena fairness wine pictures clean keystone-from-source

run: .venv/player
	@$(BIN)/python -m pyharness.run --args="$$ARGS"

build: .venv/player
	@$(BIN)/python -m pyharness.build -o build/NAVAL.COM --listing build/NAVAL.LST

dosbox: .venv/player
	@$(BIN)/python -m pyharness.run --args="$$ARGS" --dosbox --launch

test: .venv/developer
	$(BIN)/python -m pytest -n auto --dist worksteal --asm-cov-source asm --asm-cov-fail-under 98

lint: .venv/developer
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/developer
	@$(BIN)/python -m tests.benchmarks.speed $(ARGS)

arena: .venv/developer
	@$(BIN)/python -m tests.benchmarks.arena $(ARGS)

fairness: .venv/developer
	@$(BIN)/python -m tests.benchmarks.fairness

wine: .venv/developer
	@bash .ci/check-wine

pictures: .venv/developer
	$(BIN)/python docs/pictures/make.py

clean:
	rm -rf .venv build

.venv/player: pyproject.toml | .venv/keystone
	@echo "Installing the toolchain into .venv"
	@$(PIP) install --editable .
	@$(PIP) install --only-binary :all: miniaudio 2>/dev/null || echo "No sound library for this platform: play is silent."
	@touch $@

.venv/developer: .venv/player
	@echo "Installing the test tools into .venv"
	@$(PIP) install --editable ".[dev]"
	@touch $@

# Keystone has no wheel for ARM, and its source does not build with CMake 4.
.venv/keystone:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 10) or sys.exit("Python 3.10 or later is needed: try make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
	@$(PIP) install --only-binary :all: $(KEYSTONE) 2>.venv/keystone.log || $(MAKE) --no-print-directory keystone-from-source
	@touch $@

# Its CMake files try python2.7 first, and trip over a broken shim of that name: give them ours.
keystone-from-source:
	@echo "No Keystone wheel could be installed (.venv/keystone.log says why)."
	@echo "Building it from source, which needs a C++ compiler and takes several minutes."
	@$(PIP) install "cmake>=3.20,<4" setuptools wheel
	@mkdir -p .venv/shims && ln -sf ../bin/python .venv/shims/python2.7
	@PATH="$$PWD/.venv/shims:$$PWD/$(BIN):$$PATH" $(PIP) install --no-build-isolation --no-binary keystone-engine $(KEYSTONE)
	@$(BIN)/python -c 'import keystone'
