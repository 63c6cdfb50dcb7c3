ifneq ($(SANITIZE),)
$(BUILD)/sceneplay $(UNIT_TESTS): $(BUILD)/objects/tests/sanitized/drivers.o
endif
