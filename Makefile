# Everything is installed into .venv, at the versions that the requirements files pin.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo serve standby test walks check check-js catalogues screenshots bench

demo: .venv/.runtime
	$(BIN)/python manage.py serve --demo $(ARGS)

serve: .venv/.runtime
	$(BIN)/python manage.py serve $(ARGS)

standby: .venv/.runtime $(BIN)/litestream
	$(BIN)/python manage.py standby $(ARGS)

bench: .venv/.runtime
	$(BIN)/python manage.py bench $(ARGS)

# Three workers even on two cores, since the browser tests often wait.
test: .venv/.development .ci/js/node_modules
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

walks: .venv/.development .ci/js/node_modules
	$(BIN)/pytest -n 3 -m long_walk $(ARGS)

catalogues: .venv/.runtime
	DEADBUTTON_HOME=$$(mktemp -d) $(BIN)/python manage.py catalogues $(ARGS)

screenshots: .venv/.development
	$(BIN)/python -m tests.browser.screenshots $(ARGS)

check: .venv/.development check-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DEADBUTTON_HOME=$$(mktemp -d) $(BIN)/python manage.py makemigrations --check --dry-run
	DEADBUTTON_HOME=$$(mktemp -d) $(BIN)/python manage.py catalogues --check

# The API's types are generated afresh each time, so that they cannot be stale.
check-js: .venv/.runtime .ci/js/node_modules
	DEADBUTTON_HOME=$$(mktemp -d) $(BIN)/python manage.py shell --no-imports <.ci/js/openapi.py | node .ci/js/api-types.mjs
	.ci/js/node_modules/.bin/tsc -p .ci/js
	.ci/js/node_modules/.bin/biome check --error-on-warnings --config-path .ci/js static tests
	cd .ci/js && node_modules/.bin/biome check --error-on-warnings api-types.mjs compat
	node .ci/js/compat/check.mjs static

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Deadbutton needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/.development: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@ .venv/.runtime

# Only a standby and its server need it. conda-forge builds it for Linux on x86-64; see docs/standby.md for others.
$(BIN)/litestream: | $(BIN)/python
	micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/litestream" --override-channels -c conda-forge litestream=0.5.10
	ln -s ../litestream/bin/litestream $@

# Only the checks and tests use Node. Without it, the JavaScript tests and the accessibility audit are skipped.
.ci/js/node_modules: .ci/js/package.json .ci/js/package-lock.json
	@if command -v npm >/dev/null; then npm ci --prefix .ci/js --silent && touch $@; fi
