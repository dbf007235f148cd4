# `make lint`. clang-tidy leaves a stamp for each file, so a second run checks only what changed.
CXX_FILES = $(shell find src test $(wildcard bench) -name '*.cpp' -o -name '*.h')
SHELL_FILES = $(shell grep -rlE '^\#( shellcheck shell=|!.*(bash|/sh))' .ci $(wildcard bench) demo scripts test)
TIDY_STAMPS = $(patsubst %.cpp,$(BUILD)/tidy/%.ok,$(filter %.cpp,$(CXX_FILES)))
TIDY_FLAGS = -std=c++20 -Isrc -Itest/unit -isystem $(includedir_server) $(shell pkg-config --cflags libpq cpp-httplib)
PGSPOT = build/pgspot/bin/pgspot

lint:
	scripts/install-packages test lint
	$(MAKE) $(JOBS) lint-format lint-shell lint-layers lint-meta lint-sql lint-tidy

lint-format:
	@clang-format --dry-run --Werror $(CXX_FILES)

lint-shell:
	@shellcheck --external-sources $(SHELL_FILES)

# Only src/pg is compiled with the server's headers in reach, and nothing else may lean on it.
lint-layers:
	@! grep -rnE '^#include [<"](pg/|postgres|fmgr)' src test/unit test/fuzz --exclude-dir=pg

lint-meta:
	@scripts/check-meta

$(PGSPOT):
	python3 -m venv build/pgspot
	build/pgspot/bin/pip install --quiet pgspot==0.9.4

lint-sql: $(PGSPOT) $(DATA_built)
	$(PGSPOT) $(DATA_built) $(DATA)

lint-tidy: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: %.cpp .clang-tidy
	@mkdir -p $(@D)
	@$(CXX) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) -fno-caret-diagnostics
	@touch $@

.PHONY: lint lint-format lint-shell lint-layers lint-meta lint-sql lint-tidy
