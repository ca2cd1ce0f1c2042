# `make run` and `make test` set up what they need, inside this folder.
PYTHON ?= python3
PREFIX ?= /opt/solitaire
UV := .tools/bin/uv
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n 3 --dist loadgroup --no-loadscope-reorder
# Without bytecode, every start compiles Django and Numba again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run install check quick-tests test solver lint bench messages

run: .venv/run
	@exec $(BIN)/python manage.py serve $(ARGS)

# Installs or upgrades the site in PREFIX, with each library at the version in the lock.
install: | $(UV)
	UV_PROJECT_ENVIRONMENT=$(PREFIX) $(UV) sync --frozen --no-dev --no-editable --compile-bytecode \
		--link-mode copy --reinstall-package solitaire-site --python $(PYTHON)

check:
	@$(MAKE) --no-print-directory --jobs 2 lint quick-tests

quick-tests: .venv/dev node_modules solver
	npm test
	$(PYTEST) --quick

test: .venv/dev node_modules solver
	npm test
	$(PYTEST)
	TEST_ON=postgres $(PYTEST)

# Compiled once here, rather than by each test process at once.
solver: .venv/dev
	$(BIN)/python -c "from games.cards.computer.warming import warm_up; warm_up()"

lint: .venv/dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run lint
	npm run types

bench: .venv/dev
	$(BIN)/python -m benchmarks.visits $(ARGS)

# Brings the catalogues up to date with the source. It needs gettext.
messages: .venv/dev
	for domain in django djangojs; do $(BIN)/python manage.py makemessages $(or $(ARGS),--all) \
		-d $$domain --add-location file --no-obsolete --no-wrap \
		-i benchmarks -i examples -i node_modules -i scripts -i tests || exit; done

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet "uv>=0.9,<1"

.venv/run: GROUPS = --no-dev
.venv/run .venv/dev: uv.lock pyproject.toml | $(UV)
	$(UV) sync --frozen --inexact --python .tools/bin/python $(GROUPS)
	@touch $@

node_modules: package-lock.json
	npm ci
	@touch $@
