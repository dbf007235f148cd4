EXTENSION = dst
DST_VERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" dst.control)
PG_CONFIG ?= pg_config
PG_MAJOR := $(shell $(PG_CONFIG) --version 2>/dev/null | sed 's/[^0-9]*\([0-9]*\).*/\1/')
BUILD ?= build
OPTIMIZE ?= -O2
WORDNET ?= /usr/share/wordnet
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

LIBRARIES = -lyaml-cpp -lstemmer -licui18n -licuuc

# PGXS replaces these with the server's own, so the caller's are put by.
GIVEN_CXXFLAGS := $(CXXFLAGS)
GIVEN_CPPFLAGS := $(CPPFLAGS)
GIVEN_LDFLAGS := $(LDFLAGS)

include units.mk

# The core sees no server header, so its objects serve every major version and the unit tests.
FOLDERS := $(sort $(shell find src -type d))
CORE_OBJS := $(call objects,core,$(filter-out src/pg%,$(FOLDERS))) $(BUILD)/wordnet.o
SERVER_KIND = pg$(PG_MAJOR)$(if $(SERVER_SANITIZERS),-sanitized)
SERVER_OBJS := $(call objects,$(SERVER_KIND),$(filter src/pg%,$(FOLDERS)))

MODULE_big = dst
OBJS = $(CORE_OBJS) $(SERVER_OBJS)
SHLIB_LINK = $(LIBRARIES) $(SERVER_SANITIZERS)
DATA_built = $(BUILD)/dst--$(DST_VERSION).sql
DATA = $(wildcard sql/upgrade/dst--*.sql)
REGRESS = $(sort $(basename $(notdir $(wildcard test/sql/*.sql))))
REGRESS_OPTS = --inputdir=test --encoding=UTF8
EXTRA_CLEAN = $(BUILD) results regression.diffs regression.out
override with_llvm = no

# `make demo` and `make test` must start on a machine that has no PostgreSQL yet.
PGXS := $(wildcard $(shell $(PG_CONFIG) --pgxs 2>/dev/null))
ifneq ($(PGXS),)
include $(PGXS)
else
all install:
	$(error $(PG_CONFIG) leads to no server headers; run scripts/install-packages, or set PG_CONFIG)
endif

LDFLAGS_SL := $(LDFLAGS) $(LDFLAGS_SL) $(GIVEN_LDFLAGS)
override COMPILER = $(CXX) $(CXXFLAGS)
override CXXFLAGS := $(GIVEN_CXXFLAGS)
override CPPFLAGS := $(GIVEN_CPPFLAGS)
override LDFLAGS := $(GIVEN_LDFLAGS)

COMMON_FLAGS = -std=c++20 $(OPTIMIZE) -fPIC -fvisibility=hidden -Isrc \
	-Wall -Wextra -Wno-missing-field-initializers $(WERROR) $(CPPFLAGS) $(CXXFLAGS)
SERVER_FLAGS = $(COMMON_FLAGS) -fno-strict-aliasing -fwrapv -isystem $(includedir_server) \
	-DDST_VERSION='"$(DST_VERSION)"' $(SERVER_SANITIZERS)

$(eval $(call compile_rules,core,COMMON_FLAGS,src/precompiled.h))
$(eval $(call compile_rules,$(SERVER_KIND),SERVER_FLAGS,src/precompiled.h))
$(BUILD)/$(SERVER_KIND)/precompiled.h.gch: dst.control

$(BUILD)/wordnet.cpp: scripts/compile-wordnet scripts/compile-wordnet.awk
	@test -e $(WORDNET)/data.noun || { \
		echo '$(WORDNET) holds no WordNet; run scripts/install-packages, or set WORDNET'; exit 1; }
	@mkdir -p $(@D)
	scripts/compile-wordnet $(WORDNET) > $@.part && mv $@.part $@

$(BUILD)/wordnet.o: $(BUILD)/wordnet.cpp
	$(CXX) $(COMMON_FLAGS) -c $< -o $@

# There is one dst.so, so it must be linked again for another server or build folder.
dst.so: build/linked-for
build/linked-for: FORCE
	@mkdir -p $(@D)
	@echo '$(pkglibdir) $(BUILD)/$(SERVER_KIND)' | cmp -s - $@ || echo '$(pkglibdir) $(BUILD)/$(SERVER_KIND)' > $@
FORCE:
.PHONY: FORCE

$(DATA_built): $(sort $(wildcard sql/*.sql))
	@mkdir -p $(@D)
	cat $^ > $@

demo:
	@scripts/install-packages
	@echo 'Building dst. The first time, this takes a minute or two.'
	@$(MAKE) -s $(JOBS) tour

tour: stage
	scripts/with-server $(STAGE) demo/tour

# Both hold the last commit, not the working tree.
ARCHIVE = $(BUILD)/dst-$(DST_VERSION).zip
PACKAGE = $(BUILD)/postgresql-$(PG_MAJOR)-dst_$(DST_VERSION)_$(shell dpkg --print-architecture).deb

dist:
	scripts/check-meta
	@mkdir -p $(BUILD)
	git archive --prefix=dst-$(DST_VERSION)/ --output=$(ARCHIVE) HEAD

deb: dist
	scripts/build-deb $(ARCHIVE) $(PG_MAJOR) $(BUILD)

# At a release: keeps its script and a database that it filled, which every later version must open.
freeze: stage
	cp -n $(DATA_built) sql/released
	test -e test/releases/$(DST_VERSION).sql || \
		scripts/with-server $(STAGE) test/releases/record test/releases/$(DST_VERSION).sql

.PHONY: demo tour dist deb freeze

ifneq ($(PGXS),)
include sidecar/sidecar.mk
endif
include test/tests.mk test/lint.mk test/superset/superset.mk mcp/mcp.mk bench/bench.mk
-include $(shell find $(BUILD) -type f -name '*.d' 2>/dev/null)
