PYTHON ?= python3
TABLE ?= smart-baccarat
BIN := .venv/bin
SYSTEM_PACKAGES := chromium debootstrap e2fsprogs fonts-dejavu-core fonts-wqy-microhei gcc git libc6-dev mount picocom postgresql qemu-system-x86 shellcheck systemd

.PHONY: demo test test-slow test-system test-long system-libraries system-packages lint fuzz proof bench bench-floor clean

demo: .venv/has-product
	$(BIN)/croupier demo $(TABLE) $(ARGS)

# Many tests start the command, which would otherwise compile itself each time where Python keeps no bytecode.
test: .venv/has-test
	$(BIN)/python -m compileall -q firmware_app drivers hal_sim
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/system -m 'not slow' $(ARGS)

test-slow: .venv/has-test
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/system -m slow $(ARGS)

# By file, so that only one worker boots the test machine.
test-system: system-libraries system-packages
	$(BIN)/pytest -n 2 --dist loadfile tests/system $(ARGS)

# All three suites with every case of every sweep, and the tests that are marked `long`.
test-long:
	LONG_TESTS=1 $(MAKE) test test-slow test-system

system-libraries: .venv/has-test .venv/has-browser .venv/has-floor .venv/has-pins

# The lists are updated even if nothing is missing: the test machine is built from them.
system-packages:
	@[ "$$(id -u)" = 0 ] || { echo 'The system tests need root, for apt and debootstrap.' >&2; exit 1; }
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-upgrade $(SYSTEM_PACKAGES)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

fuzz: .venv/has-test .venv/has-fuzz
	$(BIN)/python -m tests.fuzz $(ARGS)

# Hours, and as root. ARGS may name parts, and give --scale.
proof: .venv/has-test .venv/has-fuzz
	$(BIN)/python -m tests.proof $(ARGS)

bench: .venv/has-product .venv-mpf/bin/mpf
	$(BIN)/python -m tests.benchmarks --mpf .venv-mpf/bin/mpf $(ARGS)

# It starts a PostgreSQL of its own, from the system's package.
bench-floor: .venv/has-floor
	$(BIN)/python -m tests.benchmarks.floor_load $(ARGS)

# MPF pins its own dependencies, so it is kept apart from ours.
.venv-mpf/bin/mpf:
	$(PYTHON) -m venv .venv-mpf
	.venv-mpf/bin/pip install --quiet --disable-pip-version-check mpf==0.81.0

clean:
	rm -rf .venv .venv-mpf build dist *.egg-info

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@ .venv/has-product
