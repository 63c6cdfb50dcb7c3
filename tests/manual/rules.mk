PACKAGES += python3
TEST_TOOLS += $(BUILD)/tests/print_options.so

# Never sanitized: it is loaded before the sanitizers.
$(BUILD)/tests/print_options.so: tests/manual/print_options.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(CFLAGS) $(WARNINGS) -fPIC -shared $< -o $@
