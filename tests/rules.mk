PACKAGES += libcmocka-dev bats jq

# Each tests/unit/NAME_test.c is a cmocka program, which may use any part of either program.
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
TEST_SUPPORT := $(BUILD)/objects/support.a
$(TEST_SUPPORT): $(call objects_in,tests/support)
$(call objects_in,tests/unit tests/support): | $(GENERATED_HEADERS)

$(BUILD)/tests/%_test: $(BUILD)/objects/tests/unit/%_test.o $(TEST_SUPPORT) $(PLAYER) $(COMPILER) $(CORE)
	@mkdir -p $(@D)
	$(LINK) $^ $(TEST_LIBS) -lcmocka $(PLAYER_LIBS) $(COMPILER_LIBS) $(CORE_LIBS) -o $@

# Programs that the end-to-end tests run, besides the two under test.
TEST_TOOLS ?=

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
