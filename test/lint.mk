# `make lint`. clang-tidy leaves a stamp for each folder, so a second run checks only what changed.
CXX_FILES := $(shell find sidecar src test $(wildcard bench) -name '*.cpp' -o -name '*.h')
SHELL_FILES = $(shell grep -rlE '^\#( shellcheck shell=|!.*(bash|/sh))' .ci $(wildcard bench) demo scripts test)
PYTHON_FILES = $(shell find $(wildcard bench) demo scripts test -name '*.py')
# It reads each folder whole, which shows that no two files there clash, however they are grouped.
TIDY_STAMPS := $(foreach folder,$(filter-out test/fuzz,$(sort $(patsubst %/,%,$(dir $(filter %.cpp,$(CXX_FILES)))))), \
	$(BUILD)/tidy/$(folder).ok) $(patsubst %.cpp,$(BUILD)/tidy/%.ok,$(wildcard test/fuzz/*.cpp))
ALONE_STAMPS := $(patsubst %.cpp,$(BUILD)/alone/%.ok,$(filter src/%.cpp,$(CXX_FILES)))
TIDY_FLAGS = -std=c++20 -I. -Isrc -Itest/unit -DDST_VERSION='""' -isystem $(includedir_server) $(shell pkg-config --cflags libpq cpp-httplib)
PGSPOT = build/pgspot/bin/pgspot
RUFF = build/ruff/bin/ruff
RUFF_FLAGS = --quiet --no-cache --config test/dbt/ruff.toml

lint:
	scripts/install-packages test lint
	$(MAKE) $(JOBS) lint-format lint-shell lint-python lint-mcp lint-layers lint-meta lint-sql lint-alone lint-tidy

lint-format:
	@clang-format --dry-run --Werror $(CXX_FILES)

lint-shell:
	@shellcheck --external-sources $(SHELL_FILES)

$(RUFF):
	python3 -m venv build/ruff
	build/ruff/bin/pip install --quiet ruff==0.17.8

lint-python: $(RUFF)
	@$(RUFF) check $(RUFF_FLAGS) $(PYTHON_FILES)
	@$(RUFF) format --check $(RUFF_FLAGS) $(PYTHON_FILES)

lint-layers:
	@scripts/check-layers

lint-meta:
	@scripts/check-meta

$(PGSPOT):
	python3 -m venv build/pgspot
	build/pgspot/bin/pip install --quiet pgspot==0.9.4

# An upgrade may replace a function (PS002) or a view (PS015), which keeps its grants. The server
# refuses to replace one that the extension does not own.
lint-sql: $(PGSPOT) $(DATA_built)
	$(PGSPOT) $(DATA_built)
	$(PGSPOT) --ignore PS002 --ignore PS015 $(DATA)

# Each file must compile without the neighbours of its unit.
lint-alone: $(ALONE_STAMPS)

$(BUILD)/alone/%.ok: %.cpp $(BUILD)/pg$(PG_MAJOR)/precompiled.h.gch
	@mkdir -p $(@D)
	@$(CXX) $(SERVER_FLAGS) -include $(BUILD)/pg$(PG_MAJOR)/precompiled.h -fsyntax-only \
		-MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	@touch $@

lint-tidy: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: $$(wildcard $$*/*.cpp $$*.cpp) .clang-tidy
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(sort $(wildcard $*/*.cpp $*.cpp)) > $(@:.ok=.cpp)
	@$(CXX) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $(@:.ok=.d) $(@:.ok=.cpp)
	@clang-tidy --quiet --config-file=.clang-tidy $(@:.ok=.cpp) -- $(TIDY_FLAGS) -fno-caret-diagnostics
	@touch $@

.PHONY: lint lint-format lint-shell lint-python lint-layers lint-meta lint-sql lint-alone lint-tidy
