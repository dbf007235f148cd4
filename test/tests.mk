# Test targets. Each folder of test/unit is one GoogleTest program; `make unit-text` runs one.
UNIT_AREAS := $(filter-out support,$(notdir $(wildcard test/unit/*)))
unit_objects = $(call objects,tests,test/unit/$(1))
STAGE = $(BUILD)/stage$(PG_MAJOR)
SUITES ?= tap regress scenario test-mcp
TAP ?= $(sort $(wildcard test/tap/*.sql))
SCENARIOS ?= $(filter-out %/lib.sh,$(sort $(wildcard test/scenario/*.sh)))
FUZZERS := $(patsubst test/fuzz/%_fuzzer.cpp,%,$(wildcard test/fuzz/*_fuzzer.cpp))
FUZZ_RUNS ?= 1000000
FUZZ_SECONDS ?= 3600
# With a timestamp in it, a precompiled header from a compiler cache would fail in a new clone.
SANITIZERS = -fpch-instantiate-templates -Xclang -fno-pch-timestamp \
	-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
# The unit tests spend their time in the compiler, and the fuzzers in running.
SANITIZED = BUILD=build/sanitized CXX=clang++ OPTIMIZE='-O0 $(SANITIZERS)'
# Tracing each comparison would take half their time, and the dictionaries give the words.
FUZZING = BUILD=build/fuzz CXX=clang++ TEST_OPTIMIZE= \
	OPTIMIZE='-O1 $(SANITIZERS) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp'
TEST_OPTIMIZE = -O0
MOCK_PROVIDER = $(BUILD)/mock_provider
OTHER_STEMMER = $(BUILD)/other_stemmer.so
QUERY_PROPERTY = $(BUILD)/query_property
DBT_VENV = build/dbt

test:
	scripts/install-packages test
	$(MAKE) $(JOBS) --output-sync unit
	$(MAKE) $(JOBS) test-server

# One suite at a time, and each even if another fails.
test-server:
	status=0; for suite in $(SUITES); do $(MAKE) $$suite || status=1; done; exit $$status

test-sanitized:
	scripts/install-packages test fuzz
	$(MAKE) $(JOBS) --output-sync $(SANITIZED) unit

# Only src/pg is built again. `make test-server-sanitized SUITES=tap` runs one suite.
test-server-sanitized:
	+CXX='$(CXX)' test/sanitize-servers $(MAKE) $(JOBS) STAGE=$(STAGE)-sanitized \
		SERVER_SANITIZERS='-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS' \
		test-server

test-install: deb
	+prove --exec bash test/install/run :: $(ARCHIVE) $(PACKAGE)

soak: stage
	scripts/with-server $(STAGE) test/soak/run

TEST_FLAGS = $(COMMON_FLAGS) $(TEST_OPTIMIZE) -Itest/unit $(shell pkg-config --cflags libpq cpp-httplib)
LINK_TEST = $(CXX) $(OPTIMIZE) $(CXXFLAGS) $(LDFLAGS)
$(eval $(call compile_rules,tests,TEST_FLAGS,src/precompiled.h test/precompiled.h))

$(BUILD)/libcore.a: $(CORE_OBJS) $(call unit_objects,support)
	@rm -f $@
	@$(AR) crsT $@ $^

$(BUILD)/unit/%: $$(call unit_objects,$$*) $(BUILD)/libcore.a
	@mkdir -p $(@D)
	$(LINK_TEST) $^ $(LIBRARIES) -lgmock -lgtest -lgtest_main -pthread -o $@

unit-%: $(BUILD)/unit/%
	$< --gtest_brief=1

$(BUILD)/replay/%: $(BUILD)/tests/test/fuzz/%_fuzzer.o $(BUILD)/tests/test/fuzz/replay.o $(BUILD)/libcore.a
	@mkdir -p $(@D)
	$(LINK_TEST) $^ $(LIBRARIES) -lgtest -lgtest_main -pthread -o $@

replay-%: $(BUILD)/replay/%
	CORPUS=test/fuzz/corpus/$* $< --gtest_brief=1

unit: $(addprefix unit-,$(UNIT_AREAS)) $(addprefix replay-,$(FUZZERS))

# `make fuzz FUZZERS=gate` runs one. A finding lands among the seeds, which `make unit` replays.
fuzz:
	scripts/install-packages test fuzz
	$(MAKE) $(JOBS) --keep-going $(FUZZING) $(addprefix run-fuzzer-,$(FUZZERS))

$(BUILD)/fuzzers/%: $(BUILD)/tests/test/fuzz/%_fuzzer.o $(BUILD)/libcore.a
	@mkdir -p $(@D)
	$(LINK_TEST) -fsanitize=fuzzer $^ $(LIBRARIES) -lgtest -o $@

$(BUILD)/fuzzers/request $(BUILD)/fuzzers/import: $(BUILD)/tests/test/fuzz/json_mutator.o

# A longer input finds little more, and each costs more.
LONGEST_INPUT = 1000
run-fuzzer-reader: LONGEST_INPUT = 200
run-fuzzer-grounding: LONGEST_INPUT = 250
run-fuzzer-import: LONGEST_INPUT = 2000

# The entropic schedule spends several times as long on its own counts as on the inputs.
run-fuzzer-%: $(BUILD)/fuzzers/%
	@mkdir -p $(BUILD)/corpus/$*
	test/fuzz/words $* > $<.dict
	ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=16:$$ASAN_OPTIONS $< \
		-runs=$(FUZZ_RUNS) -max_total_time=$(FUZZ_SECONDS) -max_len=$(LONGEST_INPUT) -dict=$<.dict \
		-entropic=0 -timeout=60 -report_slow_units=60 -verbosity=0 -print_funcs=0 -print_final_stats=1 $(FUZZ_OPTIONS) \
		-artifact_prefix=test/fuzz/corpus/$*/ $(BUILD)/corpus/$* test/fuzz/corpus/$*

stage: all
	@rm -rf $(STAGE)
	@$(MAKE) -s install DESTDIR=$(abspath $(STAGE))

tap: stage
	scripts/with-server $(STAGE) pg_prove $(TAP)

regress: stage
	scripts/with-server $(STAGE) $(MAKE) -s installcheck

$(OTHER_STEMMER): $(BUILD)/tests/test/mock/stemmer.o
	$(LINK_TEST) -shared $^ -o $@

$(MOCK_PROVIDER): $(BUILD)/tests/test/mock/provider.o
	$(LINK_TEST) $^ $(shell pkg-config --libs cpp-httplib) -pthread -o $@

$(QUERY_PROPERTY): $(call objects,tests,test/property) $(BUILD)/libcore.a
	$(LINK_TEST) $^ $(LIBRARIES) $(shell pkg-config --libs libpq) -lgtest -lgtest_main -pthread -o $@

scenario: stage $(if $(findstring /model,$(SCENARIOS)),$(MOCK_PROVIDER)) \
		$(if $(filter %/queries.sh %/remote.sh %/citus.sh,$(SCENARIOS)),$(QUERY_PROPERTY)) \
		$(if $(findstring /rebuild,$(SCENARIOS)),$(OTHER_STEMMER))
	OTHER_STEMMER=$(OTHER_STEMMER) MOCK_PROVIDER=$(abspath $(MOCK_PROVIDER)) QUERY_PROPERTY=$(abspath $(QUERY_PROPERTY)) \
		scripts/with-server $(STAGE) prove --exec bash $(SCENARIOS)

# Needs a real model; see test/live/run.
test-live: stage
	scripts/with-server $(STAGE) test/live/run

$(DBT_VENV)/bin/dbt: test/dbt/requirements.txt
	python3 -m venv $(DBT_VENV)
	$(DBT_VENV)/bin/pip install --quiet --requirement $<
	@touch $@

# Installs dbt and MetricFlow from PyPI. `make test-dbt COMPARE='--seed 7'` draws other requests.
test-dbt: stage $(DBT_VENV)/bin/dbt
	$(DBT_VENV)/bin/mypy --strict --follow-untyped-imports --cache-dir $(DBT_VENV)/cache test/dbt
	scripts/with-server $(STAGE) test/dbt/run $(DBT_VENV) $(COMPARE)

.PHONY: test test-server test-sanitized test-server-sanitized test-install soak fuzz
.PHONY: unit stage tap regress scenario test-live test-dbt
.SECONDARY:
