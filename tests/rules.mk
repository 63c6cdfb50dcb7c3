PACKAGES += libcmocka-dev bats parallel jq g++ pkg-config groff-base

# Each tests/unit/NAME_test.c is a cmocka program, which may use any part of either program.
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
TEST_SUPPORT := $(BUILD)/objects/support.a
$(TEST_SUPPORT): $(call objects_in,tests/support)
$(call objects_in,tests/unit tests/support): | $(GENERATED_HEADERS)

TEST_ARCHIVES := $(TEST_SUPPORT) $(PLAYER) $(COMPILER) $(CORE)
define link_test
@mkdir -p $(@D)
$(LINK) $(filter %.o,$^) $(TEST_ARCHIVES) $(TEST_LIBS) -lcmocka $(PLAYER_LIBS) $(COMPILER_LIBS) \
    $(CORE_LIBS) -o $@
endef

$(BUILD)/tests/%_test: $(BUILD)/objects/tests/unit/%_test.o $(TEST_ARCHIVES)
	$(link_test)

# These may add to UNIT_TESTS, and to TEST_TOOLS, which the end-to-end tests use.
TEST_TOOLS :=
include $(wildcard tests/*/rules.mk)

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
    -fno-omit-frame-pointer
# A status that neither program uses, so that a finding cannot pass for a refusal.
TEST_ENVIRONMENT = BUILD=$(abspath $(BUILD)) SANITIZED=$(if $(SANITIZE),1) \
    ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1

CORES = $(shell nproc)
# The tests build on every core, unless make was told how many to use.
ON_EVERY_CORE = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES))
# The window's tests mostly wait, so there are more jobs than cores.
TEST_JOBS ?= $(shell echo $$((2 * $(CORES))))
# The folders with the longest files go first, so that no core is left idle at the end.
E2E_FIRST := tests/e2e/release/ tests/e2e/window/ tests/e2e/player/
E2E_FOLDERS := $(E2E_FIRST) $(filter-out $(E2E_FIRST),$(dir $(wildcard tests/e2e/*/.)))

.PHONY: test test-plain test-sanitized test-programs test-unit test-e2e
test: test-plain
	$(MAKE) test-sanitized

test-plain:
	$(MAKE) $(ON_EVERY_CORE) test-programs
	$(MAKE) test-unit
	$(MAKE) test-e2e

test-sanitized:
	$(MAKE) test-plain BUILD=$(BUILD)/sanitized GENERATED=$(GENERATED) SANITIZE='$(SANITIZERS)'

test-programs: all $(UNIT_TESTS) $(TEST_TOOLS)

test-unit: all $(UNIT_TESTS)
	$(TEST_ENVIRONMENT) parallel --keep-order --jobs $(TEST_JOBS) '{} 2>&1' ::: $(UNIT_TESTS)

# Files run side by side, and each file's tests in turn: within a file, bats would look for a free
# job only once a second.
test-e2e: all $(TEST_TOOLS)
	$(TEST_ENVIRONMENT) bats --print-output-on-failure --recursive \
	    $(if $(filter-out 1,$(TEST_JOBS)),--jobs $(TEST_JOBS) --no-parallelize-within-files) \
	    $(E2E_FOLDERS:/=)

# Line coverage of the plain tests. Generated scanners and parsers are left out. gcov gives a few
# branches a negative count, which gcovr cannot parse and which no line count needs.
COVERED := compiler format runtime common player
.PHONY: deps-coverage coverage
deps-coverage:
	$(call install_packages,$(PACKAGES) gcovr)

coverage:
	$(RM) -r $(BUILD)/coverage
	$(MAKE) test-plain BUILD=$(BUILD)/coverage CFLAGS='-O0 -g --coverage -fprofile-update=atomic'
	gcovr $(BUILD)/coverage/objects $(COVERED:%=--filter '%/.*\.[ch]$$') \
	    --gcov-ignore-parse-errors --txt $(BUILD)/coverage/report.txt
	@awk '$$1 ~ /\// && NF == 1 { file = $$1; getline; $$0 = file " " $$0 } \
	    $$1 ~ /\// { sub(/\/.*/, "", $$1); lines[$$1] += $$2; run[$$1] += $$3 } \
	    END { for (f in lines) printf "%-10s %.1f%% of %d lines\n", f, 100 * run[f] / lines[f], lines[f] }' \
	    $(BUILD)/coverage/report.txt | sort
