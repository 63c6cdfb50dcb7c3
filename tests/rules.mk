PACKAGES += libcmocka-dev bats jq g++ pkg-config groff-base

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

.PHONY: test test-plain test-sanitized test-unit test-e2e
test: test-plain
	$(MAKE) test-sanitized

test-plain: test-unit test-e2e

test-sanitized:
	$(MAKE) test-plain BUILD=$(BUILD)/sanitized GENERATED=$(GENERATED) SANITIZE='$(SANITIZERS)'

test-unit: all $(UNIT_TESTS)
	set -e; for program in $(UNIT_TESTS); do $(TEST_ENVIRONMENT) $$program; done

test-e2e: all $(TEST_TOOLS)
	$(TEST_ENVIRONMENT) bats --print-output-on-failure --recursive tests/e2e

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
