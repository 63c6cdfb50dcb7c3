TEST_TOOLS += $(BUILD)/tests/failing_malloc.so

# Never sanitized: it runs before the sanitizers have started.
$(BUILD)/tests/failing_malloc.so: tests/faults/failing_malloc.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(CFLAGS) $(WARNINGS) -fPIC -ftls-model=initial-exec -shared $< -o $@
