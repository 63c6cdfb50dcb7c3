ifneq ($(SANITIZE),)
$(BUILD)/sceneplay $(UNIT_TESTS): $(BUILD)/objects/tests/sanitized/keep_loaded.o
endif
